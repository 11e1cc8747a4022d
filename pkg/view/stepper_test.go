package view_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/pkg/queens"
	"github.com/prunelab/prunelab/pkg/search"
	"github.com/prunelab/prunelab/pkg/view"
)

func TestACutOffStepperLeavesTheTrueResult(t *testing.T) {
	plain := func(n int) search.Problem[int] {
		p := queens.Problem(n)
		p.Subtree = nil
		return p
	}
	costed := plain(9)
	costed.Cost = func(path []int) int { return -path[0] }
	for name, test := range map[string]struct {
		problem search.Problem[int]
		opts    search.Options
		want    string
	}{
		"first":           {plain(14), search.Options{First: true}, "placed 1,899 in all.\nThe search stopped at its first solution"},
		"all":             {plain(9), search.Options{}, "placed 8,393 in all.\nThe search ran to its end, and found 352 solutions."},
		"out of budget":   {plain(9), search.Options{Budget: 5000}, "used up its budget of 5,000 nodes"},
		"best":            {costed, search.Options{}, "the best cost, -8, is proved"},
		"best not proved": {costed, search.Options{Budget: 5000}, "The best so far, -5, is not proved"},
	} {
		trace, result := search.Trace(t.Context(), test.problem, test.opts)
		text := view.Stepper("", trace, result, nil).Text()
		if !strings.Contains(text, "Cut off after step") || !strings.Contains(text, test.want) {
			t.Errorf("%s: it ends %q", name, text[strings.LastIndex(text, "\n"):])
		}
		if want := search.Run(t.Context(), test.problem, test.opts); !reflect.DeepEqual(*result, want) {
			t.Errorf("%s: the result is %+v, want %+v", name, *result, want)
		}
	}
}

func TestAStepperStopsAHopelessSearchAndSaysSo(t *testing.T) {
	endless := search.Problem[int]{
		Moves: func(_, into []int) []int { return append(into, 0, 1) },
		Full:  func(path []int) bool { return len(path) == 40 },
	}
	trace, result := search.Trace(t.Context(), endless, search.Options{})
	if text := view.Stepper("", trace, result, nil).Text(); result.Finished || !strings.Contains(text, "Unfinished: the search stopped early") {
		t.Errorf("finished is %t, and it ends %q", result.Finished, text[strings.LastIndex(text, "\n"):])
	}
}
