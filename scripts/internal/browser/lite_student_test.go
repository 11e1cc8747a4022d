package browser

import (
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// A student uses the lab's files by mouse and keyboard.
type student struct{ *tab }

// files gives the text of each notebook's first cell, by path.
type files map[string]string

// hostWithoutCompiler is for a test that runs no cell. It keeps the tab waiting for the compiler, which saves seconds.
func hostWithoutCompiler(t *testing.T) *host {
	t.Helper()
	h := courseHost(t)
	h.replace("", nil)
	return h
}

// replace puts handler in place of one of the lab's files, on a host without the compiler. With nil it puts the file back.
func (h *host) replace(file string, handler http.HandlerFunc) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		switch name := strings.TrimPrefix(r.URL.Path, coursePath+"lite/"); {
		case name == "go/manifest.json":
			<-r.Context().Done()
		case name == file && handler != nil:
			handler(w, r)
		default:
			return false
		}
		return true
	}
}

// await waits for the element that a JavaScript expression gives, and returns the page's name for it.
// She turns to the tab first, as one behind another draws only once a second.
func (s student) await(format string, args ...any) string {
	s.t.Helper()
	must(chromedp.Call(s.ctx, page.BringToFront, struct{}{}))(s.t)
	s.waitFor("window.awaited = "+format, args...)
	return "awaited"
}

func (s student) clickLabel(selector, label string) {
	s.t.Helper()
	s.click("%s", s.await(`lab.labelled(%q, %q)`, selector, label))
}

func (s student) chooseInFileMenu(item string) {
	s.t.Helper()
	s.clickLabel(".lm-MenuBar-itemLabel", "File")
	s.clickLabel(".lm-Menu-itemLabel", item)
}

// aimAtFile returns the place of a name in the list of files.
func (s student) aimAtFile(name string) (x, y float64) {
	s.t.Helper()
	at := eval[[2]float64](s.tab, `probe.aimAt(%s)`, s.await(`lab.labelled(".jp-DirListing-itemText", %q)`, name))
	return at[0], at[1]
}

func (s student) chooseForFile(name, item string) {
	s.t.Helper()
	x, y := s.aimAtFile(name)
	s.do(chromedp.MouseClickXY(x, y, chromedp.ButtonRight))
	s.clickLabel(".lm-Menu-itemLabel", item)
}

func (s student) openFile(name string) {
	s.t.Helper()
	s.chooseForFile(name, "Open")
	s.waitUntilIn(name)
}

func (s student) waitUntilIn(path string) {
	s.t.Helper()
	s.waitFor(`lab.panel.context.path === %q && lab.panel.isRevealed`, path)
}

// fillIn replaces the text of the field that is about to have the focus, and presses Enter.
func (s student) fillIn(field, text string) {
	s.t.Helper()
	s.waitFor(`document.activeElement.matches(%q)`, field)
	s.pressWith(kb.ModifierCtrl, "a")
	s.press(text, kb.Enter)
}

func (s student) tryRename(name, newName string) {
	s.t.Helper()
	s.chooseForFile(name, "Rename")
	s.fillIn(".jp-DirListing-editor", newName)
}

func (s student) rename(name, newName string) {
	s.t.Helper()
	s.tryRename(name, newName)
	s.aimAtFile(newName)
}

func (s student) drag(name, folder string) {
	s.t.Helper()
	x, y := s.aimAtFile(name)
	toX, toY := s.aimAtFile(folder)
	s.do(chromedp.MouseEvent("mousePressed", x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	for _, at := range [][2]float64{{x + 20, y}, {toX + 5, toY}, {toX, toY}} {
		s.do(chromedp.MouseEvent("mouseMoved", at[0], at[1], chromedp.ButtonLeft))
	}
	s.do(chromedp.MouseEvent("mouseReleased", toX, toY, chromedp.ButtonLeft, chromedp.ClickCount(1)))
}

// drop drags a file from the disk into the list of files.
func (s student) drop(path string) {
	s.t.Helper()
	x, y := s.aimAtFile(blankNotebook + ".ipynb")
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		must(chromedp.Call(s.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: x, Y: y, Data: data}))(s.t)
	}
}

// upload drops a notebook of one cell.
func (s student) upload(name, text string) {
	s.t.Helper()
	path := filepath.Join(s.t.TempDir(), name)
	if err := notebook.New(text).Write(path); err != nil {
		s.t.Fatal(err)
	}
	s.drop(path)
}

// receive returns the path of the file that start downloads.
func (s student) receive(name string, start func()) string {
	s.t.Helper()
	dir := s.t.TempDir()
	must(chromedp.Call(s.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir}))(s.t)
	start()
	path := filepath.Join(dir, name)
	for began := time.Now(); ; time.Sleep(50 * time.Millisecond) {
		if _, err := os.Stat(path); err == nil {
			return path
		} else if time.Since(began) > patience {
			s.t.Fatal(err)
		}
	}
}

func (s student) enterFirstCell() {
	s.t.Helper()
	s.click("%s", s.await(`lab.panel.node.querySelector(".cm-content")`))
	s.waitFor(`document.activeElement.matches(".cm-content")`)
	s.pressWith(kb.ModifierCtrl, kb.End)
}

// write types at the end of the first cell, and does not wait for a save.
func (s student) write(text string) {
	s.t.Helper()
	s.enterFirstCell()
	s.press(text)
}

func (s student) waitToSee(text string) {
	s.t.Helper()
	s.waitFor(`lab.panel.node.querySelector(".cm-content").textContent === %q`, text)
}

// dismiss waits for a dialog with some words in it, and closes it.
func (s student) dismiss(words string) {
	s.t.Helper()
	s.waitFor(`document.querySelector(".jp-Dialog").textContent.includes(%q)`, words)
	s.click(`document.querySelector(".jp-Dialog-button")`)
	s.waitFor(`!document.querySelector(".jp-Dialog")`)
}

// answer presses a button of the notice with some words in it.
func (s student) answer(words, button string) {
	s.t.Helper()
	s.click("%s", s.await(`lab.noticeButton(%q, %q)`, words, button))
	s.waitFor(`!lab.notice(%q)`, words)
}

// wantStored waits until her files are exactly these, and wants no question on the screen.
func (s student) wantStored(want files) {
	s.t.Helper()
	for began := time.Now(); ; time.Sleep(50 * time.Millisecond) {
		if got := eval[files](s.tab, `lab.stored()`); maps.Equal(got, want) {
			break
		} else if time.Since(began) > patience {
			s.t.Fatalf("her files are %q, want %q", got, want)
		}
	}
	s.wantNone("a dialog is open", `probe.all(".jp-Dialog").map((e) => e.textContent)`)
}
