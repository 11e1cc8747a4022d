// Package e2e uses the installed prunelab program as a stranger would: with
// the checkout gone, and with real git, Go, Jupyter and kernel.
package e2e

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/course"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

const module = "github.com/prunelab/prunelab"

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A shell runs programs in one folder, with some variables added to the environment.
type shell struct {
	t   testing.TB
	dir string
	env []string
}

func (s shell) in(dir string) shell      { return shell{s.t, dir, s.env} }
func (s shell) with(env ...string) shell { return shell{s.t, s.dir, slices.Concat(s.env, env)} }

// withOurJupyter spares a course an installation of its own: it finds the checkout's on PATH, and no conda before it.
func (s shell) withOurJupyter() shell {
	root := thisCheckout(s.t)
	_, err := tools.Jupyter(s.t.Context(), root, io.Discard)
	must(s.t, err)
	bin := s.t.TempDir()
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		programs, _ := os.ReadDir(dir)
		for _, program := range programs {
			if !slices.Contains([]string{"micromamba", "mamba", "conda"}, program.Name()) {
				_ = os.Symlink(filepath.Join(dir, program.Name()), filepath.Join(bin, program.Name())) // the first of a name stays
			}
		}
	}
	return s.with("PATH=" + tools.Dir(root, "env", "bin") + string(filepath.ListSeparator) + bin)
}

func (s shell) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = s.dir
	cmd.Env = append(cmd.Environ(), s.env...)
	return cmd
}

// exits runs a program, requires its exit code, and returns all that it printed.
func (s shell) exits(code int, program string, args ...string) string {
	s.t.Helper()
	cmd := s.command(program, args...)
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != code {
		s.t.Fatalf("%s %q: %v, want exit code %d\n%s", filepath.Base(program), args, err, code, out)
	}
	return string(out)
}

func (s shell) run(program string, args ...string) string {
	s.t.Helper()
	return s.exits(0, program, args...)
}

func contains(t testing.TB, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func write(t testing.TB, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(text), 0o644))
}

func thisCheckout(t testing.TB) string {
	root, err := course.Find(".")
	must(t, err)
	return root
}

// copyCheckout copies the working tree, but for git's folder and what git ignores.
func copyCheckout(t testing.TB) string {
	t.Helper()
	root, to := thisCheckout(t), t.TempDir()
	must(t, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil // another package's test has removed a file of its own
		case err != nil:
			return err
		case entry.IsDir() && (name == ".git" || name == ".prunelab"):
			return fs.SkipDir
		case entry.Type().IsRegular() && name != "prunelab" && name != ".git":
			write(t, filepath.Join(to, name), read(t, filepath.Join(root, name)))
		}
		return nil
	}))
	return to
}

// cardNotebook checks the card's 16 placements, and so passes only on a kernel that sees the course's packages.
func cardNotebook(t testing.TB, dir string) string {
	t.Helper()
	path := filepath.Join(dir, "my résumé.ipynb")
	must(t, notebook.New(`import (
	"`+module+`/pkg/nb"
	"`+module+`/pkg/queens"
	"`+module+`/pkg/search"
)
%%
nb.Check("queens placed", 16, search.Run(nb.Context(), queens.Problem(4), search.Options{}).Placed)`).Write(path))
	return path
}

// keepCells cuts a notebook down to the cells that a test needs, and returns the path of that copy.
func keepCells(t testing.TB, path string, ids ...string) string {
	t.Helper()
	nb, err := notebook.Read(path)
	must(t, err)
	if nb.Cells = slices.DeleteFunc(nb.Cells, func(c notebook.Cell) bool { return !slices.Contains(ids, c.ID()) }); len(nb.Cells) != len(ids) {
		t.Fatalf("%s lacks one of the cells %q", path, ids)
	}
	short := filepath.Join(t.TempDir(), filepath.Base(path))
	must(t, nb.Write(short))
	return short
}

// breakRule makes the queens of a course blind along one diagonal.
func breakRule(t testing.TB, root string) {
	t.Helper()
	const diagonal = " || c == col+gap"
	path := filepath.Join(root, "pkg", "queens", "queens.go")
	source := read(t, path)
	if !strings.Contains(source, diagonal) {
		t.Fatalf("%s no longer holds %q: give this test another rule to break", path, diagonal)
	}
	write(t, path, strings.Replace(source, diagonal, "", 1))
}
