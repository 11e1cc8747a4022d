package board_test

import (
	"errors"
	"fmt"
	"log"

	"github.com/prunelab/prunelab/pkg/board"
)

func ExampleParse() {
	b, err := board.Parse(`
		3  . . ♕ .
		2  . . . .
		1  n . . x
		   a b c d
	`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(b.Size, b.Pieces, b.Forbidden)
	// Output: 4x3 [Na1 Qc3] [d1]
}

func ExampleParseError() {
	_, err := board.Parse("8/8/7/8/8/8/8/8")
	if fault, ok := errors.AsType[*board.ParseError](err); ok {
		fmt.Println(fault.Place)
		fmt.Println(fault.Cause)
	}
	// Output:
	// rank 6 (row 2)
	// "7" has 7 squares, but the board is 8 wide
}

func ExampleParseSize() {
	fmt.Println(board.ParseSize("8 × 7"))
	fmt.Println(board.ParseSize("5"))
	// Output:
	// 8x7 <nil>
	// 5x5 <nil>
}

func ExampleParsePieces() {
	pieces, err := board.ParsePieces("k♕a")
	if err != nil {
		log.Fatal(err)
	}
	for _, piece := range pieces {
		fmt.Println(piece, piece.Name())
	}
	// Output:
	// K king
	// Q queen
	// A amazon
}

func ExampleBoard_With() {
	b2 := board.Square{File: 1, Rank: 1}
	b := board.Board{Size: board.Size{Width: 3, Height: 2}}
	fmt.Println(b.With(board.Placed{Piece: board.Queen, Square: b2}, board.Placed{Piece: board.Knight, Square: b2}))
	// Output:
	// .(NQ).
	// ...
}

func ExampleBoard_FEN() {
	b := board.Board{
		Size:      board.Size{Width: 12, Height: 2},
		Pieces:    []board.Placed{{Piece: board.Amazon, Square: board.Square{File: 0, Rank: 1}}},
		Forbidden: []board.Square{{File: 10, Rank: 0}},
	}
	fmt.Println(b.FEN())
	// Output: A11/10x1
}

func ExampleBoard_Attacks() {
	b, err := board.Parse("R.N..")
	if err != nil {
		log.Fatal(err)
	}
	rook := b.Pieces[0]
	fmt.Println(b.Attacks(rook, board.Strong))
	fmt.Println(b.Attacks(rook, board.Weak))
	// Output:
	// [b1 c1]
	// [b1 c1 d1 e1]
}

func ExampleBoard_Uncovered() {
	b, err := board.Parse("3/3/Q2")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(b.Uncovered(board.Strong))
	// Output: [a1 c2 b3]
}

func ExampleBoard_Class() {
	for _, fen := range []string{"Q2/3/3", "3/3/2Q", "1Q1/3/3"} {
		b, err := board.Parse(fen)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(b.Class())
	}
	// Output:
	// 2Q/3/3
	// 2Q/3/3
	// 1Q1/3/3
}

func ExampleSize_Squares() {
	size := board.Size{Width: 2, Height: 2}
	for _, sq := range size.Squares() {
		fmt.Println(sq, sq.Dark(), size.Contains(board.Square{File: sq.File + 1, Rank: sq.Rank}))
	}
	// Output:
	// a1 true true
	// b1 false false
	// a2 false true
	// b2 true false
}

func ExampleSize_Symmetries() {
	b, err := board.Parse("3/KQ1")
	if err != nil {
		log.Fatal(err)
	}
	for _, y := range b.Size.Symmetries() {
		fmt.Println(y.Square(board.Square{}), y.Board(b).FEN(), y)
	}
	// Output:
	// a1 3/KQ1 identity
	// c1 3/1QK mirror left to right
	// a2 KQ1/3 mirror top to bottom
	// c2 1QK/3 half turn
}
