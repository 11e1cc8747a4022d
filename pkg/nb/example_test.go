package nb_test

import (
	"fmt"
	"slices"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/cover"
	"github.com/prunelab/prunelab/pkg/nb"
	"github.com/prunelab/prunelab/pkg/queens"
	"github.com/prunelab/prunelab/pkg/search"
	"github.com/prunelab/prunelab/pkg/view"
)

func ExampleShow() {
	nb.Show(view.Note("Two queens:"), view.Card(queens.Board(3, []int{0, 2})))
	// Output:
	// Two queens:
	// Q..
	// ..Q
	// ...
}

func ExampleCheck() {
	r := search.Run(nb.Context(), queens.Problem(8), search.Options{})
	nb.Check("placed", 2056, r.Placed)
	// Output: ✓ placed: claimed 2,056, computed 2,056
}

func ExampleCheckThat() {
	r := search.Run(nb.Context(), queens.Problem(8), search.Options{})
	nb.CheckThat("most tries are skipped", r.Skipped, r.Skipped > r.Placed)
	// Output:
	// ✓ most tries are skipped: computed 13,664
}

func ExampleContext() {
	r := search.Run(nb.Context(), queens.Problem(6), search.Options{})
	fmt.Println("nobody pressed stop:", r.Finished)
	// Output:
	// nobody pressed stop: true
}

func ExampleMust() {
	fmt.Println(nb.Must(board.ParseSize("8×7")))
	// Output:
	// 8x7
}

func ExampleTodo() {
	nb.Exercise("Starter", func() { nb.Check("6 × 7", nb.Todo[int](), 6*7) })
	// Output:
	// … Starter: not attempted yet.
}

func ExampleCheckAudit() {
	claim := search.Claim[int]{Family: queens.Problem, Factor: 2, Cut: func(n int) search.Rule[int] {
		return search.Rule[int]{Name: "left half", Allow: func(path []int, col int) bool { return len(path) > 0 || col < n/2 }}
	}}
	nb.CheckAudit(search.Audit(nb.Context(), claim, search.Scope{From: 4, To: 4}), nb.DrawQueens)
	// Output:
	// ✓ "left half": no counterexample up to n = 4, starting from 4.
	// n  verdict  solutions  kept  kept × 2  placed  with the cut  saved
	// 4  held             2     1         2      16             8  50.0%
}

func ExampleExercise() {
	nb.Exercise("Answer", func() { nb.Check("6 × 7", 42, 6*7) })
	// Output:
	// ✓ 6 × 7: claimed 42, computed 42
	// ✓ Answer: done.
}

func ExampleRun() {
	nb.Run("Four queens", queens.Problem(4), search.Options{Budget: 1})
	// Output:
	// Four queens
	// placed 1; skipped 2; full boards 0; solutions 0
	// … Unfinished: the search used up its budget of 1 node. It has not found a solution yet, but there may be one. No path that it tried was full, and the longest had 1 move.
}

func ExampleLive() {
	nb.Live(func(update func(view.View)) view.View {
		var total int64
		for n := 1; n <= 8; n++ {
			update(view.Notef("Now at n = %d.", n))
			total += search.Run(nb.Context(), queens.Problem(n), search.Options{}).Solutions
		}
		return view.Notef("%d solutions in all.", total)
	})
	// Output: 149 solutions in all.
}

func ExampleCover() {
	puzzle := cover.Puzzle{Size: board.Size{Width: 3, Height: 3}, Pieces: nb.Must(board.ParsePieces("RRR"))}
	r := nb.Cover("Three rooks", puzzle, cover.Options{Method: cover.Mobility})
	fmt.Println(r.Example.FEN())
	// Output:
	// Three rooks
	// positions 6; classes 2; nodes 25
	// Rules: RRR on 3 × 3; pieces block attacks; occupied squares need an attack.
	// 3/3/RRR
}

func ExampleDrawCover() {
	nb.Show(nb.DrawCover(nb.Must(board.Parse("3/3/Q2")), board.Strong))
	// Output:
	// ...
	// ...
	// Q..
	// cross: a1; c2; b3
}

func ExampleDrawQueens() {
	trace, _ := search.Trace(nb.Context(), queens.Problem(2), search.Options{})
	nb.Show(nb.DrawQueens(2)(slices.Collect(trace)[2]))
	// Output:
	// Q.
	// ..
	// cross: row 1, column 1
	// arrow from row 0, column 0 to row 1, column 1
	// Skip row 1, column 1: the queen at row 0, column 0 attacks it along the diagonal.
}

func ExampleDrawQueensFrom() {
	start := nb.Must(board.Parse("x2/3/3"))
	trace, _ := search.Trace(nb.Context(), nb.Must(queens.From(start)), search.Options{})
	fmt.Println(nb.DrawQueensFrom(start)(slices.Collect(trace)[0]).Caption)
	// Output: Skip row 0, column 0: the square is forbidden.
}

func ExampleQueensScene() {
	trace, _ := search.Trace(nb.Context(), queens.Problem(4), search.Options{})
	fmt.Println(nb.QueensScene(4, "A dead end", slices.Collect(trace)[3:9]).Frame.Caption)
	// Output: Place a queen at row 1, column 2. Skip row 2, columns 0 to 3. Remove the queen from row 1.
}

func ExampleDrawPlacing() {
	king := board.Placed{Piece: board.King}
	nb.Show(nb.DrawPlacing(board.Size{Width: 3, Height: 1})(search.Event[board.Placed]{Kind: search.Skip, Move: king}))
	// Output:
	// ...
	// cross: a1; c1
	// outline of a king on a1
}

func ExampleDrawRegions() {
	s := nb.Must(cover.NewRegionSearch(cover.Puzzle{Size: board.Size{Width: 2, Height: 1}, Pieces: []board.Piece{board.King}}))
	trace, _ := search.Trace(nb.Context(), s.Problem, search.Options{})
	nb.Show(nb.DrawRegions(s)(slices.Collect(trace)[0]))
	// Output:
	// K.
	// cross: a1
	// shade: a1
	// Skip the shaded part of the king's region (a1): with the king there, nothing attacks a1, even weakly. Positions cut: 1.
}
