package e2e

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/longsuite"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

const readersPuzzle = `package main

import (
	"context"
	"fmt"
	"slices"

	"` + module + `/pkg/search"
)

// Counts the orders of five things that leave none in its place.
func main() {
	derangements := search.Problem[int]{
		Moves: func(_, buf []int) []int { return append(buf, 0, 1, 2, 3, 4) },
		Full:  func(path []int) bool { return len(path) == 5 },
		Constraints: []search.Rule[int]{{Name: "unused and moved", Allow: func(path []int, next int) bool {
			return next != len(path) && !slices.Contains(path, next)
		}}},
	}
	fmt.Println(search.Run(context.Background(), derangements, search.Options{}).Solutions)
}
`

func TestThroughALocalGitURL(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	repo := copyCheckout(t)
	git := shell{t, repo, []string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_ALLOW_PROTOCOL=file"}}
	git.run("git", "init", "--quiet")
	git.run("git", "add", ".")
	git.run("git", "-c", "user.name=Prunelab", "-c", "user.email=", "commit", "--quiet", "--message=Copy the checkout")

	// The first four settings are those of docs/setup.md. The rest keep the
	// test offline, and its throw-away version out of the real module cache.
	git.run("go", "mod", "download")
	downloads := filepath.Join(strings.TrimSpace(git.run("go", "env", "GOMODCACHE")), "cache", "download")
	bin := t.TempDir()
	sh := git.in(t.TempDir()).with(
		"GOPRIVATE="+module,
		"GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url.file://"+repo+".insteadOf",
		"GIT_CONFIG_VALUE_0=https://"+module,
		"GOPROXY=file://"+downloads, "GONOPROXY="+module, "GOSUMDB=off", "GOMODCACHE="+t.TempDir(), "GOBIN="+bin).with(tools.GoEnv("-modcacherw")...)

	write(t, filepath.Join(sh.dir, "main.go"), readersPuzzle)
	sh.run("go", "mod", "init", "example.com/puzzle")
	sh.run("go", "get", module+"/pkg/search@latest")
	if got := sh.run("go", "run", "."); got != "44\n" {
		t.Errorf("another module counted %q derangements of five, want 44", got)
	}
	if mod := read(t, filepath.Join(sh.dir, "go.mod")); strings.Contains(mod, "gonb") {
		t.Errorf("importing pkg/search brought the kernel along:\n%s", mod)
	}

	sh.run("go", "install", module+"/scripts/prunelab@latest")
	commit := git.run("git", "rev-parse", "HEAD")[:12]
	must(t, os.RemoveAll(repo))
	contains(t, sh.run(filepath.Join(bin, "prunelab"), "--version"), "prunelab v0.0.0-", commit, runtime.Version())
	useCourse(t, filepath.Join(bin, "prunelab"))
}

func TestABuiltProgramWritesAWholeCourse(t *testing.T) {
	t.Parallel()
	checkout, program := copyCheckout(t), filepath.Join(t.TempDir(), "prunelab")
	const version = "0123456789ab"
	shell{t: t, dir: checkout}.with(tools.GoEnv()...).run("go", "build", "-ldflags=-X "+module+"/scripts/internal/course.builtFrom="+version,
		"-o", program, "./scripts/prunelab")
	must(t, os.RemoveAll(checkout))

	sh := shell{t: t, dir: t.TempDir()}
	sh.run(program, "init", "course")
	contains(t, sh.run("course/scripts/lab", "--help"), "Usage: prunelab lab")

	// The generator writes what the course already holds.
	course := sh.in(filepath.Join(sh.dir, "course"))
	must(t, os.Remove(filepath.Join(course.dir, "pkg", "queens", "internal", "counter", "step_amd64.s")))
	course.run("go", "generate", "./...")
	// The program can be built again from the folder, with the same version and edition. So no file is missing or changed.
	course.run("scripts/build")
	contains(t, course.run(".prunelab/prunelab", "--version"), version, sh.run(program, "--version"))
}
