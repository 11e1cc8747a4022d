package counter

import (
	"slices"
	"testing"
)

func TestClassesCoverEveryPeacefulBorderOnce(t *testing.T) {
	for n := 1; n <= MaxN; n++ {
		want := 0
		for i := range n * n * n * n {
			want += oneIf(border{int8(i % n), int8(i / n % n), int8(i / n / n % n), int8(i / n / n / n)}.peaceful(n))
		}
		got := 0
		for _, b := range borders(n) {
			got += b.classSize(n)
		}
		if got != want {
			t.Errorf("n = %d: the classes hold %d borders, want %d", n, got, want)
		}
	}
}

func TestOpenRowsHoldTheSquaresThatNoBorderQueenAttacks(t *testing.T) {
	for n := 1; n <= MaxN; n++ {
		all := borders(n)
		for i := 0; i < len(all); i += 1 + len(all)/100 {
			queens := all[i].queens(n)
			var want []row
			for index := range n {
				if !slices.ContainsFunc(queens[:], func(queen square) bool { return queen.row == index }) {
					want = append(want, row{index, 1<<(n-2) - 1})
				}
			}
			for _, queen := range queens {
				want = without(want, queen)
			}
			got := all[i].openRows(n, nil)
			slices.SortFunc(got, func(a, b row) int { return a.index - b.index })
			if !slices.Equal(got, want) {
				t.Fatalf("n = %d, %+v: rows %x, want %x", n, all[i], got, want)
			}
		}
	}
}

// Above maxQuickBorders no test can afford to add up a whole count.
func TestShardsAndTasksHoldEachPieceOfALargeBoardOnce(t *testing.T) {
	for _, n := range []int{18, 19, MaxN} {
		const shards = 3
		owners, squares := map[border]int{}, map[border]uint32{}
		for shard := range shards {
			count, task := tasks(n, roots(n, shard, shards))
			for i := range count {
				for _, r := range task(i) {
					owners[r.border] += oneIf(r.owner)
					squares[r.border] += r.first // a square dealt twice would carry
				}
			}
		}
		for _, b := range borders(n) {
			if want := b.openRows(n, nil)[0].free; owners[b] != 1 || squares[b] != want {
				t.Fatalf("n = %d, %+v: %d owners and squares %b, want 1 and %b", n, b, owners[b], squares[b], want)
			}
		}
	}
}
