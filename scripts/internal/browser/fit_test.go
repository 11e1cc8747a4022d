package browser

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/prunelab/prunelab/pkg/queens"
	"github.com/prunelab/prunelab/pkg/view"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// wantCaptionWithButtons steps through a stepper whose buttons are at the top of the screen.
func (s stepper) wantCaptionWithButtons(bottom string) {
	s.t.Helper()
	s.clickOn(".pl-picture")
	var tops []int
	for range 12 {
		s.press(kb.ArrowRight)
		got := eval[struct{ Caption, PictureTop, Picture, Screen float64 }](s.tab, `(async (root) => {
			const box = (name) => root.querySelector(".pl-" + name).getBoundingClientRect();
			await root.querySelector(".pl-picture").decode();
			const top = box("controls").top;
			return { Caption: box("words").bottom - top, PictureTop: box("picture").top - top, Picture: box("picture").bottom - top, Screen: %s };
		})(%s)`, bottom, s.root)
		if max(got.Caption, got.Picture) > got.Screen {
			s.t.Fatalf("the buttons, caption and picture do not fit one screen: %+v", got)
		}
		tops = append(tops, int(got.PictureTop+0.5))
	}
	if len(slices.Compact(tops)) > 1 {
		s.t.Error("the picture moves as the caption changes")
	}
}

func tables() (narrow, wide view.Table) {
	narrow = view.Table{Head: []string{"a heading of many words, which can wrap", "n"}, Rows: [][]any{{"and a cell of many words that can wrap too", 3905}}}
	wide.Add(slices.Repeat([]any{19_173_961}, 8)...)
	return narrow, wide
}

// wantSigns holds each table's sign to whether the table is cut.
func (p *tab) wantSigns(where string, want ...bool) {
	p.t.Helper()
	cut := eval[[]bool](p, `probe.shown(".prunelab-table table").map(({ parentElement: box }) => box.scrollWidth > box.clientWidth)`)
	if signs := eval[[]bool](p, `probe.tableSigns()`); !slices.Equal(signs, want) || !slices.Equal(cut, want) {
		p.t.Errorf("%s: the tables that are cut are %v, and those with a sign %v; want %v", where, cut, signs, want)
	}
}

func TestFiguresFitAPhone(t *testing.T) {
	narrow, wide := tables()
	page := openViews(t, queensStepper(t, 8), narrow, wide, view.Row(narrow, wide))
	page.wantSigns("on a laptop", false, false, false, false)
	page.resize(360, 640)
	page.wantSigns("on a phone", false, true, false, true)
	page.stepper(0).wantCaptionWithButtons("innerHeight")
	if extra := eval[int](page, `document.documentElement.scrollWidth - innerWidth`); extra > 0 {
		t.Errorf("the page scrolls sideways by %d px", extra)
	}
}

func TestUntrustedFiguresFitALaptop(t *testing.T) {
	narrow, wide := tables()
	nb := notebook.New()
	nb.Cells = []notebook.Cell{showing("-", view.Stack(narrow, wide, view.PlayQueens(queens.Board(4, []int{1, 3}))))}
	lab := openInLab(t, nb)
	lab.waitFor(`probe.shown(".prunelab-play img").length`)
	lab.wantSigns("at 1280 px", false, false)
	lab.resize(900, 700)
	lab.waitFor(`document.querySelector(".jp-Notebook").clientWidth < 700`)
	lab.wantSigns("at 900 px", false, true)
	lab.wantNone("untrusted", `probe.all(".prunelab-play button").map(probe.quote)`)
	if got := eval[[]string](lab, `probe.shown(".prunelab-play img").map(probe.queens)`); !slices.Equal(got, []string{"1 3"}) {
		t.Errorf("the still board shows the queens %q", got)
	}
}

func TestViewsInLabFitALaptopAndTakeOnlyTheirOwnKeys(t *testing.T) {
	lab := openInLab(t, notebook.New(imports, `%%
trace, result := search.Trace(nb.Context(), queens.Problem(8), search.Options{First: true})
nb.Show(view.Stepper("Eight", trace, result, nb.DrawQueens(8)), view.PlayQueens(queens.Board(4, nil)))`, "// The next cell."))
	lab.runAll()
	lab.waitForRun()
	lab.resize(900, 700)
	lab.waitFor(`document.querySelector(".jp-Notebook").clientWidth < 700`)
	s, b := lab.stepper(0), lab.playBoard(0)
	s.wantCaptionWithButtons(`document.querySelector(".jp-WindowedPanel-outer").clientHeight`)

	eval[bool](lab, `(window.commands = [], jupyterapp.commands.commandExecuted.connect((_, { id }) => commands.push(id)))`)
	s.clickButton("First")
	lab.press(kb.ArrowRight, kb.ArrowRight, kb.ArrowLeft)
	s.want("its own keys", 2, "0")
	s.clickOn(".pl-slider")
	lab.press(kb.Home, kb.ArrowUp, kb.ArrowUp, kb.ArrowDown)
	s.want("the slider's keys", 2, "0")
	b.tap("row 0, column 1")
	lab.press(kb.ArrowDown, kb.End, kb.Enter)
	b.carry(mouse, "row 0, column 1", b.cell("row 2, column 0"))()
	b.want("a click, keys and a drag", "4/3Q/Q3/4")
	if ran := eval[[]string](lab, `commands.filter((id) => id.startsWith("notebook:"))`); len(ran) > 0 {
		t.Errorf("the views' own keys also ran %q", ran)
	}

	for i, focus := range []func(){func() { b.tap("row 0, column 0") }, func() { s.clickButton("Next") }} {
		focus()
		eval[bool](lab, `(addEventListener("keydown", (e) => window.reached = e.key === "Escape" && !e.defaultPrevented, { once: true }), window.reached = false, true)`)
		lab.press(kb.Escape)
		lab.waitFor(`reached`)
		lab.pressWith(kb.ModifierCtrl, "s")
		lab.waitFor(`commands.filter((id) => id === "docmanager:save").length === %d`, i+1)
	}
	before := eval[int](lab, `%s[1].executionCount`, cells)
	lab.pressWith(kb.ModifierShift, kb.Enter)
	lab.waitFor(`%s[1].executionCount > %d && %s.content.activeCellIndex === 2`, cells, before, panel)
}
