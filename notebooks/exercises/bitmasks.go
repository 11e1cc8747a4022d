package exercises

import (
	"fmt"

	"github.com/prunelab/prunelab/pkg/nb"
	"github.com/prunelab/prunelab/pkg/queens"
	"github.com/prunelab/prunelab/pkg/view"
)

// FreeSquares checks a mask of the next row's safe squares, in which bit c stands for column c.
func FreeSquares(freeSquares func(n int, path []int) uint32) {
	random := seeded()
	for _, n := range []int{4, 5, 6, 1, 2, 3, 7, 8, 11, 16, 17, 24} {
		walk(n, 7, random, func(path []int) []int {
			safe := safeColumns(n, path)
			q := &question{
				text: func() string { return fmt.Sprintf("With n = %d, what is the mask after the path %v?", n, path) },
				picture: func() view.Picture {
					picture := view.Card(queens.Board(n, path))
					for _, col := range safe {
						picture = picture.Mark(view.Border, picture.At(len(path), col))
					}
					return picture
				},
			}
			right := binary{digits: n}
			for _, col := range safe {
				right.bits |= 1 << col
			}
			yours := binary{askAbout(q, path, func(path []int) uint32 { return freeSquares(n, path) }), n}
			expect(q, yours, right, func() string {
				return "The safe squares have borders. Column 0 is the mask's last digit, and no bit may be set beyond the board."
			})
			return safe
		})
	}
}

type binary struct {
	bits   uint32
	digits int
}

func (b binary) String() string { return fmt.Sprintf("%0*b", b.digits, b.bits) }

// NoLastRow checks a bitmask counter of queens that counts no node for the last
// row. It is started on empty boards, and on boards with their first rows filled.
func NoLastRow(noLastRow func(all, cols, left, right uint32) (solutions, nodes int64)) {
	check := func(n int, path []int) tally {
		q := &question{
			text: func() string {
				return fmt.Sprintf("With n = %d, how many solutions and nodes lie below the path %v?", n, path)
			},
			picture: func() view.Picture { return view.Card(queens.Board(n, path)) },
		}
		var cols, left, right uint32
		for row, col := range path {
			distance := len(path) - row
			cols, left, right = cols|1<<col, left|1<<col<<distance, right|1<<col>>distance
		}
		yours := askRecursive(q, func() (t tally) {
			t.solutions, t.nodes = noLastRow(1<<n-1, cols, left, right)
			return t
		})
		expect(q, yours, tallyBelow(n, path), func() string { return "Each queen that is placed is a node, except in the last row." })
		return yours
	}
	for _, n := range []int{4, 5, 6, 1, 2, 3, 7, 8, 9} {
		check(n, nil)
	}
	random := seeded()
	for n := 6; n <= 20; n += 2 {
		walk(n, 0, random, func(path []int) []int {
			if n-len(path) <= 5 {
				check(n, path)
			}
			return safeColumns(n, path)
		})
	}
	const n = 12
	t := check(n, nil)
	nb.Show(view.Notef("With n = %d your counter places %s queens in place of %s, which saves %.1f%%.",
		n, view.Format(t.nodes), view.Format(t.nodes+t.solutions), 100*float64(t.solutions)/float64(t.nodes+t.solutions)))
}

type tally struct{ solutions, nodes int64 }

func (t tally) String() string {
	return fmt.Sprintf("(solutions %s, nodes %s)", view.Format(t.solutions), view.Format(t.nodes))
}

// tallyBelow places every queen, with no bitmask.
func tallyBelow(n int, path []int) (t tally) {
	for col := range n {
		switch {
		case queenReaches(path, len(path), col):
		case len(path) == n-1:
			t.solutions++
		default:
			below := tallyBelow(n, append(path, col))
			t = tally{t.solutions + below.solutions, t.nodes + below.nodes + 1}
		}
	}
	return t
}
