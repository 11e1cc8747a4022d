package view

import (
	"slices"
	"strings"

	"github.com/prunelab/prunelab/internal/digits"
	"github.com/prunelab/prunelab/pkg/search"
)

// Outcome says how a search ended, and what that proves or leaves open. Every
// view of a search takes its words from here, and so can a caption of your own.
func Outcome[M comparable](r search.Result[M]) View {
	if r.Finished {
		return Note(outcome(r))
	}
	return Pending(outcome(r))
}

func outcome[M comparable](r search.Result[M]) string {
	return strings.TrimSpace(howItEnded(r) + " " + howDeepItGot(r))
}

// howDeepItGot is for a search with no full board. That is so of three queens, and of a Full that is wrong, so it blames nothing.
func howDeepItGot[M comparable](r search.Result[M]) string {
	for depth, counts := range slices.Backward(r.ByDepth) {
		if r.FullBoards == 0 && counts.Placed > 0 {
			return "No path that it tried was full, and the longest had " + digits.Count(depth, "move") + "."
		}
	}
	return ""
}

func howItEnded[M comparable](r search.Result[M]) string {
	switch endingOf(r) {
	case search.NotRun:
		return "Not run yet: this search runs only as its steps or its solutions are read. Read its result after the stepper is made, or after the loop."
	case search.RanToEnd:
		return "The search ran to its end" + whatIsProved(r)
	case search.FoundFirst:
		return "The search stopped at its first solution, as it was asked to. " + whatIsOpen(r)
	case search.OutOfBudget:
		return "Unfinished: the search used up its budget of " + digits.Count(r.Placed, "node") + ". " + whatIsOpen(r)
	case search.StopButton:
		return "Unfinished: the stop button stopped the search. " + whatIsOpen(r)
	default:
		return stoppedEarly + " " + whatIsOpen(r)
	}
}

const stoppedEarly = "Unfinished: the search stopped early."

// endingOf also reads a Result that a caller has filled in, with no Ending.
func endingOf[M comparable](r search.Result[M]) search.Ending {
	switch {
	case r.Ending != search.NotRun:
		return r.Ending
	case r.Finished:
		return search.RanToEnd
	case r.Counts != search.Counts{}:
		return search.Stopped
	default:
		return search.NotRun
	}
}

func whatIsProved[M comparable](r search.Result[M]) string {
	switch {
	case r.Proved && r.Skipped > 0:
		return ", so the best cost, " + Format(r.BestCost) + ", is proved, as long as its pruning is sound."
	case r.Proved:
		return ", so the best cost, " + Format(r.BestCost) + ", is proved."
	case r.Solutions == 0:
		return ", and found no solution."
	default:
		return ", and found " + digits.Count(r.Solutions, "solution") + "."
	}
}

func whatIsOpen[M comparable](r search.Result[M]) string {
	switch {
	case r.Best != nil:
		return "The best so far, " + Format(r.BestCost) + ", is not proved: there may be a better one."
	case r.Ending == search.FoundFirst:
		return "There may be more."
	case r.Solutions == 0:
		return "It has not found a solution yet, but there may be one."
	default:
		return "It has found " + digits.Count(r.Solutions, "solution") + " so far, and there may be more."
	}
}
