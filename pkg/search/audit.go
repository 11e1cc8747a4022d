package search

import (
	"context"
	"fmt"
	"slices"
)

// A Claim is what someone says of a cut. With neither Class nor Factor, the
// claim is that the cut loses no solution. A symmetry cut drops solutions on
// purpose, and is held to either or both of those two instead.
type Claim[M comparable] struct {
	// Family gives the problem of each size, without the cut.
	Family func(size int) Problem[M]

	// Cut gives the cut for each size.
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
// [Fault]. Audit itself panics only on a claim or scope that is incomplete.
func Audit[M comparable](ctx context.Context, claim Claim[M], scope Scope) Report[M] {
	if claim.Family == nil || claim.Cut == nil {
		panic("search: a Claim needs both Family and Cut")
	}
	if scope.From > scope.To {
		panic(fmt.Sprintf("search: there are no sizes from %d to %d to audit", scope.From, scope.To))
	}
	report := Report[M]{Cut: claim.Cut(scope.From).Name, Factor: max(claim.Factor, 0)}
	for size := scope.From; size <= scope.To; size++ {
		report.Trials = append(report.Trials, claim.try(ctx, size, Options{Budget: scope.Budget}))
	}
	return report
}

func (c Claim[M]) try(ctx context.Context, size int, opts Options) (trial Trial[M]) {
	trial.Size = size
	defer func() {
		switch value := recover().(type) {
		case nil:
		case *Fault[M]:
			trial.Verdict, trial.Fault = Failed, value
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
	classes := classLedger[M]{seen: map[string]*classEntry[M]{}}
	for solution := range solutions {
		switch loss := watch.loss(solution); {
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
			trial.Verdict, trial.Lost = Failed, lost
		}
		return trial
	}
	if c.Class != nil {
		trial.Classes = int64(len(classes.inOrder))
		trial.ClassesKept, lost = classes.settle()
	}
	trial.Verdict, trial.Lost = Held, lost
	promised := trial.With.Solutions * max(c.Factor, 1)
	countsDiffer := (c.Factor > 0 || c.Class == nil) && promised != trial.Without.Solutions
	if lost != nil || countsDiffer {
		trial.Verdict = Failed
	}
	return trial
}

// guarded hands cut a copy of each path, and faults if it comes back changed.
func guarded[M comparable](cut Rule[M]) Rule[M] {
	allow := cut.Allow
	if allow == nil {
		return cut // the search names this mistake
	}
	var scratch []M
	cut.Allow = func(path []M, next M) bool {
		scratch = append(scratch[:0], path...)
		allowed := allow(slices.Clip(scratch), next)
		if !slices.Equal(scratch, path) {
			panic(&Fault[M]{Rule: cut.Name, Path: clone(path), Next: next})
		}
		return allowed
	}
	return cut
}

const notDropped = -1

// A watcher asks the cut just what a search with the cut would ask it, but
// allows every move.
type watcher[M comparable] struct {
	cut       Rule[M]
	droppedAt int // the first move of the current path that the cut refused
}

func (w *watcher[M]) allow(path []M, next M) bool {
	if w.droppedAt >= len(path) {
		w.droppedAt = notDropped
	}
	if w.droppedAt == notDropped && !w.cut.Allow(path, next) {
		w.droppedAt = len(path)
	}
	return true
}

// loss describes how the cut lost the solution just found, or is nil if it kept it.
func (w *watcher[M]) loss(solution []M) *Loss[M] {
	if w.droppedAt == notDropped {
		return nil
	}
	return &Loss[M]{Solution: solution, Path: clone(solution[:w.droppedAt]), Next: solution[w.droppedAt]}
}

// A classLedger records which classes still have a solution under the cut.
type classLedger[M comparable] struct {
	seen    map[string]*classEntry[M]
	inOrder []*classEntry[M]
}

type classEntry[M comparable] struct {
	lost *Loss[M] // the class's first solution, until one of them is kept
}

func (l *classLedger[M]) add(class string, loss *Loss[M]) {
	entry, ok := l.seen[class]
	if !ok {
		entry = &classEntry[M]{lost: loss}
		l.seen[class], l.inOrder = entry, append(l.inOrder, entry)
	}
	if loss == nil {
		entry.lost = nil
	}
}

func (l *classLedger[M]) settle() (kept int64, firstLost *Loss[M]) {
	for _, entry := range l.inOrder {
		if entry.lost == nil {
			kept++
		} else if firstLost == nil {
			firstLost = entry.lost
		}
	}
	return kept, firstLost
}
