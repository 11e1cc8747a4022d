package cover

import (
	"fmt"
	"strings"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/cover/internal/bitboard"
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

	// Uncovered counts the squares that the many-piece board leaves without a
	// weak attack after this move.
	Uncovered int

	piece, half int32 // indexes in rules.Pieces and in the forest
	size        int32 // the squares in that half
	full        bool  // every piece is now on a single square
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
		Moves: s.moves,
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

// fewPieces is how many pieces the slices below hold without allocating.
const fewPieces = 12

// standing appends the region of each piece after path to buf, which is empty.
func (s *RegionSearch) standing(path []Split, buf []*region) []*region {
	for _, kind := range s.rules.Pieces {
		buf = append(buf, &s.regions[s.roots[kind]])
	}
	for i := range path {
		buf[path[i].piece] = &s.regions[path[i].half]
	}
	return buf
}

func (s *RegionSearch) position(path []Split) (p rules.Position) {
	for i, region := range s.standing(path, make([]*region, 0, fewPieces)) {
		kind := s.rules.Pieces[i]
		p[kind] = p[kind].Or(region.squares)
	}
	return p
}

// moves returns the halves of the piece that is best split next.
func (s *RegionSearch) moves(path, buf []Split) []Split {
	regions := s.standing(path, make([]*region, 0, fewPieces))
	var once, twice, taken bitboard.Set // covered by a piece, covered by two, stood on for good
	unsettled := 0
	for _, region := range regions {
		twice = twice.Or(once.And(region.covers))
		once = once.Or(region.covers)
		if region.size == 1 {
			taken = taken.Or(region.squares)
		} else {
			unsettled++
		}
	}
	bare := s.rules.All.Minus(once)

	best, fewest := 0, 3
	for i, region := range regions {
		if region.size == 1 {
			continue
		}
		need := bare.Or(region.covers.Minus(twice)) // what the other pieces leave to this one
		surviving := 0
		for _, index := range region.halves {
			half := &s.regions[index]
			if need.Minus(half.covers).Len() <= s.rules.Uncovered && s.isDistinct(i, half) && s.hasRoom(regions, &taken, i, half) {
				surviving++
			}
		}
		if surviving < fewest || surviving == fewest && region.reach > regions[best].reach {
			if best, fewest = i, surviving; fewest == 0 {
				break
			}
		}
	}

	need := bare.Or(regions[best].covers.Minus(twice))
	for _, index := range regions[best].halves {
		if half := &s.regions[index]; s.hasRoom(regions, &taken, best, half) {
			buf = append(buf, Split{
				Piece: s.rules.Pieces[best].Piece(), Uncovered: need.Minus(half.covers).Len(),
				piece: int32(best), half: index, size: int32(half.size), full: unsettled == 1 && half.size == 1,
			})
		}
	}
	return buf
}

// hasRoom reports whether piece i can stand in half: on a square of its own,
// in order with its like pieces and, if it is a bishop, on a proper colour.
func (s *RegionSearch) hasRoom(regions []*region, taken *bitboard.Set, i int, half *region) bool {
	r, kind := s.rules, s.rules.Pieces[i]
	if half.size == 1 && half.squares.Meets(*taken) {
		return false
	}
	for j, other := range regions {
		if j == i || r.Pieces[j] != kind {
			continue
		}
		if j < i && other.first+i-j > half.last || j > i && half.first+j-i > other.last {
			return false
		}
		if kind == rules.Bishop && !half.squares.Meets(r.OtherBishop(other.squares)) {
			return false
		}
	}
	return true
}

// isDistinct confines the first piece, and lets the others be.
func (s *RegionSearch) isDistinct(piece int, half *region) bool {
	return piece != 0 || half.squares.Meets(s.rules.Distinct)
}

func (s *RegionSearch) keepsDistinct(_ []Split, next Split) bool {
	return s.isDistinct(int(next.piece), &s.regions[next.half])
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
	regions := s.standing(path, nil)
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
	return fmt.Sprintf("with the %v, nothing attacks %s, even weakly%s", next, strings.Join(names, " or "), allowance(s.rules))
}
