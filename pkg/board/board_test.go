package board_test

import (
	"slices"
	"testing"

	"github.com/prunelab/prunelab/pkg/board"
)

func TestSquareNames(t *testing.T) {
	for want, sq := range map[string]board.Square{
		"a1": {}, "z10": {File: 25, Rank: 9}, "aa1": {File: 26}, "bl64": {File: 63, Rank: 63}, "(file -1, rank 0)": {File: -1},
	} {
		if sq.String() != want {
			t.Errorf("got %v, want %s", sq, want)
		}
	}
}

func TestWithSharesNothing(t *testing.T) {
	b := mustParse("K1")
	b.Pieces = slices.Grow(b.Pieces, 4)
	queen := b.With(board.Placed{Piece: board.Queen, Square: board.Square{File: 1}})
	rook := b.With(board.Placed{Piece: board.Rook, Square: board.Square{File: 1}})
	if b.FEN() != "K1" || queen.FEN() != "KQ" || rook.FEN() != "KR" {
		t.Errorf("got %v, %v and %v", b, queen, rook)
	}
}
