package exercises_test

import (
	"math"
	"slices"
	"testing"

	"github.com/prunelab/prunelab/notebooks/exercises"
)

const (
	tooHigh = "Your bound is too high"
	tooLow  = "Your bound is too low"
	tooWeak = "sound here, but weak"
)

func addUp(numbers []int) (total int) {
	for _, number := range numbers {
		total += number
	}
	return total
}

func TestFinishBound(t *testing.T) {
	type bound = func(loads, jobs []int) int
	share := func(loads, jobs []int) int { return (addUp(loads) + addUp(jobs)) / len(loads) }
	longest := func(jobs []int) int { return slices.Max(append(jobs, 0)) }
	sound := func(loads, jobs []int) int {
		return max(slices.Max(loads), share(loads, jobs), slices.Min(loads)+longest(jobs))
	}
	var exact bound
	exact = func(loads, jobs []int) int {
		if len(jobs) == 0 {
			return slices.Max(loads)
		}
		best := math.MaxInt
		for worker := range loads {
			loads[worker] += jobs[0]
			best = min(best, exact(loads, jobs[1:]))
			loads[worker] -= jobs[0]
		}
		return best
	}
	tryAnswers(t, exercises.FinishBound, []answer[bound]{
		{"rounds down", sound, ""},
		{"exact", exact, ""},
		{"sorts its input", func(loads, jobs []int) int { slices.Sort(loads); slices.Sort(jobs); return sound(loads, jobs) }, ""},
		{"longest job to the busiest", func(loads, jobs []int) int { return max(sound(loads, jobs), slices.Max(loads)+longest(jobs)) }, "answered 11, and the right answer is 9."},
		{"always adds one", func(loads, jobs []int) int { return max(sound(loads, jobs), share(loads, jobs)+1) }, tooHigh},
		{"greedy plan", func(loads, jobs []int) int {
			slices.Sort(jobs)
			for _, job := range slices.Backward(jobs) {
				loads[slices.Index(loads, slices.Min(loads))] += job
			}
			return slices.Max(loads)
		}, tooHigh},
		{"busiest only", func(loads, _ []int) int { return slices.Max(loads) }, "answered 0, and a right answer is from 4 to 5."},
		{"forgets the busiest", func(loads, jobs []int) int { return max(share(loads, jobs), slices.Min(loads)+longest(jobs)) }, tooWeak},
		{"longest job alone", func(loads, jobs []int) int { return max(slices.Max(loads), share(loads, jobs), longest(jobs)) }, tooWeak},
		{"shares among two", func(loads, jobs []int) int { return max(sound(loads, jobs), (addUp(loads)+addUp(jobs))/2) }, tooHigh},
	}...)
}

func TestKnapsackBound(t *testing.T) {
	type bound = func(weights, values []int, room int) int
	// packing takes whole items while they fit, and leaves the first that does not to rest.
	packing := func(rest bound) bound {
		return func(weights, values []int, room int) (value int) {
			for i, weight := range weights {
				if weight > room {
					return value + rest(weights[i:], values[i:], room)
				}
				room, value = room-weight, value+values[i]
			}
			return value
		}
	}
	var greedy bound
	greedy = packing(func(weights, values []int, room int) int { return greedy(weights[1:], values[1:], room) })
	tryAnswers(t, exercises.KnapsackBound, []answer[bound]{
		{"floats, rounded up", packing(func(w, v []int, room int) int { return int(math.Ceil(float64(v[0]) / float64(w[0]) * float64(room))) }), ""},
		{"floats for every item", func(weights, values []int, room int) int {
			value := 0.0
			for i, weight := range weights {
				kilos := min(room, weight)
				value, room = value+float64(values[i])/float64(weight)*float64(kilos), room-kilos
			}
			return int(math.Ceil(value))
		}, ""},
		{"floats, share of the item", packing(func(w, v []int, room int) int { return int(math.Ceil(float64(room) / float64(w[0]) * float64(v[0]))) }), ""},
		{"integers, rounded up", packing(func(w, v []int, room int) int { return (v[0]*room + w[0] - 1) / w[0] }), ""},
		{"dynamic programming", func(weights, values []int, room int) int {
			best := make([]int, room+1)
			for i, weight := range weights {
				for r := room; r >= weight; r-- {
					best[r] = max(best[r], best[r-weight]+values[i])
				}
			}
			return best[room]
		}, ""},
		{"greedy packing", greedy, "answered 9, and a right answer is from 10 to 12."},
		{"one more for any slice", packing(func(w, v []int, room int) int { return v[0]*room/w[0] + min(room, 1) }), "answered 14, and a right answer is from 10 to 13."},
		{"no fraction", packing(func(_, _ []int, _ int) int { return 0 }), tooLow},
		{"divides first", packing(func(w, v []int, room int) int { return v[0] / w[0] * room }), tooLow},
		{"the whole of the next item", packing(func(_, v []int, _ int) int { return v[0] }), tooWeak},
		{"everything", func(_, values []int, _ int) int { return addUp(values) }, tooWeak},
		{"best rate throughout", func(w, v []int, room int) int {
			if len(w) == 0 {
				return 0
			}
			return v[0] * room / w[0]
		}, tooWeak},
	}...)
}

func TestTreeBound(t *testing.T) {
	type bound = func(roads [][]int, here int, left []int) int
	nearest := func(roads [][]int, from int, towns []int) int {
		return slices.MinFunc(towns, func(a, b int) int { return roads[from][a] - roads[from][b] })
	}
	without := func(towns []int, town int) []int {
		return slices.DeleteFunc(slices.Clone(towns), func(t int) bool { return t == town })
	}
	tree := func(roads [][]int, towns []int) (length int) {
		for inside, outside := []int{towns[0]}, towns[1:]; len(outside) > 0; {
			link := func(town int) int { return roads[town][nearest(roads, town, inside)] }
			next := slices.MinFunc(outside, func(a, b int) int { return link(a) - link(b) })
			length += link(next)
			inside, outside = append(inside, next), without(outside, next)
		}
		return length
	}
	var exact, greedy bound
	exact = func(roads [][]int, here int, left []int) int {
		if len(left) == 0 {
			return roads[here][0]
		}
		best := math.MaxInt
		for _, town := range left {
			best = min(best, roads[here][town]+exact(roads, town, without(left, town)))
		}
		return best
	}
	greedy = func(roads [][]int, here int, left []int) int {
		if len(left) == 0 {
			return roads[here][0]
		}
		next := nearest(roads, here, left)
		return roads[here][next] + greedy(roads, next, without(left, next))
	}
	tryAnswers(t, exercises.TreeBound, []answer[bound]{
		{"exact", exact, ""},
		{"a tree and its two ends", func(roads [][]int, here int, left []int) int {
			if len(left) == 0 {
				return roads[here][0]
			}
			return roads[here][nearest(roads, here, left)] + tree(roads, left) + roads[0][nearest(roads, 0, left)]
		}, ""},
		{"greedy drive", greedy, tooHigh},
		{"adds the way home", func(roads [][]int, here int, left []int) int { return tree(roads, append(left, here)) + roads[here][0] }, tooHigh},
		{"forgets home", func(roads [][]int, here int, left []int) int { return tree(roads, append(left, here)) }, tooWeak},
		{"forgets here", func(roads [][]int, _ int, left []int) int { return tree(roads, append(left, 0)) }, tooWeak},
		{"every town on the map", func(roads [][]int, _ int, _ []int) int {
			var all []int
			for town := range roads {
				all = append(all, town)
			}
			return tree(roads, all)
		}, tooHigh},
		{"cheapest ways out", func(roads [][]int, here int, left []int) (length int) {
			for _, town := range append(slices.Clone(left), here) {
				length += roads[town][nearest(roads, town, append(without(left, town), 0))]
			}
			return length
		}, tooWeak},
	}...)
}
