package exercises

import (
	"fmt"
	"os"
	"time"

	"github.com/prunelab/prunelab/internal/digits"
	"github.com/prunelab/prunelab/internal/traceback"
	"github.com/prunelab/prunelab/pkg/nb"
)

// A result is one of the things that a whole search lists.
type result interface{ string | []int }

// A listing is one case of an exercise that asks for all the results, in any order.
type listing[T result] struct {
	text   string
	answer func() []T // calls the reader's function, on a copy of the input
	right  []T

	// toPrune is the advice for a case that only a search that prunes can finish.
	toPrune string
}

// A lister checks the listings of one exercise.
type lister[T result] struct {
	// roomy has enough results to show a slip, which the smallest failing case seldom does.
	roomy listing[T]

	// order says how a result is to be written, if its other orders are the same result.
	order string
}

func (l listing[T]) question() *question { return &question{text: func() string { return l.text }} }

func (l listing[T]) ask() []T {
	q := l.question()
	return ask(q, func() []T { return withinLimits(q, l.answer, l.giveUp) })
}

func (e lister[T]) check(l listing[T]) {
	if yours := l.ask(); !sameResults(numbersOf(yours), numbersOf(l.right)) {
		e.refuse(l, yours)
	}
}

// giveUp refuses an answer that passed a limit.
func (l listing[T]) giveUp(passed excess, lines []traceback.Frame) {
	if len(lines) > 0 {
		// With more, "prunelab check" would have no room left for the reason.
		fmt.Fprint(os.Stderr, "The cell was stopped here:\n"+traceback.Format(lines[:min(2, len(lines))]))
	}
	did := fmt.Sprintf("was still running after %v seconds", mostTime.Seconds())
	if passed == tooLarge {
		did = fmt.Sprintf("took over %d MB of memory", mostMemory>>20)
	}
	switch {
	case passed == tooDeep:
		nb.Refuse(l.text + " Your recursion does not end: it went over 1,000 calls deep. Is there a base case, and does each call come nearer to it?")
	case l.toPrune != "":
		l.refuseAsUnpruned(did)
	default:
		nb.Refuse(fmt.Sprintf("%s Your code %s, on this small case. Is there an endless loop?", l.text, did))
	}
}

func (l listing[T]) refuseAsUnpruned(did string) {
	nb.Refuse(fmt.Sprintf("%s The right answer has only %s, but your code %s. %s", l.text, digits.Count(len(l.right), "result"), did, l.toPrune))
}

// checkPruning checks the last of a family of cases, which has few results and far too many candidates.
// From one size to the next, a search that does not prune takes at most about growth times as long.
//
// A browser may be unable to interrupt such a search. So there the sizes are tried in
// turn, and the answer is refused before it meets one that would hold the cell for long.
func (e lister[T]) checkPruning(family func(size int) listing[T], last int, growth time.Duration) {
	const longWait = 4 * time.Second
	if !interruptible {
		for size := 1; size < last; size++ {
			e.rehearse(family(size), family(size/2), longWait/growth)
		}
	}
	e.check(family(last))
}

// rehearse refuses an answer that takes longer than limit, and 100 times as long as at half the size.
// A search that prunes takes about 10 times as long, however slow the browser is. One slow
// call may be the machine's doing, so a refusal takes two or more, and two seconds in all.
func (e lister[T]) rehearse(l, half listing[T], limit time.Duration) {
	for tries, spent := 0, time.Duration(0); tries < 2 || spent < 2*time.Second; tries++ {
		took := e.timeCheck(l)
		if took < limit || took < 100*min(e.timeCheck(half), e.timeCheck(half), e.timeCheck(half)) {
			return
		}
		spent += took
	}
	l.refuseAsUnpruned("is slow on it, and would not finish the larger cases")
}

// timeCheck also sees to the limit on memory, which a call that never pauses can pass unseen.
func (e lister[T]) timeCheck(l listing[T]) time.Duration {
	before, began := memoryInUse(), time.Now()
	e.check(l)
	if memoryInUse().heap-before.heap >= mostMemory {
		l.giveUp(tooLarge, nil)
	}
	return time.Since(began)
}
