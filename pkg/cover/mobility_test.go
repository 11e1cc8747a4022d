package cover_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/cover"
	"github.com/prunelab/prunelab/pkg/search"
)

func mobility(t *testing.T, p cover.Puzzle, placing cover.Placing) *cover.MobilitySearch {
	t.Helper()
	s, err := cover.NewMobilitySearch(p, placing)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func without[M comparable](p search.Problem[M], cuts ...string) search.Problem[M] {
	p.Cuts = slices.DeleteFunc(slices.Clone(p.Cuts), func(cut search.Rule[M]) bool { return slices.Contains(cuts, cut.Name) })
	return p
}

func TestAnyOrderFindsEveryClass(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 4))
	for range 150 {
		p := randomPuzzle(rng, board.Size{Width: 2 + rng.IntN(3), Height: 2 + rng.IntN(3)}, 5_000)
		positions, classes := bruteForce(p)
		s := mobility(t, p, cover.Placing{Order: p.Pieces})
		if got := search.Run(t.Context(), without(s.Problem, "symmetry"), search.Options{}); got.Solutions != int64(len(positions)) {
			t.Fatalf("%s: %d solutions without the symmetry cut, want %d", describe(p), got.Solutions, len(positions))
		}
		var kept []string
		paths, _ := search.Solutions(t.Context(), s.Problem, search.Options{})
		for path := range paths {
			kept = append(kept, gridOf(s.Board(path)).leastImage())
		}
		if slices.Sort(kept); !slices.Equal(slices.Compact(kept), classes) {
			t.Fatalf("%s: the symmetry cut loses a class", describe(p))
		}
	}
}

func TestTheMostMobileFirstCutsMost(t *testing.T) {
	nodes := func(order []board.Piece) int64 {
		return search.Run(t.Context(), mobility(t, puzzle(6, 6, "NKRQ"), cover.Placing{Order: order}).Problem, search.Options{}).Placed
	}
	if usual, falling, rising := nodes(nil), nodes([]board.Piece("QRKN")), nodes([]board.Piece("NKRQ")); usual != falling || 5*falling > rising {
		t.Errorf("nodes: %d by default, %d by falling mobility, %d by rising", usual, falling, rising)
	}
}

func TestAnOrderMustListThePieces(t *testing.T) {
	for _, order := range []string{"", "QR", "QRR", "QRNN", "QRP"} {
		if _, err := cover.NewMobilitySearch(puzzle(4, 4, "QRN"), cover.Placing{Order: []board.Piece(order)}); err == nil {
			t.Errorf("the order %q passed for QRN", order)
		}
	}
}

func TestConfiningASecondPieceLosesAClass(t *testing.T) {
	s := mobility(t, puzzle(4, 4, "QRN"), cover.Placing{})
	confineRook := search.Rule[board.Placed]{Allow: func(_ []board.Placed, next board.Placed) bool {
		return next.Piece != board.Rook || slices.Contains([]string{"a1", "b1", "b2"}, next.Square.String())
	}}
	for want, p := range map[int64]search.Problem[board.Placed]{8: without(s.Problem, "symmetry"), 2: s.Problem, 0: s.WithCut(confineRook)} {
		if got := search.Run(t.Context(), p, search.Options{}).Solutions; got != want {
			t.Errorf("got %d covers, want %d", got, want)
		}
	}
}

// reasons returns the first reason that each cut gives at each depth.
func reasons[M comparable](t *testing.T, p search.Problem[M]) (reasons []string) {
	type place struct {
		rule  string
		depth int
	}
	seen := map[place]bool{}
	events, _ := search.Trace(t.Context(), p, search.Options{})
	for e := range events {
		if at := (place{e.Rule, len(e.Path)}); e.Kind == search.Skip && !seen[at] {
			seen[at], reasons = true, append(reasons, e.Reason)
		}
	}
	return reasons
}

func TestMobilityGivesItsReasons(t *testing.T) {
	oneLeft := puzzle(5, 5, "QKN")
	oneLeft.Uncovered = 1
	got := slices.Concat(
		reasons(t, mobility(t, oneLeft, cover.Placing{}).Problem),
		reasons(t, mobility(t, puzzle(6, 6, "QKN"), cover.Placing{}).Problem))
	for _, want := range []string{
		"turning or reflecting the board takes the queen from d1 to b1",
		"Qa1 leaves 21 squares uncovered, and the 2 pieces left can cover at most 16",
		"Kb1 leaves 11 squares uncovered, and the knight can cover at most 8 (only 1 may stay uncovered)",
	} {
		if !slices.Contains(got, want) {
			t.Errorf("no reason %q among %q", want, got)
		}
	}
}

func TestCountAsBookAgreesWithTheEngine(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 8))
	for i := range 200 {
		size := board.Size{Width: 1 + rng.IntN(5), Height: 1 + rng.IntN(5)}
		if i%10 == 0 {
			size = board.Size{Width: 9, Height: 9 + rng.IntN(2)}
		} else if i%10 < 4 {
			size.Height = size.Width
		}
		p := randomPuzzle(rng, size, 10_000)
		if len(p.Pieces) > 7 { // coinciding, they would have too many positions
			continue
		}
		got, err := cover.CountAsBook(t.Context(), p, cover.Options{})
		if err != nil {
			t.Fatal(err)
		}
		problem := mobility(t, p, cover.Placing{Coincide: true}).Problem
		var tried int64
		spy := search.Rule[board.Placed]{Allow: func(path []board.Placed, _ board.Placed) bool {
			if len(path) == len(p.Pieces)-1 {
				tried++
			}
			return true
		}}
		run := search.Run(t.Context(), without(problem, "mobility").WithCut(spy).WithCut(problem.Cuts[1]), search.Options{})
		space := search.Run(t.Context(), without(problem, "mobility"), search.Options{}).FullBoards
		if !got.Finished || got.Tried != tried || got.Nodes != run.Placed || got.Space.Int64() != space {
			t.Fatalf("%s: got %+v, want %d tries, %d nodes and a space of %d", describe(p), got, tried, run.Placed, space)
		}
	}
}

func TestSamplingFindsTheBooksCount(t *testing.T) {
	const space, tries = 2_663_550_812_160, 14_599_541_686
	p := cover.Puzzle{Attack: board.Weak}
	if got, err := cover.CountAsBook(t.Context(), p, cover.Options{Budget: 1}); err != nil || got.Finished || got.Space.Int64() != space {
		t.Errorf("got %+v and %v, want a space of %d", got, err, int64(space))
	}
	forecast := search.Estimate(t.Context(), mobility(t, p, cover.Placing{Coincide: true}).Problem, search.Sampling{Probes: 100_000, Seed: 1})
	if got := forecast.ByDepth[8].Tried; math.Abs(got.Mean-tries) > 4*got.StdErr || got.StdErr > tries/20 {
		t.Errorf("estimated %+v, want about %d", got, int64(tries))
	}
}
