package exercises

import (
	"fmt"
	"slices"

	"github.com/prunelab/prunelab/internal/traceback"
	"github.com/prunelab/prunelab/pkg/nb"
	"github.com/prunelab/prunelab/pkg/view"
)

// refuse reports a wrong answer, and names the slip if the results show one.
func (e lister[T]) refuse(l listing[T], yours []T) {
	report := func(advice string) {
		if advice == "" {
			nb.CheckAll(l.text, yours, l.right)
		}
		nb.CheckAll(l.text, yours, l.right, view.Note(advice))
	}
	got, right := numbersOf(yours), numbersOf(l.right)
	if advice := e.slipIn(got, right); advice != "" || shareStorage(got) {
		report(advice) // nb.CheckAll speaks of shared storage itself
	}

	// Her next call may write over this one's results.
	yours = slices.Clone(yours)
	for i, r := range yours {
		if numbers, ok := any(r).([]int); ok {
			yours[i] = any(slices.Clone(numbers)).(T)
		}
	}
	if advice := e.slipInRoomyCase(func(excess, []traceback.Frame) { report("") }); advice != "" {
		report(fmt.Sprintf("A larger case shows more. %s %s", e.roomy.text, advice))
	}
	report(adviceOnNothing(numbersOf(yours), right))
}

func (e lister[T]) slipInRoomyCase(giveUp func(excess, []traceback.Frame)) string {
	defer func() { _ = recover() }() // the small case is the one to report
	try := func() [][]int { return numbersOf(withinLimits(e.roomy.question(), e.roomy.answer, giveUp)) }
	first, got, right := len(try()), try(), numbersOf(e.roomy.right)
	switch {
	case first >= len(right) && len(got) >= first+len(right):
		return fmt.Sprintf("Your code gave %d results, and %d when it was asked again. Does a variable outside your function keep the results of earlier calls?", first, len(got))
	case len(got) == len(right) && shareStorage(got) && !sameResults(got, right) && e.slipIn(got, right) == "":
		return "Your results share their storage, so a later move changes one that was already kept. Keep a copy of each, made with slices.Clone."
	}
	return e.slipIn(got, right)
}

// slipIn names the classic slip that turns right into got, or is empty if they show none.
func (e lister[T]) slipIn(got, right [][]int) string {
	const many = 4 // with fewer right results, any mistake may leave one or none
	missing, extra := without(right, got), without(got, right)
	isUnfinished := func(path []int) bool {
		return slices.ContainsFunc(right, func(whole []int) bool { return leadsTo(path, whole) })
	}
	switch {
	case len(got) == 0 && len(right) >= many:
		return "Your code finds no result at all. Is there a base case? Can a path reach it, and is the path then added to the results that you return? Is every move unmade, even one that you then pass over?"
	case len(got) == 1 && len(right) >= many && slices.Equal(got[0], inOrder(right)[0]):
		return fmt.Sprintf("Your code finds the first of the %d results, and no more. Was a move made and not unmade? Or does the search end at its first result?", len(right))
	case len(got) > 1 && len(right) >= many && len(without(got, inOrder(right)[:1])) == 0 && !shareStorage(got):
		return "Your code gives its first result again and again. Was a move made and not unmade? Take it off the path after the call."
	case len(got) > 1 && len(missing) > 0 && len(extra) > 0 && onlyGrow(got):
		return "Each of your results is the one before, with more on its end. Was a move made and not unmade? Take it off the path after the call."
	case len(missing) == 0 && slices.ContainsFunc(extra, isUnfinished):
		return "Your code keeps paths that are not finished. Is there a base case, and is a path kept only there?"
	case e.order != "":
		return e.slipInOrder(got, right)
	}
	return ""
}

func (e lister[T]) slipInOrder(got, right [][]int) string {
	sortedGot, sortedRight := eachSorted(got), eachSorted(right)
	if len(without(sortedGot, sortedRight))+len(without(sortedRight, sortedGot)) > 0 || sameResults(got, right) {
		return ""
	}
	if len(got) == len(right) {
		return "Your results have the right numbers, in another order. Write each " + e.order + "."
	}
	// Sorting hides the orders, but each way then comes once for each order that it has.
	for _, way := range sortedRight {
		if times := len(got) - len(without(sortedGot, [][]int{way})); times != countOrders(way) {
			return ""
		}
	}
	return "Your code counts the same way once for each of its orders. Build each only " + e.order + ", so that the other orders are never made."
}

// adviceOnNothing tells "no result" from "one result, which is empty".
func adviceOnNothing(got, right [][]int) string {
	isOneEmpty := func(results [][]int) bool { return len(results) == 1 && len(results[0]) == 0 }
	switch {
	case len(got) == 0 && isOneEmpty(right):
		return "There is one way to do this: take nothing. So the base case has one result, which is empty."
	case isOneEmpty(got) && len(right) == 0:
		return "There is no way to do this. So there must be no result at all, not even an empty one."
	}
	return ""
}

// numbersOf lets strings be judged as lists of numbers are. It copies no list.
func numbersOf[T result](results []T) [][]int {
	lists := make([][]int, len(results))
	for i, r := range results {
		switch r := any(r).(type) {
		case []int:
			lists[i] = r
		case string:
			for _, letter := range []byte(r) {
				lists[i] = append(lists[i], int(letter))
			}
		}
	}
	return lists
}

func inOrder(lists [][]int) [][]int { return slices.SortedFunc(slices.Values(lists), slices.Compare) }

func sameResults(a, b [][]int) bool { return slices.EqualFunc(inOrder(a), inOrder(b), slices.Equal) }

// without returns the lists that are not among others.
func without(lists, others [][]int) [][]int {
	others = inOrder(others)
	return slices.DeleteFunc(slices.Clone(lists), func(list []int) bool {
		_, found := slices.BinarySearchFunc(others, list, slices.Compare)
		return found
	})
}

func eachSorted(lists [][]int) (sorted [][]int) {
	for _, list := range lists {
		sorted = append(sorted, slices.Sorted(slices.Values(list)))
	}
	return sorted
}

// countOrders counts the distinct orders of some numbers.
func countOrders(numbers []int) int {
	orders, seen := 1, map[int]int{}
	for i, number := range numbers {
		seen[number]++
		orders = orders * (i + 1) / seen[number]
	}
	return orders
}

func leadsTo(path, longer []int) bool {
	return len(path) < len(longer) && slices.Equal(path, longer[:len(path)])
}

func onlyGrow(paths [][]int) bool {
	for i := 1; i < len(paths); i++ {
		if !leadsTo(paths[i-1], paths[i]) {
			return false
		}
	}
	return true
}

func shareStorage(lists [][]int) bool {
	seen := map[*int]bool{}
	for _, list := range lists {
		if len(list) == 0 {
			continue
		}
		if seen[&list[0]] {
			return true
		}
		seen[&list[0]] = true
	}
	return false
}
