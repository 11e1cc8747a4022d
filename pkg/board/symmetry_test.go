package board_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/prunelab/prunelab/pkg/board"
)

func mustParse(text string) board.Board {
	b, err := board.Parse(text)
	if err != nil {
		panic(err)
	}
	return b
}

func TestSymmetriesFormAGroup(t *testing.T) {
	for size, order := range map[board.Size]int{{Width: 2, Height: 2}: 8, {Width: 5, Height: 5}: 8, {Width: 3, Height: 4}: 4} {
		symmetries := size.Symmetries()
		// find gives the first symmetry that does the same as y followed by z.
		find := func(y, z board.Symmetry) int {
			return slices.IndexFunc(symmetries, func(w board.Symmetry) bool {
				return !slices.ContainsFunc(size.Squares(), func(sq board.Square) bool { return w.Square(sq) != z.Square(y.Square(sq)) })
			})
		}
		if len(symmetries) != order {
			t.Fatalf("%v has %d symmetries, want %d", size, len(symmetries), order)
		}
		for i, y := range symmetries {
			if find(symmetries[0], y) != i || find(y, symmetries[0]) != i {
				t.Errorf("%v: %v repeats another symmetry, or the first is not the identity", size, y)
			}
			var products []int
			for _, z := range symmetries {
				products = append(products, find(y, z))
			}
			if slices.Contains(products, -1) || !slices.Contains(products, 0) {
				t.Errorf("%v: the products of %v are %v: want closure and an inverse", size, y, products)
			}
		}
	}
}

func TestSymmetriesDoWhatTheirNamesSay(t *testing.T) {
	want := map[string]string{
		"identity": "KQ/Rx", "mirror left to right": "QK/xR", "mirror top to bottom": "Rx/KQ", "half turn": "xR/QK",
		"quarter turn clockwise": "RK/xQ", "quarter turn anticlockwise": "Qx/KR",
		"mirror in the rising diagonal": "xQ/RK", "mirror in the falling diagonal": "KR/Qx",
	}
	b := mustParse("KQ/Rx")
	for _, y := range b.Size.Symmetries() {
		if got := y.Board(b).FEN(); got != want[y.String()] {
			t.Errorf("%v gives %s, want %s", y, got, want[y.String()])
		}
	}
}

func TestSymmetriesKeepAttacksAndClasses(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for range 100 {
		b := randomBoard(rng, 7)
		for _, y := range b.Size.Symmetries() {
			image := y.Board(b)
			before, after := b.Uncovered(board.Strong), image.Uncovered(board.Strong)
			lost := slices.ContainsFunc(before, func(sq board.Square) bool { return !slices.Contains(after, y.Square(sq)) })
			if lost || len(before) != len(after) || image.Class() != b.Class() {
				t.Fatalf("%v changes the uncovered squares or the class of %s", y, b.FEN())
			}
		}
	}
}

func TestALoneQueenHasTenClasses(t *testing.T) {
	empty, classes := board.Board{Size: board.Size{Width: 8, Height: 8}}, map[string]bool{}
	for _, sq := range empty.Size.Squares() {
		classes[empty.With(board.Placed{Piece: board.Queen, Square: sq}).Class()] = true
	}
	if len(classes) != 10 {
		t.Errorf("got %d classes", len(classes))
	}
}
