package cover

import (
	"math"
	"slices"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/cover/internal/bitboard"
	"github.com/prunelab/prunelab/pkg/cover/internal/rules"
)

// A region is a set of squares, on all of which one piece stands at once. Each
// kind of piece has a tree of them, from the whole board down to single squares.
type region struct {
	squares, covers bitboard.Set
	size, reach     int // how many squares each of those holds

	// The leaves of a tree are numbered from left to right, and a region holds
	// those from first to last. Like pieces are kept in this order.
	first, last int

	halves [2]int32 // indexes in the forest; a single square has none
}

// A forest holds the trees of a puzzle's pieces.
type forest struct {
	regions []region
	roots   [rules.Kinds]int32
}

// halvings are the ways to line squares up before cutting the line in two.
var halvings = []func(board.Square) int{
	func(sq board.Square) int { return sq.File },
	func(sq board.Square) int { return sq.Rank },
	func(sq board.Square) int { return sq.File - sq.Rank },
	func(sq board.Square) int { return sq.File + sq.Rank },
	func(sq board.Square) int { return (sq.File + sq.Rank) % 2 },
}

func newForest(r *rules.Rules) *forest {
	f := new(forest)
	for kind := range rules.Kinds {
		if r.Count[kind] > 0 {
			f.roots[kind] = f.grow(r, kind, r.All, 0)
		}
	}
	return f
}

// grow adds the tree over squares, whose leaves are numbered from first, and
// returns its root.
func (f *forest) grow(r *rules.Rules, kind rules.Kind, squares bitboard.Set, first int) int32 {
	covers := coversFrom(r, kind, squares)
	root := region{
		squares: squares, size: squares.Len(),
		covers: covers, reach: covers.Len(),
		first: first, last: first + squares.Len() - 1,
	}
	if root.size > 1 {
		left := r.Distinct // the first split of the first kind sets up the symmetry cut
		if kind != r.Pieces[0] || squares != r.All {
			left = bestHalf(r, kind, squares)
		}
		root.halves[0] = f.grow(r, kind, left, first)
		root.halves[1] = f.grow(r, kind, squares.Minus(left), first+left.Len())
	}
	f.regions = append(f.regions, root)
	return int32(len(f.regions) - 1)
}

// bestHalf halves squares so that the two halves cover as little as they can:
// the less a region covers, the sooner it is cut.
func bestHalf(r *rules.Rules, kind rules.Kind, squares bitboard.Set) (best bitboard.Set) {
	least := math.MaxInt
	for _, key := range halvings {
		line := r.List(squares)
		slices.SortStableFunc(line, func(a, b board.Square) int { return key(a) - key(b) })
		var half bitboard.Set
		for _, sq := range line[:len(line)/2] {
			half = half.With(r.Number(sq))
		}
		if sum := coversFrom(r, kind, half).Len() + coversFrom(r, kind, squares.Minus(half)).Len(); sum < least {
			best, least = half, sum
		}
	}
	return best
}

func coversFrom(r *rules.Rules, kind rules.Kind, squares bitboard.Set) (covers bitboard.Set) {
	for sq := range squares.All() {
		covers = covers.Or(r.Covers[kind][sq])
	}
	return covers
}
