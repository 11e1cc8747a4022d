package nb_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/nb"
	"github.com/prunelab/prunelab/pkg/queens"
	"github.com/prunelab/prunelab/pkg/search"
	"github.com/prunelab/prunelab/pkg/view"
)

func TestSteppersStayUnderAMegabyte(t *testing.T) {
	for _, test := range []struct {
		n    int
		opts search.Options
		want string
	}{
		{8, search.Options{}, "Step 17,868 of 17,868"},
		{9, search.Options{}, "Cut off after step"},
		{64, search.Options{Budget: 1000}, "Cut off after step"},
		{8, search.Options{Budget: 5}, "Unfinished: the search used up its budget of 5 nodes"},
	} {
		trace, result := search.Trace(t.Context(), queens.Problem(test.n), test.opts)
		stepper := view.Stepper("", trace, result, nb.DrawQueens(test.n))
		text := stepper.Text()
		if size := len(stepper.HTML()); size >= 1_000_000 || !strings.Contains(text, test.want) || strings.Contains(text, "Cut off") != (test.n > 8) {
			t.Errorf("n = %d: %d bytes, ending %q", test.n, size, text[max(0, len(text)-300):])
		}
	}
}

// The rule words a skip and the drawer draws it, so the two must pick the same queen.
func TestTheArrowComesFromTheQueenThatTheCaptionNames(t *testing.T) {
	start := nb.Must(board.Parse("1x5/7/3x3/7/7/2Q4/5Q1"))
	trace, _ := search.Trace(t.Context(), nb.Must(queens.From(start)), search.Options{})
	named, seen := regexp.MustCompile(`queen at (row \d, column \d) attacks`), map[string]bool{}
	for e := range trace {
		if e.Kind != search.Skip {
			continue
		}
		seen[e.Rule] = true
		frame := nb.DrawQueensFrom(start)(e)
		_, got, _ := strings.Cut(frame.Picture.Text(), "arrow from ")
		want := ""
		if match := named.FindStringSubmatch(frame.Caption); match != nil {
			want = fmt.Sprintf("%s to row %d, column %d", match[1], len(e.Path), e.Move)
		}
		if got != want {
			t.Fatalf("the arrow is from %q, but the caption is %q", got, frame.Caption)
		}
	}
	if len(seen) != 3 {
		t.Errorf("only these rules were met: %v", seen)
	}
}

func TestAGivenQueenIsNeverDrawnOrToldAsRemoved(t *testing.T) {
	for row := range 6 {
		for col := range 6 {
			start := queens.Board(6, nil)
			start = start.With(board.Placed{Piece: board.Queen, Square: view.Card(start).At(row, col)})
			trace, _ := search.Trace(t.Context(), nb.Must(queens.From(start)), search.Options{})
			for e := range trace {
				if e.Kind != search.Remove {
					continue
				}
				frame := nb.DrawQueensFrom(start)(e)
				picture, isGiven := frame.Picture.Text(), len(e.Path) == row
				stands := strings.Split(picture, "\n")[row][col] == 'Q'
				if !stands || strings.Contains(picture, "outline") == isGiven || strings.Contains(frame.Caption, "remove") == isGiven {
					t.Fatalf("given row %d, column %d:\n%s", row, col, frame.Text())
				}
			}
		}
	}
}

func TestASceneGivesARangeOnlyOfNeighbours(t *testing.T) {
	var events []search.Event[int]
	for _, col := range []int{2, 1, 3, 4} {
		events = append(events, search.Event[int]{Kind: search.Skip, Move: col})
	}
	const want = "Skip row 0, column 2. Skip row 0, column 1. Skip row 0, columns 3 and 4."
	if got := nb.QueensScene(5, "", events).Frame.Caption; got != want {
		t.Errorf("got %q", got)
	}
}
