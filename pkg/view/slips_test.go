package view_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/queens"
	"github.com/prunelab/prunelab/pkg/search"
	"github.com/prunelab/prunelab/pkg/view"
)

func stepperOf(t *testing.T, p search.Problem[int], draw func(search.Event[int]) view.Frame) view.View {
	trace, result := search.Trace(t.Context(), p, search.Options{})
	return view.Stepper("", trace, result, draw)
}

// wantOnce looks in both forms of a view, for words that need no escaping.
func wantOnce(t *testing.T, v view.View, words string) {
	t.Helper()
	if inText, inHTML := strings.Count(v.Text(), words), strings.Count(v.HTML(), words); inText != 1 || inHTML != 1 {
		t.Errorf("%q is %d times in the HTML, and %d times in\n%.2000s", words, inHTML, inText, v.Text())
	}
}

func drawFromOne(e search.Event[int]) view.Frame {
	g := view.Grid(4, 4)
	for row, col := range e.Path {
		g = g.Write(g.At(row, col+1), fmt.Sprint(row))
	}
	return view.Frame{Picture: g}
}

func drawAndForget(e search.Event[int]) view.Frame {
	g := view.Grid(4, 4)
	for row, col := range e.Path {
		// The copy is lost.
		g.Write(g.At(row, col), fmt.Sprint(row))
	}
	return view.Frame{Picture: g}
}

func TestADrawerThatLeavesItsGridIsToldItsLine(t *testing.T) {
	const note = "Write was given row 1, column 4, which is not drawn: the grid has rows 0 to 3 and columns 0 to 3. " +
		"See line 4 of drawFromOne: “g = g.Write(g.At(row, col+1), fmt.Sprint(row))”."
	stepper := stepperOf(t, queens.Problem(4), drawFromOne)
	wantOnce(t, stepper, "At step 10: "+note)
	wantOnce(t, stepper, "is not drawn")
	frame := drawFromOne(search.Event[int]{Path: []int{0, 3, 3}})
	for _, v := range []view.View{frame, frame.Picture, view.Row(frame), view.Scenes("", []view.Scene[int]{{Frame: frame}})} {
		wantOnce(t, v, note)
	}
	if strings.Contains(stepper.HTML(), "_test.go") {
		t.Error("it names a file")
	}
}

func TestWhateverAPictureLeavesOutIsNoted(t *testing.T) {
	g, out := view.Grid(2, 3), board.Square{File: -1}
	queen := board.Placed{Piece: board.Queen, Square: out}
	pictures := []view.Picture{
		g.Mark(view.Dot, g.At(0, 0), out),
		g.Ghost(queen),
		g.Ray(g.At(0, 0), out).Write(out, "later"),
		g.BlockedRay(out, g.At(0, 0)),
		view.Grid(0, 3).Write(out, "a"),
		view.Chess(board.Board{Size: board.Size{Width: 2, Height: 2}}.With(queen)),
		view.Graph{Names: []string{"a", "b"}, Focus: []int{-1}, Route: []int{1, 2}},
	}
	for i, words := range []string{
		"Mark was given row 1, column -1", "Ghost was given", "Ray was given", "BlockedRay was given", "the grid has none",
		"stands on the square {File: -1, Rank: 0}", "Route has the vertex 2, which is not drawn",
	} {
		picture := pictures[i]
		wantOnce(t, picture, words)
		wantOnce(t, view.Frame{Picture: picture}, words)
	}
	if strings.Contains(g.Text(), "…") {
		t.Errorf("the slips of its copies are told of the grid itself:\n%s", g.Text())
	}
}

func TestACopyThatIsThrownAwayIsToldItsLine(t *testing.T) {
	wantOnce(t, stepperOf(t, queens.Problem(4), drawAndForget),
		"that copy was not kept. Write “g = g.Write(…)”. See line 5 of drawAndForget: “g.Write(g.At(row, col), fmt.Sprint(row))”.")
	g := view.Grid(4, 4)
	kept :=
		g.Boxes(2, 2)
	if both := view.Row(g, kept); strings.Contains(both.Text(), "not kept") {
		t.Errorf("a copy that was kept is called lost:\n%s", both.Text())
	}
	g.Scale(2)
	wantOnce(t, g, "Scale returns a changed copy")
}

func TestAStepperSaysThatAMoveIsListedTwice(t *testing.T) {
	p := queens.Problem(4)
	if text := stepperOf(t, p, nil).Text(); strings.Contains(text, "twice") {
		t.Error(text)
	}
	p.Moves = func(path, _ []int) []int { return append(path, 0, 1, 2, 3) }
	stepper := stepperOf(t, p, nil)
	wantOnce(t, stepper, "After the path [0], Moves listed the move 0 twice.")
	wantOnce(t, stepper, "append to path, where it means buf?")
}

func TestASearchWithNoFullPathSaysHowDeepItGot(t *testing.T) {
	const words = "No path that it tried was full, and the longest had 2 moves."
	three := search.Run(t.Context(), queens.Problem(3), search.Options{})
	stopped := search.Run(t.Context(), queens.Problem(8), search.Options{Budget: 2})
	for _, v := range []view.View{view.Counts("", three), view.Outcome(three), view.Counts("", stopped), stepperOf(t, queens.Problem(3), nil)} {
		wantText(t, v, words)
	}
	refused := queens.Problem(4)
	refused.Accept = func([]int) bool { return false }
	if text := view.Counts("", search.Run(t.Context(), refused, search.Options{})).Text(); strings.Contains(text, "No path") {
		t.Error(text)
	}
}

func TestAStepperGivesUpEarlyOnAFullThatIsNeverTrue(t *testing.T) {
	endless := search.Problem[byte]{Moves: func(_, buf []byte) []byte { return append(buf, 0, 1) }, Full: func([]byte) bool { return false }}
	trace, result := search.Trace(t.Context(), endless, search.Options{})
	drawn := 0
	stepper := view.Stepper("", trace, result, func(search.Event[byte]) view.Frame { drawn++; return view.Frame{Caption: "Deeper."} })
	wantText(t, stepper, "No path that it tried was full, and the longest had "+view.Format(result.Placed)+" moves.")
	// The work grows as the square of each.
	if drawn > 1_000 || result.Placed > 6_000 {
		t.Errorf("it drew %d steps, and placed %d", drawn, result.Placed)
	}
}

func TestAResultThatIsReadTooSoonSaysWhenToReadIt(t *testing.T) {
	trace, result := search.Trace(t.Context(), queens.Problem(4), search.Options{})
	both := view.Stack(view.Counts("", *result), view.Stepper("", trace, result, nil))
	wantText(t, both, "Not run yet", "Read its result after the stepper is made")
}
