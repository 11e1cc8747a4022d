package nb

import (
	"github.com/prunelab/prunelab/internal/repeats"
	"github.com/prunelab/prunelab/pkg/search"
	"github.com/prunelab/prunelab/pkg/view"
)

// Run runs a search with live counters, which the stop button can stop, and
// returns its result. If it stopped early, the counters say why. They also say
// if no path was ever full, and if Moves listed a move twice among its first 20,000.
func Run[M comparable](title string, p search.Problem[M], opts search.Options) search.Result[M] {
	var result search.Result[M]
	Live(func(update func(view.View)) view.View {
		sofar := search.Result[M]{Finished: true} // Live says that it is still running
		if cost := p.Cost; cost != nil {
			// Progress is told only the counts, so the best so far is read off the costs.
			p.Cost = func(solution []M) int {
				c := cost(solution)
				if sofar.Best == nil || c < sofar.BestCost {
					sofar.Best, sofar.BestCost = append([]M{}, solution...), c
				}
				return c
			}
		}
		var repeat repeats.Finder[M]
		if p.Moves != nil { // the search names that mistake
			p.Moves = repeat.Watch(p.Moves)
		}
		counters := func(r search.Result[M]) view.View {
			if repeat.Found == "" {
				return view.Counts(title, r)
			}
			return view.Stack(view.Counts(title, r), view.Pending(repeat.Found))
		}
		theirs := opts.Progress
		opts.Progress = func(counts search.Counts) {
			sofar.Counts = counts
			update(counters(sofar))
			if theirs != nil {
				theirs(counts)
			}
		}
		result = search.Run(Context(), p, opts)
		return counters(result)
	})
	return result
}
