package cover_test

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/cover"
	"github.com/prunelab/prunelab/pkg/search"
)

func regions(t *testing.T, p cover.Puzzle) *cover.RegionSearch {
	t.Helper()
	s, err := cover.NewRegionSearch(p)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestEveryPositionIsReachedOrInsideOneCut(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 5))
	for range 150 {
		p := randomPuzzle(rng, board.Size{Width: 1 + rng.IntN(4), Height: 1 + rng.IntN(4)}, 1_500)
		var want int64
		eachPosition(p, func(grid) { want++ })
		s := regions(t, p)
		uncut := search.Run(t.Context(), without(s.Problem, "symmetry", "weak attack"), search.Options{}).FullBoards

		var removed int64
		events, result := search.Trace(t.Context(), s.Problem, search.Options{})
		for e := range events {
			if e.Kind == search.Skip {
				removed += s.Inside(append(e.Path, e.Move)).Int64()
			}
		}
		if root := s.Inside(nil).Int64(); root != want || uncut != want || removed+result.FullBoards != want {
			t.Fatalf("%s has %d positions, but %d are inside the root, %d are reached with no cuts, and %d + %d are removed or reached",
				describe(p), want, root, uncut, removed, result.FullBoards)
		}
	}
}

func TestKlingsRootHoldsEveryPosition(t *testing.T) {
	const bishops, queenAndKing, rooks, knights = 32 * 32, 62 * 61, 60 * 59 / 2, 58 * 57 / 2
	if got, want := regions(t, cover.Puzzle{}).Inside(nil), big.NewInt(bishops*queenAndKing*rooks*knights); got.Cmp(want) != 0 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestASplitDescribesItsManyPieceBoard(t *testing.T) {
	s := regions(t, cover.Puzzle{})
	events, result := search.Trace(t.Context(), s.Problem, search.Options{Budget: 300})
	for e := range events {
		if e.Kind != search.Skip {
			continue
		}
		b := s.Board(append(e.Path, e.Move))
		if uncovered := b.Uncovered(board.Weak); len(uncovered) != e.Move.Uncovered || len(uncovered) == 0 {
			t.Fatalf("%v was cut for %d uncovered squares, but the board has %v", e.Move, e.Move.Uncovered, uncovered)
		}
		for _, sq := range s.Region(e.Move) {
			if !slices.Contains(b.Pieces, board.Placed{Piece: e.Move.Piece, Square: sq}) {
				t.Fatalf("%v: %v is in its region but not on the board", e.Move, sq)
			}
		}
	}
	if result.Skipped == 0 {
		t.Error("nothing was cut")
	}
}

func TestFullBoardsAreTheFirstPass(t *testing.T) {
	strong := puzzle(5, 5, "KQRBB")
	weak := strong
	weak.Attack = board.Weak
	first, second := search.Run(t.Context(), regions(t, weak).Problem, search.Options{}), search.Run(t.Context(), regions(t, strong).Problem, search.Options{})
	if second.FullBoards != first.Solutions || second.Solutions == 0 || second.Solutions >= first.Solutions {
		t.Errorf("weak: %+v, strong: %+v", first.Counts, second.Counts)
	}
}
