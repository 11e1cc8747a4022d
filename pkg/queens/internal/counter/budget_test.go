package counter

import (
	"sync"
	"sync/atomic"
	"testing"
)

// Count starts no more threads than cores, so only here do many of them compete.
func TestBudgetRefusesOnlyWhenAllIsSpent(t *testing.T) {
	const threads, each = 16, maxAllowance + 7
	for _, limit := range []int64{1, each, threads*each - 1, threads * each} {
		b := newBudget(limit)
		var spent atomic.Int64
		var group sync.WaitGroup
		for range threads {
			group.Go(func() {
				b.join()
				w := worker{refill: b.draw}
				for w.nodes < each && w.spend(min(1000, each-int(w.nodes))) > 0 {
					continue
				}
				spent.Add(w.nodes)
				b.leave(w.allowance)
			})
		}
		group.Wait()
		if spent.Load() != limit {
			t.Errorf("threads spent %d of %d", spent.Load(), limit)
		}
	}
}
