package exercises_test

import (
	"math"
	"slices"
	"testing"

	"github.com/prunelab/prunelab/notebooks/exercises"
)

func TestOnBoard(t *testing.T) {
	tryAnswers(t, exercises.OnBoard, []answer[func(n, row, col int) bool]{
		{"four comparisons", func(n, row, col int) bool { return 0 <= row && row < n && 0 <= col && col < n }, ""},
		{"min and max", func(n, row, col int) bool { return min(row, col) >= 0 && max(row, col) < n }, ""},
		{"up to n", func(n, row, col int) bool { return min(row, col) >= 0 && max(row, col) <= n }, "Is row 0, column 4 on a board with n = 4? " + saidTrue},
		{"from 1", func(n, row, col int) bool { return min(row, col) > 0 && max(row, col) < n }, "Is row 0, column 0 on a board with n = 4? " + saidFalse},
		{"or for and", func(n, row, col int) bool { return 0 <= row && row < n || 0 <= col && col < n }, saidTrue},
		{"any negative row", func(n, row, col int) bool { return row < n && 0 <= col && col < n }, "Is row -1, column 0"},
		{"any negative column", func(n, row, col int) bool { return 0 <= row && row < n && col < n }, "Is row 0, column -1"},
		{"always four", func(_, row, col int) bool { return min(row, col) >= 0 && max(row, col) < 4 }, "n = 1? " + saidTrue},
	}...)
}

func powerFrom(start, extra int) func(n, k int) int {
	return func(n, k int) int {
		product := start
		for range k + extra {
			product *= n
		}
		return product
	}
}

func powerDownTo(base int) (power func(n, k int) int) {
	return func(n, k int) int {
		if k == base {
			return powerFrom(1, 0)(n, base)
		}
		return n * power(n, k-1)
	}
}

func TestPower(t *testing.T) {
	tryAnswers(t, exercises.Power, []answer[func(n, k int) int]{
		{"a loop", powerFrom(1, 0), ""},
		{"a recursion", powerDownTo(0), ""},
		{"a caret", func(n, k int) int { return n ^ k }, "n^k is not a power"},
		{"from zero", powerFrom(0, 0), "It must start at 1."},
		{"once too often", powerFrom(1, 1), "What is 5 to the power 3? Your code answered 625, and the right answer is 125."},
		{"from n", func(n, k int) int { return powerFrom(n, -1)(n, k) }, "With nothing to multiply"},
		{"a recursion that misses zero", powerDownTo(1), saysRecursion},
		{"floats", func(n, k int) int { return int(math.Pow(float64(n), float64(k))) }, "rounds a number this large"},
		{"a new variable in the loop", func(n, k int) int {
			product := 1
			for range k {
				product := product * n
				_ = product
			}
			return product
		}, ":= makes a new variable"},
	}...)
}

func totalOf(term func(i, number int) int) func([]int) int {
	return func(numbers []int) (total int) {
		for i, number := range numbers {
			total += term(i, number)
		}
		return total
	}
}

func TestTotal(t *testing.T) {
	values := totalOf(func(_, number int) int { return number })
	tryAnswers(t, exercises.Total, []answer[func([]int) int]{
		{"values", values, ""},
		{"by index", func(numbers []int) int { return totalOf(func(i, _ int) int { return numbers[i] })(numbers) }, ""},
		{"indexes", totalOf(func(i, _ int) int { return i }), "That is the total of the indexes."},
		{"the last alone", func(numbers []int) int { return numbers[len(numbers)-1] }, "Your code answered 40, and the right answer is 70."},
		{"nothing to add", func(numbers []int) int { return max(1, values(numbers)) }, "What is the total of []? Your code answered 1"},
		{"no negatives", totalOf(func(_, number int) int { return abs(number) }), "[-3 0 8]"},
		{"empties the slice", func(numbers []int) int { defer clear(numbers); return values(numbers) }, "It must work on a copy."},
	}...)
}

func TestLonger(t *testing.T) {
	const shared = "changed that result into [1 3 7]. The two results share their storage."
	var kept []int
	tryAnswers(t, exercises.Longer, []answer[func([]int, int) []int]{
		{"a clone", func(path []int, col int) []int { return append(slices.Clone(path), col) }, ""},
		{"a clone afterwards", func(path []int, col int) []int { return slices.Clone(append(path, col)) }, ""},
		{"concat", func(path []int, col int) []int { return slices.Concat(path, []int{col}) }, ""},
		{"append alone", func(path []int, col int) []int { return append(path, col) }, shared},
		{"a copy as in Python", func(path []int, col int) []int { return append(path[:], col) }, shared}, //nolint:gocritic // that is the slip
		{"one buffer", func(path []int, col int) []int { kept = append(append(kept[:0], path...), col); return kept }, shared},
		{"no column", func(path []int, _ int) []int { return slices.Clone(path) }, "Your code answered [1 3], and the right answer is [1 3 5]."},
		{"at the front", func(path []int, col int) []int { return append([]int{col}, path...) }, "Your code answered [5 1 3]"},
		{"over the last", func(path []int, col int) []int { return append(path[:len(path)-1], col) }, "changed [1 3] into [1 5]"},
	}...)
}
