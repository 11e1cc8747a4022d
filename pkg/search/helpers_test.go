package search_test

import (
	"math/big"
	"math/rand/v2"

	"github.com/prunelab/prunelab/pkg/search"
)

func safe(path []int, col int) bool {
	for row, c := range path {
		if gap := len(path) - row; c == col || c == col-gap || c == col+gap {
			return false
		}
	}
	return true
}

func nQueens(n int) search.Problem[int] {
	return search.Problem[int]{
		Moves: func(_, buf []int) []int {
			for col := range n {
				buf = append(buf, col)
			}
			return buf
		},
		Full:        func(path []int) bool { return len(path) == n },
		Constraints: []search.Rule[int]{{Name: "safe", Allow: safe}},
	}
}

// randomProblem has a ragged tree, in which every answer is a hash of the seed and the path.
func randomProblem(seed uint64) search.Problem[int] {
	draw := func(question uint64, path []int, n int) int {
		key := question
		for _, move := range path {
			key = key*7 + uint64(move) + 1
		}
		return rand.New(rand.NewPCG(seed, key)).IntN(n)
	}
	rule := func(name string, question uint64) search.Rule[int] {
		return search.Rule[int]{
			Name:  name,
			Allow: func(path []int, next int) bool { return draw(question, append(path, next), 6) > 0 },
			Why:   func([]int, int) string { return "why " + name },
		}
	}
	p := search.Problem[int]{
		Moves:       func(path, buf []int) []int { return append(buf, []int{3, 0, 2, 1}[:draw(1e9, path, 5)]...) },
		Full:        func(path []int) bool { return len(path) == 6 || draw(2e9, path, 8) == 0 },
		Accept:      func(path []int) bool { return draw(3e9, path, 4) > 0 },
		Constraints: []search.Rule[int]{rule("constraint", 4e9)},
		Cuts:        []search.Rule[int]{rule("cut", 5e9)},
	}
	p.Subtree = func(path []int) *big.Int {
		nodes := big.NewInt(1)
		if !p.Full(path) {
			for _, move := range p.Moves(path, nil) {
				nodes.Add(nodes, p.Subtree(append(path[:len(path):len(path)], move)))
			}
		}
		return nodes
	}
	return p
}
