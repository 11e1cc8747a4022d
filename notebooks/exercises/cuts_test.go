package exercises_test

import (
	"slices"
	"testing"

	"github.com/prunelab/prunelab/notebooks/exercises"
	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/queens"
)

type cut = func(n int, path []int, next int) bool

// freeLines gives the columns and the rows that have a queen or a free square in rows from and below, up to but not including end.
func freeLines(n int, path []int, end int) (cols, rows int) {
	hasCol, hasRow := map[int]bool{}, map[int]bool{}
	for row, col := range path {
		hasCol[col], hasRow[row] = true, true
	}
	for _, s := range queens.Board(n, path).Uncovered(board.Weak) {
		if row := n - 1 - s.Rank; row >= len(path) && row < end {
			hasCol[s.File], hasRow[row] = true, true
		}
	}
	return len(hasCol), len(hasRow)
}

func TestColumnsAhead(t *testing.T) {
	columns := func(n int, path []int, next int) bool {
		cols, _ := freeLines(n, append(path, next), n)
		return cols == n
	}
	rows := func(n int, path []int, next int) bool {
		_, rows := freeLines(n, append(path, next), n)
		return rows == n
	}
	tryAnswers(t, exercises.ColumnsAhead, []answer[cut]{
		{"from the board", columns, ""},
		{"rows as well", func(n int, path []int, next int) bool { return columns(n, path, next) && rows(n, path, next) }, ""},
		{"rows instead", rows, saidTrue},
		{"forgets next", func(n int, path []int, _ int) bool { cols, _ := freeLines(n, path, n); return cols == n }, saidTrue},
		{"forgets the last row", func(n int, path []int, next int) bool {
			cols, _ := freeLines(n, append(path, next), n-1)
			return cols == n
		}, saidFalse},
		{"small boards only", func(n int, path []int, next int) bool { return n > 9 || columns(n, path, next) }, saidTrue},
		{"nothing", func(int, []int, int) bool { return false }, saidFalse},
	}...)
}

func TestMoreSymmetry(t *testing.T) {
	// least compares a full board with some of its images.
	least := func(images func(board.Size) []board.Symmetry) cut {
		return func(n int, path []int, next int) bool {
			b := queens.Board(n, append(path, next))
			return len(path) < n-1 || !slices.ContainsFunc(images(b.Size), func(y board.Symmetry) bool { return y.Board(b).FEN() < b.FEN() })
		}
	}
	edges := func(nearer func(a, b int) bool) cut {
		return func(n int, path []int, next int) bool {
			row := len(path)
			if row == 0 {
				return 2*next < n
			}
			return (next != 0 || !nearer(row, path[0])) && (row != n-1 || !nearer(min(next, n-1-next), path[0]))
		}
	}
	const lost = "and every turn and reflection of it"
	tryAnswers(t, exercises.MoreSymmetry, []answer[cut]{
		{"least image", least(board.Size.Symmetries), ""},
		{"two edges", edges(func(a, b int) bool { return a < b }), ""},
		{"from the right", func(n int, path []int, next int) bool {
			mirrored := make([]int, len(path))
			for row, col := range path {
				mirrored[row] = n - 1 - col
			}
			return edges(func(a, b int) bool { return a < b })(n, mirrored, n-1-next)
		}, ""},
		{"ties dropped", edges(func(a, b int) bool { return a <= b }), lost},
		{"left half", func(n int, path []int, next int) bool { return len(path) > 0 || 2*next < n }, "it keeps 46 of the 92"},
		{"left third", func(n int, path []int, next int) bool { return len(path) > 0 || 3*next < n }, lost},
		{"first three columns", func(_ int, path []int, next int) bool { return len(path) > 0 || next < 3 }, lost},
		{"a third and one column", func(n int, path []int, next int) bool { return len(path) > 0 || next <= n/3 }, "With n = 11"},
		{"short of the middle", func(n int, path []int, next int) bool { return len(path) > 0 || next < max(2, (n-1)/2) }, "With n = 14"},
		{"first eight columns", func(n int, path []int, next int) bool {
			return edges(func(a, b int) bool { return a < b })(n, path, next) && (len(path) > 0 || next < 8)
		}, "With n = 18"},
		{"right up to ten", func(n int, path []int, next int) bool {
			return edges(func(a, b int) bool { return a < b })(n, path, next) && (n <= 10 || len(path) > 0 || next < 2)
		}, lost},
	}...)
}
