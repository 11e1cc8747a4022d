package browser

import (
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// progressText is what the lab says that it is waiting for.
const progressText = `document.querySelector(".prunelab-progress").innerText.trim()`

func isPart(path string) bool { return strings.HasSuffix(path, ".bin") }

func TestLitesCompilerArrivesOnceAndSaysIfItDoesNot(t *testing.T) {
	host, cutOff := courseHost(t), make(chan struct{})
	host.serveParts(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Length", "9000000")
		_, _ = w.Write(make([]byte, 2_000_000))
		select {
		case <-cutOff:
		case <-r.Context().Done():
		}
	})
	page := host.openLite(t, firstNotebook)
	const notices = `probe.all(".jp-toast-message").map((e) => e.textContent).join()`
	page.waitFor(`/Downloading the Go compiler, once: 2 of \d\d MB/.test(%s)`, progressText)

	scenes := page.stepper(nineScenes)
	scenes.clickOn(".pl-picture")
	scenes.walkScenes(kb.PageDown, kb.PageUp)

	const cell, hello = "starter-1", "%%\nfmt.Println(\"hello\")"
	page.startCell(cell, hello)
	page.waitFor(`lab.text().startsWith("Downloading")`)
	page.pressStop()
	wantIn(t, page.cellText(), "The cell was stopped.")

	close(cutOff)
	page.waitFor(`%s.includes("The Go compiler did not arrive: the connection was lost") && !%s`, notices, progressText)
	for cause, handler := range map[string]http.HandlerFunc{
		"the server answered 404 for go/cells-": http.NotFound,
		"arrived damaged":                       func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<h1>Sign in to the wi-fi</h1>")) },
	} {
		host.serveParts(handler)
		page.startCell(cell, hello)
		wantIn(t, page.cellText(), "The Go compiler did not arrive", cause)
	}

	host.serveParts(nil)
	for _, visit := range []string{"first", "second"} {
		host.takeRequests()
		if visit == "second" {
			page = host.openLite(t, blankNotebook)
		}
		page.startCell(map[string]string{"first": cell, "second": "cell-1"}[visit], hello)
		if got := page.cellText(); got != "hello\n" {
			t.Errorf("on the %s visit the cell shows %q", visit, got)
		}
		if requests := host.takeRequests(); slices.ContainsFunc(requests, isPart) != (visit == "first") {
			t.Errorf("the %s visit asked for %q", visit, requests)
		}
	}

	host.Close()
	wantIn(t, page.runCell("%%\nfmt.Println(\"with no network\")"), "with no network")
}

func TestLiteOpenedAsAFileSaysHowToServeIt(t *testing.T) {
	needLongSuite(t)
	for _, file := range []string{"index.html", "lab/index.html?path=" + firstNotebook + ".ipynb"} {
		page := newTab(t)
		page.open(folderURL(filepath.Join(must(exportedLab())(t), "lite")) + file)
		wantIn(t, eval[string](page, "document.body.innerText"), "needs a web server", "python3 -m http.server")
	}
}
