package lessons

import (
	"fmt"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/longsuite"
)

const branchAndBound = "06-branch-and-bound.ipynb"

func TestTheSearchForFewestMissedEndsWhateverHerPieces(t *testing.T) {
	l := open(t, branchAndBound)
	shown := l.run(l.needs("chess-run"),
		l.edit("chess-run", "QRBN", "KQRRBBNN"),
		l.edit("chess-run", "QRBN", strings.Repeat("N", 26)),
	)
	expect(t, "pieces to spare", shown[1], "placed 516;", "best cost 0", "!Unfinished")
	expect(t, "more pieces than squares", shown[2], "Unfinished", "there may be one")
	if len(shown[2]) != 1 {
		t.Errorf("with no position found, the cell shows more than its counters: %q", shown[2])
	}
}

func TestHerIslandAndHerBoundGetTrueAnswers(t *testing.T) {
	l := open(t, branchAndBound)
	island := func(places string) string {
		return l.edit("your-island", "n := len(places)", "places = [][2]float64{"+places+"}\nn := len(places)")
	}
	var grid strings.Builder
	for town := range 28 {
		fmt.Fprintf(&grid, "{%d, %d}, ", town%7*5, town/7*9)
	}
	shown := l.run(l.needs("your-island"),
		island("{0, 0}, {4, 3}, {4, 0}, {0, 3}"),
		strings.Replace(island(grid.String()), "100_000", "100", 1),
		l.edit("your-bound", ":= 7,", ":= 9,"),
	)
	expect(t, "round a rectangle of 4 by 3", shown[1], "the best cost, 14, is proved")
	expect(t, "more towns than letters", shown[2], "Unfinished", "is not proved", "!is proved", `!\`)
	expect(t, "a charge above the 8 km from F to A", shown[3], "The bound fails at n = 6")
}

// stoppedAtOnce presses the stop button of the cell's own process, before any search starts.
const stoppedAtOnce = `%%
stop := nb.Context()
nb.Must(os.FindProcess(os.Getpid())).Signal(os.Interrupt)
<-stop.Done()
`

func TestAStoppedCellClaimsNothing(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	for name, ids := range map[string][]string{
		ownPuzzle:      {"race", "your-sudoku", "your-map"},
		branchAndBound: {"list", "two-promises", "greedy", "race", "time", "whole", "your-island", "guess-try", "harm", "chess-run", "cover"},
	} {
		l := open(t, name)
		var declarations strings.Builder
		for _, c := range l.cells {
			if c.ID() == "exercises" {
				break
			} else if c.Type() == "code" {
				above, _, _ := strings.Cut(c.Source(), "%%\n")
				declarations.WriteString(above + "\n\n")
			}
		}
		sources := []string{declarations.String()}
		for _, id := range ids {
			_, body, _ := strings.Cut(l.cell(id).Source(), "%%\n")
			body, _, _ = strings.Cut(body, "\nnb.Check") // a check would end the run
			sources = append(sources, stoppedAtOnce+body)
		}
		for i, shown := range l.run(sources...)[1:] {
			expect(t, name+", "+ids[i], shown, "stop button", "!is proved", "!and proved", "!: 0 km", "! 0  ", "!impossible", "!too few", "!first colouring")
		}
	}
}
