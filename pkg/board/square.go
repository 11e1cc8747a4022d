package board

import (
	"fmt"
	"strconv"

	"github.com/prunelab/prunelab/pkg/board/internal/notation"
)

// A Square is a place on a board, in chess's coordinates counted from zero:
// the zero Square is a1, at the bottom left.
type Square struct{ File, Rank int }

// Dark reports whether s is a dark square, as a1 is.
func (s Square) Dark() bool { return (s.File+s.Rank)%2 == 0 }

// String gives the square's name, such as "f5". The files after z are aa, ab and so on.
func (s Square) String() string {
	if s.File < 0 || s.Rank < 0 {
		return fmt.Sprintf("(file %d, rank %d)", s.File, s.Rank)
	}
	return notation.FileName(s.File) + strconv.Itoa(s.Rank+1)
}

// A Size is the shape of a board: Width files by Height ranks.
type Size struct{ Width, Height int }

// String gives the size with its width first, such as "8x7".
func (s Size) String() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }

// Contains reports whether sq is on the board.
func (s Size) Contains(sq Square) bool {
	return 0 <= sq.File && sq.File < s.Width && 0 <= sq.Rank && sq.Rank < s.Height
}

// Squares lists every square, rank by rank: a1, b1 and so on.
func (s Size) Squares() []Square {
	var squares []Square
	for rank := range s.Height {
		for file := range s.Width {
			squares = append(squares, Square{file, rank})
		}
	}
	return squares
}

// index is the place of sq in s.Squares().
func (s Size) index(sq Square) int { return sq.Rank*s.Width + sq.File }
