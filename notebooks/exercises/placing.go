package exercises

import (
	"fmt"
	"slices"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/nb"
	"github.com/prunelab/prunelab/pkg/queens"
	"github.com/prunelab/prunelab/pkg/search"
	"github.com/prunelab/prunelab/pkg/view"
)

// Rooks checks a rule that says whether a rook in column col of the next row is safe from those of path.
func Rooks(rookSafe func(path []int, col int) bool) {
	checkPlacingRule(board.Rook, rookSafe)
	countPlacings(5, board.Rook, rookSafe)
}

// Amazons is [Rooks] for amazons, which attack as a queen and as a knight.
func Amazons(amazonSafe func(path []int, col int) bool) {
	checkPlacingRule(board.Amazon, amazonSafe)
	countPlacings(10, board.Amazon, amazonSafe)
}

// checkPlacingRule takes package board, which follows each piece's moves, as its oracle.
func checkPlacingRule(piece board.Piece, safe func(path []int, col int) bool) {
	random := seeded()
	for _, n := range []int{4, 5, 6, 7, 8, 10, 13, 16} {
		walk(n, 5, random, func(path []int) (next []int) {
			b := rowsOf(n, path, piece)
			card, unattacked := view.Card(b), b.Uncovered(board.Weak)
			for col := range n {
				square := card.At(len(path), col)
				q := &question{
					text:    func() string { return fmt.Sprintf("After the path %v, is column %d safe?", path, col) },
					picture: func() view.Picture { return withAttackers(b, square) },
				}
				right := slices.Contains(unattacked, square)
				expect(q, askAbout(q, path, func(path []int) bool { return safe(path, col) }), right, func() string {
					if right {
						return fmt.Sprintf("No %s attacks the square with the border.", piece.Name())
					}
					return "An arrow shows the attack on the square with the border."
				})
				if right {
					next = append(next, col)
				}
			}
			return next
		})
	}
}

func withAttackers(b board.Board, square board.Square) view.Board {
	picture := view.Card(b).Mark(view.Border, square)
	for _, p := range b.Pieces {
		if slices.Contains(b.Attacks(p, board.Weak), square) {
			picture = picture.Ray(p.Square, square)
		}
	}
	return picture
}

// countPlacings runs the reader's rule, for her to compare with her prediction.
func countPlacings(n int, piece board.Piece, safe func(path []int, col int) bool) {
	p := queens.Problem(n)
	p.Constraints = []search.Rule[int]{{Name: "your rule", Allow: safe}}
	nb.Run(fmt.Sprintf("%d %ss, by your rule", n, piece.Name()), p, search.Options{})
}

// NodesSaved checks a count of the nodes that one skip in a row saves, the skipped queen's own included.
func NodesSaved(nodesSaved func(n, row int) int64) {
	// Up to 13, a formula in float64 is still exact.
	for n := 3; n <= 13; n++ {
		for row := n - 1; row >= 0; row-- {
			q := &question{
				text: func() string {
					return fmt.Sprintf("With n = %d, how many nodes does a skip in row %d save?", n, row)
				},
				picture: func() view.Picture { return skipAndRowsBelow(n, row) },
			}
			right := queens.Problem(n).Subtree(make([]int, row+1)).Int64()
			expect(q, askRecursive(q, func() int64 { return nodesSaved(n, row) }), right, func() string {
				return "The skipped queen is one node. So is every way to go on from her into the shaded rows, if there are any, with no rule to stop it."
			})
		}
	}
}

func skipAndRowsBelow(n, row int) view.Board {
	picture := view.Card(queens.Board(n, nil))
	for r := row + 1; r < n; r++ {
		for col := range n {
			picture = picture.Mark(view.Shade, picture.At(r, col))
		}
	}
	return picture.Mark(view.Cross, picture.At(row, 0))
}
