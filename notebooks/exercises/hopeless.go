package exercises

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/nb"
	"github.com/prunelab/prunelab/pkg/view"
)

// HopelessForRook checks a test that no one rook can complete a cover of b. It
// must never be wrong, and must catch some board that mobility lets through.
func HopelessForRook(hopelessForRook func(b board.Board) bool) {
	var missedChance board.Board
	caught, chances := 0, 0
	for _, b := range boardsForOneRook() {
		q := &question{
			text:    func() string { return fmt.Sprintf("Is the board %s hopeless?", b.FEN()) },
			picture: func() view.Picture { return nb.DrawCover(b, board.Weak) },
		}
		yours := askAbout(q, b.Pieces, func(pieces []board.Placed) bool {
			return hopelessForRook(board.Board{Size: b.Size, Pieces: pieces})
		})
		rook, completes := completingRook(b)
		if yours && completes {
			nb.CheckAnswer(q.text(), true, false, view.Row(
				view.Frame{Title: "The squares that are missed", Picture: q.picture()},
				view.Frame{Title: fmt.Sprintf("A rook on %v covers them", rook.Square), Picture: view.Chess(b.With(rook)).Mark(view.Border, rook.Square)}))
		}
		if mobility := b.Size.Width + b.Size.Height - 2; completes || len(b.Uncovered(board.Weak)) > mobility {
			continue
		}
		chances++
		if yours {
			caught++
		} else if missedChance.Pieces == nil && len(b.Uncovered(board.Weak)) == 5 {
			missedChance = b
		}
	}
	if caught == 0 {
		nb.Refuse("Your test is never wrong on the boards tried, but there it cuts nothing that mobility does not. It answered false for this board, which is hopeless.",
			view.Frame{Picture: nb.DrawCover(missedChance, board.Weak), Caption: "A rook attacks enough squares, but no rook attacks all of these crosses."})
	}
	nb.Show(view.Notef("Of %d hopeless boards that mobility lets through, your test cuts %d.", chances, caught))
}

// completingRook tries a rook on each empty square.
func completingRook(b board.Board) (board.Placed, bool) {
	missed := b.Uncovered(board.Strong)
	for _, square := range b.Size.Squares() {
		outOfLine := func(s board.Square) bool { return s.File != square.File && s.Rank != square.Rank }
		rook := board.Placed{Piece: board.Rook, Square: square}
		if !slices.ContainsFunc(missed, outOfLine) && !occupied(b, square) && len(b.With(rook).Uncovered(board.Strong)) == 0 {
			return rook, true
		}
	}
	return board.Placed{}, false
}

func occupied(b board.Board, square board.Square) bool {
	return slices.ContainsFunc(b.Pieces, func(p board.Placed) bool { return p.Square == square })
}

// boardsForOneRook are made to lie near the line between hopeless and not, as random ones are nearly all hopeless.
func boardsForOneRook() (boards []board.Board) {
	small := board.Board{Size: board.Size{Width: 4, Height: 4}}
	for _, queen := range small.Size.Squares() {
		for _, knight := range small.Size.Squares() {
			if queen != knight {
				boards = append(boards, small.With(board.Placed{Piece: board.Queen, Square: queen}, board.Placed{Piece: board.Knight, Square: knight}))
			}
		}
	}
	random := seeded()
	for _, size := range [][2]int{{3, 3}, {4, 3}, {4, 4}, {3, 6}, {5, 5}, {7, 4}, {6, 6}, {5, 8}, {8, 8}} {
		size := board.Size{Width: size[0], Height: size[1]}
		corner := board.Square{}
		for i := range 24 {
			gap := size.Squares()[random.IntN(size.Width*size.Height)]
			if i%2 == 0 {
				gap = corner // there the others can most easily keep off its lines
			}
			b := coverAround(size, gap, random)
			turned := size.Symmetries()[random.IntN(len(size.Symmetries()))].Board(b)
			// Without its last piece, such a board is only just hopeless.
			boards = append(boards, turned, board.Board{Size: size, Pieces: b.Pieces[:max(len(b.Pieces)-1, 0)]})
		}
	}
	for side := 4; side <= 10; side++ {
		boards = append(boards, allButTheRooksLines(side))
		if side >= 5 {
			boards = append(boards, allButTheDiagonal(side))
		}
	}
	return boards
}

// allButTheRooksLines leaves a rook on a1 as many squares as it can attack. Kings
// cover the rest, but for a1 itself, which a bishop sees along the diagonal.
func allButTheRooksLines(side int) board.Board {
	b := board.Board{Size: board.Size{Width: side, Height: side}}
	for _, s := range b.Size.Squares() {
		if s.File >= 2 && s.Rank >= 2 && s.File != s.Rank {
			b = b.With(board.Placed{Piece: board.King, Square: s})
		}
	}
	return b.With(board.Placed{Piece: board.Bishop, Square: board.Square{File: side - 1, Rank: side - 1}})
}

// allButTheDiagonal is as plainly hopeless as a board can be, so that a very cautious test has one to catch.
// Bishops cover the squares beside the long diagonal, and kings those further off.
func allButTheDiagonal(side int) board.Board {
	b := board.Board{Size: board.Size{Width: side, Height: side}}
	for _, s := range b.Size.Squares() {
		switch off := max(s.File-s.Rank, s.Rank-s.File); {
		case off == 1:
			b = b.With(board.Placed{Piece: board.Bishop, Square: s})
		case off >= 3:
			b = b.With(board.Placed{Piece: board.King, Square: s})
		}
	}
	return b
}

// coverAround adds pieces until a rook on gap would complete a cover, or it gives up.
// It prefers pieces that leave the rook's own file and rank for the rook to cover.
func coverAround(size board.Size, gap board.Square, random *rand.Rand) board.Board {
	b, squares, kinds := board.Board{Size: size}, size.Squares(), []board.Piece("KKKNNBBRQ")
	cost := func(b board.Board) int {
		lines := len(slices.DeleteFunc(b.Uncovered(board.Weak), func(s board.Square) bool { return (s.File == gap.File) == (s.Rank == gap.Rank) }))
		return len(b.With(board.Placed{Piece: board.Rook, Square: gap}).Uncovered(board.Strong)) - 2*lines
	}
	for range len(squares) / 2 {
		missed := b.With(board.Placed{Piece: board.Rook, Square: gap}).Uncovered(board.Strong)
		if len(missed) == 0 {
			break
		}
		target := missed[len(missed)-1]
		best, bestCost := b, len(squares)
		for range 16 {
			// Attacks are mutual, so a piece on the target finds the squares that attack it.
			piece := kinds[random.IntN(len(kinds))]
			from := b.Attacks(board.Placed{Piece: piece, Square: target}, board.Strong)
			if from = slices.DeleteFunc(from, func(s board.Square) bool { return s == gap || occupied(b, s) }); len(from) == 0 {
				continue
			}
			next := b.With(board.Placed{Piece: piece, Square: from[random.IntN(len(from))]})
			if c := cost(next); c < bestCost {
				best, bestCost = next, c
			}
		}
		b = best
	}
	return b
}
