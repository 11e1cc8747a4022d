package search

import (
	"context"
	"iter"
	"slices"
)

// Options say how to run a search. The zero value finds every solution, with
// pruning and with no budget.
type Options struct {
	// First stops the search at its first solution.
	First bool

	// Unpruned checks the rules only on full boards, instead of on each move.
	// The solutions are the same, provided that Moves and Full cope with paths
	// that break a rule, and that every such path comes to an end. It never
	// asks a Bound, so it reaches the solutions that a bound would skip.
	Unpruned bool

	// Budget, if positive, is the most moves that the search may place.
	Budget int64

	// Progress, if set, is called every few thousand nodes, on the caller's
	// goroutine.
	Progress func(Counts)
}

// Counts measure the work of a search.
type Counts struct {
	Placed     int64 // moves made: the nodes of the tree, without its empty root
	Skipped    int64 // moves that a rule refused, each a subtree never built
	FullBoards int64 // full paths reached, whether or not they were solutions
	Solutions  int64
}

// A Result is what a search found.
type Result[M comparable] struct {
	Counts

	// ByDepth[d] counts the paths of d moves, so ByDepth[0] is the root.
	ByDepth []Counts

	// First is the first solution, or nil if none was found.
	First []M

	// Finished reports whether the search ran to its end, or to its first
	// solution if that was asked for. If it is false, the counts are lower
	// bounds, and no solutions means only that none had been found yet.
	Finished bool

	// Ending says which of those it was, or what stopped the search.
	Ending Ending

	// Best is the cheapest solution found (the first, on a tie), and BestCost
	// its cost. Best is nil if none was found, or if the problem has no Cost.
	Best     []M
	BestCost int

	// Proved reports that no solution costs less than Best, if the problem's
	// Bound and cuts are sound. It needs a Best, and a search that ran to its
	// end, not merely to its first solution.
	Proved bool

	// Improvements has an entry for each solution that was the best so far.
	Improvements []Improvement

	// BlockedBy names the rules that refused every first move, so that the
	// search could not start. It is nil for any other search.
	BlockedBy []string
}

// Run searches p depth first and returns the counts. It stops early, with a
// result marked unfinished, if the budget runs out or ctx is cancelled.
func Run[M comparable](ctx context.Context, p Problem[M], opts Options) Result[M] {
	return newWalker(ctx, p, opts).run()
}

// Solutions is like [Run] but yields each solution, which is the caller's to
// keep. The search runs as the sequence is read, and the result is filled in
// when the loop ends: look at its Finished before trusting the list to be whole.
func Solutions[M comparable](ctx context.Context, p Problem[M], opts Options) (iter.Seq[[]M], *Result[M]) {
	result := new(Result[M])
	return func(yield func([]M) bool) {
		w := newWalker(ctx, p, opts)
		w.onSolution = func(path []M) bool { return yield(clone(path)) }
		*result = w.run()
	}, result
}

// clone copies path. The copy of an empty path is not nil, which means "none".
func clone[M comparable](path []M) []M {
	return slices.Clip(append([]M{}, path...))
}
