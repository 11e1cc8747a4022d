package exercises_test

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/prunelab/prunelab/notebooks/exercises"
	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/cover"
	"github.com/prunelab/prunelab/pkg/nb"
)

func TestThreeQueens(t *testing.T) {
	diagram := func(text string) func() string { return func() string { return text } }
	tryAnswers(t, exercises.ThreeQueens, []answer[func() string]{
		{"one file", diagram("5/2Q2/2Q2/2Q2/5"), ""},
		{"other diagonal", diagram("♛....\n.....\n..♛..\n.....\n....♛"), ""},
		{"unguarded", diagram("Q4/3Q1/5/2Q2/5"), "Your queens miss"},
		{"four queens", diagram("Q3Q/5/2Q2/5/4Q"), "Your board has 4 queens"},
		{"amazon", diagram("4Q/5/2A2/5/Q4"), "c3 that is not a queen"},
		{"small board", diagram("3Q/4/1Q2/Q3"), "Your board is 4 × 4"},
		{"mistyped", diagram("....Q\n....\n..Q..\n.....\nQ...."), "Your diagram cannot be read"},
	}...)
}

func TestHopelessForRook(t *testing.T) {
	type test = func(board.Board) bool
	// offCross says that for every square, one that is missed lies on neither its file nor its rank.
	offCross := func(attack board.Attack, crosses func(board.Size) []board.Square) test {
		return func(b board.Board) bool {
			return !slices.ContainsFunc(crosses(b.Size), func(rook board.Square) bool {
				return !slices.ContainsFunc(b.Uncovered(attack), func(s board.Square) bool { return s.File != rook.File && s.Rank != rook.Rank })
			})
		}
	}
	lines := func(b board.Board) (files, ranks int) {
		onFile, onRank := map[int]bool{}, map[int]bool{}
		for _, s := range b.Uncovered(board.Weak) {
			onFile[s.File], onRank[s.Rank] = true, true
		}
		return len(onFile), len(onRank)
	}
	answers := []answer[test]{
		{"every cross", offCross(board.Weak, board.Size.Squares), ""},
		{"with blocking", offCross(board.Strong, board.Size.Squares), ""},
		{"only the plainest", func(b board.Board) bool {
			files, ranks := lines(b)
			return files > 6 && files == ranks && files == len(b.Uncovered(board.Weak))
		}, ""},
		{"never", func(board.Board) bool { return false }, "it cuts nothing that mobility does not"},
		{"mobility", func(b board.Board) bool { return len(b.Uncovered(board.Weak)) > b.Size.Width+b.Size.Height-2 }, "it cuts nothing that mobility does not"},
		{"mobility less one", func(b board.Board) bool { return len(b.Uncovered(board.Weak)) >= b.Size.Width+b.Size.Height-2 }, saidTrue},
		{"three files and ranks", func(b board.Board) bool { files, ranks := lines(b); return files > 2 && ranks > 2 }, saidTrue},
		{"square boards only", offCross(board.Weak, func(s board.Size) []board.Square { return board.Size{Width: s.Width, Height: s.Width}.Squares() }), saidTrue},
		{"four by four only", offCross(board.Weak, func(board.Size) []board.Square { return board.Size{Width: 4, Height: 4}.Squares() }), saidTrue},
	}
	for most := 4; most <= 14; most++ {
		answers = append(answers, answer[test]{fmt.Sprint("over ", most), func(b board.Board) bool { return len(b.Uncovered(board.Weak)) > most }, saidTrue})
	}
	tryAnswers(t, exercises.HopelessForRook, answers...)
}

func TestFewestPieces(t *testing.T) {
	type count = func(board.Size, board.Piece) int
	counting := func(from int, occupied cover.Occupied) count {
		return func(size board.Size, piece board.Piece) int {
			for k := from; ; k++ {
				puzzle := cover.Puzzle{Size: size, Pieces: slices.Repeat([]board.Piece{piece}, k), Occupied: occupied}
				if nb.Must(cover.Count(context.Background(), puzzle, cover.Options{})).Example != nil {
					return k
				}
			}
		}
	}
	var covers func(b board.Board, piece board.Piece, squares []board.Square, left int) bool
	covers = func(b board.Board, piece board.Piece, squares []board.Square, left int) bool {
		for i := 0; left > 0 && i < len(squares); i++ {
			if covers(b.With(board.Placed{Piece: piece, Square: squares[i]}), piece, squares[i+1:], left-1) {
				return true
			}
		}
		return left == 0 && len(b.Uncovered(board.Strong)) == 0
	}
	tryAnswers(t, exercises.FewestPieces, []answer[count]{
		{"from two", counting(2, cover.Must), ""},
		{"every subset", func(size board.Size, piece board.Piece) (k int) {
			for !covers(board.Board{Size: size}, piece, size.Squares(), k) {
				k++
			}
			return k
		}, ""},
		{"own square is free", counting(1, cover.Free), "answered 1, and the right answer is 2"},
		{"from three", counting(3, cover.Must), "answered 3, and the right answer is 2"},
		{"table for five", func(_ board.Size, p board.Piece) int { return map[board.Piece]int{'Q': 3, 'R': 5, 'K': 5}[p] }, "Your code answered"},
		{"square boards only", func(s board.Size, p board.Piece) int {
			return counting(1, cover.Must)(board.Size{Width: s.Width, Height: s.Width}, p)
		}, "Your code answered"},
	}...)
}
