package browser

import (
	"archive/zip"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

func TestLiteKeepsWhatIsTypedInTwoTabs(t *testing.T) {
	host := hostWithoutCompiler(t)
	first, second := student{host.openLite(t, blankNotebook)}, student{host.openLite(t, blankNotebook)}
	second.enterFirstCell()
	second.press(kb.Escape)

	// Saves pile up behind a busy store, while she types on.
	eval[any](first.tab, `lab.hold(%q)`, storageName)
	first.enterFirstCell()
	for _, word := range []string{"one", " two", " three"} {
		first.press(word)
		first.chooseInFileMenu("Save All")
		first.enterFirstCell()
	}
	first.press(" four")
	eval[any](first.tab, `lab.release()`)
	first.wantStored(files{"blank.ipynb": "one two three four"})
	second.waitToSee("one two three four")
	first.press(kb.Escape, "b")
	second.waitFor(`lab.panel.model.cells.length === 2`)
	first.enterFirstCell()

	// With her cursor in it, the second tab stays on the old version.
	second.enterFirstCell()
	first.press(" in the first")
	first.wantStored(files{"blank.ipynb": "one two three four in the first"})
	second.press(" in th")
	second.waitFor(`lab.notice("Both are kept")`)
	second.press("e second tab")
	want := files{"blank.ipynb": "one two three four in the first", "blank (other tab).ipynb": "one two three four in the second tab"}
	second.wantStored(want)

	first.rename("blank (other tab).ipynb", "moved.ipynb")
	second.waitUntilIn("moved.ipynb")
	second.write("!")
	second.wantStored(files{"blank.ipynb": want["blank.ipynb"], "moved.ipynb": want["blank (other tab).ipynb"] + "!"})

	second.waitUntilSaved()
	first.chooseForFile("moved.ipynb", "Delete")
	first.clickLabel(".jp-Dialog-button", "Delete")
	second.waitFor(`!lab.labelled(".lm-TabBar-tabLabel", "moved.ipynb")`)
	second.wantStored(files{"blank.ipynb": want["blank.ipynb"]})
}

func TestLitesListOfFilesDestroysNothing(t *testing.T) {
	she := student{hostWithoutCompiler(t).openLite(t, blankNotebook)}
	want := files{}

	t.Log("a rename onto a name in use")
	she.write("first try")
	she.rename("blank.ipynb", "mine.ipynb")
	she.openFile("blank.ipynb")
	she.write("second try")
	for _, taken := range []string{"mine.ipynb", "rooks.ipynb", "docs"} {
		she.tryRename("blank.ipynb", taken)
		she.dismiss(`"` + taken + `" is in use`)
	}
	for _, command := range []string{"Rename Notebook…", "Save Notebook As…"} {
		she.chooseInFileMenu(command)
		she.fillIn(".jp-Dialog input", "mine.ipynb")
		she.dismiss(`"mine.ipynb" is in use`)
	}
	want["mine.ipynb"], want["blank.ipynb"] = "first try", "second try"
	she.wantStored(want)

	t.Log("a drag onto a name in use")
	she.click(`document.querySelector('[data-command="filebrowser:create-new-directory"]')`)
	she.fillIn(".jp-DirListing-editor", "week (1)")
	she.drag("blank.ipynb", "week (1)")
	she.waitUntilIn("week (1)/blank.ipynb")
	she.drag("blank.ipynb", "week (1)")
	she.dismiss(`"week (1)/blank.ipynb" is in use`)
	she.rename("week (1)", "week #2?")
	she.waitUntilIn("week #2?/blank.ipynb")
	she.write(", moved")
	delete(want, "blank.ipynb")
	want["week #2?/blank.ipynb"] = "second try, moved"
	she.wantStored(want)

	t.Log("a new notebook beside an upload")
	she.upload("Untitled.ipynb", "uploaded")
	she.chooseForFile("Untitled.ipynb", "New Notebook")
	she.waitUntilIn("Untitled1.ipynb")
	want["Untitled.ipynb"], want["Untitled1.ipynb"] = "uploaded", ""
	she.wantStored(want)

	t.Log("an upload over an open notebook")
	she.openFile("mine.ipynb")
	she.write(", just now")
	she.upload("mine.ipynb", "from home")
	she.waitToSee("from home")
	she.write(", and on")
	she.answer(`Yours is kept as "mine (mine).ipynb"`, "Open mine")
	she.waitToSee("first try, just now")
	want["mine.ipynb"], want["mine (mine).ipynb"] = "from home, and on", "first try, just now"
	she.wantStored(want)

	t.Log("an upload that is no notebook")
	damaged := filepath.Join(t.TempDir(), "mine.ipynb")
	if err := os.WriteFile(damaged, []byte("<html>"), 0o644); err != nil {
		t.Fatal(err)
	}
	she.drop(damaged)
	she.waitFor(`lab.notice('"mine.ipynb" is not a notebook')`)

	t.Log("a name with % in it")
	she.chooseInFileMenu("Close All Tabs")
	she.rename("mine.ipynb", "100% done.ipynb")
	she.openFile("100% done.ipynb")
	she.waitToSee("from home, and on")
	path := she.receive("100% done.ipynb", func() { she.chooseForFile("100% done.ipynb", "Download") })
	wantIn(t, must(notebook.Read(path))(t).Cells[0].Source(), "from home, and on")
	she.chooseInFileMenu("Save Notebook As…")
	she.fillIn(".jp-Dialog input", "%41 é.ipynb")
	she.waitUntilIn("%41 é.ipynb")
	she.write("!")
	delete(want, "mine.ipynb")
	want["100% done.ipynb"], want["%41 é.ipynb"] = "from home, and on", "from home, and on!"
	she.wantStored(want)

	she.wantZipped(want)
}

// wantZipped downloads all her work.
func (s student) wantZipped(want files) {
	s.t.Helper()
	archive := must(zip.OpenReader(s.receive("prunelab-work.zip", func() { s.chooseInFileMenu("Download All My Work") })))(s.t)
	defer archive.Close()
	got := files{}
	for _, file := range archive.File {
		got[file.Name] = must(notebook.Parse(must(fs.ReadFile(archive, file.Name))(s.t)))(s.t).Cells[0].Source()
	}
	if !maps.Equal(got, want) {
		s.t.Errorf("the zip holds %q, want %q", got, want)
	}
}

func TestLiteSaysThatStorageIsFullAndStillDownloads(t *testing.T) {
	host := hostWithoutCompiler(t)
	she := student{newTab(t)}
	setQuota := func(bytes *float64) {
		must(chromedp.Call(she.ctx, storage.OverrideQuotaForOrigin, storage.OverrideQuotaForOriginParams{Origin: host.URL, QuotaSize: bytes}))(t)
	}
	// Chromium remembers for a while that it had room, so the storage is full from the start.
	she.open(host.URL + coursePath + "index.html")
	she.do(chromedp.Evaluate[chromedp.Void](liteScript))
	eval[any](she.tab, `lab.keep(%q)`, storageName)
	setQuota(new(1.0))
	she.openNotebook(host.URL+coursePath+"lite/lab/index.html?path=blank.ipynb", blankNotebook)

	const told = `storage is full. Your changes to "blank.ipynb" are not saved`
	she.write("on the")
	she.waitFor(`lab.notice(%q)`, told)
	she.press(" screen only")
	she.wantStored(files{})
	wantIn(t, must(notebook.Read(she.download(blankNotebook)))(t).Cells[0].Source(), "on the screen only")
	she.wantZipped(files{"blank.ipynb": "on the screen only"})
	path := she.receive("blank.ipynb", func() { she.answer(told, "Download it") })
	wantIn(t, must(notebook.Read(path))(t).Cells[0].Source(), "on the screen only")
	she.write("!")
	she.waitFor(`lab.notice(%q)`, told)

	setQuota(nil)
	she.wantStored(files{"blank.ipynb": "on the screen only!"})
	she.waitFor(`!lab.notice(%q)`, told)
}

func TestLiteWelcomesHerAndTellsOfNewVersions(t *testing.T) {
	host := hostWithoutCompiler(t)
	she := student{newTab(t)}
	she.resize(1280, 900)
	she.onEachLoad(`navigator.storage.persist = () => (window.askedToPersist = true)`)
	const welcome, newer = "Your work is kept only in this browser", `Your lecturer has published a newer version of "blank.ipynb"`
	she.openNotebook(host.URL+coursePath+"lite/lab/index.html", firstNotebook)
	she.answer(welcome, "OK")
	she.chooseInFileMenu("Close All Tabs")

	// A notice comes some time after its notebook. So the test counts them, to see that there was none too many.
	eval[any](she.tab, `(window.news = new Set(), new MutationObserver(() => lab.notice(%q) && news.add(lab.notice(%[1]q).id)).observe(document.body, {childList: true, subtree: true}))`, newer)
	publishAndReopen := func(text string) {
		t.Helper()
		data, asked := must(notebook.New(text).Marshal())(t), make(chan struct{})
		tell := sync.OnceFunc(func() { close(asked) })
		host.replace("files/blank.ipynb", func(w http.ResponseWriter, _ *http.Request) {
			_, _ = w.Write(data)
			tell()
		})
		she.waitUntilSaved()
		she.chooseInFileMenu("Close All Tabs")
		she.openFile("blank.ipynb")
		select {
		case <-asked:
		case <-time.After(patience):
			t.Fatal("the lab does not look for a newer version")
		}
	}
	she.openFile("blank.ipynb")
	she.write("my answer")
	she.wantStored(files{"blank.ipynb": "my answer"})
	she.waitFor(`window.askedToPersist`)
	publishAndReopen("")
	publishAndReopen("corrected")
	she.answer(newer, "Stay with mine")
	publishAndReopen("corrected")
	publishAndReopen("corrected again")
	she.answer(newer, "Get it, and keep mine")
	she.waitToSee("corrected again")
	if got := eval[int](she.tab, `news.size`); got != 2 {
		t.Errorf("she was told %d times of two new versions", got)
	}
	she.write(", second answer")
	she.chooseInFileMenu("Get a Fresh Copy")
	she.waitToSee("corrected again")
	want := files{"blank (mine).ipynb": "my answer", "blank (mine 2).ipynb": "corrected again, second answer"}
	she.wantStored(want)

	she.write(", third")
	hangUp := func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }
	host.replace("files/blank.ipynb", hangUp)
	she.chooseForFile("blank.ipynb", "Get a Fresh Copy")
	she.waitFor(`lab.notice("There is no fresh copy. files/blank.ipynb did not arrive: the server could not be reached")`)
	want["blank.ipynb"] = "corrected again, third"
	she.wantStored(want)

	// An upload does not say what it began from, but this one lacks the lecturer's prose.
	she.upload("04-your-own-puzzle.ipynb", "from last term")
	want["04-your-own-puzzle.ipynb"] = "from last term"
	she.wantStored(want)
	she.openFile("04-your-own-puzzle.ipynb")
	she.waitFor(`lab.notice('may have published a newer version of "04-your-own-puzzle.ipynb"')`)

	// Her own work needs neither the lecturer's file nor the list.
	host.replace("api/contents/all.json", hangUp)
	she.waitUntilSaved()
	she.openNotebook(host.URL+coursePath+"lite/lab/index.html?path=blank.ipynb", blankNotebook)
	she.waitToSee(want["blank.ipynb"])
	she.waitFor(`lab.notice("Only your own files are listed. api/contents/all.json did not arrive")`)
	if eval[bool](she.tab, `Boolean(lab.notice(%q))`, welcome) {
		t.Error("she is told a second time where her work is kept")
	}
	host.replace("", nil)
	she.click(`document.querySelector('[data-command="filebrowser:refresh"]')`)
	she.aimAtFile("docs")
}
