package export

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html/atom"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// addLab stands in for "export --to lite", whose own tests build the real one.
func addLab(t *testing.T, out string, paths ...string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(filepath.Join(out, labPage)), 0o755))
	check(t, os.WriteFile(filepath.Join(out, labPage), nil, 0o644))
	check(t, os.MkdirAll(filepath.Join(out, labFiles), 0o755))
	for _, path := range paths {
		check(t, os.Link(path, filepath.Join(out, labFiles, filepath.Base(path))))
	}
	_, err := LinkLab(out, io.Discard)
	check(t, err)
}

func TestASiteOfFormat1IsUpdatedInPlace(t *testing.T) {
	const fixture = "testdata/format-1"
	out := t.TempDir()
	check(t, os.CopyFS(out, os.DirFS(fixture)))
	exportNow(t, Options{Out: out, To: Site}, save(t, t.TempDir(), "b.ipynb", prose("", "# Bees")))
	addLab(t, out)

	wantLinks(t, out, "a.html", map[string]string{"Next → Bees": "b.html", "Legs": "#legs", "Open the lab in your browser": labPage})
	wantLinks(t, out, "b.html", map[string]string{"← Previous Ants": "a.html", "Next → Cats": "c.html"})
	wantLinks(t, out, "c.html", map[string]string{"← Previous Bees": "b.html", "All notebooks": indexFile})
	wantLinks(t, out, indexFile, map[string]string{"Ants": "a.html", "Bees": "b.html", "Cats": "c.html"})
	if was, is := elements(parse(t, fixture, "a.html"), atom.Main)[0], elements(parse(t, out, "a.html"), atom.Main)[0]; outerHTML(was) != outerHTML(is) {
		t.Errorf("the old page's content has become %s", outerHTML(is))
	}
	if strings.Contains(read(t, out, "a.html"), "Cats") {
		t.Error("the old link to the next page is still there")
	}
}

func TestALinkComesAliveWhenItsNotebookIsExported(t *testing.T) {
	dir, out := t.TempDir(), t.TempDir()
	one, two := save(t, dir, "1.ipynb", prose("", "[later](2.ipynb#The-End)")), save(t, dir, "2.ipynb", prose("", "## The End"))
	exportNow(t, Options{Out: out, To: Site}, one)
	exportNow(t, Options{Out: out, To: Slides}, one)
	wantLinks(t, out, "1.html", map[string]string{"later": ""})
	exportNow(t, Options{Out: out, To: Site}, two)
	exportNow(t, Options{Out: out, To: Slides}, two)
	exportNow(t, Options{Out: out, To: Site}, two)
	wantLinks(t, out, "1.html", map[string]string{"later": "2.html#the-end", "Next → 2": "2.html"})
	wantLinks(t, out, "1.slides.html", map[string]string{"later": "2.slides.html#the-end"})

	written, err := LinkLab(out, io.Discard)
	if err != nil || !slices.Equal(written, []string{filepath.Join(out, indexFile)}) {
		t.Errorf("with nothing new, it wrote %q (%v)", written, err)
	}
}

func TestPagesLinkToTheLabInEitherOrder(t *testing.T) {
	dir := t.TempDir()
	both := save(t, dir, "a & b.ipynb", prose("", "# Both\n\n## Part"), prose("", "It is 92.", "answer"))
	pageOnly, labOnly := save(t, dir, "page.ipynb", prose("", "# Page")), save(t, dir, "lab.ipynb", prose("", "# Lab"))
	labFirst, labLast := t.TempDir(), t.TempDir()
	addLab(t, labFirst, both, labOnly)
	for _, out := range []string{labFirst, labLast} {
		exportNow(t, Options{Out: out, To: Site}, both, pageOnly)
	}
	if strings.Contains(read(t, labLast, "page.html")+read(t, labLast, indexFile), "in your browser") {
		t.Error("with no lab, a page speaks of one")
	}
	addLab(t, labLast, both, labOnly)
	for _, out := range []string{labFirst, labLast} {
		wantLinks(t, out, "a & b.html", map[string]string{"Run this notebook in your browser": labPage + "?path=a%20%26%20b.ipynb#path=a%20%26%20b.ipynb", "Part": "#part"})
		wantLinks(t, out, "page.html", map[string]string{"Open the lab in your browser": labPage})
		wantLinks(t, out, indexFile, map[string]string{"open the lab in your browser": labPage, "Lab": labPage + "?path=lab.ipynb#path=lab.ipynb"})
	}
	held, err := StillSecret(labLast, notebook.NoAnswers)
	if check(t, err); !slices.Equal(held, []string{filepath.Join(labLast, "a & b.html"), filepath.Join(labLast, labFiles, "a & b.ipynb")}) {
		t.Errorf("it finds answers in %q", held)
	}
}

func TestTheLabLeavesSomebodysOwnIndexAlone(t *testing.T) {
	out := t.TempDir()
	check(t, os.WriteFile(filepath.Join(out, indexFile), []byte("mine"), 0o644))
	if addLab(t, out); read(t, out, indexFile) != "mine" {
		t.Error("it was replaced")
	}
}

func TestWithNoLabAPageShouldNotSpeakOfRunningCells(t *testing.T) {
	out := t.TempDir()
	path := save(t, t.TempDir(), "n.ipynb", prose("", "Press Shift+Enter.", "live-only"), prose("", "Press <kbd>Shift</kbd> + <kbd>Enter</kbd>."))
	if log := exportNow(t, Options{Out: out, To: Site}, path); !strings.Contains(log, "cell 2: it speaks of Shift+Enter") || strings.Contains(log, "cell 1") {
		t.Errorf("want a warning of the untagged cell alone: %q", log)
	}
	addLab(t, out, path)
	if log := exportNow(t, Options{Out: out, To: Site}, path); log != "" {
		t.Errorf("beside the lab, it warns: %s", log)
	}
}

func TestWeek2ComesBeforeWeek10(t *testing.T) {
	dir, out := t.TempDir(), t.TempDir()
	for _, name := range []string{"week 10", "Week 9", "week 2", "week 2b"} {
		exportNow(t, Options{Out: out, To: Site}, save(t, dir, name+".ipynb"))
	}
	var listed []string
	for _, heading := range elements(parse(t, out, indexFile), atom.H2) {
		listed = append(listed, textOf(heading))
	}
	if want := []string{"week 2", "week 2b", "Week 9", "week 10"}; !slices.Equal(listed, want) {
		t.Errorf("the index lists %q", listed)
	}
	wantLinks(t, out, "Week 9.html", map[string]string{"← Previous week 2b": "week%202b.html", "Next → week 10": "week%2010.html"})
}
