package course

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newCourse(t *testing.T) (string, Report) {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	report, err := Init(dir)
	must(t, err)
	return dir, report
}

func TestInitWritesTheCourseWithoutTests(t *testing.T) {
	dir, report := newCourse(t)
	for _, name := range []string{markerName, ".gitignore", "LICENSE", "go.mod", "go.sum", "environment.yml", "scripts/tools.sum", "docs/setup.md"} {
		if !slices.Contains(report.Written, name) {
			t.Errorf("%s is missing", name)
		}
	}
	for _, name := range report.Written {
		if strings.Contains(name, "_test.go") || strings.Contains(name, "testdata") {
			t.Errorf("%s belongs to the tests", name)
		}
	}
	if info, err := os.Stat(filepath.Join(dir, "scripts", "lab")); err != nil || info.Mode()&0o100 == 0 {
		t.Errorf("scripts/lab cannot be run: %v", err)
	}
	if root, err := Find(filepath.Join(dir, "pkg", "search")); root != dir || err != nil {
		t.Errorf("found %q, %v; want %q", root, err, dir)
	}
}

func TestInitRestoresOnlyWhatIsMissing(t *testing.T) {
	dir, _ := newCourse(t)
	edited, linked := filepath.Join(dir, "docs", "setup.md"), filepath.Join(dir, "environment.yml")
	must(t, os.WriteFile(edited, []byte("my notes"), 0o644))
	must(t, os.Remove(linked))
	must(t, os.Symlink("unmounted/environment.yml", linked))
	must(t, os.Remove(filepath.Join(dir, "go.mod")))
	if root, err := Find(dir); root != dir || err != nil {
		t.Errorf("without its go.mod, found %q, %v", root, err)
	}

	report, err := Init(dir)
	must(t, err)
	if !slices.Equal(report.Written, []string{"go.mod"}) || report.OtherVersion {
		t.Errorf("got %+v", report)
	}
	if data, _ := os.ReadFile(edited); string(data) != "my notes" {
		t.Error("an edit was lost")
	}
	if _, err := os.Readlink(linked); err != nil {
		t.Error("a link was replaced")
	}
}

func TestInitAddsNoCodeToAnotherVersionsFolder(t *testing.T) {
	builtFrom = "today"
	defer func() { builtFrom = "" }()
	const lost = "pkg/nb/live.go"
	for _, c := range []struct {
		name, marker, edit string
		other              bool
	}{
		{"older", `{"format":1,"edition":"00"}`, "pkg/nb/progress.go", true},
		{"older, with no marker", "", "pkg/nb/progress.go", true},
		{"with other prose only", `{"format":1,"edition":"00"}`, "README.md", false},
		{"edited, and the program built again", `{"format":1,"edition":"00","version":"today"}`, "pkg/nb/progress.go", false},
	} {
		dir, _ := newCourse(t)
		for _, name := range []string{markerName, lost, "environment.yml"} {
			must(t, os.Remove(filepath.Join(dir, name)))
		}
		must(t, os.WriteFile(filepath.Join(dir, c.edit), []byte("package nb\n"), 0o644))
		if c.marker != "" {
			must(t, os.WriteFile(filepath.Join(dir, markerName), []byte(c.marker), 0o644))
		}
		for range 2 { // the second run reads any marker that the first wrote
			report, err := Init(dir)
			must(t, err)
			if _, err := os.Stat(filepath.Join(dir, lost)); report.OtherVersion != c.other || (err != nil) != c.other {
				t.Errorf("%s: got %+v", c.name, report)
			}
		}
		_, err := os.Stat(filepath.Join(dir, "environment.yml"))
		must(t, err)
	}
}

func TestInitRefusesBeforeItWrites(t *testing.T) {
	for _, c := range []struct{ file, content, target, want string }{
		{"go.mod", "module example.com/mine\n", ".", "another module"},
		{markerName, `{"format":2}`, ".", "format 2"},
		{markerName, "", ".", "damaged"},
		{"notes", "", "notes", "is a file"},
	} {
		dir := t.TempDir()
		must(t, os.WriteFile(filepath.Join(dir, c.file), []byte(c.content), 0o644))
		_, err := Init(filepath.Join(dir, c.target))
		entries, _ := os.ReadDir(dir)
		if !errors.As(err, new(*RefusedError)) || !strings.Contains(err.Error(), c.want) || len(entries) != 1 {
			t.Errorf("got %v and %d files, want %q", err, len(entries), c.want)
		}
	}
}

func TestForPrefersTheNotebooksOwnCourse(t *testing.T) {
	own, _ := newCourse(t)
	checkout, err := Find(".")
	must(t, err)
	stray := filepath.Join(t.TempDir(), "stray.ipynb")
	for path, want := range map[string]string{filepath.Join(own, "docs", "setup.md"): own, stray: checkout} {
		if got, err := For(path); got != want || err != nil {
			t.Errorf("For(%s) = %q, %v; want %q", path, got, err, want)
		}
	}

	t.Chdir(t.TempDir())
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", "")
	got, err := For(stray)
	must(t, err)
	if _, err := os.Stat(filepath.Join(got, "pkg", "search")); err != nil || got == own || got == checkout {
		t.Errorf("outside any course, got %q, %v; want a copy in the cache", got, err)
	}
}

func TestTheCourseOpensOnNotebook1(t *testing.T) {
	dir, _ := newCourse(t)
	ours, err := Notebooks(dir)
	must(t, err)
	for want, paths := range map[string][]string{
		filepath.Join(dir, "notebooks", "01-pruning-queens.ipynb"): ours,
		"00-a/week1.ipynb": {"00-a/00-intro.ipynb", "00-a/week1.ipynb", "00-a/week2.ipynb"},
		"00-alone.ipynb":   {"00-alone.ipynb"},
		"":                 nil,
	} {
		if got := Opening(paths); got != want {
			t.Errorf("of %q it opens %q, want %q", paths, got, want)
		}
	}
}
