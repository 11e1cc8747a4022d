package exercises_test

import (
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/notebooks/exercises"
	"github.com/prunelab/prunelab/pkg/nb"
)

// A slip is one change to a model answer.
type slip string

const (
	noSlip     slip = ""
	noCopy     slip = "no copy"
	noUndo     slip = "no undo"
	noUnmark   slip = "the mark stays"
	noBaseCase slip = "no base case"
	endsEarly  slip = "the base case is one early"
	skipsFirst slip = "the loop starts one late"
	skipsLast  slip = "the loop ends one early"
	fromStart  slip = "each level starts from the first"
	staysOn    slip = "the next level starts at the same one"
	movesOn    slip = "the next level starts at the next one"
	unsorted   slip = "no sort"
	noRule     slip = "no rule"
	tooStrict  slip = "the rule is one too strict"
	tooLax     slip = "the rule is one too lax"
)

// by is 1 if s is that slip, and otherwise 0.
func (s slip) by(that slip) int {
	if s == that {
		return 1
	}
	return 0
}

// A notepad has the path and the results of a search, and makes the slips that concern them.
type notepad struct {
	slip
	path []int
	all  [][]int
}

func (n *notepad) keep() {
	if n.slip == noCopy {
		n.all = append(n.all, n.path)
	} else {
		n.all = append(n.all, slices.Clone(n.path))
	}
}

func (n *notepad) try(move int, below func()) {
	n.path = append(n.path, move)
	below()
	n.path = n.path[:len(n.path)-1+n.by(noUndo)]
}

// Parts of refusals. The first follows a report that names no slip.
const (
	noAdvice      = "\ncheck failed"
	saysClone     = "Keep a copy of each, made with slices.Clone."
	saysUndo      = "Was a move made and not unmade?"
	saysBaseCase  = "finds no result at all. Is there a base case"
	saysRecursion = " Your recursion does not end"
	saysOrders    = "counts the same way once for each of its orders"
)

func chooseWith(s slip) func([]int, int) [][]int {
	return func(items []int, k int) [][]int {
		n := notepad{slip: s}
		var from func(first int)
		from = func(first int) {
			if len(n.path) == k-s.by(endsEarly) && s != noBaseCase {
				n.keep()
				return
			}
			for i := first + s.by(skipsFirst); i < len(items)-s.by(skipsLast); i++ {
				if s != fromStart {
					n.try(items[i], func() { from(i + 1 - s.by(staysOn)) })
				} else if !slices.Contains(n.path, items[i]) {
					n.try(items[i], func() { from(0) })
				}
			}
		}
		from(0)
		return n.all
	}
}

func takeOrLeave(items []int, k int) [][]int {
	if k == 0 {
		return [][]int{nil}
	}
	if len(items) < k {
		return nil
	}
	all := takeOrLeave(items[1:], k)
	for _, rest := range takeOrLeave(items[1:], k-1) {
		all = append(all, append(items[:1:1], rest...))
	}
	return all
}

func TestChoose(t *testing.T) {
	type choose = func([]int, int) [][]int
	var earlier, reused [][]int
	tryAnswers(t, exercises.Choose, []answer[choose]{
		{"model", chooseWith(noSlip), ""},
		{"take it or leave it, with slices of the input", takeOrLeave, ""},
		{"masks", func(items []int, k int) [][]int {
			all := [][]int{}
			for mask := range uint(1) << len(items) {
				if way := []int{}; bits.OnesCount(mask) == k {
					for i, item := range items {
						if mask>>i&1 == 1 {
							way = append(way, item)
						}
					}
					all = append(all, way)
				}
			}
			clear(items)
			return all
		}, ""},
		{"take it or leave it, with no undo", func(items []int, k int) (all [][]int) {
			var chosen []int
			var extend func(i int)
			extend = func(i int) {
				if len(chosen) == k {
					all = append(all, slices.Clone(chosen))
				} else if i < len(items) {
					chosen = append(chosen, items[i])
					extend(i + 1)
					extend(i + 1)
				}
			}
			extend(0)
			return all
		}, saysUndo},
		{"one list for all calls", func(items []int, k int) [][]int {
			reused = append(reused[:0], takeOrLeave(items, k)...)
			return reused
		}, ""},

		{"no copy", chooseWith(noCopy), "take 1 of [10 20]? Your code gave 2 results, and the right answer has 2. Missing: [10]. Repeated: [20] (2 times). Your results share their storage"},
		{"no undo", chooseWith(noUndo), saysUndo},
		{"no base case", chooseWith(noBaseCase), saysBaseCase},
		{"ends early", chooseWith(endsEarly), "take 0 of []? Your code gave 0 results, and the right answer has 1. Missing: the empty list []."},
		{"skips the first", chooseWith(skipsFirst), "take 1 of [10]? Your code gave 0 results, and the right answer has 1. Missing: [10]." + noAdvice},
		{"skips the last", chooseWith(skipsLast), "Missing: [10]." + noAdvice},
		{"takes an item again", chooseWith(staysOn), "take 2 of [10]? Your code gave 1 result, and the right answer has 0. Extra: [10 10]." + noAdvice},
		{"every order", chooseWith(fromStart), "Extra: [20 10].\nYour code " + saysOrders},
		{"sorts the items", func(items []int, k int) [][]int { slices.Sort(items); return takeOrLeave(items, k) },
			"Missing: [7 3]. Extra: [3 7].\nYour results have the right numbers, in another order. Write each in the items' order."},
		{"nothing for k = 0", func(items []int, k int) [][]int {
			return slices.DeleteFunc(takeOrLeave(items, k), func(way []int) bool { return len(way) == 0 })
		}, "There is one way to do this: take nothing."},
		{"an empty way for no way", func(items []int, k int) [][]int {
			if k > len(items) {
				return [][]int{{}}
			}
			return takeOrLeave(items, k)
		}, "There is no way to do this."},
		{"keeps every path", func(items []int, k int) (all [][]int) {
			for size := range k + 1 {
				all = append(all, takeOrLeave(items, size)...)
			}
			return all
		}, "keeps paths that are not finished. Is there a base case"},
		{"keeps earlier results", func(items []int, k int) [][]int {
			earlier = append(earlier, takeOrLeave(items, k)...)
			return earlier
		}, "keep the results of earlier calls?"},
		{"hangs on a larger case", func(items []int, k int) [][]int {
			if len(items) > 2 {
				return payWith(noBaseCase)(items, k)
			}
			return append(takeOrLeave(items, k), []int{99})
		}, "take 0 of []? Your code gave 2 results, and the right answer has 1. Extra: [99]." + noAdvice},
		{"panics on a larger case", func(_ []int, k int) [][]int { return [][]int{{[]int{99}[k]}} }, "Missing: the empty list []. Extra: [99]." + noAdvice},
	}...)
}

func derangeWith(s slip) func(int) [][]int {
	return func(size int) [][]int {
		n, used := notepad{slip: s}, make([]bool, size)
		var fill func(place int)
		fill = func(place int) {
			if place == size-s.by(endsEarly) && s != noBaseCase {
				n.keep()
				return
			}
			for number := s.by(skipsFirst); number < size-s.by(skipsLast); number++ {
				if !used[number] && (number != place+s.by(tooLax) || s == noRule) && (s != tooStrict || number != place+2) {
					used[number] = true
					n.try(number, func() { fill(place + 1) })
					used[number] = s == noUnmark
				}
			}
		}
		fill(0)
		return n.all
	}
}

// bySwaps yields all the orders of items, repeats included.
func bySwaps[T any](items []T, from int, yield func([]T)) {
	if from == len(items) {
		yield(items)
	}
	for i := range items[from:] {
		items[from], items[from+i] = items[from+i], items[from]
		bySwaps(items, from+1, yield)
		items[from], items[from+i] = items[from+i], items[from]
	}
}

func derangeBySwaps(keep func([]int) []int) func(int) [][]int {
	return func(n int) (all [][]int) {
		order := make([]int, n)
		for i := range order {
			order[i] = i
		}
		bySwaps(order, 0, func(order []int) {
			if !slices.ContainsFunc(order, func(number int) bool { return order[number] == number }) {
				all = append(all, keep(order))
			}
		})
		return all
	}
}

// everyRow yields each row of that many digits, where digit i is below limit(i).
func everyRow(length int, limit func(i int) int, yield func([]int)) {
	for row, i := make([]int, length), 0; ; {
		yield(row)
		for i = 0; i < length && row[i] >= limit(i)-1; i++ {
			row[i] = 0
		}
		if i == length {
			return
		}
		row[i]++
	}
}

func TestDerangements(t *testing.T) {
	tryAnswers(t, exercises.Derangements, []answer[func(int) [][]int]{
		{"model", derangeWith(noSlip), ""},
		{"swaps, then a filter", derangeBySwaps(slices.Clone), ""},
		{"an odometer", func(n int) (all [][]int) {
			everyRow(n, func(int) int { return n }, func(row []int) {
				for i, number := range row {
					if number == i || slices.Contains(row[:i], number) {
						return
					}
				}
				all = append(all, slices.Clone(row))
			})
			return all
		}, ""},

		{"no copy", derangeWith(noCopy), saysClone},
		{"swaps with no copy", derangeBySwaps(func(order []int) []int { return order }),
			"Missing: [1 0]. Extra: [0 1].\nA larger case shows more. What are the derangements for n = 4? Your results share their storage"},
		{"no undo", derangeWith(noUndo), "with more on its end. " + saysUndo},
		{"the mark stays", derangeWith(noUnmark), "the first of the 9 results, and no more. " + saysUndo},
		{"no base case", derangeWith(noBaseCase), saysBaseCase},
		{"ends early", derangeWith(endsEarly), "n = 0? Your code gave 0 results"},
		{"skips 0", derangeWith(skipsFirst), "n = 2? Your code gave 0 results, and the right answer has 1. Missing: [1 0]."},
		{"no rule", derangeWith(noRule), "n = 1? Your code gave 1 result, and the right answer has 0. Extra: [0]." + noAdvice},
		{"the wrong place", derangeWith(tooLax), "Extra: [0]." + noAdvice},
		{"too strict", derangeWith(tooStrict), "n = 3? Your code gave 1 result, and the right answer has 2. Missing: [2 0 1]." + noAdvice},
		{"a few of many", func(n int) [][]int { all := derangeWith(noSlip)(n); return all[:min(len(all), 9)] }, ", and 32 more." + noAdvice},
		{"an endless loop", func(n int) [][]int {
			for all := derangeWith(noSlip)(n); ; all = append(all, make([]int, 1000)) {
				if n < 3 {
					return all
				}
			}
		}, "n = 3? Your code took over 100 MB of memory, on this small case. Is there an endless loop?"},
	}...)
}

func arrangeWith(s slip) func(string) []string {
	return func(letters string) (all []string) {
		var left [26]int
		for _, letter := range letters {
			left[letter-'a']++
		}
		var word []byte
		var fill func(place int)
		fill = func(place int) {
			if place == len(letters)-s.by(endsEarly) && s != noBaseCase {
				all = append(all, string(word))
				return
			}
			for i := range 26 - s.by(skipsLast) {
				if left[i] > s.by(tooStrict)-s.by(tooLax) && i >= s.by(skipsFirst) {
					left[i]--
					word = append(word, byte('a'+i))
					fill(place + 1)
					word = word[:len(word)-1+s.by(noUndo)]
					left[i] += 1 - s.by(noUnmark)
				}
			}
		}
		fill(0)
		return all
	}
}

func skipNeighbours(s slip) func(string) []string {
	return func(letters string) (all []string) {
		sorted, used := []byte(letters), make([]bool, len(letters))
		if s != unsorted {
			slices.Sort(sorted)
		}
		var extend func(word string)
		extend = func(word string) {
			if len(word) == len(sorted) {
				all = append(all, word)
			}
			for i, letter := range sorted {
				if !used[i] && (s == noRule || i == 0 || letter != sorted[i-1] || used[i-1]) {
					used[i] = true
					extend(word + string(letter))
					used[i] = false
				}
			}
		}
		extend("")
		return all
	}
}

func setForEachLevel(letters string) (all []string) {
	if letters == "" {
		return []string{""}
	}
	tried := map[rune]bool{}
	for i, letter := range letters {
		if !tried[letter] {
			tried[letter] = true
			for _, rest := range setForEachLevel(letters[:i] + letters[i+1:]) {
				all = append(all, fmt.Sprintf("%c%s", letter, rest))
			}
		}
	}
	return all
}

func nextPermutations(letters string) (all []string) {
	word := slices.Sorted(slices.Values([]byte(letters)))
	for {
		all = append(all, string(word))
		i, j := len(word)-2, len(word)-1
		for i >= 0 && word[i] >= word[i+1] {
			i--
		}
		if i < 0 {
			return all
		}
		for word[j] <= word[i] {
			j--
		}
		word[i], word[j] = word[j], word[i]
		slices.Reverse(word[i+1:])
	}
}

// neverShorter passes on all the letters, where it should leave one out.
func neverShorter(letters string) (all []string) {
	if letters == "" {
		return []string{""}
	}
	for _, rest := range neverShorter(letters[0:]) {
		all = append(all, letters[:1]+rest)
	}
	return all
}

func TestArrangements(t *testing.T) {
	const manyAs = `"aaaaaaaaaaaaaaaaaaab"? The right answer has only 20 results, but your code `
	tryAnswers(t, exercises.Arrangements, []answer[func(string) []string]{
		{"model", arrangeWith(noSlip), ""},
		{"skips equal neighbours", skipNeighbours(noSlip), ""},
		{"a set for each level", setForEachLevel, ""},
		{"next permutation", nextPermutations, ""},

		{"no undo", arrangeWith(noUndo), saysUndo},
		{"the count stays down", arrangeWith(noUnmark), saysUndo},
		{"no base case", arrangeWith(noBaseCase), saysBaseCase},
		{"ends early", arrangeWith(endsEarly), `of ""? Your code gave 0 results, and the right answer has 1. Missing: "".`},
		{"no a", arrangeWith(skipsFirst), `Missing: "a".`},
		{"no z", arrangeWith(skipsLast), `Missing: "z".` + noAdvice},
		{"too strict", arrangeWith(tooStrict), `Missing: "a".`},
		{"too lax", arrangeWith(tooLax), `of "a"? Your code gave 26 results, and the right answer has 1. Extra: "b", "c", "d", and 22 more.` + noAdvice},
		{"repeats", skipNeighbours(noRule), `of "aa"? Your code gave 2 results, and the right answer has 1. Repeated: "aa" (2 times).` + noAdvice},
		{"neighbours with no sort", skipNeighbours(unsorted), `of "aba"? Your code gave 6 results`},
		{"endless recursion", neverShorter, `of "a"?` + saysRecursion},
		{"lists all, then filters", func(letters string) []string {
			var all []string
			bySwaps([]byte(letters), 0, func(word []byte) { all = append(all, string(word)) })
			return slices.Compact(slices.Sorted(slices.Values(all)))
		}, manyAs},
		{"filters with a set", func(letters string) []string {
			seen := map[string]bool{}
			bySwaps([]byte(letters), 0, func(word []byte) { seen[string(word)] = true })
			return slices.Collect(maps.Keys(seen))
		}, manyAs + "was still running after 2 seconds. Does it make every order, and filter them afterwards? Prune"},
	}...)
}

func payWith(s slip) func([]int, int) [][]int {
	return func(coins []int, amount int) [][]int {
		if s != unsorted {
			slices.Sort(coins)
		}
		n := notepad{slip: s}
		var from func(first, left int)
		from = func(first, left int) {
			if left == s.by(endsEarly) && s != noBaseCase {
				n.keep()
				return
			}
			for i := first * (1 - s.by(fromStart)); i < len(coins)-s.by(skipsLast); i++ {
				if coins[i] <= left-s.by(tooStrict) || s == noRule || s == noBaseCase {
					n.try(coins[i], func() { from(i+s.by(movesOn), left-coins[i]) })
				}
			}
		}
		from(0, amount)
		return n.all
	}
}

func countForEachCoin(coins []int, amount int) (all [][]int) {
	if len(coins) == 0 {
		return make([][]int, 1-min(amount, 1))
	}
	slices.Sort(coins)
	for count := 0; count*coins[0] <= amount; count++ {
		for _, rest := range countForEachCoin(coins[1:], amount-count*coins[0]) {
			all = append(all, append(slices.Repeat(coins[:1], count), rest...))
		}
	}
	return all
}

// tableOfAmounts is about the slowest way to prune: it drops the repeats, but at each amount.
func tableOfAmounts(coins []int, amount int) [][]int {
	ways := map[int]map[string][]int{0: {"": nil}}
	for total := 1; total <= amount; total++ {
		ways[total] = map[string][]int{}
		for _, coin := range coins {
			for _, way := range ways[total-coin] {
				longer := slices.Sorted(slices.Values(append(slices.Clone(way), coin)))
				ways[total][fmt.Sprint(longer)] = longer
			}
		}
	}
	return slices.Collect(maps.Values(ways[amount]))
}

func TestPay(t *testing.T) {
	everyOrderSorted := func(coins []int, amount int) [][]int {
		all := payWith(fromStart)(coins, amount)
		for _, way := range all {
			slices.Sort(way)
		}
		return all
	}
	tryAnswers(t, exercises.Pay, []answer[func([]int, int) [][]int]{
		{"model", payWith(noSlip), ""},
		{"a count for each coin", countForEachCoin, ""},
		{"a table of amounts", tableOfAmounts, ""},
		{"right, in shared storage", func(coins []int, amount int) (all [][]int) {
			var store []int
			for _, way := range countForEachCoin(coins, amount) {
				store = append(store, way...)
				all = append(all, store[len(store)-len(way):])
			}
			return all
		}, ""},

		{"no copy", payWith(noCopy), saysClone},
		{"no undo", payWith(noUndo), "Missing: [2]. Extra: [1 1 2].\nEach of your results is the one before, with more on its end. " + saysUndo},
		{"no base case", payWith(noBaseCase), "pay 0 with the coins [1]?" + saysRecursion},
		{"goes past the amount", payWith(noRule), "pay 1 with the coins [2]?" + saysRecursion},
		{"ends early", payWith(endsEarly), "pay 0 with the coins [1]? Your code gave 0 results"},
		{"too strict", payWith(tooStrict), "pay 1 with the coins [1]? Your code gave 0 results"},
		{"skips the last", payWith(skipsLast), "Missing: [1]." + noAdvice},
		{"each coin once", payWith(movesOn), "pay 2 with the coins [1]? Your code gave 0 results, and the right answer has 1. Missing: [1 1]." + noAdvice},
		{"no sort", payWith(unsorted), "Missing: [1 2]. Extra: [2 1].\nYour results have the right numbers, in another order. Write each from small to large."},
		{"every order", payWith(fromStart), "Extra: [2 1].\nYour code " + saysOrders},
		{"every order, sorted", everyOrderSorted, "Repeated: [1 2] (2 times).\nYour code " + saysOrders},
		{"everything twice", func(coins []int, amount int) [][]int { return slices.Repeat(countForEachCoin(coins, amount), 2) }, "Repeated: the empty list [] (2 times)." + noAdvice},
		{"filters the orders", func(coins []int, amount int) [][]int {
			return slices.DeleteFunc(payWith(fromStart)(coins, amount), func(way []int) bool { return !slices.IsSorted(way) })
		}, "Does it make the coins in every order, and filter them afterwards? Prune"},
		{"filters the sums", func(coins []int, amount int) (all [][]int) {
			slices.Sort(coins)
			everyRow(len(coins), func(i int) int { return amount/coins[i] + 1 }, func(counts []int) {
				var way []int
				total := 0
				for i, count := range counts {
					way, total = append(way, slices.Repeat(coins[i:i+1], count)...), total+count*coins[i]
				}
				if total == amount {
					all = append(all, way)
				}
			})
			return all
		}, "only 36 results, but your code was still running after 2 seconds. Does it make every handful of coins, and add them up afterwards? Prune"},
	}...)
}

func TestASearchThatPanicsOrIsNotThere(t *testing.T) {
	for name, c := range map[string]struct {
		choose func([]int, int) [][]int
		says   string
		exit   int
	}{
		"panics":    {func(items []int, _ int) [][]int { return [][]int{{items[0]}} }, "✗ Your code panicked. It was asked: What are the ways to take 0 of []?\npanic: runtime error: index out of range", 2},
		"not there": {func([]int, int) [][]int { return nb.Todo[[][]int]() }, "… Ex: not attempted yet.", 0},
	} {
		t.Run(name, func(t *testing.T) {
			output, exit := runCell(t, func() { nb.Exercise("Ex", func() { exercises.Choose(c.choose) }) })
			if exit != c.exit || !strings.Contains(output, c.says) {
				t.Errorf("want exit code %d and %q, got %d and\n%s", c.exit, c.says, exit, output)
			}
		})
	}
}
