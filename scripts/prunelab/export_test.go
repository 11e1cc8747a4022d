package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestExportRefusesBadUsageAndWritesNothing(t *testing.T) {
	out := filepath.Join(t.TempDir(), "site")
	for cause, args := range map[string][]string{
		"--out":          {},
		`not "pdf"`:      {"--out", out, "--to", "pdf"},
		"not both":       {"--out", out, "--no-answers", "--with-answers"},
		"missing.ipynb":  {"--out", out, "missing.ipynb"},
		"not a notebook": {"--out", out, "export.go"},
	} {
		if _, stderr, code := prunelab(t, "", append([]string{"export"}, args...)...); code != exitBadInput || !strings.Contains(stderr, cause) {
			t.Errorf("export %q: exit %d, %q", args, code, stderr)
		}
	}
	if _, err := os.Stat(out); err == nil {
		t.Error("a refused export made its folder")
	}
}

func TestExportFindsTheCourseFromInsideIt(t *testing.T) {
	out := t.TempDir()
	stdout, stderr, code := prunelab(t, "", "export", "--out", out, "--no-answers")
	first := filepath.Join(out, "01-pruning-queens.html")
	if code != exitDone || !strings.Contains(stdout, first+"\n") || !strings.HasSuffix(stdout, filepath.Join(out, "index.html")+"\n") {
		t.Fatalf("exit %d\n%s%s", code, stdout, stderr)
	}
	if page, _ := os.ReadFile(first); !strings.Contains(string(page), "rookSafe") || strings.Contains(string(page), "modelRookSafe") {
		t.Error("the handout should have the first exercise, and not its model answer")
	}
}

func TestTheCoursesOwnAnswersArePublished(t *testing.T) {
	out := t.TempDir()
	_, stderr, code := prunelab(t, "", "export", "--out", out, "../../notebooks/01-pruning-queens.ipynb")
	page, _ := os.ReadFile(filepath.Join(out, "01-pruning-queens.html"))
	if code != exitDone || !strings.Contains(string(page), "modelRookSafe") || !strings.Contains(stderr, "queens.ipynb: published with its answers") {
		t.Errorf("exit %d, and the page should have the model answer:\n%s", code, stderr)
	}
}

func TestExportTakesATitleAndAnIntroduction(t *testing.T) {
	out := t.TempDir()
	_, stderr, code := prunelab(t, "", "export", "--out", out, "--title", "CS 214", "--intro", "Read one a week.", "../../notebooks/01-pruning-queens.ipynb")
	index, _ := os.ReadFile(filepath.Join(out, "index.html"))
	if code != exitDone || !strings.Contains(string(index), "<h1>CS 214</h1>") || !strings.Contains(string(index), ">Read one a week.</p>") {
		t.Errorf("exit %d, and the index should have both:\n%s", code, stderr)
	}
}
