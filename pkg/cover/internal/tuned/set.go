package tuned

import (
	"math/bits"

	"github.com/prunelab/prunelab/pkg/cover/internal/bitboard"
)

// A set holds squares in as few words as the board needs. Go compiles the
// search once for each length. Each function below treats the first word apart,
// so that for one word its loop is compiled away.
type set interface {
	[1]uint64 | [2]uint64 | [4]uint64
}

type square = bitboard.Square

// A table has a set for every square, so a look-up needs no bounds check.
type table[S set] [bitboard.Capacity]S

func narrow[S set](wide bitboard.Set) (s S) {
	words := wide.Words()
	for i := range len(s) {
		s[i] = words[i]
	}
	return s
}

func narrowAll[S set](wide []bitboard.Set) *table[S] {
	t := new(table[S])
	for sq, s := range wide {
		t[sq] = narrow[S](s)
	}
	return t
}

func or[S set](s, t S) S {
	s[0] |= t[0]
	for i := 1; i < len(s); i++ {
		s[i] |= t[i]
	}
	return s
}

func and[S set](s, t S) S {
	s[0] &= t[0]
	for i := 1; i < len(s); i++ {
		s[i] &= t[i]
	}
	return s
}

func minus[S set](s, t S) S {
	s[0] &^= t[0]
	for i := 1; i < len(s); i++ {
		s[i] &^= t[i]
	}
	return s
}

func size[S set](s S) int {
	n := bits.OnesCount64(s[0])
	for i := 1; i < len(s); i++ {
		n += bits.OnesCount64(s[i])
	}
	return n
}

func some[S set](s S) bool {
	var none S
	return s != none
}

func only[S set](sq square) (s S) {
	s[int(sq/64)%len(s)] = 1 << (sq % 64)
	return s
}

// lowest returns the lowest square of s, which must have one.
func lowest[S set](s S) square {
	i := 0
	for i < len(s)-1 && s[i] == 0 {
		i++
	}
	return square(i*64 + bits.TrailingZeros64(s[i]))
}

// rest returns s without its lowest square.
func rest[S set](s S) S {
	i := 0
	for i < len(s)-1 && s[i] == 0 {
		i++
	}
	s[i] &= s[i] - 1
	return s
}
