package queens_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/queens"
	"github.com/prunelab/prunelab/pkg/search"
)

func from(t *testing.T, diagram string) (search.Problem[int], error) {
	t.Helper()
	b, err := board.Parse(diagram)
	if err != nil {
		t.Fatal(err)
	}
	return queens.From(b)
}

// The instances are CSPLib's problems 079 and 080, proposed by Ian Gent (CC BY 4.0).
func TestCSPLibInstances(t *testing.T) {
	path := os.Getenv("PRUNELAB_CSPLIB")
	if path == "" {
		t.Skip("PRUNELAB_CSPLIB does not name a table of instances")
	}
	for _, row := range readTable(t, path) {
		p, err := from(t, row["rows"])
		if err != nil {
			t.Fatalf("%s: %v", row["instance"], err)
		}
		found := search.Run(t.Context(), p, search.Options{}).Solutions
		agrees := map[string]bool{"sat": found > 0, "unsat": found == 0, "none": true}[row["published"]]
		if strconv.FormatInt(found, 10) != row["solutions"] || !agrees {
			t.Errorf("%s: %d solutions, want %s (%s)", row["instance"], found, row["solutions"], row["published"])
		}
	}
}

func TestFromAgreesWithFilteringAllSolutions(t *testing.T) {
	random, completed := rand.New(rand.NewPCG(1, 2)), 0
	for range 400 {
		n := 4 + random.IntN(4)
		start := queens.Board(n, nil)
		for i, square := range random.Perm(n * n)[:random.IntN(7)] {
			if at := start.Size.Squares()[square]; i%3 == 0 {
				start = start.With(board.Placed{Piece: board.Queen, Square: at})
			} else {
				start.Forbidden = append(start.Forbidden, at)
			}
		}
		var want [][]int
		all, _ := search.Solutions(t.Context(), queens.Problem(n), search.Options{})
		for solution := range all {
			pieces := queens.Board(n, solution).Pieces
			missing := slices.ContainsFunc(start.Pieces, func(p board.Placed) bool { return !slices.Contains(pieces, p) })
			if !missing && !slices.ContainsFunc(pieces, func(p board.Placed) bool { return slices.Contains(start.Forbidden, p.Square) }) {
				want = append(want, solution)
			}
		}

		p, err := queens.From(start)
		clash := len(start.Pieces) == 2 && slices.Contains(start.Attacks(start.Pieces[0], board.Weak), start.Pieces[1].Square)
		if (err != nil) != clash {
			t.Fatalf("error %v for\n%v", err, start)
		}
		if err != nil {
			continue
		}
		got, _ := search.Solutions(t.Context(), p, search.Options{Unpruned: n < 6 && random.IntN(2) == 0})
		if got := slices.Collect(got); !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("got %v, want %v for\n%v", got, want, start)
		}
		completed += len(want)
	}
	if completed < 400 {
		t.Errorf("only %d solutions in all, too few to test anything", completed)
	}
}

func TestFromNamesWhatIsWrong(t *testing.T) {
	for diagram, want := range map[string]string{
		"Q3/4/2Q1/4":    "the given queens at row 0, column 0 and at row 2, column 2 attack each other along the diagonal",
		"4/Q2Q/4/4":     "at row 1, column 0 and at row 1, column 3 attack each other along the row",
		"1Q2/4/4/1Q2":   "at row 0, column 1 and at row 3, column 1 attack each other along the column",
		"4/4/4":         "must be square, but has 3 rows of 4 columns",
		"4/1R2/4/4":     "not the rook at row 1, column 1",
		"(Qx)3/4/4/4":   "row 0, column 0 stands on a forbidden square",
		"4/4/4/3(QQ)\n": "share the square at row 3, column 3",
	} {
		if _, err := from(t, diagram); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q in it", diagram, err, want)
		}
	}
}
