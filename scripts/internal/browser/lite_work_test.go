package browser

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/prunelab/prunelab/scripts/internal/check"
	"github.com/prunelab/prunelab/scripts/internal/lite"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

const (
	rooksStarter = "starter-1"
	rooksTodo    = "nb.Todo[bool]()"
	rooksAnswer  = "!slices.Contains(path, col)"
)

func (p *tab) source(id string) string {
	p.t.Helper()
	return eval[string](p, `%s.find((c) => c.id === %q).sharedModel.getSource()`, cells, id)
}

func (p *tab) waitUntilSaved() {
	p.t.Helper()
	p.waitFor(`!lab.panel.context.model.dirty`)
}

// download uses the File menu's command, and returns the path of the file.
func (p *tab) download(name string) string {
	p.t.Helper()
	return student{p}.receive(name+".ipynb", func() { student{p}.chooseInFileMenu("Download") })
}

func TestLiteKeepsAStudentsWork(t *testing.T) {
	needLongSuite(t)
	site := t.TempDir()
	if err := os.CopyFS(site, os.DirFS(must(exportedLab())(t))); err != nil {
		t.Fatal(err)
	}
	host := newHost(t, site)
	const onlyRead = "04-your-own-puzzle"
	page := host.openLite(t, onlyRead)
	reopen := func(course, name string) {
		t.Helper()
		page.waitUntilSaved()
		page.openNotebook(host.URL+course+"lite/lab/index.html?path="+name+".ipynb", name)
	}
	page.stepper(0).clickButton("Next")
	reopen(coursePath, rooksNotebook)

	starter := page.source(rooksStarter)
	solved := strings.Replace(starter, rooksTodo, rooksAnswer, 1)
	for _, try := range []struct{ source, want string }{
		{starter, "Rooks: not attempted yet."},
		{strings.Replace(starter, rooksTodo, "true", 1), "check failed: Rooks"},
		{solved, "Rooks: done."},
	} {
		page.startCell(rooksStarter, try.source)
		wantIn(t, page.cellText(), try.want)
	}
	wantHerWork := func(after string) {
		t.Helper()
		eval[any](page, `lab.select(%q)`, rooksStarter)
		if got := page.source(rooksStarter); got != solved || !strings.Contains(eval[string](page, "lab.text()"), "Rooks: done.") {
			t.Fatalf("after %s her cell holds\n%s", after, got)
		}
	}
	reopen(coursePath, rooksNotebook)
	wantHerWork("a reload")

	reopen(otherCoursePath, rooksNotebook)
	if page.source(rooksStarter) != starter {
		t.Error("another course on the same host shows her work")
	}

	const news = "// Corrected since last week."
	var corrected []string
	for _, name := range []string{rooksNotebook, onlyRead} {
		nb, path := must(notebook.Read(filepath.Join(site, "lite", "files", name+".ipynb")))(t), filepath.Join(t.TempDir(), name+".ipynb")
		nb.Cells[0]["source"] = news
		if err := nb.Write(path); err != nil {
			t.Fatal(err)
		}
		// It is not where the first version was, so the export would take it for another notebook.
		if err := os.Remove(filepath.Join(site, "lite", "files", name+".ipynb")); err != nil {
			t.Fatal(err)
		}
		corrected = append(corrected, path)
	}
	if err := exportLab(corrected, lite.Options{Out: site, Answers: notebook.NoAnswers}, io.Discard); err != nil {
		t.Fatal(err)
	}
	const opening = cells + `[0].sharedModel.getSource()`
	host.takeRequests()
	reopen(coursePath, onlyRead)
	if got := eval[string](page, opening); got != news {
		t.Errorf("a notebook that she had only read still opens with %q", got)
	}
	reopen(coursePath, rooksNotebook)
	wantHerWork("a new export")
	page.startCell(rooksStarter, solved)
	wantIn(t, page.cellText(), "Rooks: done.")
	if slices.ContainsFunc(host.takeRequests(), isPart) {
		t.Error("she downloaded the same compiler again")
	}

	if outcome, err := check.File(t.Context(), must(environment())(t), page.download(rooksNotebook), check.Options{}); err != nil || outcome != check.Current {
		t.Errorf("check on her download: %s, %v", outcome, err)
	}
}

// The files are records as released labs stored them. They must never be regenerated.
func TestLiteOpensWorkOfFormat1(t *testing.T) {
	host := hostWithoutCompiler(t)
	she := student{newTab(t)}
	she.open(host.URL + coursePath + "index.html")
	she.do(chromedp.Evaluate[chromedp.Void](liteScript))
	eval[any](she.tab, `lab.keep(%q, %s, ...%s)`, storageName,
		must(os.ReadFile("testdata/lite-work-1.json"))(t), must(os.ReadFile("testdata/lite-work-1-stranded.json"))(t))
	she.openNotebook(host.URL+coursePath+"lite/lab/index.html?path=blank.ipynb", blankNotebook)
	eval[any](she.tab, `lab.select("cell-1")`)
	wantIn(t, she.source("cell-1"), `fmt.Println("my work")`)
	wantIn(t, eval[string](she.tab, "lab.text()"), "my work\n")

	she.openFile("100% done.ipynb")
	she.write(" and more")
	she.rename("100% done.ipynb", "done.ipynb")
	she.wantStored(files{"blank.ipynb": "%%\nfmt.Println(\"my work\")", "done.ipynb": "stranded and more", "Untitled Folder/blank.ipynb": "in a folder"})
}
