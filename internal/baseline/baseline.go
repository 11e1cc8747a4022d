// Package baseline is the yardstick of the benchmarks: each speed is reported
// as a ratio to this counter's, timed in the same run.
package baseline

// Queens counts the solutions of the n-queens puzzle as textbooks do: row by
// row, recursively, with a bitmask for each direction of attack and no symmetry.
func Queens(n int) int64 {
	return complete(1<<n-1, 0, 0, 0)
}

func complete(all, columns, left, right uint32) int64 {
	if columns == all {
		return 1
	}
	var solutions int64
	for free := all &^ (columns | left | right); free != 0; free &= free - 1 {
		queen := free & -free
		solutions += complete(all, columns|queen, (left|queen)<<1, (right|queen)>>1)
	}
	return solutions
}
