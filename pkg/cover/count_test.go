package cover_test

import (
	"context"
	"iter"
	"os"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/cover"
)

type lister func(context.Context, cover.Puzzle, cover.Options) (iter.Seq[board.Board], *cover.Result, error)

func puzzle(width, height int, pieces string) cover.Puzzle {
	return cover.Puzzle{Size: board.Size{Width: width, Height: height}, Pieces: []board.Piece(pieces)}
}

func count(tb testing.TB, p cover.Puzzle, opts cover.Options) cover.Result {
	tb.Helper()
	result, err := cover.Count(tb.Context(), p, opts)
	if err != nil {
		tb.Fatalf("%s: %v", describe(p), err)
	}
	return result
}

// sameAnswer compares all but the nodes.
func sameAnswer(a, b cover.Result) bool {
	a.Nodes = b.Nodes
	return reflect.DeepEqual(a, b)
}

// A row is a line of testdata/cover.tsv, whose figures come from other solvers.
type row struct {
	puzzle             cover.Puzzle
	positions, classes string // "?" if unknown
	example            string // any one cover; "-" if there is none
}

func readRows(t *testing.T) (rows []row) {
	t.Helper()
	text, err := os.ReadFile("testdata/cover.tsv")
	if err != nil {
		t.Fatal(err)
	}
	number := func(field string) int {
		n, err := strconv.Atoi(field)
		if err != nil {
			t.Fatal(err)
		}
		return n
	}
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		f := strings.Fields(line)
		p := puzzle(number(f[0]), number(f[1]), f[2])
		p.Bishops = map[string]cover.Bishops{"opposite": cover.OppositeColours, "same": cover.SameColour, "any": cover.AnyColours}[f[3]]
		p.Attack = map[string]board.Attack{"strong": board.Strong, "weak": board.Weak}[f[4]]
		p.Occupied = map[string]cover.Occupied{"must": cover.Must, "free": cover.Free}[f[5]]
		p.Uncovered = number(f[6])
		rows = append(rows, row{p, f[7], f[8], f[9]})
	}
	return rows
}

func TestReferenceFigures(t *testing.T) {
	for i, row := range readRows(t) {
		p, side := row.puzzle, max(row.puzzle.Size.Width, row.puzzle.Size.Height)
		t.Run(describe(p), func(t *testing.T) {
			t.Parallel()
			got := count(t, p, cover.Options{})
			if !got.Finished || strconv.FormatInt(got.Positions, 10) != row.positions ||
				row.classes != "?" && strconv.FormatInt(got.Classes, 10) != row.classes {
				t.Fatalf("got %+v, want %s positions in %s classes", got, row.positions, row.classes)
			}
			if (got.Example == nil) != (row.example == "-") {
				t.Fatalf("the example is %v, and the reference's %s", got.Example, row.example)
			}
			if got.Example != nil {
				if g := gridOf(*got.Example); g.uncovered(p) != p.Uncovered || !g.bishopsSuit(p) || len(got.Example.Pieces) != len(p.Pieces) {
					t.Errorf("the example is no cover:\n%v", got.Example)
				}
			}
			klings := i < 2 // weak and strong
			for name, due := range map[string]bool{"mobility": side <= 5, "regions": side <= 7 || klings} {
				if !due {
					continue
				}
				if other := count(t, p, cover.Options{Method: methods[name]}); !sameAnswer(other, got) {
					t.Errorf("%s gives %+v, auto %+v", name, other, got)
				}
			}
		})
	}
}

func TestReferenceExamplesAreListed(t *testing.T) {
	for _, row := range readRows(t) {
		if n, _ := strconv.Atoi(row.positions); n == 0 || n > 10_000 || row.example == "?" {
			continue
		}
		boards, _, err := cover.Positions(t.Context(), row.puzzle, cover.Options{})
		if err != nil {
			t.Fatal(err)
		}
		listed := false
		for b := range boards {
			if listed = b.FEN() == row.example; listed {
				break
			}
		}
		if !listed {
			t.Errorf("%s: %s is not listed", describe(row.puzzle), row.example)
		}
	}
}

func TestThreadsChangeNothing(t *testing.T) {
	for _, p := range []cover.Puzzle{{Attack: board.Weak}, puzzle(5, 5, "RRBBNN"), puzzle(9, 9, "QQQQQQ")} {
		want := count(t, p, cover.Options{Threads: 1})
		for _, threads := range []int{2, 7, 1 << 30} {
			if got := count(t, p, cover.Options{Threads: threads}); want.Positions == 0 || !reflect.DeepEqual(got, want) {
				t.Errorf("%s: %d threads give %+v, one gives %+v", describe(p), threads, got, want)
			}
		}
	}
}

func TestBudgetIsExact(t *testing.T) {
	p := puzzle(5, 5, "KQRBB")
	for name, method := range methods {
		whole := count(t, p, cover.Options{Method: method})
		if got := count(t, p, cover.Options{Method: method, Budget: whole.Nodes}); !reflect.DeepEqual(got, whole) {
			t.Errorf("%s: a budget that just suffices gives %+v, want %+v", name, got, whole)
		}
		for _, budget := range []int64{1, whole.Nodes / 2, whole.Nodes - 1} {
			got := count(t, p, cover.Options{Method: method, Budget: budget, Threads: 1})
			if got.Finished || got.Nodes != budget || got.Positions > whole.Positions || budget > 1 && got.Positions == 0 {
				t.Errorf("%s: a budget of %d gives %+v", name, budget, got)
			}
			if again := count(t, p, cover.Options{Method: method, Budget: budget, Threads: 4}); !reflect.DeepEqual(again, got) {
				t.Errorf("%s: a budget of %d gives %+v on four threads and %+v on one", name, budget, again, got)
			}
		}
	}
}

func liveHeap() uint64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestCountingKeepsNoPositions(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	result := count(t, puzzle(4, 4, "KQRRBBNN"), cover.Options{})
	runtime.ReadMemStats(&after)
	// All that was ever allocated bounds the peak, and is less than a byte a position.
	if allocated := after.TotalAlloc - before.TotalAlloc; result.Positions != 7_268_088 || allocated > 4<<20 {
		t.Errorf("counting %d positions allocated %d bytes", result.Positions, allocated)
	}

	for _, method := range []cover.Method{cover.Mobility, cover.Regions} {
		var held uint64
		base := liveHeap()
		result := count(t, puzzle(4, 4, "KQRRBBNN"), cover.Options{Method: method, Budget: 600_000, Progress: func(r cover.Result) {
			if r.Nodes > 590_000 {
				held = liveHeap()
			}
		}})
		if result.Classes < 20_000 || held == 0 || held > base+512<<10 {
			t.Errorf("method %d: the heap went from %d to %d bytes over %d classes", method, base, held, result.Classes)
		}
	}
}

// Each search here would outlast the universe, so returning at all is the test.
func TestHopelessSearchesStopWhenCancelled(t *testing.T) {
	for _, pieces := range []string{strings.Repeat("KQRRBBNN", 3), strings.Repeat("AQRBKN", 42), strings.Repeat("N", 70), strings.Repeat("R", 16)} {
		for name, method := range methods {
			for threads := 1; threads <= 2; threads++ {
				ctx, cancel := context.WithCancel(t.Context())
				var seen cover.Result
				got, err := cover.Count(ctx, puzzle(16, 16, pieces), cover.Options{Method: method, Threads: threads, Progress: func(r cover.Result) {
					if seen = r; r.Nodes > 0 {
						cancel()
					}
				}})
				cancel()
				if err != nil || got.Finished || seen.Finished || got.Nodes < seen.Nodes || got.Positions < seen.Positions {
					t.Errorf("%s by %s: got %+v and %v after progress of %+v", pieces, name, got, err, seen)
				}
			}
		}
	}
}

func TestAnExpiredContextSearchesNothing(t *testing.T) {
	ctx, cancel := context.WithDeadline(t.Context(), time.Time{})
	defer cancel()
	for name, method := range methods {
		if got, err := cover.Count(ctx, cover.Puzzle{}, cover.Options{Method: method}); err != nil || got != (cover.Result{}) {
			t.Errorf("%s: got %+v and %v", name, got, err)
		}
	}
}

func TestLeavingTheLoopIsUnfinished(t *testing.T) {
	for name, method := range methods {
		boards, result, err := cover.Positions(t.Context(), puzzle(4, 4, "QRN"), cover.Options{Method: method})
		if err != nil {
			t.Fatal(err)
		}
		for range boards {
			break
		}
		if result.Finished || result.Classes != 1 {
			t.Errorf("%s: got %+v", name, result)
		}
	}
}

func TestBoardsFullOfOneKindHaveOnePosition(t *testing.T) {
	for _, piece := range []string{"K", "Q", "R", "B", "N", "A"} {
		for _, name := range []string{"auto", "regions"} {
			got := count(t, puzzle(16, 16, strings.Repeat(piece, 256)), cover.Options{Method: methods[name], Budget: 100_000})
			if !got.Finished || got.Positions != 1 {
				t.Errorf("%s by %s: got %+v", piece, name, got)
			}
		}
	}
}

// n rooks cover an n × n board just when they take every rank or every file.
func TestRooksMatchTheirFormula(t *testing.T) {
	p := puzzle(7, 7, "RRRRRRR")
	p.Occupied = cover.Free
	const ranks, both = 7 * 7 * 7 * 7 * 7 * 7 * 7, 7 * 6 * 5 * 4 * 3 * 2
	if got := count(t, p, cover.Options{}); got.Positions != 2*ranks-both {
		t.Errorf("got %+v, want %d positions", got, 2*ranks-both)
	}
}

func TestBadPuzzlesAreRefusedByName(t *testing.T) {
	for want, bad := range map[string]struct {
		puzzle cover.Puzzle
		opts   cover.Options
	}{
		"17x8":               {puzzle: puzzle(17, 8, "Q")},
		"0x8":                {puzzle: puzzle(0, 8, "Q")},
		"-2x-2":              {puzzle: puzzle(-2, -2, "Q")},
		"no pieces":          {puzzle: puzzle(8, 8, "")},
		"5 pieces":           {puzzle: puzzle(2, 2, "QQQQQ")},
		"'P'":                {puzzle: puzzle(8, 8, "QP")},
		"uncovered is -1":    {puzzle: cover.Puzzle{Uncovered: -1}},
		"uncovered is 65":    {puzzle: cover.Puzzle{Uncovered: 65}},
		"two bishops, not 3": {puzzle: cover.Puzzle{Pieces: []board.Piece("BBB"), Bishops: cover.SameColour}},
		"two bishops, not 0": {puzzle: cover.Puzzle{Pieces: []board.Piece("Q"), Bishops: cover.OppositeColours}},
		"9 for bishops":      {puzzle: cover.Puzzle{Bishops: 9}},
		"9 for occupied":     {puzzle: cover.Puzzle{Occupied: 9}},
		"attack 9":           {puzzle: cover.Puzzle{Attack: 9}},
		"method 9":           {opts: cover.Options{Method: 9}},
		"threads is -1":      {opts: cover.Options{Threads: -1}},
		"budget is -1":       {opts: cover.Options{Budget: -1}},
	} {
		_, countErr := cover.Count(t.Context(), bad.puzzle, bad.opts)
		_, _, listErr := cover.Positions(t.Context(), bad.puzzle, bad.opts)
		_, bookErr := cover.CountAsBook(t.Context(), bad.puzzle, bad.opts)
		for _, err := range []error{countErr, listErr, bookErr} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want an error that says %q", err, want)
			}
		}
	}
}
