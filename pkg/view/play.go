package view

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/prunelab/prunelab/internal/digits"
	"github.com/prunelab/prunelab/pkg/board"
)

// PlayCover is a board on which the reader moves start's pieces, and tries to
// attack every square. It shows the squares that are missed, the blocked rays
// that would have reached them, and the position as FEN. Attacks are strong.
// If start has two bishops on opposite colours, a position counts only while they stay so.
//
// A button goes back to the best position so far. The moves outlast a new run of
// the cell with the same start, but not a reload of the page.
//
// It works by mouse, touch and keyboard, and needs no kernel once drawn. Where
// scripts do not run, or on a board of over 64 squares a side, it is a still picture.
func PlayCover(start board.Board) View {
	start = onBoard(start)
	missed, squares := start.Uncovered(board.Strong), len(start.Size.Squares())
	caption := fmt.Sprintf("%d of %s attacked, and %d missed.", squares-len(missed), digits.Count(squares, "square"), len(missed))
	g := game{Goal: "cover"}
	bishops := slices.DeleteFunc(slices.Clone(start.Pieces), func(p board.Placed) bool { return p.Piece != board.Bishop })
	if len(bishops) == 2 && bishops[0].Square.Dark() != bishops[1].Square.Dark() {
		g.Opposite = board.Bishop.String()
	}
	return g.view(withBlockedRays(Chess(start).Mark(Cross, missed...), start, missed), caption)
}

// withBlockedRays draws, as the script does, each attack that would reach a missed square but for a piece in its way.
func withBlockedRays(still Board, b board.Board, missed []board.Square) Board {
	occupied := func(s board.Square) bool {
		return slices.ContainsFunc(b.Pieces, func(p board.Placed) bool { return p.Square == s })
	}
	for _, p := range b.Pieces {
		for _, lost := range b.Attacks(p, board.Weak) {
			if !slices.Contains(missed, lost) {
				continue
			}
			blocker := p.Square
			for blocker == p.Square || !occupied(blocker) {
				blocker.File += cmp.Compare(lost.File, p.Square.File)
				blocker.Rank += cmp.Compare(lost.Rank, p.Square.Rank)
			}
			still = still.Ray(p.Square, blocker).BlockedRay(blocker, lost)
		}
	}
	return still
}

// PlayQueens is a board like [PlayCover]'s, on which the reader adds, moves and
// removes queens. It shows the squares that they attack, and each pair that
// clashes, even through a third. start may be empty but for its size.
func PlayQueens(start board.Board) View {
	start = onBoard(start)
	still, pairs := Card(start), 0
	attacks := make([][]board.Square, len(start.Pieces))
	for i, a := range start.Pieces {
		attacks[i] = start.Attacks(a, board.Weak)
		for j, b := range start.Pieces[:i] {
			if a.Square == b.Square || slices.Contains(attacks[i], b.Square) || slices.Contains(attacks[j], a.Square) {
				still, pairs = still.Mark(Cross, a.Square, b.Square).Ray(b.Square, a.Square), pairs+1
			}
		}
	}
	wanted := max(min(start.Size.Width, start.Size.Height), 0)
	caption := fmt.Sprintf("%s Pairs that clash: %d.", queensPlaced(start, wanted), pairs)
	return game{Goal: "queens", Adds: board.Queen.String(), Wanted: wanted}.view(still, caption)
}

// queensPlaced is worded as in play_position.js. Pieces of other kinds are only in the way.
func queensPlaced(b board.Board, wanted int) string {
	placed := 0
	for _, p := range b.Pieces {
		if p.Piece == board.Queen {
			placed++
		}
	}
	if placed > wanted {
		return fmt.Sprintf("%s placed, %d too many.", digits.Count(placed, "queen"), placed-wanted)
	}
	return fmt.Sprintf("%d of %s placed.", placed, digits.Count(wanted, "queen"))
}

// onBoard drops the pieces that lie off b.
func onBoard(b board.Board) board.Board {
	b.Pieces = slices.DeleteFunc(slices.Clone(b.Pieces), func(p board.Placed) bool { return !b.Size.Contains(p.Square) })
	return b
}
