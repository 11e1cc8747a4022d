package calls_test

import (
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/internal/calls"
)

type town struct {
	name  string
	roads map[*town]int
	next  []*town
}

// terse hides its count from fmt.
type terse struct{ count int }

func (*terse) String() string { return "terse" }

func TestDescribeFollowsPointersAndShowsNoAddress(t *testing.T) {
	numbers, ring := []int{1, 2}, []any{nil}
	ring[0] = ring
	a := &town{name: "a"}
	a.next, a.roads = []*town{a}, map[*town]int{a: 1}
	var word strings.Builder
	word.WriteString("ab")
	for want, value := range map[string]any{
		"nil":                     nil,
		"[1 2]":                   &numbers,
		"[[1 2] [1 2]]":           [][]int{numbers, numbers},
		`["a b" ""]`:              []string{"a b", ""},
		`"abc"`:                   []rune("abc"),
		"[0 1]":                   [2]byte{0, 1},
		"map[9:true 10:true]":     map[int]bool{10: true, 9: true, 8: false},
		"map['a':2]":              map[rune]int{'a': 2, 'b': 0},
		"map[3:{}]":               map[int]struct{}{3: {}},
		"[…]":                     ring,
		"{7}":                     &terse{7},
		"ab":                      &word,
		"12":                      big.NewInt(12),
		"{func nil}":              struct{ f, p any }{func() {}, (*int)(nil)},
		"[NaN +Inf 0.5 1e+20 -2]": []float64{math.NaN(), math.Inf(1), 0.5, 1e20, -2},

		`{"a" map[{"a" … […]}:1] […]}`: a,
	} {
		if got := calls.Describe(value); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// Every town is joined to every other, so to follow each path would never end.
func TestDescribeGivesOneTextForAGraph(t *testing.T) {
	towns := make([]*town, 20)
	for i := range towns {
		towns[i] = &town{name: string(rune('a' + i)), roads: map[*town]int{}}
	}
	for _, from := range towns {
		from.next = towns
		for i, to := range towns {
			from.roads[to] = i + 1
		}
	}
	if first, second := calls.Describe(towns[0]), calls.Describe(towns[0]); first != second {
		t.Errorf("two texts, of %d and %d bytes", len(first), len(second))
	}
}
