package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

func TestCheckGoesOnAfterAFailedNotebook(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	bad, good := filepath.Join(dir, "bad.ipynb"), filepath.Join(dir, "good.ipynb")
	for path, source := range map[string]string{bad: "%rooks", good: "!true"} {
		if err := notebook.New(source).Write(path); err != nil {
			t.Fatal(err)
		}
	}
	stdout, stderr, code := prunelab(t, "", "check", dir)
	if code != exitFailed || !strings.HasPrefix(stdout, "FAIL  "+bad+"\nok    "+good) || !strings.Contains(stderr, bad+": cell 1 (id cell-1): wrote to stderr") {
		t.Errorf("exit %d\n%s%s", code, stdout, stderr)
	}
}

func TestCourseCommandsRefuseBadInputBeforeAnySetup(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("notes.ipynb", []byte("my notes"), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := os.Mkdir("empty", 0o755); err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]string{
		"check":                      "prunelab init",
		"lab":                        "prunelab init",
		"kernel":                     "prunelab init",
		"kernel /opt/hub":            "--prefix",
		"check missing.ipynb":        "missing.ipynb",
		"check --update notes.ipynb": "notes.ipynb: not a notebook",
		"check empty":                "no notebook in empty",
		"check --timeout 0s":         "above zero",
		"init":                       "one folder",
		"init notes.ipynb":           "is a file",
	} {
		if _, stderr, code := prunelab(t, "", strings.Fields(line)...); code != exitBadInput || !strings.Contains(stderr, want) {
			t.Errorf("%s: exit %d, %q; want %q", line, code, stderr, want)
		}
	}
}
