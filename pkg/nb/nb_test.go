package nb_test

import (
	"math/big"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/cover"
	"github.com/prunelab/prunelab/pkg/nb"
	"github.com/prunelab/prunelab/pkg/queens"
	"github.com/prunelab/prunelab/pkg/search"
	"github.com/prunelab/prunelab/pkg/view"
)

func auditOf(budget int64, allow func([]int, int) bool) func() {
	claim := search.Claim[int]{Family: queens.Problem, Cut: func(int) search.Rule[int] { return search.Rule[int]{Name: "mine", Allow: allow} }}
	return func() {
		nb.CheckAudit(search.Audit(nb.Context(), claim, search.Scope{From: 4, To: 5, Budget: budget}), nb.DrawQueens)
	}
}

func pressStop() {
	if err := syscall.Kill(os.Getpid(), syscall.SIGINT); err != nil {
		panic(err)
	}
	<-nb.Context().Done()
}

func countTo(n int) (list []int) {
	for i := range n {
		list = append(list, i)
	}
	return list
}

func runMoves(moves func(path, buf []int) []int) func() {
	return func() {
		p := queens.Problem(4)
		p.Moves = moves
		nb.Run("", p, search.Options{})
		nb.Show(view.Note("the end"))
	}
}

// A failed check ends its process, so each of these cells gets one of its own.
var cells = map[string]struct {
	run    func()
	output string
	fails  bool
}{
	"equal": {func() {
		nb.Check("zero", new(big.Int), new(big.Int).Sub(big.NewInt(9), big.NewInt(9)))
		nb.Check("none", nil, []int{})
		nb.Check("nested", []*big.Int{new(big.Int)}, []*big.Int{new(big.Int).Sub(big.NewInt(9), big.NewInt(9))})
		nb.Check("board", board.Board{}, board.Board{Pieces: []board.Placed{}})
	}, "✓ zero: claimed 0, computed 0\n✓ none", false},
	"unequal":     {func() { nb.Check("placed", 2056, 2057) }, "check failed: placed: claimed 2,056, computed 2,057", true},
	"big":         {func() { nb.Check("rice", big.NewInt(1), big.NewInt(2)) }, "✗ rice", true},
	"slices":      {func() { nb.Check("first", []int{1, 3}, nil) }, "✗ first", true},
	"that":        {func() { nb.CheckThat("above 9,000", 12, false) }, "✗ above 9,000: computed 12", true},
	"must":        {func() { nb.Must(board.ParsePieces("KZ")) }, "✗ 'Z'", true},
	"bad puzzle":  {func() { nb.Cover("", cover.Puzzle{Size: board.Size{Width: 17, Height: 2}}, cover.Options{}) }, "16", true},
	"unsound":     {auditOf(0, func(_ []int, col int) bool { return col != 4 }), "A lost solution", true},
	"unchecked":   {auditOf(20, func([]int, int) bool { return true }), "Unchecked", true},
	"todo in cut": {func() { nb.Exercise("Ex", auditOf(0, func([]int, int) bool { return nb.Todo[bool]() })) }, "Ex: not attempted yet", false},
	"bug in exercise": {func() {
		nb.Exercise("Ex", func() { panic("a real bug") })
	}, "a real bug", true},
	"no way out":       {func() { nb.Exercise("Ex", runtime.Goexit) }, "✗ Your code ended its goroutine", true},
	"stopped exercise": {func() { nb.Exercise("Ex", pressStop) }, "Not checked, as the cell was stopped", true},
	"right answer":     {func() { nb.Exercise("Ex", func() { nb.CheckAnswer("1+1", 2, 2) }) }, "✓ Ex: done.", false},
	"wrong answer": {func() { nb.Exercise("Ex", func() { nb.CheckAnswer("1+1", 3, 2, view.Note("a picture")) }) },
		"✗ 1+1. Your code answered 3, and the right answer is 2.\na picture\ncheck failed: Ex is not right yet.", true},
	"long list": {func() { nb.Check("list", countTo(100), slices.Replace(countTo(100), 57, 58, 0)) },
		"claimed [… 53 54 55 56 57 58 59 60 61 …], computed [… 53 54 55 56 0 58 59 60 61 …]. They first differ at [57]: 57 against 0.", true},
	"list that ends early": {func() { nb.CheckAnswer("Count", countTo(29), countTo(30)) },
		"answered [… 25 26 27 28], and the right answer is [… 25 26 27 28 29]. They first differ at [29]: nothing against 29. They have 29 and 30 items.", true},
	"list of lists": {func() { nb.CheckAnswer("Rows", [][]int{countTo(9), {1, 5}}, [][]int{countTo(9), {1, 2}}) },
		"[1 2]]. They first differ at [1][1]: 5 against 2.", true},
	"map of structs": {func() {
		nb.Check("map", map[string]search.Counts{"a": {}, "b": {Skipped: 1}}, map[string]search.Counts{"a": {}, "b": {}, "c": {}})
	}, "They first differ at [b].Skipped: 1 against 0.", true},
	"long string": {func() { nb.Check("word", strings.Repeat("é", 30)+"ab", strings.Repeat("é", 30)+"b") },
		"They first differ at [60:]: “ab” against “b”.", true},
	"short list": {func() { nb.CheckAnswer("Count", countTo(2), countTo(3)) }, "the right answer is [0 1 2].\n", true},
	"appends to path": {runMoves(func(path, _ []int) []int { return append(path, 0, 1, 2, 3) }),
		"After the path [0], Moves listed the move 0 twice. The search takes them for two moves, so a solution may be counted twice. That list begins with the path", false},
	"moves that rightly repeat": {runMoves(func(_, buf []int) []int { return append(buf, 0, 1, 2, 3, 3) }),
		"solutions 4\n… At the start, Moves listed the move 3 twice. The search takes them for two moves, so a solution may be counted twice.\nthe end", false},
	"a late repeat": {runMoves(func(path, buf []int) []int {
		if slices.Equal(path, []int{3, 1}) {
			buf = append(buf, 2)
		}
		return append(buf, 0, 1, 2, 3)
	}), "After the path [3 1], Moves listed the move 2 twice.", false},
	"no repeat": {runMoves(queens.Problem(4).Moves), "solutions 2\nthe end", false},
	"no Moves":  {runMoves(nil), "needs both Moves and Full", true},
	"never full": {func() {
		p := queens.Problem(4)
		p.Moves = func(_, buf []int) []int { return append(buf, 0, 1, 2, 3) }
		p.Full = func(path []int) bool { return len(path) > 4 }
		nb.Run("", p, search.Options{})
	}, "solutions 0\nNo path that it tried was full, and the longest had 4 moves.", false},
	"rounded": {func() { nb.Check("factor", 9326, 19173960.0/2056) }, "claimed 9326, computed 9325.8", true},
	"struct":  {func() { nb.Check("square", board.Square{File: 1}, board.Square{Rank: 1}) }, "✗ square", true},
	"todo behind an audit": {func() {
		todo := search.Claim[int]{Family: queens.Problem, Cut: func(int) search.Rule[int] {
			return search.Rule[int]{Allow: func([]int, int) bool { return nb.Todo[bool]() }}
		}}
		audit := func() search.Report[int] { return search.Audit(nb.Context(), todo, search.Scope{From: 4, To: 4}) }
		nb.Exercise("A", func() { audit() })
		nb.Exercise("B", func() { nb.Check("sound", true, audit().Counterexample() == nil) })
		nb.Exercise("C", func() {})
	}, "… A: not attempted yet.\n… B: not attempted yet.\n✓ C: done.", false},
	"bug in rule": {func() {
		rule := search.Rule[int]{Name: "mine", Allow: func(path []int, _ int) bool { return path[0] > 0 }}
		nb.Exercise("Ex", func() { nb.Run("", queens.Problem(4).WithCut(rule), search.Options{}) })
	}, `✗ rule "mine" panicked on path [], next move 0`, true},
	"stop button": {func() {
		nb.Run("", queens.Problem(40), search.Options{Progress: func(search.Counts) { pressStop() }})
	}, "placed 4,096; skipped", false},
	"stopped recursion": {func() {
		nb.Calls("", func() { binaryTree(1); pressStop(); binaryTree(60) })
	}, "… Unfinished: the stop button stopped the recursion.\nStep", false},
	"stopped between calls": {func() {
		nb.Calls("", func() { defer nb.Call(7)(); pressStop(); time.Sleep(time.Hour) })
	}, "func(7)\n1 call so far.", true},
	"todo in a recursion": {func() {
		nb.Exercise("Ex", func() { nb.Calls("", func() { nb.Todo[int]() }) })
	}, "Ex: not attempted yet", false},
	"table after stop": {func() {
		r := search.Run(nb.Context(), queens.Problem(40), search.Options{Progress: func(search.Counts) { pressStop() }})
		nb.Show(view.Table{Rows: [][]any{{"placed", r.Placed}}})
	}, "4,096\n… The stop button was pressed", false},
	"check after stop": {func() {
		r := nb.Cover("", cover.Puzzle{}, cover.Options{Method: cover.Mobility, Progress: func(cover.Result) { pressStop() }})
		nb.Check("finished", true, r.Finished)
	}, "the stop button stopped the search. It has not found a solution yet, but there may be one.\nRules: KQRRBBNN on 8 × 8; bishops on opposite colours; pieces block attacks; occupied squares need an attack.\n… Not checked", true},
}

func TestCells(t *testing.T) {
	const variable = "PRUNELAB_TEST_CELL"
	if name := os.Getenv(variable); name != "" {
		cells[name].run()
		return
	}
	for name, cell := range cells {
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestCells$")
		cmd.Env = append(os.Environ(), variable+"="+name)
		output, err := cmd.CombinedOutput()
		if (err != nil) != cell.fails || !strings.Contains(string(output), cell.output) {
			t.Errorf("%s: %v, with no %q in\n%s", name, err, cell.output, output)
		}
	}
}
