package cover

import (
	"fmt"
	"slices"

	"github.com/prunelab/prunelab/internal/digits"
	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/cover/internal/bitboard"
	"github.com/prunelab/prunelab/pkg/cover/internal/rules"
	"github.com/prunelab/prunelab/pkg/search"
)

// A MobilitySearch is the book's first method. A move puts the next piece on
// a square. Like pieces go on rising squares, so that each position has one
// path, and Accept tests a full board by the puzzle's own rules.
//
// It has two cuts, in this order:
//
//   - "symmetry" confines the queen, or whichever piece comes first of A, Q, R,
//     B, K and N, to the squares that differ by more than a symmetry: ten on a
//     chessboard. It keeps at least one position of each class.
//   - "mobility" refuses a move that leaves more squares without a weak attack
//     than the pieces still to come could cover from their best squares.
type MobilitySearch struct {
	search.Problem[board.Placed]

	rules    *rules.Rules
	order    []rules.Kind
	coincide bool
	twin     []int // for each piece, the last like piece before it, or -1
	reach    []int // reach[i] adds up the mobility of the pieces from i on
	confined int   // the piece that the symmetry cut confines
}

// Placing says how a [MobilitySearch] places its pieces.
type Placing struct {
	// Order lists the puzzle's pieces in the order to place them. If it is
	// nil, the most mobile come first: QRRBBKNN for Kling's.
	Order []board.Piece

	// Coincide lets unlike pieces share a square, as the book's count of its
	// search space does.
	Coincide bool
}

// NewMobilitySearch returns the book's first method for p.
func NewMobilitySearch(p Puzzle, placing Placing) (*MobilitySearch, error) {
	r, err := p.rules()
	if err != nil {
		return nil, err
	}
	if placing.Order == nil {
		return newMobilitySearch(r, byMobility(r), placing.Coincide), nil
	}
	order := make([]rules.Kind, len(placing.Order))
	for i, piece := range placing.Order {
		order[i], _ = rules.KindOf(piece)
	}
	if !slices.Equal(slices.Sorted(slices.Values(order)), r.Pieces) {
		return nil, fmt.Errorf("the order %q does not list the puzzle's pieces, each once", string(placing.Order))
	}
	return newMobilitySearch(r, order, placing.Coincide), nil
}

func byMobility(r *rules.Rules) []rules.Kind {
	return slices.SortedStableFunc(slices.Values(r.Pieces), func(a, b rules.Kind) int {
		return r.Mobility[b] - r.Mobility[a]
	})
}

func newMobilitySearch(r *rules.Rules, order []rules.Kind, coincide bool) *MobilitySearch {
	s := &MobilitySearch{
		rules: r, order: order, coincide: coincide,
		twin:     make([]int, len(order)),
		reach:    make([]int, len(order)+1),
		confined: slices.Index(order, r.Pieces[0]),
	}
	for i, kind := range slices.Backward(order) {
		s.reach[i] = s.reach[i+1] + r.Mobility[kind]
		s.twin[i] = i - 1
		for s.twin[i] >= 0 && order[s.twin[i]] != kind {
			s.twin[i]--
		}
	}
	s.Problem = search.Problem[board.Placed]{
		Moves:  s.moves,
		Full:   func(path []board.Placed) bool { return len(path) == len(order) },
		Accept: func(path []board.Placed) bool { p := s.position(path); return r.Solves(&p) },
		Cuts:   []search.Rule[board.Placed]{s.symmetryCut(), s.mobilityCut()},
	}
	return s
}

// Board returns the pieces that path has placed.
func (s *MobilitySearch) Board(path []board.Placed) board.Board {
	return board.Board{Size: s.rules.Size, Pieces: slices.Clone(path)}
}

func (s *MobilitySearch) moves(path, buf []board.Placed) []board.Placed {
	r, kind := s.rules, s.order[len(path)]
	open := r.All
	if twin := s.twin[len(path)]; twin >= 0 {
		open = r.Above(kind, r.Number(path[twin].Square))
	}
	if !s.coincide {
		for _, placed := range path {
			open = open.Minus(bitboard.Of(r.Number(placed.Square)))
		}
	}
	for sq := range open.All() {
		buf = append(buf, board.Placed{Piece: kind.Piece(), Square: r.Squares[sq]})
	}
	return buf
}

func (s *MobilitySearch) symmetryCut() search.Rule[board.Placed] {
	r := s.rules
	return search.Rule[board.Placed]{
		Name: "symmetry",
		Allow: func(path []board.Placed, next board.Placed) bool {
			return len(path) != s.confined || r.Distinct.Has(r.Number(next.Square))
		},
		Why: func(_ []board.Placed, next board.Placed) string {
			return fmt.Sprintf("turning or reflecting the board takes the %s from %v to %v",
				next.Piece.Name(), next.Square, r.Squares[r.Lowest[r.Number(next.Square)]])
		},
	}
}

func (s *MobilitySearch) mobilityCut() search.Rule[board.Placed] {
	return search.Rule[board.Placed]{
		Name: "mobility",
		Allow: func(path []board.Placed, next board.Placed) bool {
			return s.uncovered(path, next).Len() <= s.reach[len(path)+1]+s.rules.Uncovered
		},
		Why: func(path []board.Placed, next board.Placed) string {
			why := fmt.Sprintf("%v leaves %s uncovered", next, countSquares(s.uncovered(path, next).Len()))
			switch rest := s.order[len(path)+1:]; len(rest) {
			case 0:
				why += ", and no piece is left"
			case 1:
				why += fmt.Sprintf(", and the %s can cover at most %d", rest[0].Piece().Name(), s.reach[len(path)+1])
			default:
				why += fmt.Sprintf(", and the %d pieces left can cover at most %d", len(rest), s.reach[len(path)+1])
			}
			return why + allowance(s.rules)
		},
	}
}

// uncovered ignores blocking, which can only uncover more.
func (s *MobilitySearch) uncovered(path []board.Placed, next board.Placed) bitboard.Set {
	r := s.rules
	uncovered := r.All.Minus(r.Covers[s.order[len(path)]][r.Number(next.Square)])
	for i, placed := range path {
		uncovered = uncovered.Minus(r.Covers[s.order[i]][r.Number(placed.Square)])
	}
	return uncovered
}

func (s *MobilitySearch) position(path []board.Placed) (p rules.Position) {
	for i, placed := range path {
		p.Put(s.order[i], s.rules.Number(placed.Square))
	}
	return p
}

func countSquares(n int) string { return digits.Count(n, "square") }

// allowance ends a cut's reason, in a puzzle that leaves some squares uncovered.
func allowance(r *rules.Rules) string {
	if r.Uncovered == 0 {
		return ""
	}
	return fmt.Sprintf(" (only %d may stay uncovered)", r.Uncovered)
}
