// Package bitboard holds sets of squares, a bit to a square.
package bitboard

import (
	"iter"
	"math/bits"
)

// Capacity is the most squares that a board may have.
const Capacity = 256

// A Square is numbered rank by rank from a1, as board.Size.Squares lists them.
type Square uint8

// A Set is a set of squares. It is a struct because Go keeps a small struct in
// registers, and an array in memory.
type Set struct{ a, b, c, d uint64 }

var singles, prefixes = func() (singles, prefixes [Capacity]Set) {
	var prefix Set
	for sq := range Capacity {
		var w [4]uint64
		w[sq/64] = 1 << (sq % 64)
		singles[sq] = Set{w[0], w[1], w[2], w[3]}
		prefix = prefix.Or(singles[sq])
		prefixes[sq] = prefix
	}
	return singles, prefixes
}()

// UpTo returns the set of sq and all lower squares.
func UpTo(sq Square) Set { return prefixes[sq] }

// Of returns the set of sq alone.
func Of(sq Square) Set { return singles[sq] }

// Or returns the squares in either set.
func (s Set) Or(t Set) Set { return Set{s.a | t.a, s.b | t.b, s.c | t.c, s.d | t.d} }

// And returns the squares in both sets.
func (s Set) And(t Set) Set { return Set{s.a & t.a, s.b & t.b, s.c & t.c, s.d & t.d} }

// Minus returns the squares of s that are not in t.
func (s Set) Minus(t Set) Set { return Set{s.a &^ t.a, s.b &^ t.b, s.c &^ t.c, s.d &^ t.d} }

// With returns s and sq.
func (s Set) With(sq Square) Set { return s.Or(singles[sq]) }

// Meets reports whether the sets share a square.
func (s Set) Meets(t Set) bool { return s.a&t.a|s.b&t.b|s.c&t.c|s.d&t.d != 0 }

// Has reports whether sq is in s.
func (s Set) Has(sq Square) bool { return s.Meets(singles[sq]) }

// Len counts the squares.
func (s Set) Len() int {
	return bits.OnesCount64(s.a) + bits.OnesCount64(s.b) + bits.OnesCount64(s.c) + bits.OnesCount64(s.d)
}

// Words returns the bits, lowest squares first.
func (s Set) Words() [4]uint64 { return [4]uint64{s.a, s.b, s.c, s.d} }

// All yields the squares in rising order.
func (s Set) All() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for i, word := range s.Words() {
			for ; word != 0; word &= word - 1 {
				if !yield(Square(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// Before reports whether s holds the lowest square in which the sets differ.
// For sets of one size, that is the dictionary order of their sorted squares.
func (s Set) Before(t Set) bool {
	theirs := t.Words()
	for i, word := range s.Words() {
		if differ := word ^ theirs[i]; differ != 0 {
			return word&differ&-differ != 0
		}
	}
	return false
}
