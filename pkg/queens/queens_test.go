package queens_test

import (
	"encoding/csv"
	"fmt"
	"math/big"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/queens"
	"github.com/prunelab/prunelab/pkg/search"
)

// readTable reads a file of tab-separated values, each row keyed by the head line.
func readTable(t *testing.T, path string) (rows []map[string]string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	reader := csv.NewReader(strings.NewReader(string(data)))
	reader.Comma = '\t'
	records, err := reader.ReadAll()
	if err != nil || len(records) < 2 {
		t.Fatalf("%s: %d lines, %v", path, len(records), err)
	}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, name := range records[0] {
			row[name] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// The solutions, classes and first solutions agree with OEIS A000170, A002562, A141843 and A140450.
func TestReferenceFigures(t *testing.T) {
	for _, row := range append(readTable(t, "testdata/queens.tsv"), readTable(t, "testdata/queens-first.tsv")...) {
		t.Run("n="+row["n"], func(t *testing.T) {
			t.Parallel()
			n, _ := strconv.Atoi(row["n"])
			got := map[string]any{"n": n, "first_placed": "", "first_solution": ""}
			if first := search.Run(t.Context(), queens.Problem(n), search.Options{First: true}); first.First != nil {
				got["first_placed"], got["first_solution"] = first.Placed, strings.Trim(fmt.Sprint(first.First), "[]")
			}
			if row["solutions"] != "" {
				addWholeSearch(t, n, got)
			}
			for name, want := range row {
				if fmt.Sprint(got[name]) != want {
					t.Errorf("%s is %v, want %s", name, got[name], want)
				}
			}
		})
	}
}

func addWholeSearch(t *testing.T, n int, got map[string]any) {
	t.Helper()
	p := queens.Problem(n)
	solutions, result := search.Solutions(t.Context(), p, search.Options{})
	symmetries := board.Size{Width: n, Height: n}.Symmetries()
	distinct, classes := map[string]bool{}, map[string]bool{}
	for solution := range solutions {
		distinct[fmt.Sprint(solution)] = true
		b, class := queens.Board(n, solution), "\xff"
		for _, y := range symmetries {
			columns := make([]byte, n)
			for _, queen := range b.Pieces {
				image := y.Square(queen.Square)
				columns[image.Rank] = byte(image.File)
			}
			class = min(class, string(columns))
		}
		classes[class] = true
	}
	got["solutions"], got["unique"], got["placed"], got["skipped"] = len(distinct), len(classes), result.Placed, result.Skipped
	if result.Solutions != int64(len(distinct)) || result.FullBoards != result.Solutions {
		t.Errorf("%+v, with %d distinct solutions", result.Counts, len(distinct))
	}

	if n <= 8 {
		unpruned := search.Run(t.Context(), p, search.Options{Unpruned: true})
		got["unpruned_placed"], got["unpruned_full"] = unpruned.Placed, unpruned.FullBoards
		if unpruned.Solutions != result.Solutions || p.Subtree(nil).Int64() != unpruned.Placed+1 {
			t.Errorf("unpruned: %+v, in a tree of %v", unpruned.Counts, p.Subtree(nil))
		}
		return
	}
	got["unpruned_placed"] = new(big.Int).Sub(p.Subtree(nil), big.NewInt(1))
	got["unpruned_full"] = new(big.Int).Exp(big.NewInt(int64(n)), big.NewInt(int64(n)), nil)
}

func TestASkipNamesTheTopmostAttacker(t *testing.T) {
	why := queens.Problem(4).Constraints[0].Why
	for col, want := range []string{
		"the queen at row 0, column 0 attacks it along the column",
		"the queen at row 1, column 2 attacks it along the diagonal",
		"the queen at row 0, column 0 attacks it along the diagonal", // as does the second, along the column
		"the queen at row 1, column 2 attacks it along the diagonal",
	} {
		if got := why([]int{0, 2}, col); got != want {
			t.Errorf("column %d: got %q, want %q", col, got, want)
		}
	}
}

func TestRangeOfN(t *testing.T) {
	if r := search.Run(t.Context(), queens.Problem(queens.MaxN), search.Options{Budget: 1000}); r.Finished || r.Placed != 1000 {
		t.Errorf("n = 64: %+v", r.Counts)
	}
	for _, n := range []int{0, -1, queens.MaxN + 1} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, "from 1 to 64") {
					t.Errorf("n = %d: got the panic %s", n, got)
				}
			}()
			queens.Problem(n)
		}()
	}
}
