package browser

import "testing"

// The browser's kernel names and stores a cell's source in its own way, and a drawer's notes read it.
func TestLiteNamesADrawersLine(t *testing.T) {
	page := courseHost(t).openLite(t, blankNotebook)
	shown := page.runCell(`import (
	"github.com/prunelab/prunelab/pkg/nb"
	"github.com/prunelab/prunelab/pkg/view"
)

func draw() view.Board {
	g := view.Grid(2, 2)
	g.Write(g.At(0, 0), "a")
	return g
}

%%
g := view.Grid(2, 2)
nb.Show(draw(), g.Write(g.At(2, 0), "b"))`)
	wantIn(t, shown, "that copy was not kept", `line 3 of draw: “g.Write(g.At(0, 0), "a")”`, "Write was given row 2, column 0", "“nb.Show(draw()")
}
