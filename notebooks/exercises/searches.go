package exercises

import (
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"
)

// Choose checks a function that lists every way to take k of some distinct items, each in the items' order.
func Choose(choose func(items []int, k int) [][]int) {
	take := func(k int, items []int) listing[[]int] {
		return listing[[]int]{
			text:   fmt.Sprintf("What are the ways to take %d of %v?", k, items),
			answer: func() [][]int { return choose(slices.Clone(items), k) },
			right:  slices.DeleteFunc(everySubset(items), func(subset []int) bool { return len(subset) != k }),
		}
	}
	e := lister[[]int]{roomy: take(2, []int{10, 20, 30, 40}), order: "in the items' order"}
	for n := range 7 {
		// No item is its own index, and the second row is in no order.
		for _, items := range [][]int{{10, 20, 30, 40, 50, 60}, {7, 3, 9, 0, -4, 100}} {
			for k := range n + 3 {
				e.check(take(k, items[:n]))
			}
		}
	}
	e.check(take(3, seeded().Perm(11)))
}

func everySubset(items []int) (subsets [][]int) {
	for mask := range uint(1) << len(items) {
		var subset []int
		for rest := mask; rest != 0; rest &= rest - 1 {
			subset = append(subset, items[bits.TrailingZeros(rest)])
		}
		subsets = append(subsets, subset)
	}
	return subsets
}

// Derangements checks a function that lists every order of 0 … n-1 that leaves no number in its own place.
func Derangements(derangements func(n int) [][]int) {
	derange := func(n int) listing[[]int] {
		return listing[[]int]{
			text:   fmt.Sprintf("What are the derangements for n = %d?", n),
			answer: func() [][]int { return derangements(n) },
			right:  derangementsByTrading(n),
		}
	}
	e := lister[[]int]{roomy: derange(4)}
	for n := range 7 {
		e.check(derange(n))
	}
}

// derangementsByTrading makes each order from a shorter one, by letting the new number
// stay in its place or trade places with another. It then drops those with a number in its place.
func derangementsByTrading(n int) [][]int {
	orders := [][]int{{}}
	for number := range n {
		var longer [][]int
		for _, order := range orders {
			for place := range number + 1 {
				next := extended(order, number)
				next[place], next[number] = next[number], next[place]
				longer = append(longer, next)
			}
		}
		orders = longer
	}
	return inOrder(slices.DeleteFunc(orders, func(order []int) bool {
		return slices.ContainsFunc(order, func(number int) bool { return order[number] == number })
	}))
}

// Arrangements checks a function that lists every distinct order of some letters, a to z,
// which may repeat. It must prune, and not make every order and then drop the repeats.
func Arrangements(arrangements func(letters string) []string) {
	arrange := func(letters string) listing[string] {
		return listing[string]{
			text:   fmt.Sprintf("What are the arrangements of %q?", letters),
			answer: func() []string { return arrangements(letters) },
			right:  arrangementsByInsertion(letters),
		}
	}
	e := lister[string]{roomy: arrange("abc")}
	for words := []string{""}; len(words[0]) <= 4; words = words[1:] {
		e.check(arrange(words[0]))
		words = append(words, words[0]+"a", words[0]+"b", words[0]+"z")
	}
	for first := 'a'; first < 'z'; first += 2 {
		e.check(arrange(string([]rune{first + 1, first, first + 1})))
	}
	for _, word := range []string{"prune", "level", "banana", "queens"} {
		e.check(arrange(word))
	}

	manyAs := func(end string) func(int) listing[string] {
		return func(size int) listing[string] {
			l := arrange(strings.Repeat("a", size) + end)
			l.toPrune = "Does it make every order, and filter them afterwards? Prune instead: at each place, try each letter that is left once, however many copies of it there are."
			return l
		}
	}
	e.checkPruning(manyAs("b"), 19, 12) // 20 results, among 20! orders
	e.checkPruning(manyAs("bc"), 20, 5) // 462 results, among 3²² strings of these letters
}

// arrangementsByInsertion puts each letter into every gap of the arrangements of those before it.
func arrangementsByInsertion(letters string) []string {
	words := map[string]bool{"": true}
	for _, letter := range letters {
		longer := map[string]bool{}
		for word := range words {
			for gap := range len(word) + 1 {
				longer[word[:gap]+string(letter)+word[gap:]] = true
			}
		}
		words = longer
	}
	return slices.Sorted(maps.Keys(words))
}

// Pay checks a function that lists every way to pay an amount with any number of each coin, each way
// from small to large. The coins are distinct and positive, in any order. It must prune.
func Pay(pay func(coins []int, amount int) [][]int) {
	payWith := func(amount int, coins ...int) listing[[]int] {
		return listing[[]int]{
			text:   fmt.Sprintf("What are the ways to pay %d with the coins %v?", amount, coins),
			answer: func() [][]int { return pay(slices.Clone(coins), amount) },
			right:  paymentsByTable(coins, amount),
		}
	}
	e := lister[[]int]{roomy: payWith(5, 1, 2, 3), order: "from small to large"}
	for amount := range 8 {
		for _, coins := range [][]int{{1}, {2}, {}, {1, 2}, {2, 1}, {2, 3}, {5, 2}, {1, 2, 3}, {4, 1, 3}, {5, 3, 2}} {
			e.check(payWith(amount, coins...))
		}
	}
	// These ways have at most five coins, so that a slow answer is not yet held up.
	random := seeded()
	for round := range 30 {
		smallest := 2 + round
		coins := random.Perm(2 * smallest)[:2+random.IntN(3)]
		for i := range coins {
			coins[i] += smallest
		}
		e.check(payWith(coins[0]+coins[1]+smallest*random.IntN(2), coins...))
	}

	// 31 results, among 2.5 × 10¹² orders of the coins.
	e.checkPruning(func(size int) listing[[]int] {
		l := payWith(2*size, 1, 2)
		l.toPrune = "Does it make the coins in every order, and filter them afterwards? Prune instead: never follow a coin with a smaller one."
		return l
	}, 30, 5)
	// 36 results, among 2.4 × 10¹² ways to pick a number of each coin.
	e.checkPruning(func(size int) listing[[]int] {
		coins := []int{1}
		for coin := size + 1; coin <= 2*size; coin++ {
			coins = append(coins, coin)
		}
		l := payWith(2*size, coins...)
		l.toPrune = "Does it make every handful of coins, and add them up afterwards? Prune instead: give up a path as soon as it is over the amount."
		return l
	}, 35, 5)
}

// paymentsByTable keeps the ways to pay every amount, and lets in one coin at a time.
func paymentsByTable(coins []int, amount int) [][]int {
	ways := make([][][]int, amount+1)
	ways[0] = [][]int{{}}
	for _, coin := range slices.Sorted(slices.Values(coins)) {
		for total := coin; total <= amount; total++ {
			for _, way := range ways[total-coin] {
				ways[total] = append(ways[total], extended(way, coin))
			}
		}
	}
	return inOrder(ways[amount])
}
