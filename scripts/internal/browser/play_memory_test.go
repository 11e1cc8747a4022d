package browser

import (
	"encoding/json"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/prunelab/prunelab/pkg/view"
)

// putOutput does to a bare page what running a cell does to a notebook. It adds the cell if there is none.
func (p *tab) putOutput(cell string, output view.View) {
	p.t.Helper()
	eval[any](p, `((id, html) => {
		const cell = document.getElementById(id) ?? document.body.appendChild(Object.assign(document.createElement("div"), {id, className: "jp-Cell"}));
		cell.replaceChildren(document.createRange().createContextualFragment(html));
		return true;
	})(%q, %s)`, cell, must(json.Marshal(output.HTML()))(p.t))
}

func TestTheBestPositionOutlastsWorseMovesAndANewRun(t *testing.T) {
	page, cover := openViews(t), view.PlayCover(parseBoard(t, "3/3/RN1"))
	page.putOutput("a", cover)
	b := page.playBoard(0)
	b.tap("b1", "c2", "a1", "b2", "b2", "a1", "c2")
	b.want("two good moves, a worse, and a piece in hand", "3/2N/R2", "5 of 9", "Best so far: 6")
	page.putOutput("a", cover)
	b.want("a new run", "3/2N/R2", "Best so far: 6")
	b.clickOn("reset")
	b.clickOn("to-best")
	b.want("Reset, and Back to best", "3/1RN/3", "6 of 9")
	b.clickOn("undo")
	b.want("Undo", "3/3/RN1")
	b.clickOn("undo")
	b.clickOn("undo")
	b.want("undoing a move of the first run", "3/1RN/3")
}

func TestABoardInheritsOnlyItsOwnMoves(t *testing.T) {
	page, empty := openViews(t), view.PlayQueens(parseBoard(t, "3/3"))
	want := func(after string, fens ...string) {
		t.Helper()
		for i, fen := range fens {
			page.playBoard(i).want(after, fen)
		}
	}
	page.putOutput("a", view.Stack(empty, empty))
	page.playBoard(0).tap("row 0, column 0")
	page.playBoard(1).tap("row 0, column 1")
	page.putOutput("b", empty)
	page.playBoard(2).tap("row 0, column 2")
	page.putOutput("a", view.Stack(empty, empty))
	want("a new run of twins", "Q2/3", "1Q1/3", "2Q/3")

	for fen, play := range map[string]view.View{
		"3/2Q": view.PlayQueens(parseBoard(t, "3/2Q")), "3/2x": view.PlayQueens(parseBoard(t, "3/2x")),
		"2/2/2": view.PlayQueens(parseBoard(t, "2/2/2")), "3/3": view.PlayCover(parseBoard(t, "3/3")),
	} {
		page.putOutput("a", play)
		want("an edit to another puzzle", fen)
	}
	page.putOutput("b", empty)
	page.putOutput("c", empty)
	page.putOutput("a", empty)
	want("runs of other cells, and the edit undone", "Q2/3", "2Q/3", "3/3")

	eval[bool](page, `(document.getElementById("b").remove(), true)`)
	page.putOutput("b", empty)
	want("moving a cell to the end", "Q2/3", "3/3", "2Q/3")
}

func TestLiteKeepsABoardsPosition(t *testing.T) {
	page := courseHost(t).openLite(t, blankNotebook)
	page.runCell(imports + "\n%%\nnb.Show(view.PlayQueens(queens.Board(4, nil)))")
	page.playInNotebook()
}

// wantStrayKeysIgnored types JupyterLab's shortcuts at the view that has the focus.
func (p *tab) wantStrayKeysIgnored(where string) {
	p.t.Helper()
	eval[bool](p, `(window.ran = [], jupyterapp.commands.commandExecuted.connect((_, { id }) => ran.includes(id) || ran.push(id)), true)`)
	p.press("xddabmyrzcvjk1ii00MABLZ", kb.ArrowUp, kb.ArrowLeft)
	// JupyterLab runs a shortcut a moment after its key, so this one marks the end.
	p.pressWith(kb.ModifierCtrl, "s")
	p.waitFor(`ran.includes("docmanager:save")`)
	p.wantNone("stray keys on "+where, `ran.filter((id) => /^(notebook|kernelmenu|viewmenu):/.test(id))`)
}

// playInNotebook plays on an empty board for four queens, in either lab.
func (p *tab) playInNotebook() {
	p.t.Helper()
	b := p.playBoard(0)
	b.tap("row 0, column 1", "row 1, column 3", "row 3, column 3")
	p.wantStrayKeysIgnored("a square")
	b.clickOn("undo")
	p.wantStrayKeysIgnored("a button")
	b.clickOn("help")
	p.wantStrayKeysIgnored("the words beside the board")

	eval[bool](p, `(window.firstBoard = %s, true)`, b.root)
	p.pressWith(kb.ModifierShift, kb.Enter)
	p.waitFor(`%s !== firstBoard && %[1]s.querySelector(".pl-fen").textContent`, b.root)
	b.want("Shift+Enter", "1Q2/3Q/4/4")

	b.tap("row 2, column 0")
	p.press(kb.Escape, "x")
	p.waitFor(`!%s`, b.root)
	p.press("z")
	p.playBoard(0).want("Escape, cutting the cell and undoing that", "1Q2/3Q/Q3/4")
}
