package exercises

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/prunelab/prunelab/pkg/nb"
	"github.com/prunelab/prunelab/pkg/view"
)

// OnBoard checks a function that says whether a square is on an n × n board, whose rows and columns count from 0.
func OnBoard(onBoard func(n, row, col int) bool) {
	for _, n := range []int{4, 1, 2, 3, 8, 30} { // the course's own board first
		on := map[[2]int]bool{}
		for i := range n * n {
			on[[2]int{i / n, i % n}] = true
		}
		// A square on the board is the plainest case, so the negative ones come last.
		lines := append(upTo(n+3), -1, -2, -n-1)
		for _, row := range lines {
			for _, col := range lines {
				q := &question{
					text:    func() string { return fmt.Sprintf("Is row %d, column %d on a board with n = %d?", row, col, n) },
					picture: func() view.Picture { return gridMarkedAt(n, row, col, on[[2]int{row, col}]) },
				}
				expect(q, ask(q, func() bool { return onBoard(n, row, col) }), on[[2]int{row, col}], func() string {
					return fmt.Sprintf("The rows and the columns are numbered from 0 to %d.", n-1)
				})
			}
		}
	}
}

func upTo(n int) (numbers []int) {
	for i := range n {
		numbers = append(numbers, i)
	}
	return numbers
}

func gridMarkedAt(n, row, col int, isOn bool) view.Board {
	grid := view.Grid(n, n)
	if !isOn {
		return grid
	}
	return grid.Mark(view.Border, grid.At(row, col))
}

// Power checks a function that raises n to the power k, where neither is negative.
func Power(power func(n, k int) int) {
	// The first case tells the slips apart. The last is too large for a float64 to hold exactly.
	cases := [][2]int{{5, 3}}
	for i := range 8 * 9 {
		cases = append(cases, [2]int{i % 8, i / 8})
	}
	for _, c := range append(cases, [2]int{3, 39}) {
		n, k := c[0], c[1]
		q := &question{text: func() string { return fmt.Sprintf("What is %d to the power %d?", n, k) }}
		right := int(new(big.Int).Exp(big.NewInt(int64(n)), big.NewInt(int64(k)), nil).Int64())
		yours := askRecursive(q, func() int { return power(n, k) })
		switch {
		case yours == right:
		case k == 0:
			refuseWith(q, yours, right, "With nothing to multiply, the product is 1.")
		case yours == n^k:
			refuseWith(q, yours, right, "In Go, n^k is not a power: it compares the bits of n and k. Multiply in a loop.")
		case yours == 0:
			refuseWith(q, yours, right, "Does your product start at 0? It must start at 1.")
		case yours == 1:
			refuseWith(q, yours, right, "Does your loop change the product? Inside a loop, := makes a new variable. Use = to change the old one.")
		case right > 1<<53 && max(yours-right, right-yours) < right>>40:
			refuseWith(q, yours, right, "A float64, as math.Pow gives, rounds a number this large. Multiply ints in a loop.")
		default:
			nb.CheckAnswer(q.text(), yours, right)
		}
	}
}

func refuseWith[T any](q *question, yours, right T, advice string) {
	nb.CheckAnswer(q.text(), yours, right, view.Note(advice))
}

// Total checks a function that adds up the numbers in a slice.
func Total(total func(numbers []int) int) {
	// In the first case no number is its own index.
	cases, random := [][]int{{10, 20, 40}, {}, {7}, {5, 5}, {-3, 0, 8}}, seeded()
	for length := range 20 {
		cases = append(cases, random.Perm(100)[:length])
	}
	for _, numbers := range cases {
		q := &question{text: func() string { return fmt.Sprintf("What is the total of %v?", numbers) }}
		right := 0
		for _, number := range slices.Backward(numbers) {
			right += number
		}
		yours := askAbout(q, numbers, func(lent []int) int { return askRecursive(q, func() int { return total(lent) }) })
		if n := len(numbers); n > 2 && yours == n*(n-1)/2 {
			refuseWith(q, yours, right, "That is the total of the indexes. With one variable, range gives indexes. Write: for _, x := range numbers")
		}
		nb.CheckAnswer(q.text(), yours, right)
	}
}

// Longer checks a function that does what path + [col] does in Python: its result shares no storage with path.
func Longer(longer func(path []int, col int) []int) {
	random := seeded()
	cases := [][]int{{1, 3}, {}, {2}}
	for length := range 10 {
		cases = append(cases, random.Perm(10)[:length])
	}
	for _, path := range cases {
		for _, spare := range []int{0, 1, 8} {
			checkLonger(longer, path, spare)
		}
	}
}

// checkLonger extends one path in two ways. It lends the path with spare room, as a search does after an undo.
func checkLonger(longer func(path []int, col int) []int, path []int, spare int) {
	const firstCol, secondCol = 5, 7
	lent := append(make([]int, 0, len(path)+spare), path...)
	extend := func(col int) []int {
		q := &question{text: func() string { return fmt.Sprintf("What is %v with %d on its end?", path, col) }}
		yours := askRecursive(q, func() []int { return longer(lent, col) })
		if !slices.Equal(lent, path) {
			nb.Refuse(fmt.Sprintf("%s Your code changed %v into %v. It must work on a copy.", q.text(), path, lent))
		}
		if right := extended(path, col); !slices.Equal(yours, right) {
			nb.CheckAnswer(q.text(), yours, right)
		}
		return yours
	}
	first := extend(firstCol)
	extend(secondCol)
	if was := extended(path, firstCol); !slices.Equal(first, was) {
		storage := view.Grid(1, len(first))
		for i, number := range first {
			storage = storage.Write(storage.At(0, i), fmt.Sprint(number))
		}
		nb.Refuse(fmt.Sprintf("With %d on the end of %v, your code gave %v, which is right. But the next call, with %d, changed that result into %v. "+
			"The two results share their storage. Make a copy with slices.Clone before you append.", firstCol, path, was, secondCol, first),
			view.Frame{Picture: storage.Mark(view.Border, storage.At(0, len(path))), Caption: "Both calls wrote in the place with the border."})
	}
}
