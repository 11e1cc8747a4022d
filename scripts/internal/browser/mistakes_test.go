package browser

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// A labCell is one code cell of the notebook that is open in JupyterLab.
type labCell struct {
	*tab
	widget string
}

func (p *tab) cellAt(index int) labCell {
	p.waitFor(`%s.sessionContext.isReady && %[1]s.sessionContext.session.kernel.connectionStatus === "connected"`, panel)
	return labCell{p, fmt.Sprintf("%s.content.widgets[%d]", panel, index)}
}

// start puts source in the cell, and presses Ctrl+Enter in its editor.
func (c labCell) start(source string) {
	c.t.Helper()
	eval[bool](c.tab, `(%[1]s.model.sharedModel.setSource(%[2]q), %[1]s.model.clearExecution(), %[3]s.content.scrollToCell(%[1]s).then(() => true))`, c.widget, source, panel)
	c.waitFor(`%s.node.querySelector(".cm-scroller")`, c.widget)
	c.click(`%s.node.querySelector(".cm-scroller")`, c.widget)
	c.pressWith(kb.ModifierCtrl, kb.Enter)
}

// result waits for the cell to end, and gives what it shows.
func (c labCell) result() string {
	c.t.Helper()
	c.waitUpTo(2*patience, `%s.model.executionCount && %s.sessionContext.kernelDisplayStatus === "idle"`, c.widget, panel)
	return eval[string](c.tab, `new Promise((done) => requestAnimationFrame(() => done(%s.outputArea.node.innerText)))`, c.widget)
}

func (c labCell) waitToShow(text string) {
	c.t.Helper()
	c.waitUpTo(2*patience, `%s.outputArea.node.innerText.includes(%q)`, c.widget, text)
}

func (c labCell) pressStop() {
	c.click(`document.querySelector('.jp-NotebookPanel-toolbar [data-jp-item-name="interrupt"]')`)
}

// wantShown waits for the cell, and holds it to each text. One that starts with "!" must be absent.
func (c labCell) wantShown(what string, texts ...string) {
	c.t.Helper()
	got := c.result()
	for _, text := range texts {
		if absent, ok := strings.CutPrefix(text, "!"); ok == strings.Contains(got, absent) {
			c.t.Errorf("%s: want %q in:\n%.2000s", what, text, got[max(0, len(got)-2000):])
		}
	}
}

// wantCaretBelow measures the screen, where a tab may have any width. It takes the first place that has the word.
func (c labCell) wantCaretBelow(word string) {
	c.t.Helper()
	if apart := eval[float64](c.tab, `((output) => probe.leftOf(output, "^") - probe.leftOf(output, %q))(%s.outputArea.node)`, word, c.widget); math.Abs(apart) > 2 {
		c.t.Errorf("the caret is %.0f pixels from %q", apart, word)
	}
}

func TestLabAnExerciseInAFreshKernelAndThenRunAll(t *testing.T) {
	needLongSuite(t)
	nb := must(excerpt("starter-1", "answer-1", "starter-2", "answer-2", "starter-3", "answer-3"))(t)
	answer := func(code string) string { return strings.Replace(nb.Cells[0].Source(), "nb.Todo[bool]()", code, 1) }
	line := 1 + strings.Count(strings.Split(nb.Cells[0].Source(), "nb.Todo")[0], "\n")
	lab := openInLab(t, nb)
	rooks := lab.cellAt(0)

	rooks.start(answer(`"éé" == "" || True`))
	rooks.wantShown("a habit of Python", "undefined: True", "Go writes `true` for `True`", fmt.Sprint("Line ", line), "!done")
	rooks.wantCaretBelow("True")
	rooks.start(answer("path[len(path)-1] != col"))
	rooks.wantShown("a panic", "After the path [], is column 0 safe?", "index out of range", fmt.Sprintf("Cell [2] Line %d", line), "!goroutine", "!/pkg/", "!done")
	rooks.start(answer("true elif"))
	rooks.wantShown("a syntax error", "found elif")
	rooks.wantCaretBelow("elif")
	rooks.start(answer("!slices.Contains(path, col)"))
	rooks.wantShown("a right answer", "Rooks: done.")
	rooks.start(answer("len(path) == 0 || path[len(path)-1] != col"))
	rooks.wantShown("a wrong answer", "Your code answered true, and the right answer is false.", "!claimed", "!done")
	if !eval[bool](lab, `Boolean(%s.outputArea.node.querySelector("img"))`, rooks.widget) {
		t.Error("the refusal draws no board")
	}

	// GoNB goes on past her wrong answer, so every model answer runs.
	eval[bool](lab, `(%s.forEach((c) => c.clearExecution?.()), true)`, cells)
	lab.runAll()
	lab.waitUpTo(6*patience, `%s.filter((c) => c.type === "code").at(-1).executionCount && %s.sessionContext.kernelDisplayStatus === "idle"`, cells, panel)
	models := 0
	for i, cell := range nb.Cells {
		widget := lab.cellAt(i).widget
		shown := eval[string](lab, `JSON.stringify(%s.model.outputs?.toJSON() ?? [])`, widget)
		if strings.Contains(shown, "done.") {
			t.Errorf("after Run All, cell %s says done", cell.ID())
		}
		if cell.Type() == "code" && cell.IsAnswer() {
			models++
			if !eval[bool](lab, `%s.inputHidden`, widget) || strings.Contains(shown, "<img") || !strings.Contains(shown, "not yours") {
				t.Errorf("after Run All, the model answer %s is unfolded, or shows %s", cell.ID(), shown)
			}
		}
	}
	if models == 0 {
		t.Error("there were no model answers to hide")
	}
}

func TestLabLeadsOrdinaryMistakesToTheirLine(t *testing.T) {
	needLongSuite(t)
	lab := openInLab(t, notebook.New(""))
	cell := lab.cellAt(0)
	// Each cell's cut goes wrong on its line 3.
	withCut := func(when, mistake, call string) string {
		return fmt.Sprintf(`func cut(path []int, next int) bool {
	if %s {
		%s
	}
	return true
}
var begun, mine = time.Now(), search.Rule[int]{Name: "mine", Allow: cut}
%%%%
%s`, when, mistake, call)
	}
	const (
		hopeless = `nb.Run("Hopeless", queens.Problem(40).WithCut(mine), search.Options{})`
		audit    = `nb.Show(view.Audit(search.Audit(nb.Context(), search.Claim[int]{Family: queens.Problem, Cut: func(int) search.Rule[int] { return mine }}, search.Scope{From: 4, To: 5}), nil))`
		// By then the live counters are up.
		later = "len(path) == 25 && time.Since(begun) > 2*time.Second"
	)

	cell.start(withCut("len(path) == 2", "for slices.Contains(path, 2) { next++ }", hopeless))
	cell.waitToShow(`The rule "mine" has not returned, on path [0 2] with next move 4.`)
	cell.pressStop()
	cell.wantShown("an endless loop", `Stopped. The rule "mine" has not returned, on path [0 2]`, "Cell [1] Line 3", "!signal: killed", "!endless loop?")

	cell.start(withCut("len(path) == 2", "return path[2] > 0", audit))
	cell.wantShown("a panic in an audit", `rule "mine" panicked`, "(in cut)", "Cell [2] Line 3", "!goroutine")

	cell.start(withCut(later, "return path[99] > 0", hopeless))
	cell.wantShown("a panic", "Unfinished: the cell ended", "!Running", "Cell [3] Line 3", "return path[99] > 0", "!goroutine", "!walker")

	cell.start(withCut(later, "return cut(path, next)", hopeless))
	cell.wantShown("an endless recursion", "Unfinished: the cell ended", "!Running", "stack overflow", "Cell [4] Line", "!goroutine")

	cell.start(withCut(later, "for { fmt.Println(path, next) }", hopeless))
	cell.wantShown("endless printing", "prints too much", "!Running", "!IOPub")

	// With a message for each print, the page would fall so far behind that it never saw the cell end.
	cell.start("%%\nfor { fmt.Print(strings.Repeat(fmt.Sprintln(make([]int, 30)), 10)); time.Sleep(time.Millisecond) }")
	cell.wantShown("endless printing, little by little", "prints too much", "!IOPub")

	cell.start(`func never(path []int, col int) bool {
	for len(path) < 1 { path = slices.Clone(path) }
	return true
}
%%
nb.Exercise("Rooks", func() { exercises.Rooks(never) })`)
	cell.waitToShow("Your function has not returned. It was asked: After the path [], is column 0 safe?")
	cell.pressStop()
	cell.wantShown("an endless answer", "Cell [7] Line 2", "!done")
}
