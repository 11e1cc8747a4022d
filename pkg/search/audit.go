package search

import (
	"context"
	"fmt"
)

// A Claim is what someone says of a cut. With neither Class nor Factor, the
// claim is that the cut loses no solution. A symmetry cut drops solutions on
// purpose, and is held to either or both of those two instead.
type Claim[M comparable] struct {
	// Family gives the problem of each size, without the cut.
	Family func(size int) Problem[M]

	// Cut gives the cut for each size. It is called afresh for each search, so
	// any state that the cut keeps must be made inside it.
	Cut func(size int) Rule[M]

	// Class, if set, names a solution's class, and claims that the cut keeps
	// at least one solution of every class.
	Class func(size int, solution []M) string

	// Factor, if positive, claims that the number of solutions that the cut
	// keeps, times Factor, is the total.
	Factor int64
}

// Scope says how far to test a claim.
type Scope struct {
	From, To int   // the sizes to try, both included
	Budget   int64 // if positive, the most moves that any one search may place
}

// Audit tests a claim at each size, by searching with the cut and without it.
// It can refute the claim but never prove it: the next size may be the one
// that fails.
//
// A rule that panics, or a cut that changes its path, fails that size with a
// [Fault]. A panic anywhere else is passed on, and Audit panics itself on a
// claim or a scope that is incomplete.
func Audit[M comparable](ctx context.Context, claim Claim[M], scope Scope) Report[M] {
	if claim.Family == nil || claim.Cut == nil {
		panic("search: a Claim needs both Family and Cut")
	}
	if scope.From > scope.To {
		panic(fmt.Sprintf("search: there are no sizes from %d to %d to audit", scope.From, scope.To))
	}
	report := Report[M]{Cut: claim.Cut(scope.From).Name, Factor: max(claim.Factor, 0)}
	for size := scope.From; size <= scope.To; size++ {
		trial := Trial[M]{Size: size}
		if ctx.Err() == nil {
			trial = claim.try(ctx, size, Options{Budget: scope.Budget})
		}
		report.Trials = append(report.Trials, trial)
	}
	if failed := report.Counterexample(); failed != nil {
		report.Cut = claim.Cut(failed.Size).Name
	}
	return report
}

func (c Claim[M]) try(ctx context.Context, size int, opts Options) (trial Trial[M]) {
	trial.Size = size
	defer func() {
		switch value := recover().(type) {
		case nil:
		case *Fault[M]:
			trial.Verdict, trial.Fault, trial.Lost = Failed, value, nil
		default:
			panic(value)
		}
	}()

	with := Run(ctx, c.Family(size).WithCut(guarded(c.Cut(size))), opts)
	trial.With = with.Counts

	// The second search follows every move, and notes where the cut would not have.
	watch := &watcher[M]{cut: guarded(c.Cut(size)), droppedAt: notDropped}
	solutions, without := Solutions(ctx, c.Family(size).WithCut(Rule[M]{Name: watch.cut.Name, Allow: watch.allow}), opts)
	var lost *Loss[M]
	var kept int64
	classes := classLedger[M]{seen: map[string]*classEntry[M]{}}
	for solution := range solutions {
		loss := watch.loss(solution)
		if loss == nil {
			kept++
		}
		switch {
		case c.Class != nil:
			classes.add(c.Class(size, clone(solution)), loss)
		case c.Factor <= 0 && lost == nil:
			lost = loss
		}
	}
	trial.Without, trial.Finished = without.Counts, with.Finished && without.Finished

	if !trial.Finished {
		// One lost solution is a counterexample however the search would have
		// gone on. A claim about classes or totals needs all of it.
		if lost != nil {
			trial.Verdict, trial.Lost = Failed, watch.explained(lost)
		}
		return trial
	}
	if kept != trial.With.Solutions {
		trial.Verdict, trial.erratic = Failed, true
		return trial
	}
	if c.Class != nil {
		trial.Classes = int64(len(classes.inOrder))
		trial.ClassesKept, lost = classes.settle()
	}
	trial.Verdict, trial.Lost = Held, watch.explained(lost)
	if lost != nil || c.Factor > 0 && kept*c.Factor != trial.Without.Solutions {
		trial.Verdict = Failed
	}
	return trial
}
