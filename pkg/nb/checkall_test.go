package nb_test

import (
	"fmt"
	"math"
	"math/big"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/pkg/nb"
)

func ExampleCheckAll() {
	pairs := func(sum int) (all [][]int) {
		for small := sum / 2; small >= 1; small-- {
			all = append(all, []int{small, sum - small})
		}
		return all
	}
	nb.Exercise("Pairs", func() {
		nb.CheckAll("Which pairs add up to 1?", pairs(1), nil)
		nb.CheckAll("Which pairs add up to 6?", pairs(6), [][]int{{1, 5}, {2, 4}, {3, 3}})
	})
	// Output: ✓ Pairs: done.
}

type tour struct {
	name  string
	stops []int
}

type town struct {
	name  string
	roads []*town
}

// joinedTowns has a road from each town to each, so it is full of cycles.
func joinedTowns(count int) (towns []*town) {
	for i := range count {
		towns = append(towns, &town{name: fmt.Sprint(i)})
	}
	for _, t := range towns {
		t.roads = towns
	}
	return towns
}

func checkingAll[T any](yours, right []T) func() { return func() { nb.CheckAll("Q", yours, right) } }

func TestCheckAll(t *testing.T) {
	const variable = "PRUNELAB_TEST_LISTS"
	const sharing = " Your results share their storage, so a later move changes one that was already kept. "
	path, set, number, towns := []int{1, 2}, map[int]bool{1: true}, new(1), joinedTowns(40)
	var many [][]int
	for i := range 50_000 {
		many = append(many, []int{i, -i})
	}
	cases := map[string]struct {
		check func()
		ends  string // how the refusal ends, or empty if there is none
	}{
		"nil and empty":       {checkingAll([]tour{{"a", nil}}, []tour{{"a", []int{}}}), ""},
		"maps":                {checkingAll([]map[int]int{{1: 2, 3: 4, 5: 6}, nil}, []map[int]int{{}, {5: 6, 3: 4, 1: 2}}), ""},
		"pointers":            {checkingAll([]*tour{{"a", path}, nil}, []*tour{nil, {"a", []int{1, 2}}}), ""},
		"big integers":        {checkingAll([]*big.Int{new(big.Int)}, []*big.Int{new(big.Int).Sub(big.NewInt(9), big.NewInt(9))}), ""},
		"floats":              {checkingAll([]float64{math.NaN(), math.Copysign(0, -1)}, []float64{0, math.NaN()}), ""},
		"cycles":              {checkingAll([][]*town{towns[3:5], towns[:2]}, [][]*town{towns[:2], towns[3:5]}), ""},
		"cycles, built twice": {checkingAll(joinedTowns(3), joinedTowns(3)), ""},
		"shared and right":    {checkingAll([][]int{path, path[:1]}, [][]int{{1}, {1, 2}}), ""},

		"all three": {checkingAll([]string{"b", "", "b"}, []string{"a", "b"}),
			`Q. Your code gave 3 results, and the right answer has 2. Missing: "a". Extra: "". Repeated: "b" (2 times).`},
		"many":               {checkingAll(many[:2], many), "has 50,000. Missing: [2 -2], [3 -3], [4 -4], and 49,995 more."},
		"a long one":         {checkingAll(nil, []string{strings.Repeat("é", 999)}), `"` + strings.Repeat("é", 79) + "…" + strings.Repeat("é", 79) + `".`},
		"rightly twice":      {checkingAll([]int{7}, []int{7, 7}), "Missing: 7 (1 time, not 2)."},
		"order within":       {checkingAll([][]int{{2, 1}}, [][]int{path}), "Missing: [1 2]. Extra: [2 1]."},
		"alike when printed": {checkingAll([][]string{{"a b"}}, [][]string{{"a", "b"}}), `Missing: ["a" "b"]. Extra: ["a b"].`},
		"other maps":         {checkingAll([]map[int]int{{1: 2, 3: 4}}, []map[int]int{{1: 4, 3: 2}}), "Missing: map[1:4 3:2]. Extra: map[1:2 3:4]."},
		"other structs":      {checkingAll([]*tour{{"a", path}}, []*tour{{"b", path}}), `Missing: &{"b" [1 2]}. Extra: &{"a" [1 2]}.`},
		"other values":       {checkingAll([]any{"1", nil}, []any{1, big.NewInt(5)}), `Missing: 1, 5. Extra: "1", nil.`},
		"other towns":        {checkingAll(towns[1:2], towns[:1]), "]}."},

		"shared slices":   {checkingAll([][]int{path, path}, [][]int{{1, 2}, {2, 1}}), sharing + "Keep a copy of each, made with slices.Clone."},
		"shared maps":     {checkingAll([]map[int]bool{set, set}, []map[int]bool{{1: true}, {2: true}}), "made with maps.Clone."},
		"shared pointers": {checkingAll([]*int{number, number}, []*int{new(1), new(2)}), "Repeated: &1 (2 times)." + sharing + "Keep a pointer to a new copy of each."},
		"shared fields":   {checkingAll([]tour{{"a", path}, {"b", path}}, []tour{{"a", nil}, {"b", path}}), "inside it too, with slices.Clone or maps.Clone."},
		"shared rows":     {checkingAll([][][]int{{path}, {path}}, [][][]int{{{1, 2}}, {{2, 1}}}), "inside it too, with slices.Clone or maps.Clone."},

		"equal, not shared":          {checkingAll([][]int{path, slices.Clone(path)}, [][]int{{1, 2}, {2, 1}}), "(2 times)."},
		"shared, and too many":       {checkingAll([][]int{path, path}, [][]int{{1, 2}}), "(2 times)."},
		"only the right ones shared": {checkingAll([][]int{path, path[:1], {3}}, [][]int{{1, 2}, {1}, {4}}), "Extra: [3]."},
	}
	if name := os.Getenv(variable); name != "" {
		cases[name].check()
		return
	}
	for name, c := range cases {
		// A refusal ends its process.
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestCheckAll$")
		cmd.Env = append(os.Environ(), variable+"="+name)
		output, err := cmd.Output()
		if refused := strings.HasPrefix(string(output), "✗ "); refused != (c.ends != "") || refused != (err != nil) || !strings.HasSuffix(string(output), c.ends+"\n") {
			t.Errorf("%s: %v, and want the end %q in\n%s", name, err, c.ends, output)
		}
	}
}
