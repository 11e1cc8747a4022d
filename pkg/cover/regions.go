package cover

import (
	"fmt"
	"strings"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/cover/internal/rules"
	"github.com/prunelab/prunelab/pkg/search"
)

// A RegionSearch is our reading of the book's last method, which the book only
// outlines. Each piece stands on a whole region of squares at once, at first
// the whole board. A move keeps one half of one piece's region. The piece is
// the one with the fewest halves that survive the cuts or, on a tie, the one
// whose region attacks most.
//
// It has two cuts, in this order:
//
//   - "symmetry" confines one piece, as in a [MobilitySearch].
//   - "weak attack" refuses a move after which even the many-piece board leaves
//     too many squares without a weak attack. No position inside it can do better.
//
// So the full boards are the weak covers: the book's first pass. Accept is the
// second, which lets pieces block if the puzzle's attacks are strong.
type RegionSearch struct {
	search.Problem[Split]

	rules *rules.Rules
	*forest
}

// A Split is a move of a [RegionSearch]: a piece keeps half of its region.
// [RegionSearch.Region] lists the squares that it keeps.
type Split struct {
	Piece board.Piece
	halving

	// Uncovered counts the squares that the many-piece board leaves without a
	// weak attack after this move.
	Uncovered int
}

// A halving is the rest of a Split. It is small and apart because the engine
// copies every move several times, and Go does that in registers only for a
// struct of up to four fields.
type halving struct {
	piece      uint8  // its index in rules.Pieces
	full       bool   // every piece is now on a single square
	half, size uint16 // the half's index in the forest, and its number of squares
}

// String gives the piece and the size of its region, such as "rook on 16 squares".
func (s Split) String() string { return s.Piece.Name() + " on " + countSquares(int(s.size)) }

// NewRegionSearch returns the book's last method for p.
func NewRegionSearch(p Puzzle) (*RegionSearch, error) {
	r, err := p.rules()
	if err != nil {
		return nil, err
	}
	return newRegionSearch(r), nil
}

func newRegionSearch(r *rules.Rules) *RegionSearch {
	s := &RegionSearch{rules: r, forest: newForest(r)}
	s.Problem = search.Problem[Split]{
		Moves: newMoves(s),
		Full: func(path []Split) bool {
			return len(r.Squares) == 1 || len(path) > 0 && path[len(path)-1].full
		},
		Accept: func(path []Split) bool { p := s.position(path); return r.Solves(&p) },
		Cuts: []search.Rule[Split]{
			{Name: "symmetry", Allow: s.keepsDistinct, Why: s.whyNotDistinct},
			{Name: "weak attack", Allow: s.coversWeakly, Why: s.whyUncovered},
		},
	}
	return s
}

// Board returns the many-piece board after path: each piece on every square of
// its region. After a full path that is a plain position.
func (s *RegionSearch) Board(path []Split) board.Board {
	p := s.position(path)
	return s.rules.Board(&p)
}

// Region lists the squares that a move leaves to its piece.
func (s *RegionSearch) Region(move Split) []board.Square {
	return s.rules.List(s.regions[move.half].squares)
}

// regionsAfter returns the region of each piece after path.
func (s *RegionSearch) regionsAfter(path []Split) []*region {
	at := s.standing(path, make([]uint16, 0, fewPieces))
	regions := make([]*region, len(s.rules.Pieces))
	for i := range regions {
		regions[i] = &s.regions[at[i]]
	}
	return regions
}

func (s *RegionSearch) position(path []Split) (p rules.Position) {
	at := s.standing(path, make([]uint16, 0, fewPieces))
	for i, kind := range s.rules.Pieces {
		p[kind] = p[kind].Or(s.regions[at[i]].squares)
	}
	return p
}

// keepsDistinct confines the first piece, and lets the others be.
func (s *RegionSearch) keepsDistinct(_ []Split, next Split) bool {
	return next.piece != 0 || s.isDistinct(next.half)
}

func (s *RegionSearch) whyNotDistinct(_ []Split, next Split) string {
	return fmt.Sprintf("turning or reflecting the board takes the %s from here to its own %s",
		next.Piece.Name(), countSquares(s.rules.Distinct.Len()))
}

func (s *RegionSearch) coversWeakly(_ []Split, next Split) bool {
	return next.Uncovered <= s.rules.Uncovered
}

func (s *RegionSearch) whyUncovered(path []Split, next Split) string {
	const mostNamed = 4
	regions := s.regionsAfter(path)
	regions[next.piece] = &s.regions[next.half]
	uncovered := s.rules.All
	for _, region := range regions {
		uncovered = uncovered.Minus(region.covers)
	}
	var names []string
	for _, sq := range s.rules.List(uncovered) {
		names = append(names, sq.String())
	}
	if len(names) > mostNamed {
		names = append(names[:mostNamed-1], fmt.Sprintf("%d more squares", len(names)-mostNamed+1))
	}
	if last := len(names) - 1; last > 0 {
		names = []string{strings.Join(names[:last], ", "), names[last]}
	}
	return fmt.Sprintf("with the %s there, nothing attacks %s, even weakly%s", next.Piece.Name(), strings.Join(names, " or "), allowance(s.rules))
}
