package browser

import (
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// typeInBlank replaces the blank notebook's cell with a main function, whose last line is typed.
func (p *tab) typeInBlank(above string, keys ...string) {
	p.t.Helper()
	eval[any](p, `lab.select("cell-1", %q)`, "%%\n"+above)
	p.click(`lab.active.node.querySelector(".cm-line:last-child")`)
	p.press(keys...)
}

// wantCompletedTo takes the first name that Tab offers.
func (p *tab) wantCompletedTo(want string) {
	p.t.Helper()
	p.waitFor(`probe.shown(".jp-Completer-item").length`)
	p.press(kb.Enter)
	p.waitFor(`!probe.shown(".jp-Completer-item").length`)
	if got := p.source("cell-1"); got != want {
		p.t.Fatalf("after Enter on a completion the cell holds %q, want %q", got, want)
	}
}

// shiftTab returns the text of the tooltip.
func (p *tab) shiftTab() string {
	p.t.Helper()
	p.pressWith(kb.ModifierShift, kb.Tab)
	p.waitFor(`probe.shown(".jp-Tooltip")[0].innerText`)
	return eval[string](p, `probe.shown(".jp-Tooltip")[0].innerText`)
}

// holdTools keeps every worker from its job, until releaseTools() is called.
const holdTools = `{
	const { postMessage } = Worker.prototype, held = [];
	Worker.prototype.postMessage = function (...args) { held.push(() => postMessage.apply(this, args)); };
	window.releaseTools = () => { Worker.prototype.postMessage = postMessage; held.forEach((send) => send()); };
}`

func TestLiteHelpsAtTheCursor(t *testing.T) {
	host, arrive, site := courseHost(t), make(chan struct{}), must(exportedLab())(t)
	host.serveParts(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-arrive:
			http.ServeFile(w, r, filepath.Join(site, strings.TrimPrefix(r.URL.Path, coursePath)))
		case <-r.Context().Done():
		}
	})
	page := host.openLite(t, blankNotebook)

	// A Tab waits for the compiler, but not once she has typed on.
	const waiting = progressText + `.includes("will be looked up when the compiler is ready")`
	page.typeInBlank("", "queens.Pro", kb.Tab)
	page.waitFor(waiting)
	page.press("b")
	page.waitFor(`!` + waiting + ` && lab.kernel.status === "idle"`)
	page.press(kb.Tab)
	page.waitFor(waiting)
	close(arrive)
	page.wantCompletedTo("%%\nqueens.Problem")
	page.waitFor(`!%s && !probe.shown(".Toastify__spinner").length`, progressText)

	// A late answer must not be offered for what she has typed since.
	eval[any](page, holdTools)
	page.typeInBlank("printed := 1\n", "printe", kb.Tab)
	page.waitFor(`%s.includes("Looking up")`, progressText)
	page.press("r := search.Run(")
	eval[any](page, `releaseTools()`)
	wantIn(t, page.shiftTab(), "func search.Run[", "\n\nRun ")
	if got := page.source("cell-1"); got != "%%\nprinted := 1\nprinter := search.Run(" || eval[bool](page, `probe.shown(".jp-Completer").length > 0`) {
		t.Errorf("a late answer to Tab was offered, and the cell holds %q", got)
	}

	for typed, want := range map[string]string{
		"r.Finished":                "reports whether the search ran to its end",
		"_ = search.Options{Budget": "the most moves that the search may place",
		"queens.Problem(4).WithCut": "\n\nWithCut ",
	} {
		page.press(kb.Escape)
		page.typeInBlank("var r search.Result[int]\n", typed)
		wantIn(t, page.shiftTab(), want)
	}

	page.click(`probe.all(".lm-MenuBar-item").find((menu) => menu.innerText === "Help")`)
	page.click(`probe.all(".lm-Menu-item").find((item) => item.innerText.startsWith("Writing"))`)
	const link = `probe.shown(".jp-MarkdownViewer a").find((a) => a.innerText === "Notebook 4")`
	page.waitFor(link + `.dataset.commandlinkerCommand`)
	page.click(link)
	page.waitFor(`lab.panel.context.path === "04-your-own-puzzle.ipynb" && lab.panel.context.isReady`)
}
