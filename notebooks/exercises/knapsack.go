package exercises

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/prunelab/prunelab/pkg/search"
	"github.com/prunelab/prunelab/pkg/view"
)

// KnapsackBound checks a bound on the value that fits in the room left. The
// items come in falling order of value per kilo.
func KnapsackBound(mostValue func(weights, values []int, room int) int) {
	for _, k := range []knapsack{
		{[]int{3, 2, 2}, []int{9, 5, 5}, 4}, {[]int{2, 4}, []int{10, 12}, 3}, {[]int{2, 3}, []int{6, 3}, 9}, {[]int{2}, []int{7}, 0}, {nil, nil, 5},
	} {
		k.check(mostValue)
	}
	random := seeded()
	randomKnapsack := func(n, largest int) (k knapsack) {
		items := make([][2]int, n)
		for i := range items {
			items[i] = [2]int{1 + random.IntN(largest), 1 + random.IntN(2*largest)}
		}
		slices.SortStableFunc(items, func(a, b [2]int) int { return b[1]*a[0] - a[1]*b[0] })
		for _, item := range items {
			k.weights, k.values = append(k.weights, item[0]), append(k.values, item[1])
		}
		return k
	}
	for round := range 400 {
		k := randomKnapsack(1+random.IntN(2+round/40), []int{5, 12, 49}[round%3])
		k.room = random.IntN(sum(k.weights) + 3)
		k.check(mostValue)
	}
	bag := randomKnapsack(16, 40)
	bag.room = sum(bag.weights) / 2
	showSaving("pack the best of sixteen items", bag.problem(), func(path []int) int {
		rest, packed := bag.after(path)
		return -(packed + rest.check(mostValue))
	})
}

// A knapsack is a packing puzzle. A move is how many of the next item to take: 1 or 0.
type knapsack struct {
	weights, values []int
	room            int
}

func (k knapsack) after(path []int) (rest knapsack, packed int) {
	rest = knapsack{k.weights[len(path):], k.values[len(path):], k.room}
	for i, taken := range path {
		rest.room, packed = rest.room-taken*k.weights[i], packed+taken*k.values[i]
	}
	return rest, packed
}

func (k knapsack) problem() search.Problem[int] {
	return search.Problem[int]{
		Moves: func(path, buf []int) []int {
			if rest, _ := k.after(path); rest.weights[0] <= rest.room {
				buf = append(buf, 1)
			}
			return append(buf, 0)
		},
		Full: func(path []int) bool { return len(path) == len(k.weights) },
		Cost: func(path []int) int { _, packed := k.after(path); return -packed },
	}
}

// ifCut is the best value if items could be cut up, rounded up. A right answer that works in
// float64 may be one more, since 29.0 / 7 * 7 is a little over 29. That is forgiven only where it
// can happen: the value is whole, and it divides by some weight that is not a power of two.
func (k knapsack) ifCut() (value int, floatsMayAddOne bool) {
	room := k.room
	for i, weight := range k.weights {
		kilos := min(room, weight)
		value, room = value+k.values[i]*kilos/weight, room-kilos
		if k.values[i]*kilos%weight != 0 {
			return value + 1, false
		}
		floatsMayAddOne = floatsMayAddOne || kilos > 0 && bits.OnesCount(uint(weight)) > 1
	}
	return value, floatsMayAddOne
}

func (k knapsack) check(mostValue func(weights, values []int, room int) int) int {
	q := &question{
		text: func() string {
			return fmt.Sprintf("With the weights %v, the values %v and room for %d, how much could still be packed?", k.weights, k.values, k.room)
		},
		picture: func() view.Picture { return k.draw(nil) },
	}
	yours := ask(q, func() int { return mostValue(slices.Clone(k.weights), slices.Clone(k.values), k.room) })
	most, floatsMayAddOne := k.ifCut()
	if floatsMayAddOne && yours == most+1 {
		return yours
	}
	best := tryEverything(k.problem())
	const key = " Weights are in the top row, and values below."
	expectBetween(q, yours,
		limit{-best.BestCost, func() view.Frame {
			return view.Frame{Picture: k.draw(best.Best), Caption: fmt.Sprintf("Your bound is too low: the shaded items fit, and are worth %d.", -best.BestCost) + key}
		}},
		limit{most, func() view.Frame {
			return view.Frame{Picture: k.draw(nil), Caption: "Your bound is sound here, but weak: that much would not fit even if the items could be cut up." + key}
		}})
	return yours
}

func (k knapsack) draw(packing []int) view.Board {
	grid := view.Grid(2, len(k.weights))
	for i := range k.weights {
		weight, value := grid.At(0, i), grid.At(1, i)
		if grid = grid.Write(weight, fmt.Sprint(k.weights[i])).Write(value, fmt.Sprint(k.values[i])); i < len(packing) && packing[i] == 1 {
			grid = grid.Mark(view.Shade, weight, value)
		}
	}
	return grid
}
