package cover

import (
	"context"
	"fmt"
	"iter"
	"runtime"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/cover/internal/rules"
	"github.com/prunelab/prunelab/pkg/cover/internal/tuned"
	"github.com/prunelab/prunelab/pkg/search"
)

// A Method is a way to search. All find the same positions and give the same
// example; they differ in their nodes and their speed.
type Method int

// The methods.
const (
	Auto     Method = iota // the fastest
	Mobility               // the book's first: see [MobilitySearch]
	Regions                // the book's last: see [RegionSearch]
)

// Options say how to run a search. The zero value runs Auto to its end, on
// every core.
type Options struct {
	Method Method

	// Threads, if positive, is the most threads to use. No result depends on
	// it. The book's methods, a search with a Budget, Positions and Classes
	// all run on one.
	Threads int

	// Budget, if positive, is the most nodes that the search may visit.
	Budget int64

	// Progress, if set, is called now and then with the result so far, on the
	// caller's goroutine.
	Progress func(Result)
}

// A Result is what a search found.
type Result struct {
	// Positions counts the covers, like pieces being interchangeable. Classes
	// counts those that no turn or reflection of the board makes the same.
	Positions, Classes int64

	// Example is the least cover found, or nil. Covers are compared by their
	// pieces in the order A, Q, R, B, K, N, and squares in the order a1, b1
	// and so on.
	Example *board.Board

	// Nodes counts the moves made: pieces placed or, for Regions, regions halved.
	Nodes int64

	// Finished is false if the search stopped early. The counts are then lower
	// bounds, and no positions means only that none had been found yet.
	Finished bool
}

// Count counts the covers of p, and keeps none but the example. It stops
// early, with a result marked unfinished, if the budget runs out or ctx is
// cancelled. An error means that p or opts is not valid.
func Count(ctx context.Context, p Puzzle, opts Options) (Result, error) {
	r, err := prepare(p, opts)
	if err != nil {
		return Result{}, err
	}
	return solve(ctx, r, opts, nil), nil
}

// Positions is like [Count] but yields each cover, which is the caller's to
// keep. The search runs as the sequence is read, and the result is filled in
// when the loop ends: look at its Finished before trusting the list to be whole.
func Positions(ctx context.Context, p Puzzle, opts Options) (iter.Seq[board.Board], *Result, error) {
	return list(ctx, p, opts, (*rules.Rules).Class)
}

// Classes is like [Positions] but yields only the least cover of each class.
func Classes(ctx context.Context, p Puzzle, opts Options) (iter.Seq[board.Board], *Result, error) {
	return list(ctx, p, opts, func(_ *rules.Rules, least *rules.Position) []rules.Position {
		return []rules.Position{*least}
	})
}

// list yields the members of each class that choose picks.
func list(ctx context.Context, p Puzzle, opts Options, choose func(*rules.Rules, *rules.Position) []rules.Position) (iter.Seq[board.Board], *Result, error) {
	r, err := prepare(p, opts)
	if err != nil {
		return nil, nil, err
	}
	result := new(Result)
	return func(yield func(board.Board) bool) {
		*result = solve(ctx, r, opts, func(least *rules.Position) bool {
			for _, member := range choose(r, least) {
				if ctx.Err() != nil || !yield(r.Board(&member)) {
					return false
				}
			}
			return true
		})
	}, result, nil
}

func prepare(p Puzzle, opts Options) (*rules.Rules, error) {
	switch {
	case opts.Method < Auto || opts.Method > Regions:
		return nil, fmt.Errorf("unknown method %d", opts.Method)
	case opts.Threads < 0:
		return nil, fmt.Errorf("threads is %d, but cannot be negative", opts.Threads)
	case opts.Budget < 0:
		return nil, fmt.Errorf("the budget is %d, but cannot be negative", opts.Budget)
	}
	return p.rules()
}

func (o Options) job(r *rules.Rules) rules.Job {
	job := rules.Job{Threads: o.Threads, Budget: o.Budget}
	if job.Threads == 0 {
		job.Threads = runtime.GOMAXPROCS(0)
	}
	if o.Progress != nil {
		job.Progress = func(t *rules.Tally) { o.Progress(newResult(r, t, false)) }
	}
	return job
}

func solve(ctx context.Context, r *rules.Rules, opts Options, found func(*rules.Position) bool) Result {
	job := opts.job(r)
	job.Found = found
	var tally rules.Tally
	var finished bool
	switch opts.Method {
	case Auto:
		tally, finished = tuned.Search(ctx, r, job)
	case Mobility:
		s := newMobilitySearch(r, byMobility(r), false)
		tally, finished = runProblem(ctx, r, job, s.Problem, s.position)
	case Regions:
		s := newRegionSearch(r)
		tally, finished = runProblem(ctx, r, job, s.Problem, s.position)
	}
	return newResult(r, &tally, finished)
}

// runProblem tallies the solutions of one of the book's methods.
func runProblem[M comparable](ctx context.Context, r *rules.Rules, job rules.Job, problem search.Problem[M], position func([]M) rules.Position) (rules.Tally, bool) {
	var tally rules.Tally
	opts := search.Options{Budget: job.Budget}
	if job.Progress != nil {
		opts.Progress = func(counts search.Counts) {
			tally.Nodes = counts.Placed
			job.Progress(&tally)
		}
	}
	solutions, result := search.Solutions(ctx, problem, opts)
	var cover rules.Position
	for path := range solutions {
		cover = position(path)
		if tally.Record(r, &cover) && job.Found != nil && !job.Found(&cover) {
			break
		}
	}
	tally.Nodes = result.Placed
	return tally, result.Finished
}

func newResult(r *rules.Rules, t *rules.Tally, finished bool) Result {
	result := Result{Positions: t.Positions, Classes: t.Classes, Nodes: t.Nodes, Finished: finished}
	if t.Classes > 0 {
		result.Example = new(r.Board(&t.Least))
	}
	return result
}
