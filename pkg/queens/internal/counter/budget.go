package counter

import (
	"math"
	"sync"
)

// maxAllowance is the nodes between a thread's looks at the context: milliseconds of work.
const maxAllowance = 1 << 18

// A budget hands nodes to threads in allowances. It refuses a thread only when
// no other can give any back, so a count that it stops has placed exactly that many.
type budget struct {
	mu       sync.Mutex
	changed  sync.Cond
	left     int64
	spending int // threads that have joined, and are not waiting in draw
}

// newBudget takes 0 for no limit.
func newBudget(nodes int64) *budget {
	b := &budget{left: nodes}
	if nodes == 0 {
		b.left = math.MaxInt64
	}
	b.changed.L = &b.mu
	return b
}

func (b *budget) join() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.spending++
}

// draw returns a thread's next allowance, or 0 if all is spent.
func (b *budget) draw() int64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.spending--
	for b.left == 0 && b.spending > 0 {
		b.changed.Wait()
	}
	b.spending++
	allowance := min(b.left, maxAllowance)
	b.left -= allowance
	return allowance
}

// leave takes back what a thread did not use.
func (b *budget) leave(unused int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.spending--
	b.left += unused
	b.changed.Broadcast()
}
