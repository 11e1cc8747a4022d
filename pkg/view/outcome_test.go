package view_test

import (
	"context"
	"iter"
	"regexp"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/internal/stall"
	"github.com/prunelab/prunelab/pkg/search"
	"github.com/prunelab/prunelab/pkg/view"
)

// A state is one way for a search to stand when a view is made of it.
type state struct {
	ending search.Ending
	opts   search.Options
	says   string
}

var states = []state{
	{search.NotRun, search.Options{}, "Not run yet"},
	{search.RanToEnd, search.Options{}, "ran to its end"},
	{search.FoundFirst, search.Options{First: true}, "stopped at its first solution"},
	{search.OutOfBudget, search.Options{Budget: 11}, "used up its budget of 11 nodes"},
	{search.StopButton, search.Options{}, "the stop button stopped"},
	{search.Stopped, search.Options{}, "stopped early"},
}

// arrange returns a search that will end in the state. What cancels it does so at its second solution.
func (s state) arrange(t *testing.T, p search.Problem[int]) (context.Context, search.Problem[int]) {
	button, press := context.WithCancel(t.Context())
	ctx, cancel := context.WithCancel(stall.AsButton(button))
	t.Cleanup(press)
	t.Cleanup(cancel)
	found := 0
	p.Accept = func([]int) bool {
		if found++; found == 2 && s.ending == search.StopButton {
			press()
		} else if found == 2 && s.ending == search.Stopped {
			cancel()
		}
		return true
	}
	return ctx, p
}

type trace = iter.Seq[search.Event[int]]

func afterReading(show func(search.Result[int]) view.View) func(trace, *search.Result[int]) view.View {
	return func(steps trace, r *search.Result[int]) view.View {
		for range steps {
			continue
		}
		return show(*r)
	}
}

var claimsAnEnd = regexp.MustCompile(`its end|is proved|Proving|the proof|best cost[ ,]+\d|best costs`)

func TestNoViewOverstatesASearch(t *testing.T) {
	views := map[string]func(trace, *search.Result[int]) view.View{
		"Outcome":      afterReading(view.Outcome[int]),
		"Counts":       afterReading(func(r search.Result[int]) view.View { return view.Counts("", r) }),
		"Improvements": afterReading(func(r search.Result[int]) view.View { return view.Improvements("", r) }),
		"Stepper":      func(steps trace, r *search.Result[int]) view.View { return view.Stepper("", steps, r, nil) },
		"cut-off Stepper": func(steps trace, r *search.Result[int]) view.View {
			return view.Stepper("", steps, r, func(search.Event[int]) view.Frame { return view.Frame{Title: strings.Repeat("x", 900_000)} })
		},
	}
	costless := cheapSum(4)
	costless.Cost, costless.Bound = nil, nil
	for name, show := range views {
		for _, s := range states {
			for _, problem := range []search.Problem[int]{cheapSum(4), costless} {
				ctx, p := s.arrange(t, problem)
				steps, result := search.Trace(ctx, p, s.opts)
				if s.ending == search.NotRun {
					steps = func(func(search.Event[int]) bool) {}
				}
				text := show(steps, result).Text()
				text = text[max(0, len(text)-600):]
				if result.Ending != s.ending {
					t.Errorf("%s: the ending is %d, want %d", s.says, result.Ending, s.ending)
				}
				// Counters and a chart that are whole need no remark.
				silent := s.ending == search.RanToEnd && (name == "Counts" || name == "Improvements" && p.Cost != nil)
				for _, other := range states {
					if strings.Contains(text, other.says) != (other.ending == s.ending && !silent) {
						t.Errorf("%s of a search that %q, asked about %q:\n%s", name, s.says, other.says, text)
					}
				}
				if s.ending != search.RanToEnd && (claimsAnEnd.MatchString(text) || strings.Contains(text, "lower bound")) {
					t.Errorf("%s overstates a search that %q:\n%s", name, s.says, text)
				}
			}
		}
	}
}

// A tree runs its own search, with no budget and past the first solution.
func TestATreeDoesNotOverstateASearch(t *testing.T) {
	for _, s := range states {
		if s.ending != search.StopButton && s.ending != search.Stopped {
			continue
		}
		ctx, p := s.arrange(t, cheapSum(4))
		tree := view.Tree(ctx, "", p)
		if wantText(t, tree, s.says, "is not proved"); claimsAnEnd.MatchString(tree.Text()) || !strings.Contains(images(t, tree)[0], "best so far: ") {
			t.Errorf("it overstates a search that %q:\n%s", s.says, tree.Text())
		}
	}
}

func TestAResultMadeByHandIsWordedByWhatItHolds(t *testing.T) {
	counts := search.Counts{Placed: 5, Solutions: 2}
	wantText(t, view.Outcome(search.Result[int]{Counts: counts, Finished: true}), "ran to its end, and found 2 solutions.")
	wantText(t, view.Outcome(search.Result[int]{Counts: counts}), "stopped early. It has found 2 solutions so far")
}

func TestAnAuditThatHasNotRunGetsNoTick(t *testing.T) {
	if text := view.Audit(search.Report[int]{}, nil).Text(); !strings.HasPrefix(text, "…") {
		t.Error(text)
	}
}

func TestAStepperHasAKeyFrameAtTheBestAndEndsOnTheProof(t *testing.T) {
	steps, result := search.Trace(t.Context(), cheapSum(4), search.Options{})
	text := view.Stepper("", steps, result, nil).Text()
	if !strings.Contains(text, "A solution of cost 8: the best so far.") || !strings.HasSuffix(text, "The best\nThe search ran to its end, so the best cost, 8, is proved, as long as its pruning is sound.") {
		t.Error(text)
	}
}
