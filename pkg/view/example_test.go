package view_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/queens"
	"github.com/prunelab/prunelab/pkg/search"
	"github.com/prunelab/prunelab/pkg/view"
)

// These examples print each view's plain-text twin. In a notebook, pass the view to nb.Show.

func ExampleChess() {
	rook := board.Placed{Piece: board.Rook}
	corner := board.Square{File: 2}
	b := board.Board{Size: board.Size{Width: 3, Height: 2}}.With(rook)
	fmt.Println(view.Chess(b).Ray(rook.Square, corner).Mark(view.Cross, corner).Text())
	// Output:
	// ...
	// R..
	// cross: c1
	// arrow from a1 to c1
}

func ExampleCard() {
	picture := view.Card(queens.Board(3, []int{1}))
	fmt.Println(view.Frame{Title: "One queen", Picture: picture.Mark(view.Border, picture.At(0, 1))}.Text())
	// Output:
	// One queen
	// .Q.
	// ...
	// ...
	// border: row 0, column 1
}

func ExampleGrid() {
	grid := view.Grid(2, 3)
	fmt.Println(grid.Write(grid.At(0, 2), "7").Text())
	// Output:
	// .  .  7
	// .  .  .
}

func ExampleGraph() {
	fmt.Println(view.Graph{Names: []string{"a", "b"}, Edges: []view.Edge{{From: 0, To: 1}}, Colours: []int{2}}.Text())
	// Output:
	// a has colour 2; b has no colour
	// edges a–b
}

func ExampleTable() {
	table := view.Table{Head: []string{"search", "placed"}}
	table.Add("pruned", 2056)
	table.Add("unpruned", 19173960)
	fmt.Println(table.Text())
	// Output:
	// search        placed
	// pruned         2,056
	// unpruned  19,173,960
}

func ExampleCounts() {
	r := search.Run(context.Background(), queens.Problem(4), search.Options{Budget: 1})
	fmt.Println(view.Counts("Four queens", r).Text())
	// Output:
	// Four queens
	// placed 1; skipped 2; full boards 0; solutions 0
	// … Unfinished: the search used up its budget of 1 node. It has not found a solution yet, but there may be one. No path that it tried was full, and the longest had 1 move.
}

func ExampleChart() {
	chart := view.Chart{XLabel: "n", YLabel: "nodes", LogY: true}
	chart.Add("pruned", 4, 16)
	chart.Add("pruned", 8, 2056)
	fmt.Println(chart.Text())
	// Output:
	// n  nodes
	// pruned  4     16
	// pruned  8  2,056
}

func ExampleBars() {
	bars := view.Bars{Title: "Eight queens", Label: "nodes", Log: true}
	bars.Add("pruned", 2056)
	fmt.Println(bars.Text())
	// Output:
	// Eight queens
	//         nodes
	// pruned  2,056
}

func ExampleFormat() {
	fmt.Println(view.Format(16777216), view.Format(1.78e14), view.Format(search.Approx{Mean: 2044, StdErr: 11}))
	// Output: 16,777,216 1.78 × 10¹⁴ 2,044 ± 11
}

func ExampleNote() {
	fmt.Println(view.Note("It cuts 95% of the tree.").Text())
	// Output: It cuts 95% of the tree.
}

func ExampleNotef() {
	fmt.Println(view.Notef("%s boards.", view.Format(2056)).Text())
	// Output:
	// 2,056 boards.
}

func ExampleVerdict() {
	fmt.Println(view.Verdict(false, "two queens attack").Text())
	// Output:
	// ✗ two queens attack
}

func ExamplePending() {
	fmt.Println(view.Pending("still searching").Text())
	// Output:
	// … still searching
}

func ExampleLog() {
	fmt.Println(view.Log("Events", []string{"place 0 0", "skip 1 0"}).Text())
	// Output:
	// Events
	// place 0 0
	// skip 1 0
}

func ExampleRow() {
	fmt.Println(view.Row(view.Note("left"), view.Note("right")).Text())
	// Output:
	// left
	//
	// right
}

func ExampleStack() {
	fmt.Println(view.Stack(view.Note("above"), view.Note("below")).Text())
	// Output:
	// above
	// below
}

func ExampleTree() {
	fmt.Println(view.Tree(context.Background(), "Two queens", queens.Problem(2)).Text())
	// Output:
	// Two queens
	// 0
	// 1
	// 6 nodes: 2 placed, with 0 solutions; 4 skipped.
}

func ExampleStepper() {
	draw := func(e search.Event[int]) view.Frame { return view.Frame{Picture: view.Card(queens.Board(2, e.Path))} }
	trace, result := search.Trace(context.Background(), queens.Problem(2), search.Options{})
	frames := strings.Split(view.Stepper("Two queens", trace, result, draw).Text(), "\n\n")
	fmt.Println(frames[1])
	// Output:
	// Step 2 of 8
	// Q.
	// ..
	// Skip 0: the queen at row 0, column 0 attacks it along the column. That saves a subtree of 1 node.
}

func ExampleScenes() {
	trace, _ := search.Trace(context.Background(), queens.Problem(2), search.Options{})
	var scenes []view.Scene[int]
	for e := range trace {
		if e.Kind == search.Place {
			scenes = append(scenes, view.Scene[int]{Frame: view.Frame{Caption: fmt.Sprint("Start in column ", e.Move)}})
		}
		last := &scenes[len(scenes)-1]
		last.Events = append(last.Events, e)
	}
	fmt.Println(view.Scenes("", scenes).Text())
	// Output:
	// Step 1 of 2
	// Start in column 0
	//
	// Step 2 of 2
	// Start in column 1
}

func ExampleAudit() {
	claim := search.Claim[int]{Family: queens.Problem, Cut: func(int) search.Rule[int] {
		return search.Rule[int]{Name: "never 3 second", Allow: func(path []int, col int) bool { return len(path) != 1 || col != 3 }}
	}}
	fmt.Println(view.Audit(search.Audit(context.Background(), claim, search.Scope{From: 4, To: 4}), nil).Text())
	// Output:
	// ✗ "never 3 second" fails at n = 4: it loses 1 of 2 solutions, the first being [1 3 0 2].
	// n  verdict  solutions  kept  placed  with the cut  saved
	// 4  failed           2     1      16            11  31.2%
	// A lost solution
	// A solution. The path is [1 3 0 2].
	//
	// Where the cut dropped it
	// Skip 3: the rule “never 3 second” refuses it. The path is [1].
}
