package board_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/corentings/chess/v2"

	"github.com/prunelab/prunelab/pkg/board"
)

// naiveAttacks decides one pair of squares from their distance alone.
func naiveAttacks(b board.Board, p board.Placed, target board.Square, attack board.Attack) bool {
	files, ranks := target.File-p.Square.File, target.Rank-p.Square.Rank
	distance := max(files, -files, ranks, -ranks)
	if distance == 0 {
		return false
	}
	straight, diagonal := files*ranks == 0, files*files == ranks*ranks
	jump := files*files+ranks*ranks == 5
	open := true
	for step := 1; step < distance && attack == board.Strong; step++ {
		between := board.Square{File: p.Square.File + step*files/distance, Rank: p.Square.Rank + step*ranks/distance}
		open = open && !slices.ContainsFunc(b.Pieces, func(other board.Placed) bool { return other.Square == between })
	}
	switch p.Piece {
	case board.King:
		return distance == 1
	case board.Knight:
		return jump
	case board.Rook:
		return straight && open
	case board.Bishop:
		return diagonal && open
	}
	return (straight || diagonal) && open || p.Piece == board.Amazon && jump
}

func TestAttacksAgreeWithANaiveTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		b := randomBoard(rng, pick(rng, 4, 8, 16))
		for _, attack := range []board.Attack{board.Strong, board.Weak} {
			uncovered := b.Size.Squares()
			for _, p := range b.Pieces {
				want := slices.DeleteFunc(b.Size.Squares(), func(sq board.Square) bool { return !naiveAttacks(b, p, sq, attack) })
				if got := b.Attacks(p, attack); !slices.Equal(got, want) {
					t.Fatalf("%s: %v attacks of %v are %v, want %v", b.FEN(), attack, p, got, want)
				}
				uncovered = slices.DeleteFunc(uncovered, func(sq board.Square) bool { return slices.Contains(want, sq) })
			}
			if got := b.Uncovered(attack); !slices.Equal(got, uncovered) {
				t.Fatalf("%s: %v attacks leave %v, want %v", b.FEN(), attack, got, uncovered)
			}
		}
	}
}

// A white piece's moves, among black pieces that it may capture, are its strong attacks.
func TestStrongAttacksAgreeWithAChessLibrary(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	white := map[board.Piece]chess.Piece{
		board.King: chess.WhiteKing, board.Queen: chess.WhiteQueen, board.Rook: chess.WhiteRook,
		board.Bishop: chess.WhiteBishop, board.Knight: chess.WhiteKnight,
	}
	size := board.Size{Width: 8, Height: 8}
	for range 2000 {
		b, theirs := board.Board{Size: size}, map[chess.Square]chess.Piece{}
		squares := rng.Perm(64)[:1+rng.IntN(20)]
		for _, i := range squares {
			b = b.With(board.Placed{Piece: pick(rng, []board.Piece("KQRBN")...), Square: size.Squares()[i]})
			theirs[chess.Square(i)] = chess.BlackKnight
		}
		mover := b.Pieces[0]
		if mover.Piece == board.King {
			clear(theirs) // the library would keep it out of check
		}
		theirs[chess.Square(squares[0])] = white[mover.Piece]
		var position chess.Position
		if err := position.UnmarshalText([]byte(chess.NewBoard(theirs).String() + " w - - 0 1")); err != nil {
			t.Fatal(err)
		}
		var got, want []string
		for _, move := range position.ValidMoves() {
			want = append(want, move.S2().String())
		}
		for _, sq := range b.Attacks(mover, board.Strong) {
			got = append(got, sq.String())
		}
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, want) {
			t.Fatalf("%s: %v attacks %v, but the library moves it to %v", b.FEN(), mover, got, want)
		}
	}
}

func TestWhatLiesOffTheBoardIsIgnored(t *testing.T) {
	stray := board.Placed{Piece: board.Queen, Square: board.Square{File: 2, Rank: 0}}
	b := board.Board{Size: board.Size{Width: 2, Height: 2}, Pieces: []board.Placed{stray}, Forbidden: []board.Square{{File: -1}}}
	if got := b.Attacks(stray, board.Strong); len(got) != 0 || len(b.Uncovered(board.Strong)) != 4 || b.FEN() != "2/2" {
		t.Errorf("%s: the stray queen attacks %v", b.FEN(), got)
	}
	var zero board.Board
	if zero.FEN() != "" || zero.String() != "" || zero.Class() != "" || len(zero.Uncovered(board.Weak)) != 0 {
		t.Error("the zero Board is not empty")
	}
}
