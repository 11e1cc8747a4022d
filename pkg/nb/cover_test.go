package nb_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/cover"
	"github.com/prunelab/prunelab/pkg/nb"
	"github.com/prunelab/prunelab/pkg/search"
)

// On paper a frame has no tree and no frame before it, so its caption must say which part it is about.
func TestARegionCaptionNamesThePieceAndItsSquares(t *testing.T) {
	puzzle := cover.Puzzle{Size: board.Size{Width: 4, Height: 4}, Pieces: []board.Piece{board.Queen, board.King, board.Bishop}}
	s, err := cover.NewRegionSearch(puzzle)
	if err != nil {
		t.Fatal(err)
	}
	trace, _ := search.Trace(t.Context(), s.Problem, search.Options{})
	named, counted := 0, 0
	for e := range trace {
		if e.Kind == search.Solution {
			continue
		}
		region := s.Region(e.Move)
		squares := strings.ReplaceAll(strings.Trim(fmt.Sprint(region), "[]"), " ", ", ")
		if len(region) > 8 {
			squares = fmt.Sprint(len(region), " squares")
			counted++
		} else {
			named++
		}
		if caption := nb.DrawRegions(s)(e).Caption; !strings.Contains(caption, e.Move.Piece.Name()) || !strings.Contains(caption, squares) {
			t.Errorf("the caption for the %s on %s is %q", e.Move.Piece.Name(), squares, caption)
		}
	}
	if named == 0 || counted == 0 {
		t.Errorf("the search had %d small regions and %d large ones, and should have both", named, counted)
	}
}
