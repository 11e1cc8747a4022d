package search

import (
	"context"
	"slices"

	"github.com/prunelab/prunelab/internal/stall"
)

// progressEvery is a power of two, so that the test for it is one instruction.
const progressEvery = 1 << 12

// A walker is the one loop behind Run, Solutions and Trace, so that a picture
// of a search cannot disagree with its counts. It stands for this:
//
//	func visit(path []M) {
//		if Full(path) { keep(path); return }
//		for _, move := range Moves(path) {
//			if everyRuleAllows(path, move) {
//				visit(append(path, move))
//			}
//		}
//	}
//
// Branch and bound is the same loop: keep remembers the cheapest solution, and
// the bound is one more rule (best.go). The rest counts, reports and stops.
type walker[M comparable] struct {
	ctx     context.Context
	problem Problem[M]
	opts    Options
	judge   judge[M]

	onEvent    func(Event[M]) bool
	onSolution func([]M) bool

	path       []M   // what the problem's functions see
	made       []M   // the same moves, out of their reach, to catch a changed path
	candidates [][]M // a reused buffer for each depth
	depth      int   // of the node in hand, to report a function that never returns
	broken     bool  // unpruned, and the full board just checked broke a rule
	cost       int   // of the solution just found
	result     Result[M]
}

func newWalker[M comparable](ctx context.Context, p Problem[M], opts Options) *walker[M] {
	w := &walker[M]{ctx: ctx, problem: p, opts: opts, judge: judge[M]{rules: p.rules()}}
	if p.Bound != nil && !opts.Unpruned {
		w.judge.rules = append(w.judge.rules, w.boundRule())
	}
	return w
}

func (w *walker[M]) run() Result[M] {
	defer w.judge.blame()
	defer stall.Enter(w.ctx, w)()
	w.result.ByDepth = make([]Counts, 1)
	exhausted := w.ctx.Err() == nil && w.visit(0)
	w.result.Ending = w.ending(exhausted)
	w.result.Finished = exhausted || w.result.Ending == FoundFirst
	w.result.Proved = exhausted && w.result.Best != nil
	if !exhausted || w.result.Placed > 0 {
		w.result.BlockedBy = nil
	}
	return w.result
}

// visit searches below the first depth moves of w.path. It returns false to
// stop the whole search.
func (w *walker[M]) visit(depth int) bool {
	w.depth = depth
	if w.problem.Full(w.prefix(depth)) {
		return w.checkFullBoard(depth)
	}
	if depth == len(w.candidates) {
		w.deepen()
	}
	// Moves may return a slice of its own, so the buffer takes a copy.
	buf := w.candidates[depth][:0]
	moves := append(buf, w.problem.Moves(w.prefix(depth), buf)...)
	w.candidates[depth] = moves

	for len(moves) > 0 {
		if !w.opts.Unpruned {
			run := moves
			singly := w.onEvent != nil || depth == 0 // these skips are reported one by one
			if singly {
				run = moves[:1]
			}
			skipped := w.judge.refusals(w.prefix(depth), run)
			w.result.Skipped += int64(skipped)
			w.result.ByDepth[depth+1].Skipped += int64(skipped)
			if moves = moves[skipped:]; skipped == len(run) {
				if singly && !w.reportSkip(depth, run[0]) {
					return false
				}
				continue
			}
		}
		if !w.try(depth, moves[0]) {
			return false
		}
		moves = moves[1:]
	}
	return true
}

// reportSkip tells of the move that the judge has just refused.
func (w *walker[M]) reportSkip(depth int, move M) bool {
	if name := w.judge.rules[w.judge.rule].Name; depth == 0 && !slices.Contains(w.result.BlockedBy, name) {
		w.result.BlockedBy = append(w.result.BlockedBy, name)
	}
	return w.onEvent == nil || w.emitSkip(w.prefix(depth), move)
}

// try places move, searches below it, and takes it back.
func (w *walker[M]) try(depth int, move M) bool {
	if w.opts.Budget > 0 && w.result.Placed == w.opts.Budget || w.ctx.Err() != nil {
		return false
	}
	w.path[depth], w.made[depth] = move, move
	w.result.Placed++
	w.result.ByDepth[depth+1].Placed++
	if w.result.Placed%progressEvery == 0 && w.opts.Progress != nil {
		w.depth = withCaller
		w.opts.Progress(w.result.Counts)
	}
	if w.onEvent != nil && !w.emit(w.prefix(depth+1), Event[M]{Kind: Place, Move: move}) {
		return false
	}

	placed, solutions := w.result.Placed, w.result.Solutions
	if !w.visit(depth + 1) {
		return false
	}
	w.checkUnchanged(depth)
	deadEnd := placed == w.result.Placed && solutions == w.result.Solutions
	return w.onEvent == nil || w.emitRemove(w.prefix(depth), move, deadEnd)
}

func (w *walker[M]) checkFullBoard(depth int) bool {
	path := w.prefix(depth)
	w.result.FullBoards++
	w.result.ByDepth[depth].FullBoards++
	if w.opts.Unpruned {
		for i := range path {
			if w.broken = w.judge.refusals(w.prefix(i), path[i:i+1]) > 0; w.broken {
				return true
			}
		}
	}
	if w.problem.Accept != nil && !w.problem.Accept(path) {
		return true
	}

	if w.problem.Cost != nil {
		w.keepIfBest(path)
	}
	for i := range path {
		w.checkUnchanged(i)
	}
	w.result.Solutions++
	w.result.ByDepth[depth].Solutions++
	if w.result.First == nil {
		w.result.First = clone(path)
	}
	if w.onEvent != nil && !w.emit(path, Event[M]{Kind: Solution, Cost: w.cost}) {
		return false
	}
	if w.depth = withCaller; w.onSolution != nil && !w.onSolution(path) {
		return false
	}
	return !w.opts.First
}

// prefix has no spare capacity, so a rule that appends to it gets a copy.
func (w *walker[M]) prefix(depth int) []M { return w.path[:depth:depth] }

// checkUnchanged looks at one move only, as it leaves the path or enters a
// solution, which keeps the cost per node constant.
func (w *walker[M]) checkUnchanged(depth int) {
	if w.path[depth] != w.made[depth] {
		panic(&Fault[M]{Path: slices.Clone(w.made[:depth]), Next: w.made[depth]})
	}
}

func (w *walker[M]) deepen() {
	checkDepth(len(w.path))
	var none M
	w.path, w.made = append(w.path, none), append(w.made, none)
	w.candidates = append(w.candidates, nil)
	w.result.ByDepth = append(w.result.ByDepth, Counts{})
}
