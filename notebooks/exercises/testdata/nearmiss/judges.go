package main

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/queens"
	"github.com/prunelab/prunelab/pkg/search"
)

// A judge tries an answer on every small case, and shares no code with the exercise's check. Where
// an exercise has one right function it compares the answer with the model, and otherwise with the statement.

// everyList reports whether ok holds for every list of that length whose items are from low to high.
func everyList(length, low, high int, ok func(list []int) bool) bool {
	if length == 0 {
		return ok(nil)
	}
	return everyList(length-1, low, high, func(list []int) bool {
		for item := low; item <= high; item++ {
			if !ok(append(slices.Clip(list), item)) {
				return false
			}
		}
		return true
	})
}

// everyMove reports whether ok holds for every safe queen on every board up to that size.
func everyMove(largest int, ok func(n int, path []int, next int) bool) bool {
	var below func(n int, path []int) bool
	below = func(n int, path []int) bool {
		for next := range n {
			if _, attacked := queens.Attacker(path, next); !attacked && (!ok(n, path, next) || !below(n, slices.Clip(append(path, next)))) {
				return false
			}
		}
		return true
	}
	return everyList(1, 1, largest, func(n []int) bool { return below(n[0], nil) })
}

func judgeNodesSaved(answer, model func(n, row int) int64) bool {
	return everyList(2, 0, 15, func(l []int) bool { n, row := l[0], l[1]; return row >= n || answer(n, row) == model(n, row) })
}

// smallBoards has every board with a few pieces, and whether one more rook can cover it.
var smallBoards = sync.OnceValue(func() map[*board.Board]bool {
	boards := map[*board.Board]bool{}
	var add func(b board.Board, later []board.Square, pieces int)
	add = func(b board.Board, later []board.Square, pieces int) {
		boards[&b] = slices.ContainsFunc(b.Size.Squares(), func(s board.Square) bool {
			taken := slices.ContainsFunc(b.Pieces, func(p board.Placed) bool { return p.Square == s })
			return !taken && len(b.With(board.Placed{Piece: board.Rook, Square: s}).Uncovered(board.Strong)) == 0
		})
		for i := 0; i < len(later) && pieces > 0; i++ {
			for _, piece := range []board.Piece("KQRBN") {
				add(b.With(board.Placed{Piece: piece, Square: later[i]}), later[i+1:], pieces-1)
			}
		}
	}
	for size, pieces := range map[board.Size]int{{Width: 3, Height: 3}: 3, {Width: 4, Height: 3}: 2, {Width: 4, Height: 4}: 2, {Width: 5, Height: 5}: 2} {
		add(board.Board{Size: size}, size.Squares(), pieces)
	}
	return boards
})

func judgeHopelessForRook(answer, _ func(board.Board) bool) (beatsMobility bool) {
	for b, coverable := range smallBoards() {
		if answer(*b) {
			if coverable {
				return false
			}
			beatsMobility = beatsMobility || len(b.Uncovered(board.Weak)) <= b.Size.Width+b.Size.Height-2
		}
	}
	return beatsMobility
}

func judgeFewestPieces(answer, model func(board.Size, board.Piece) int) bool {
	return everyList(2, 4, 5, func(sides []int) bool {
		size := board.Size{Width: sides[0], Height: sides[1]}
		return !slices.ContainsFunc([]board.Piece("KQRBN"), func(piece board.Piece) bool { return answer(size, piece) != model(size, piece) })
	})
}

func judgeColumnsAhead(answer, model func(n int, path []int, next int) bool) bool {
	return everyMove(9, func(n int, path []int, next int) bool { return answer(n, path, next) == model(n, path, next) })
}

// queensClasses has every class of solutions from 4 to 14 queens, each as the list of its eight images.
var queensClasses = sync.OnceValue(func() (classes [][8][]int) {
	var extend func(n int, path []int, cols, left, right uint)
	extend = func(n int, path []int, cols, left, right uint) {
		for free := (1<<n - 1) &^ (cols | left | right); free != 0; free &= free - 1 {
			if queen, col := free&-free, bits.TrailingZeros(free); len(path) > 0 || 2*col < n { // the least image starts on the left
				extend(n, append(path, col), cols|queen, (left|queen)<<1, (right|queen)>>1)
			}
		}
		if len(path) == n {
			if class := imagesOf(path); slices.Equal(path, slices.MinFunc(class[:], slices.Compare)) {
				classes = append(classes, class)
			}
		}
	}
	for n := 4; n <= 14; n++ {
		extend(n, make([]int, 0, n), 0, 0, 0)
	}
	return classes
})

func imagesOf(solution []int) (images [8][]int) {
	last := len(solution) - 1
	for i := range images {
		images[i] = make([]int, len(solution))
	}
	for r, c := range solution {
		for i, to := range [8][2]int{{r, c}, {r, last - c}, {last - r, c}, {last - r, last - c}, {c, r}, {c, last - r}, {last - c, r}, {last - c, last - r}} {
			images[i][to[0]] = to[1]
		}
	}
	return images
}

func judgeMoreSymmetry(answer, _ func(n int, path []int, next int) bool) bool {
	keeps := func(solution []int) bool {
		for row, col := range solution {
			if !answer(len(solution), solution[:row:row], col) {
				return false
			}
		}
		return true
	}
	keptOfEight := 0
	everyMove(8, func(_ int, path []int, next int) bool {
		if len(path) == 7 && keeps(append(path, next)) {
			keptOfEight++
		}
		return true
	})
	return keptOfEight < 46 && !slices.ContainsFunc(queensClasses(), func(class [8][]int) bool { return !slices.ContainsFunc(class[:], keeps) })
}

func judgeOneNaming(answer, model func(path []int, colour int) bool) bool {
	return everyList(1, 0, 5, func(length []int) bool {
		return everyList(length[0]+1, 1, 6, func(l []int) bool { return answer(l[1:], l[0]) == model(l[1:], l[0]) })
	})
}

func judgeSubsetSum(answer, _ func(numbers []int, target int) search.Problem[bool]) (prunes bool) {
	const n = 4
	return everyList(n, 1, 4, func(numbers []int) bool {
		return everyList(1, 0, 4*n+1, func(target []int) bool {
			p := answer(numbers, target[0])
			return everyList(n, 0, 1, func(taken []int) bool {
				path, total, reached := []bool{}, 0, true
				for i, number := range numbers {
					take := taken[i] == 1
					refuses := func(rule search.Rule[bool]) bool { return !rule.Allow(path, take) }
					reached = reached && !p.Full(path) && slices.Contains(p.Moves(path, nil), take) && !slices.ContainsFunc(slices.Concat(p.Constraints, p.Cuts), refuses)
					prunes = prunes || !reached && i < n-1
					path, total = append(path, take), total+number*taken[i]
				}
				return (reached && p.Full(path) && p.Accept(path)) == (total == target[0])
			})
		})
	}) && prunes
}

func judgeFreeSquares(answer, model func(n int, path []int) uint32) bool {
	return everyMove(9, func(n int, path []int, _ int) bool { return answer(n, path) == model(n, path) })
}

func judgeNoLastRow(answer, model func(all, cols, left, right uint32) (solutions, nodes int64)) bool {
	return everyMove(8, func(n int, path []int, _ int) bool {
		var cols, left, right uint32
		for _, col := range path {
			cols, left, right = cols|1<<col, (left|1<<col)<<1, (right|1<<col)>>1
		}
		solutions, nodes := answer(1<<n-1, cols, left, right)
		wantSolutions, wantNodes := model(1<<n-1, cols, left, right)
		return solutions == wantSolutions && nodes == wantNodes
	})
}

func judgeKnapsackBound(answer, _ func(weights, values []int, room int) int) bool {
	const twelfths = 12 // every weight here divides it, so a kilo is worth a whole number of them
	return everyList(1, 0, 3, func(length []int) bool {
		n := length[0]
		return everyList(2*n, 1, 4, func(l []int) bool {
			weights, values := l[:n], l[n:]
			var kilos []int
			for i, weight := range weights {
				kilos = append(kilos, slices.Repeat([]int{twelfths * values[i] / weight}, weight)...)
			}
			if !slices.IsSortedFunc(kilos, func(a, b int) int { return b - a }) {
				return true
			}
			return everyList(1, 0, len(kilos)+1, func(room []int) bool {
				bound, ifCut := answer(weights, values, room[0]), 0
				for _, kilo := range kilos[:min(room[0], len(kilos))] {
					ifCut += kilo
				}
				return twelfths*(bound-1) < ifCut && everyList(n, 0, 1, func(taken []int) bool {
					weight, value := 0, 0
					for i, count := range taken {
						weight, value = weight+count*weights[i], value+count*values[i]
					}
					return weight > room[0] || value <= bound
				})
			})
		})
	})
}

func judgeTreeBound(answer, model func(roads [][]int, here int, left []int) int) bool {
	return everyList(6, 2, 5, func(l []int) bool {
		roads := [][]int{{0, l[0], l[1], l[2]}, {l[0], 0, l[3], l[4]}, {l[1], l[3], 0, l[5]}, {l[2], l[4], l[5], 0}}
		return !slices.ContainsFunc([][]int{nil, {2}, {2, 3}}, func(left []int) bool { return answer(roads, 1, left) != model(roads, 1, left) })
	})
}
