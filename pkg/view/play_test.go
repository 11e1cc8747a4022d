package view_test

import (
	"strings"
	"testing"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/view"
)

// The browser's tests play on these boards. Here they are as they stand with no script.
func TestBoardsToPlayOnWhenStill(t *testing.T) {
	parse := func(fen string) board.Board {
		b, err := board.Parse(fen)
		if err != nil {
			t.Fatal(err)
		}
		return b
	}
	offTheBoard := board.Placed{Piece: board.Queen, Square: board.Square{File: 9}}
	for _, test := range []struct {
		view     view.View
		want     string
		playable bool
	}{
		{view.PlayCover(parse("3/3/RN1")), "cross: a1; c1; b2; c2; b3\narrow from a1 to b1\ndashed arrow from b1 to c1\n4 of 9 squares attacked, and 5 missed.\nFEN: 3/3/RN1", true},
		{view.PlayQueens(parse("QQQ1/4/4/4")), "3 of 4 queens placed. Pairs that clash: 3.", true},
		{view.PlayQueens(parse("1Q2/3Q/Q3/2Q1").With(offTheBoard)), "4 of 4 queens placed. Pairs that clash: 0.", true},
		{view.PlayQueens(parse("1Q2/3Q/Q3/2QQ")), "5 queens placed, 1 too many. Pairs that clash: 2.", true},
		{view.PlayQueens(parse("N3/4/4/2Q1")), "1 of 4 queens placed. Pairs that clash: 0.", true},
		{view.PlayQueens(board.Board{}), "There is no board to play on: its size is 0x0.", false},
		{view.PlayCover(board.Board{Size: board.Size{Width: 65, Height: 1}}), "too large to play on: the most is 64", false},
	} {
		html := test.view.HTML()
		if !strings.Contains(test.view.Text(), test.want) || strings.Contains(html, "<script>") != test.playable {
			t.Errorf("want %q, playable: %t; got\n%s", test.want, test.playable, test.view.Text())
		}
		if outside := scriptPattern.ReplaceAllString(html, ""); strings.Contains(outside, "<button") || test.playable && len(images(t, test.view)) != 1 {
			t.Errorf("with no script it should be one picture and no buttons:\n%s", outside)
		}
	}
}
