package cover_test

import (
	"slices"
	"testing"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/cover"
	"github.com/prunelab/prunelab/pkg/search"
)

// auditOnFourByFour audits a cut on the search that places pieces in this order, and has no other cut.
func auditOnFourByFour(t *testing.T, order string, byClass bool, allow func(b board.Board) bool) search.Trial[board.Placed] {
	t.Helper()
	puzzle := cover.Puzzle{Size: board.Size{Width: 4, Height: 4}, Pieces: []board.Piece(order)}
	s, err := cover.NewMobilitySearch(puzzle, cover.Placing{Order: puzzle.Pieces})
	if err != nil {
		t.Fatal(err)
	}
	s.Cuts = nil
	claim := search.Claim[board.Placed]{
		Family: func(int) search.Problem[board.Placed] { return s.Problem },
		Cut: func(int) search.Rule[board.Placed] {
			return search.Rule[board.Placed]{Allow: func(path []board.Placed, next board.Placed) bool { return allow(s.Board(path).With(next)) }}
		},
	}
	if byClass {
		claim.Class = func(_ int, path []board.Placed) string { return s.Board(path).Class() }
	}
	return search.Audit(t.Context(), claim, search.Scope{From: 4, To: 4}).Trials[0]
}

func TestAMobilityBoundThatIsTooSmallLosesCovers(t *testing.T) {
	const rook = 6
	for king, want := range map[int]search.Verdict{8: search.Held, 3: search.Failed} {
		reach := []int{1: rook + king, 2: king, 3: 0}
		trial := auditOnFourByFour(t, "QRK", false, func(b board.Board) bool { return len(b.Uncovered(board.Weak)) <= reach[len(b.Pieces)] })
		if trial.Verdict != want || (trial.Lost != nil) != (want == search.Failed) {
			t.Errorf("with a king's mobility of %d: %+v", king, trial)
		}
	}
}

func TestOnlyOnePieceMayBeConfinedBySymmetry(t *testing.T) {
	for confined, want := range map[int]struct {
		verdict       search.Verdict
		kept, classes int64
	}{1: {search.Held, 2, 1}, 2: {search.Failed, 0, 0}} {
		trial := auditOnFourByFour(t, "QRN", true, func(b board.Board) bool {
			return len(b.Pieces) > confined || slices.Contains([]string{"a1", "b1", "b2"}, b.Pieces[len(b.Pieces)-1].Square.String())
		})
		if trial.Without.Solutions != 8 || trial.Classes != 1 ||
			trial.Verdict != want.verdict || trial.With.Solutions != want.kept || trial.ClassesKept != want.classes {
			t.Errorf("confining %d pieces: %+v", confined, trial)
		}
	}
}
