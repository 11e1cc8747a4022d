// Package rules turns a covering puzzle into the tables that all three methods
// search with, and judges and tallies the positions that they find.
package rules

import (
	"slices"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/cover/internal/bitboard"
)

// A Kind numbers a kind of piece, in order of falling mobility on a chessboard.
type Kind uint8

// The kinds, and their number.
const (
	Amazon Kind = iota
	Queen
	Rook
	Bishop
	King
	Knight
	Kinds
)

var pieces = [Kinds]board.Piece{board.Amazon, board.Queen, board.Rook, board.Bishop, board.King, board.Knight}

// KindOf returns the kind of p, and false if p is no piece.
func KindOf(p board.Piece) (Kind, bool) {
	i := slices.Index(pieces[:], p)
	return Kind(i), i >= 0
}

// Piece returns the piece of kind k.
func (k Kind) Piece() board.Piece { return pieces[k] }

// A Spec is a puzzle that has been checked, with its defaults filled in.
type Spec struct {
	Size      board.Size
	Count     [Kinds]int // the pieces of each kind
	Strong    bool       // pieces block one another
	Free      bool       // an occupied square needs no attack
	Uncovered int

	// At most one of these is set, and only if there are two bishops.
	OppositeBishops, SameBishops bool
}

// Rules are a Spec and its tables. They never change, so threads share them.
type Rules struct {
	Spec
	Pieces    []Kind         // every piece, in order of kind
	Squares   []board.Square // by number
	All, Dark bitboard.Set

	// Covers holds what a piece covers from each square of an empty board:
	// what it attacks and, if occupied squares are free, its own square.
	// Kinds that the puzzle lacks are nil.
	Covers [Kinds]*[bitboard.Capacity]bitboard.Set

	// Mobility is the most squares that a piece of each kind can cover.
	Mobility [Kinds]int

	// Shadows[from][blocker] holds the squares that a blocker hides from a
	// piece. No shadow falls where a king or a knight attacks, so one table
	// serves every kind. It is nil if attacks are weak.
	Shadows [][]bitboard.Set

	// Lowest is the lowest square to which a symmetry takes each square.
	Lowest [bitboard.Capacity]bitboard.Square

	// Distinct holds the squares that are their own Lowest: on a chessboard,
	// the queen's ten. Every class has a position with Pieces[0] among them.
	Distinct bitboard.Set

	symmetries [][bitboard.Capacity]bitboard.Square // without the identity
}

// New builds the tables of spec.
func New(spec Spec) *Rules {
	r := &Rules{Spec: spec, Squares: spec.Size.Squares()}
	for _, sq := range r.Squares {
		r.All = r.All.With(r.Number(sq))
		if sq.Dark() {
			r.Dark = r.Dark.With(r.Number(sq))
		}
	}
	for kind := range Kinds {
		if spec.Count[kind] > 0 {
			r.Pieces = append(r.Pieces, slices.Repeat([]Kind{kind}, spec.Count[kind])...)
			r.tabulateCovers(kind)
		}
	}
	if spec.Strong {
		r.tabulateShadows()
	}
	r.tabulateSymmetries()
	return r
}

// Number returns the number of sq, which must be on the board.
func (r *Rules) Number(sq board.Square) bitboard.Square {
	return bitboard.Square(sq.Rank*r.Size.Width + sq.File)
}

// List returns the squares of set, in rising order.
func (r *Rules) List(set bitboard.Set) []board.Square {
	var squares []board.Square
	for sq := range set.All() {
		squares = append(squares, r.Squares[sq])
	}
	return squares
}

// OtherBishop returns the squares open to a bishop when its fellow stands
// somewhere in region.
func (r *Rules) OtherBishop(region bitboard.Set) bitboard.Set {
	light := r.All.Minus(r.Dark)
	onDark, onLight := region.Meets(r.Dark), region.Meets(light)
	switch {
	case !r.OppositeBishops && !r.SameBishops, onDark && onLight:
		return r.All
	case onDark == r.SameBishops:
		return r.Dark
	default:
		return light
	}
}

// Above returns the squares open to the next like piece after one on sq, when
// like pieces go on rising squares.
func (r *Rules) Above(kind Kind, sq bitboard.Square) bitboard.Set {
	open := r.All.Minus(bitboard.UpTo(sq))
	if kind == Bishop {
		return open.And(r.OtherBishop(bitboard.Of(sq)))
	}
	return open
}

func (r *Rules) tabulateCovers(kind Kind) {
	covers, empty := new([bitboard.Capacity]bitboard.Set), board.Board{Size: r.Size}
	for from := range r.All.All() {
		for _, sq := range empty.Attacks(board.Placed{Piece: kind.Piece(), Square: r.Squares[from]}, board.Weak) {
			covers[from] = covers[from].With(r.Number(sq))
		}
		if r.Free {
			covers[from] = covers[from].With(from)
		}
		r.Mobility[kind] = max(r.Mobility[kind], covers[from].Len())
	}
	r.Covers[kind] = covers
}

func (r *Rules) tabulateShadows() {
	r.Shadows = make([][]bitboard.Set, len(r.Squares))
	for from, start := range r.Squares {
		shadows := make([]bitboard.Set, len(r.Squares))
		// cast walks out along a ray, and fills in the shadows on the way back.
		var cast func(sq board.Square, files, ranks int) bitboard.Set
		cast = func(sq board.Square, files, ranks int) bitboard.Set {
			sq = board.Square{File: sq.File + files, Rank: sq.Rank + ranks}
			if !r.Size.Contains(sq) {
				return bitboard.Set{}
			}
			shadows[r.Number(sq)] = cast(sq, files, ranks)
			return shadows[r.Number(sq)].With(r.Number(sq))
		}
		for _, step := range [][2]int{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}} {
			cast(start, step[0], step[1])
		}
		r.Shadows[from] = shadows
	}
}

func (r *Rules) tabulateSymmetries() {
	symmetries := r.Size.Symmetries()[1:]
	r.symmetries = make([][bitboard.Capacity]bitboard.Square, len(symmetries))
	for sq := range r.All.All() {
		r.Lowest[sq] = sq
		for i, symmetry := range symmetries {
			r.symmetries[i][sq] = r.Number(symmetry.Square(r.Squares[sq]))
			r.Lowest[sq] = min(r.Lowest[sq], r.symmetries[i][sq])
		}
		if r.Lowest[sq] == sq {
			r.Distinct = r.Distinct.With(sq)
		}
	}
}
