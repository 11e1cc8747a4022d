package browser

import (
	"context"
	_ "embed"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/prunelab/prunelab/scripts/internal/course"
	"github.com/prunelab/prunelab/scripts/internal/lite"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

//go:embed testdata/lite.js
var liteScript string

// These are exported beside the course's notebooks. The first has one empty cell, and the second one exercise.
const blankNotebook, rooksNotebook = "blank", "rooks"

func writeRooks(dir string) (string, error) {
	nb, err := excerpt("imports", rooksStarter, "answer-1")
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, rooksNotebook+".ipynb")
	return path, nb.Write(path)
}

func exportLab(paths []string, opts lite.Options, log io.Writer) error {
	root, err := course.Find(".")
	if err != nil {
		return err
	}
	job, err := lite.Plan(paths, opts)
	if err != nil {
		return err
	}
	_, err = job.Run(context.Background(), root, log)
	return err
}

// exportedLab is a folder with the whole course as a lab.
var exportedLab = sync.OnceValues(func() (string, error) {
	paths, err := courseNotebooks()
	if err != nil {
		return "", err
	}
	dir, blank := filepath.Join(scratch, "le labo"), filepath.Join(scratch, blankNotebook+".ipynb")
	if err := notebook.New("").Write(blank); err != nil {
		return "", err
	}
	rooks, err := writeRooks(scratch)
	if err != nil {
		return "", err
	}
	return dir, exportLab(append(paths, blank, rooks), lite.Options{Out: dir}, io.Discard)
})

// A host is a static web server that lets browsers keep its files for a day.
// Each has a port of its own, so the browser has stored nothing for it.
type host struct {
	*httptest.Server

	mu        sync.Mutex
	intercept func(w http.ResponseWriter, r *http.Request) (handled bool)
	requests  []string
}

// The host serves the same folder under two paths, as if they were two courses.
const coursePath, otherCoursePath = "/~courses/search/", "/~courses/logic/"

const storageName = "Prunelab work 1 - " + coursePath + "lite/"

func newHost(t testing.TB, dir string) *host {
	h, files := &host{}, http.NewServeMux()
	for _, path := range []string{coursePath, otherCoursePath} {
		files.Handle(path, http.StripPrefix(path, http.FileServer(http.Dir(dir))))
	}
	h.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h.mu.Lock()
		h.requests = append(h.requests, r.URL.Path)
		intercept := h.intercept
		h.mu.Unlock()
		w.Header().Set("Cache-Control", "max-age=86400")
		if intercept == nil || !intercept(w, r) {
			files.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(func() {
		h.CloseClientConnections()
		h.Close()
	})
	return h
}

// serveParts puts handler in place of the toolchain's files, or with nil puts them back.
func (h *host) serveParts(handler http.HandlerFunc) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		if handler == nil || !strings.HasSuffix(r.URL.Path, ".bin") {
			return false
		}
		handler(w, r)
		return true
	}
}

// takeRequests returns the paths asked for since it was last called.
func (h *host) takeRequests() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	requests := h.requests
	h.requests = nil
	return requests
}

func courseHost(t testing.TB) *host {
	t.Helper()
	needLongSuite(t)
	return newHost(t, must(exportedLab())(t))
}

// openLite opens a notebook of the lab in a new tab. Its own workspace spares it from reopening the earlier ones.
// The tab counts as told where work is kept, so that no notice lies over the notebook.
func (h *host) openLite(t testing.TB, name string) *tab {
	t.Helper()
	page := newTab(t)
	page.resize(1280, 900)
	page.onEachLoad(fmt.Sprintf(`localStorage.setItem(%q, "told")`, storageName))
	page.openNotebook(h.URL+coursePath+"lite/lab/index.html?workspace="+name+"&path="+name+".ipynb", name)
	return page
}

func (p *tab) onEachLoad(script string) {
	p.t.Helper()
	must(chromedp.Call(p.ctx, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: script}))(p.t)
}

func (p *tab) openNotebook(url, name string) {
	p.t.Helper()
	p.open(url)
	p.do(chromedp.Evaluate[chromedp.Void](liteScript))
	p.waitFor(`lab.panel.context.path === %q && lab.panel.context.isReady && lab.kernel.status === "idle"`, name+".ipynb")
}

func (p *tab) startCell(id, source string) {
	p.t.Helper()
	eval[any](p, `lab.select(%q, %q).then(() => lab.start())`, id, source)
}

// cellText waits for the cell that was started, and returns its outputs as text.
func (p *tab) cellText() string {
	p.t.Helper()
	return eval[string](p, `lab.ended.then(() => lab.text())`)
}

// runCell runs source in the blank notebook.
func (p *tab) runCell(source string) string {
	p.t.Helper()
	p.startCell("cell-1", source)
	return p.cellText()
}

func (p *tab) pressStop() {
	p.t.Helper()
	p.click(`lab.panel.node.querySelector('[data-jp-item-name="interrupt"]')`)
}

func wantIn(t testing.TB, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%.2000s", want, got)
		}
	}
}
