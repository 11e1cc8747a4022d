package nb_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/prunelab/prunelab/pkg/nb"
)

func ExampleCalls() {
	var chosen []int
	var extend func(i int)
	extend = func(i int) {
		defer nb.Call(i, &chosen)()
		if i == 2 {
			return
		}
		extend(i + 1)
		chosen = append(chosen, i) // and it is never taken off
		extend(i + 1)
	}
	nb.Calls("Subsets", func() { extend(0) })
	// Output:
	// Subsets
	// ✗ extend(1, []) returned at its end, line 9 of extend, with chosen changed. This was [] on the way in, and is [1] on the way out. Was a move made and not unmade? It is the first of 3 marked calls. (If chosen is meant to stay changed, leave it out of nb.Call.)
	// Step 7 of 14
	// extend(i, chosen)
	// extend(0, [])
	// extend(1, [])
	// values now: (1, [1])
	// extend(1, []) returns, and is marked, with chosen changed. This was [] on the way in, and is [1] on the way out.
	// extend(0, []) (marked)
	//   extend(1, []) (marked)
	//     extend(2, [])
	//     extend(2, [1])
	//   extend(1, [1 0]) (marked)
	//     extend(2, [1 0])
	//     extend(2, [1 0 1])
	// 7 calls in all.
}

// watch returns the count of run's calls, and the text that was shown.
func watch(t testing.TB, run func()) (int64, string) {
	t.Helper()
	file, err := os.CreateTemp(t.TempDir(), "shown")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	stdout := os.Stdout
	os.Stdout = file
	count := nb.Calls("", run)
	os.Stdout = stdout
	shown, err := os.ReadFile(file.Name())
	if err != nil {
		t.Fatal(err)
	}
	return count, string(shown)
}

// wantShown takes a text that starts with ! as one that must not be there.
func wantShown(t *testing.T, name, shown string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if text, unwanted := strings.CutPrefix(want, "!"); strings.Contains(shown, text) == unwanted {
			t.Errorf("%s: want %q in\n%.1500s", name, want, shown)
		}
	}
}

// A sharedState is one way to keep a search's moves.
type sharedState struct {
	value        any
	make, unmake func(move int)
}

func sharedStates() map[string]sharedState {
	type board struct {
		cells  [2][50]int
		behind *[]int
	}
	var list, behind []int
	var word string
	var sum float64
	seen, counts, set, lists := map[int]bool{}, map[string]int{}, map[int]struct{}{}, map[int][]int{}
	used, b := make([]bool, 50), board{behind: &behind}
	return map[string]sharedState{
		"slice":  {&list, func(m int) { list = append(list, m) }, func(int) { list = list[:len(list)-1] }},
		"flags":  {used, func(m int) { used[m] = true }, func(m int) { used[m] = false }},
		"string": {&word, func(int) { word += "é" }, func(int) { word = strings.TrimSuffix(word, "é") }},
		"float":  {&sum, func(m int) { sum += 0.1 * float64(m+1) }, func(m int) { sum -= 0.1 * float64(m+1) }},
		"seen":   {seen, func(m int) { seen[m] = true }, func(m int) { seen[m] = false }},
		"counts": {&counts, func(m int) { counts[fmt.Sprint(m)]++ }, func(m int) { counts[fmt.Sprint(m)]-- }},
		"set":    {set, func(m int) { set[m] = struct{}{} }, func(m int) { delete(set, m) }},
		"lists":  {lists, func(m int) { lists[m] = append(lists[m], m) }, func(m int) { lists[m] = lists[m][:0] }},
		"struct": {&b, func(m int) { b.cells[1][m] = 1 }, func(m int) { b.cells[1][m] = 0 }},
		"nested": {b, func(m int) { behind = append(behind, m) }, func(int) { behind = behind[:len(behind)-1] }},
	}
}

// Each seed grows a tree in which no move is made twice. One call, or none, forgets its last undo.
func TestOnlyAMissingUndoIsMarkedAndTheInnermostComesFirst(t *testing.T) {
	for seed := range uint64(12) {
		for name, state := range sharedStates() {
			random := rand.New(rand.NewPCG(seed, 0))
			forgetful, made := -1, 0
			if seed%2 == 1 {
				forgetful = 1 + random.IntN(2) // below the first call, and above the leaves
			}
			var grow func(id, depth int)
			grow = func(id, depth int) {
				defer nb.Call(id, state.value)()
				if depth == 3 {
					return
				}
				for left := 2 + random.IntN(2); left > 0; left-- {
					made++
					move := made
					state.make(move)
					if grow(move, depth+1); id != forgetful || left > 1 {
						state.unmake(move)
					}
				}
			}
			count, shown := watch(t, func() { grow(0, 0) })
			if name = fmt.Sprint(name, ", seed ", seed); count != int64(made+1) {
				t.Errorf("%s: %d calls, want %d", name, count, made+1)
			}
			if forgetful < 0 {
				wantShown(t, name, shown, "!marked", "!✗", "!No call came")
				continue
			}
			wantShown(t, name, shown, fmt.Sprintf("✗ grow(%d, ", forgetful), "with state.value changed", "Was a move made and not unmade?")
			_, values, _ := strings.Cut(shown, "This was ")
			in, out, _ := strings.Cut(values, " on the way in, and is ")
			if strings.HasPrefix(out, in+" on the way out") {
				t.Errorf("%s: both values are shown as %s", name, in)
			}
		}
	}
}

// firstQueens keeps its first solution in place, as most textbook solvers do.
func firstQueens(n int, path *[]int) bool {
	defer nb.Call(path)()
	if len(*path) == n {
		return true
	}
	for col := range n {
		clashes := false
		for row, c := range *path {
			clashes = clashes || c == col || c-col == len(*path)-row || col-c == len(*path)-row
		}
		if !clashes {
			if *path = append(*path, col); firstQueens(n, path) {
				return true
			}
			*path = (*path)[:len(*path)-1]
		}
	}
	return false
}

func TestASearchThatKeepsItsFirstSolutionIsNotMarked(t *testing.T) {
	_, shown := watch(t, func() { firstQueens(4, new([]int)) })
	wantShown(t, "one search", shown, "This was [1 3 0] on the way in, and is [1 3 0 2] on the way out. No call came after it", "!marked", "!✗")
	_, shown = watch(t, func() { firstQueens(4, new([]int)); firstQueens(14, new([]int)) })
	wantShown(t, "two, and one too large to draw", shown, "!marked", "!✗")
}

// With every number left used, the first order is also the last call.
func TestAMissingUndoThatEndsTheSearchIsMarked(t *testing.T) {
	used := make([]bool, 3)
	var extend func()
	extend = func() {
		defer nb.Call(&used)()
		for x := range used {
			if !used[x] {
				used[x] = true
				extend()
			}
		}
	}
	_, shown := watch(t, extend)
	wantShown(t, "", shown, "✗ extend([true true false]) returned at its end", "first of 3 marked calls")
}

func TestAnAddressTooFewOrTooManyMisleadsNobody(t *testing.T) {
	items, used := []int{1, 2}, []bool{false, false}
	var chosen []int
	var forgetful, passing func(i int, own []int)
	forgetful = func(i int, _ []int) {
		defer nb.Call(i, chosen)()
		if i < len(items) {
			chosen = append(chosen, items[i])
			forgetful(i+1, nil)
		}
	}
	passing = func(i int, own []int) {
		defer nb.Call(items, used, &i, &own)()
		if i < len(items) {
			passing(i+1, own)
			own, used[i] = append(own, items[i]), true
			passing(i+1, own)
			used[i] = false
		}
	}
	_, shown := watch(t, func() { forgetful(0, nil) })
	wantShown(t, "too few", shown, "write &chosen in nb.Call")
	_, shown = watch(t, func() { passing(0, nil) })
	wantShown(t, "too many", shown, "passing([1 2], [true true], 2, [1 2])", "!marked", "!write &")
}

func TestAnEarlyReturnIsNamedByItsLine(t *testing.T) {
	var path []int
	var walk func()
	walk = func() {
		defer nb.Call(len(path), &path)()
		if path = append(path, 7); len(path) >= 2 {
			return // without the undo
		}
		walk()
		walk()
		path = path[:len(path)-1]
	}
	_, shown := watch(t, walk)
	wantShown(t, "", shown, "walk(1, [7]) returned at line 4 of walk, “return // without the undo”, with path changed", "walk(len(path), path)")
}

func binaryTree(depth int) {
	defer nb.Call(depth)()
	if depth > 0 {
		binaryTree(depth - 1)
		binaryTree(depth - 1)
	}
}

func countDown(n int) {
	defer nb.Call(n)()
	if n != 0 {
		countDown(n - 2)
	}
}

func TestEachEndingOfARecursionIsTold(t *testing.T) {
	var path []int
	var overrun, noBrackets, noDefer func(i int)
	overrun = func(i int) {
		defer nb.Call(i, &path)()
		path = append(path, []int{5, 6}[i])
		overrun(i + 1)
	}
	noBrackets = func(i int) {
		nb.Call(i) // as "defer nb.Call(i)" does, this drops the function that ends the call
		for range min(i, 2) {
			noBrackets(i - 1)
		}
	}
	noDefer = func(i int) {
		nb.Call(i)()
		if i > 0 {
			noDefer(i - 1)
		}
	}
	for name, test := range map[string]struct {
		run   func()
		count int64
		shows []string
	}{
		"whole":       {func() { binaryTree(3) }, 15, []string{"15 calls in all.", "!picture stops", "!✗"}},
		"too large":   {func() { binaryTree(15) }, 65535, []string{"65,535 calls in all. The picture stops after the first 500", "!✗"}},
		"deep":        {func() { countDown(19_000) }, 9501, []string{"9,501 calls in all.", "!✗"}},
		"endless":     {func() { countDown(5) }, 10_000, []string{"seems to have no end", "countDown(-9)", "!countDown(-11)", "!panic"}},
		"panic":       {func() { overrun(0) }, 3, []string{"panicked: runtime error: index out of range [2]", "overrun(2, [5 6])", "3 calls so far.", "!marked", "!no end"}},
		"no call":     {func() {}, 0, []string{"No call was seen"}},
		"no brackets": {func() { noBrackets(14) }, 24575, []string{"both pairs of brackets", "!no end", "!Step"}},
		"no defer":    {func() { noDefer(2) }, 3, []string{"both pairs of brackets", "!Step"}},
	} {
		count, shown := watch(t, test.run)
		if wantShown(t, name, shown, test.shows...); count != test.count {
			t.Errorf("%s: %d calls, want %d", name, count, test.count)
		}
	}
}

func TestCallsThatOverlapAreCountedAndNotDrawn(t *testing.T) {
	count, shown := watch(t, func() {
		var begun, ended sync.WaitGroup
		firstMayEnd, secondMayEnd := make(chan bool), make(chan bool)
		for _, mayEnd := range []chan bool{firstMayEnd, secondMayEnd} {
			begun.Add(1)
			ended.Go(func() {
				defer func() { mayEnd <- true }()
				defer nb.Call()()
				begun.Done()
				<-mayEnd
			})
			begun.Wait()
		}
		for _, mayEnd := range []chan bool{firstMayEnd, secondMayEnd} {
			mayEnd <- true
			<-mayEnd
		}
		ended.Wait()
	})
	if wantShown(t, "", shown, "in goroutines", "!Step"); count != 2 {
		t.Errorf("%d calls", count)
	}
}

func TestPastThePictureAndOutsideCallsNothingIsKept(t *testing.T) {
	if allocations := testing.AllocsPerRun(3, func() { binaryTree(8) }); allocations > 0 {
		t.Errorf("outside Calls: %v allocations", allocations)
	}
	if count, _ := watch(t, func() {}); count != 0 {
		t.Errorf("%d calls were kept from before", count)
	}
	watch(t, func() {
		binaryTree(9)
		if allocations := testing.AllocsPerRun(3, func() { binaryTree(8) }); allocations > 0 {
			t.Errorf("past the picture: %v allocations", allocations)
		}
	})

	huge := slices.Repeat([]int{1_000_000}, 100_000)
	_, shown := watch(t, func() {
		for range 500 {
			func() { defer nb.Call(huge)() }()
		}
	})
	wantShown(t, "huge values", shown, "500 calls in all. The picture stops after the first 5:", "func([1000000 ")
}

//go:noinline
func empty() {}

// BenchmarkCall gives the cost of a watched call past the end of the picture, in empty calls.
func BenchmarkCall(b *testing.B) {
	const perRound = 10_000_000
	chosen := []int{1, 2, 3}
	watched := func(i int) { defer nb.Call(i, &chosen)() }
	watch(b, func() {
		for i := range 1000 {
			watched(i)
		}
		for b.Loop() {
			for i := range perRound {
				watched(i)
			}
		}
	})
	start := time.Now()
	for range b.N * perRound {
		empty()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(time.Since(start)), "call/empty")
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*perRound), "ns/call")
}
