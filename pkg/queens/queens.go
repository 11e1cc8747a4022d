// Package queens is the n-queens puzzle: place n queens on an n × n board so
// that no two share a row, a column or a diagonal.
//
// [Problem] and [From] state the puzzle for package search. A move is the
// column of the next row's queen; rows count from 0 at the top, and columns
// from 0 at the left. [Count] only counts the solutions, far faster.
package queens

import (
	"fmt"
	"math/big"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/search"
)

// MaxN is the largest board that [Problem] and [From] take.
const MaxN = 64

// Problem is the puzzle on an empty board, searched row by row from the top,
// and in each row from the left. It panics unless n is from 1 to [MaxN].
func Problem(n int) search.Problem[int] {
	if err := checkN(n); err != nil {
		panic("queens: " + err.Error())
	}
	rows := make([][]int, n)
	for row := range rows {
		rows[row] = allColumns(n)
	}
	return byRows(rows)
}

func checkN(n int) error {
	if n < 1 || n > MaxN {
		return fmt.Errorf("n must be from 1 to %d, not %d", MaxN, n)
	}
	return nil
}

func allColumns(n int) []int {
	columns := make([]int, n)
	for col := range columns {
		columns[col] = col
	}
	return columns
}

// byRows is the puzzle in which rows[r] lists the columns to try in row r.
func byRows(rows [][]int) search.Problem[int] {
	n := len(rows)
	return search.Problem[int]{
		Moves:       func(path, buf []int) []int { return append(buf, rows[len(path)]...) },
		Full:        func(path []int) bool { return len(path) == n },
		Constraints: []search.Rule[int]{{Name: "no two queens attack", Allow: safe, Why: whyAttacked}},
		Subtree: func(path []int) *big.Int {
			nodes := big.NewInt(1)
			for row := n - 1; row >= len(path); row-- {
				nodes.Mul(nodes, big.NewInt(int64(len(rows[row])))).Add(nodes, big.NewInt(1))
			}
			return nodes
		},
	}
}

// Attacker finds the topmost queen of path that attacks column col of the next row.
func Attacker(path []int, col int) (row int, attacked bool) {
	for row, c := range path {
		if gap := len(path) - row; c == col || c == col-gap || c == col+gap {
			return row, true
		}
	}
	return 0, false
}

func safe(path []int, col int) bool {
	_, attacked := Attacker(path, col)
	return !attacked
}

func whyAttacked(path []int, col int) string {
	row, attacked := Attacker(path, col)
	if !attacked {
		return ""
	}
	queen := spot{row, path[row]}
	return fmt.Sprintf("the queen at %v attacks it along the %s", queen, queen.lineTo(spot{len(path), col}))
}

// A spot is a square in the puzzle's own coordinates.
type spot struct{ row, col int }

func (s spot) String() string { return fmt.Sprintf("row %d, column %d", s.row, s.col) }

// lineTo names the line that joins two spots, or is empty if none does.
func (s spot) lineTo(t spot) string {
	switch {
	case s.col == t.col:
		return "column"
	case s.row == t.row:
		return "row"
	case s.row-s.col == t.row-t.col, s.row+s.col == t.row+t.col:
		return "diagonal"
	default:
		return ""
	}
}

// Board sets out path on an n × n board.
func Board(n int, path []int) board.Board {
	b := board.Board{Size: board.Size{Width: n, Height: n}}
	for row, col := range path {
		b.Pieces = append(b.Pieces, board.Placed{Piece: board.Queen, Square: board.Square{File: col, Rank: n - 1 - row}})
	}
	return b
}
