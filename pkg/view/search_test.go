package view_test

import (
	"context"
	"regexp"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/pkg/queens"
	"github.com/prunelab/prunelab/pkg/search"
	"github.com/prunelab/prunelab/pkg/view"
)

func wantText(t *testing.T, v view.View, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(v.Text(), want) {
			t.Errorf("no %q in\n%s", want, v.Text())
		}
	}
}

// cheapSum picks n numbers from 5, 2 and 9, and costs their sum.
func cheapSum(n int) search.Problem[int] {
	sum := func(path []int) (total int) {
		for _, number := range path {
			total += number
		}
		return total
	}
	return search.Problem[int]{
		Moves: func(_, buf []int) []int { return append(buf, 5, 2, 9) },
		Full:  func(path []int) bool { return len(path) == n },
		Cost:  sum, Bound: sum,
	}
}

func TestCountersSayWhetherTheBestIsProved(t *testing.T) {
	for want, opts := range map[string]search.Options{
		"; best cost 4": {},
		"; best so far, not proved 7\n… Unfinished": {Budget: 3},
		"; best so far, not proved 10":              {First: true},
		"solutions 0\n… Unfinished":                 {Budget: 1},
	} {
		wantText(t, view.Counts("", search.Run(t.Context(), cheapSum(2), opts)), want)
	}
}

func TestCountersSayWhyASearchCouldNotStart(t *testing.T) {
	never := search.Rule[int]{Name: "never", Allow: func([]int, int) bool { return false }}
	odd := search.Rule[int]{Allow: func(_ []int, col int) bool { return col%2 == 1 }}
	idle := queens.Problem(4)
	idle.Moves = func(_, buf []int) []int { return buf }
	for want, p := range map[string]search.Problem[int]{
		"Every first move was refused by the rule “never”.":                        queens.Problem(4).WithCut(never),
		"Every first move was refused by a rule with no name or the rule “never”.": queens.Problem(4).WithCut(odd).WithCut(never),
		"There was no first move to try.":                                          idle,
	} {
		counters := view.Counts("", search.Run(t.Context(), p, search.Options{}))
		if wantText(t, counters, want); !strings.Contains(counters.HTML(), want) {
			t.Errorf("no %q in %s", want, counters.HTML())
		}
	}
	if text := view.Counts("", search.Run(t.Context(), queens.Problem(3), search.Options{})).Text(); strings.Contains(text, "first move") {
		t.Errorf("a search that started and found nothing: %s", text)
	}
}

func TestAnEstimateSaysWhatItEstimates(t *testing.T) {
	forecast := search.Estimate(t.Context(), cheapSum(5), search.Sampling{Probes: 10, Budget: 20})
	wantText(t, view.Estimate("", forecast), "placed 363 ± 0", "4 probes", "stopped early", "without its bound")
}

func TestTreeGivesTheTrueReasonForWhatItLeftOut(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	// Only the tree of every move has two queens in a column.
	onClash := func(function string, act func()) search.Problem[int] {
		p := queens.Problem(4)
		moves, full := p.Moves, p.Full
		watch := func(name string, path []int) {
			if name == function && len(path) == 2 && path[0] == path[1] {
				act()
			}
		}
		p.Moves = func(path, buf []int) []int { watch("Moves", path); return moves(path, buf) }
		p.Full = func(path []int) bool { watch("Full", path); return full(path) }
		return p
	}
	for _, function := range []string{"Moves", "Full"} {
		wantText(t, view.Tree(ctx, "", onClash(function, func() { panic("boom") })), function+" panicked on the path [0 0], which the search skips (boom)")
	}
	wantText(t, view.Tree(ctx, "", onClash("Moves", cancel)), "as the drawing was stopped")
	wantText(t, view.Tree(ctx, "", queens.Problem(4)), "Only its start is drawn. Unfinished")
}

func TestTreeAndStepperFollowTheBound(t *testing.T) {
	p := cheapSum(2)
	for range 2 { // the best of one drawing must not reach the next
		wantText(t, view.Tree(t.Context(), "", p), "5\n  5 (solution, cost 10)\n  2 (solution, cost 7)\n2\n  2 (solution, cost 4)\n",
			"12 nodes: 5 placed, with 3 solutions; 4 skipped, and 3 more below those. The best costs 4.")
	}
	wantText(t, view.Tree(t.Context(), "", cheapSum(30)), "The best so far, not proved, costs")
	trace, result := search.Trace(t.Context(), p, search.Options{})
	wantText(t, view.Stepper("", trace, result, nil), "A solution of cost 10: the best so far.", "Skip 9: its bound is 14, which cannot beat the best so far, 7.")
}

func TestImprovementsSplitTheFindingFromTheProof(t *testing.T) {
	chart := func(p search.Problem[int], opts search.Options) view.View {
		return view.Improvements("", search.Run(t.Context(), p, opts))
	}
	proved := chart(cheapSum(3), search.Options{Unpruned: true})
	wantText(t, proved, "The best cost, 6, was found at node 21 of 39. Proving it took the other 18 nodes, which is 46.2% of the work.")
	// The proof's line has no marks, one of which would hide the best solution's.
	if svg := images(t, proved)[0]; strings.Count(svg, "a5 5 0 1 0 10 0") != 4+1 || strings.Contains(svg, "h10v10") {
		t.Errorf("want a circle for each improvement and one for the key, and no square:\n%s", svg)
	}
	// 15, 12, 9 and 6 are joined by three corners.
	if line := regexp.MustCompile(`points='([^']*)'`).FindStringSubmatch(images(t, proved)[0])[1]; len(strings.Fields(line)) != 7 {
		t.Errorf("the staircase is %s", line)
	}
	wantText(t, chart(cheapSum(3), search.Options{Budget: 5}), "no better one yet", "so far, 12, was found at node 4 of 5.", "12, is not proved")
	wantText(t, chart(cheapSum(3), search.Options{Budget: 1}), "has not found a solution yet")
	wantText(t, chart(queens.Problem(3), search.Options{}), "ran to its end, and found no solution")
	wantText(t, chart(queens.Problem(4), search.Options{}), "has no Cost")
}

func TestAuditsOfCostsShowTheCosts(t *testing.T) {
	doubled := func(n int) search.Problem[int] {
		p := cheapSum(n)
		p.Bound = func(path []int) int { return 2 * p.Cost(path) }
		return p
	}
	report := search.AuditBound(t.Context(), doubled, search.Scope{From: 1, To: 2})
	wantText(t, view.Audit(report, nil), "best cost  best kept  placed  with the bound",
		"no solution from here costs less than 18. The path is [9].", "starts with those moves, and costs 9. The path is [9].")
	draw := func(e search.Event[int]) view.Frame { return view.Frame{Picture: view.Grid(1, len(e.Path))} }
	if pictures := images(t, view.Audit(report, func(int) func(search.Event[int]) view.Frame { return draw })); len(pictures) != 2 {
		t.Errorf("%d pictures of the path and its completion", len(pictures))
	}

	never := func(int) search.Rule[int] { return search.Rule[int]{Allow: func([]int, int) bool { return false }} }
	report = search.Audit(t.Context(), search.Claim[int]{Family: cheapSum, Cut: never}, search.Scope{From: 2, To: 2})
	wantText(t, view.Audit(report, nil), "loses the optimum", "it keeps no solution", "4  none", "A lost solution")
}
