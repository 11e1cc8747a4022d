package exercises

import (
	"math/bits"
	"math/rand/v2"
	"slices"
)

// This file finds the solutions of n queens that a symmetry cut is tried on.

// solutionsToKeep has a solution of every class up to 11 queens. Larger boards have too many
// classes, and a random sample misses the few whose edge queens are all far from the corners.
// A cut that is slightly too keen loses just those, so they are made to order.
func solutionsToKeep() (solutions [][]int) {
	for n := 4; n <= 11; n++ {
		eachSolution(n, nil, func(solution []int) bool {
			if slices.Equal(solution, slices.MinFunc(images(solution), slices.Compare)) {
				solutions = append(solutions, solution)
			}
			return true
		})
	}
	random := seeded()
	for n := 12; n <= 20; n++ {
		for distance := range n / 2 {
			solutions = append(solutions, awayFromCorners(n, distance, random)...)
		}
	}
	return solutions
}

// awayFromCorners makes solutions whose top queen is distance squares from the top left corner. On each
// other edge the queen is just as far from one end, or from the other, or stands somewhere between.
func awayFromCorners(n, distance int, random *rand.Rand) (solutions [][]int) {
	places := func() []int {
		if between := n - 2*distance - 2; between > 0 {
			return []int{distance, distance + 1 + random.IntN(between), n - 1 - distance}
		}
		return []int{distance, n - 1 - distance}
	}
	empty, rows := make(openSquares, n), make([]int, n)
	for row := range n {
		empty[row], rows[row] = 1<<n-1, row
	}
	for _, left := range places() {
		for _, right := range places() {
			for _, bottom := range places() {
				edges := empty.place(0, distance).place(left, 0).place(right, n-1).place(n-1, bottom)
				if solution := edges.solve(rows); solution != nil {
					solutions = append(solutions, solution)
				}
			}
		}
	}
	return solutions
}

// openSquares has a mask for each row, in which bit c is set if that row's queen may stand in column c.
type openSquares []uint32

// place leaves row with only col open, or with nothing if that square is attacked.
func (open openSquares) place(row, col int) openSquares {
	queen, after := uint32(1)<<col, make(openSquares, len(open))
	for r, cols := range open {
		gap := max(r-row, row-r)
		after[r] = cols &^ (queen | queen<<gap | queen>>gap)
	}
	after[row] = open[row] & queen
	return after
}

// solve places a queen in each of rows, or returns nil. It takes the row with the
// fewest open squares first, which is far quicker on a large board than going from the top.
func (open openSquares) solve(rows []int) (solution []int) {
	if len(rows) == 0 {
		for _, queen := range open {
			solution = append(solution, bits.TrailingZeros32(queen))
		}
		return solution
	}
	row := slices.MinFunc(rows, func(a, b int) int { return bits.OnesCount32(open[a]) - bits.OnesCount32(open[b]) })
	others := slices.DeleteFunc(slices.Clone(rows), func(r int) bool { return r == row })
	for cols := open[row]; cols != 0 && solution == nil; cols &= cols - 1 {
		solution = open.place(row, bits.TrailingZeros32(cols)).solve(others)
	}
	return solution
}

// images lists a solution and its different turns and reflections.
func images(solution []int) (all [][]int) {
	for i := range 8 {
		if !slices.ContainsFunc(all, func(s []int) bool { return slices.Equal(s, solution) }) {
			all = append(all, solution)
		}
		// Two reflections make a quarter turn, so taking them in turn gives all eight.
		next := make([]int, len(solution))
		for row, col := range solution {
			if i%2 == 0 {
				next[row] = len(solution) - 1 - col
			} else {
				next[col] = row
			}
		}
		solution = next
	}
	return all
}
