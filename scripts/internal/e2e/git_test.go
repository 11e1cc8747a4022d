package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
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
		"GOPROXY=file://"+downloads, "GONOPROXY="+module, "GOSUMDB=off", "GOMODCACHE="+t.TempDir(), "GOFLAGS=-modcacherw", "GOBIN="+bin, "GOWORK=off")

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
	must(t, os.RemoveAll(repo))
	useCourse(t, filepath.Join(bin, "prunelab"))
}

func TestABuiltProgramWritesAWholeCourse(t *testing.T) {
	t.Parallel()
	checkout, program := copyCheckout(t), filepath.Join(t.TempDir(), "prunelab")
	shell{t: t, dir: checkout}.run("go", "build", "-buildvcs=false", "-o", program, "./scripts/prunelab")
	must(t, os.RemoveAll(checkout))

	sh := shell{t: t, dir: t.TempDir()}
	sh.run(program, "init", "course")
	// The folder's own scripts/lab builds the program again, so no source or asset is missing.
	contains(t, sh.run("course/scripts/lab", "--help"), "Usage: prunelab lab")
}
