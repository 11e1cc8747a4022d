package nb

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"time"

	"github.com/janpfeifer/gonb/gonbui"

	"github.com/prunelab/prunelab/internal/digits"
	"github.com/prunelab/prunelab/pkg/search"
	"github.com/prunelab/prunelab/pkg/view"
)

// listening spares a cell that never calls Context from catching the stop button.
var listening atomic.Bool

var stopContext = sync.OnceValue(func() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	// A second press ends the cell outright.
	context.AfterFunc(ctx, stop)
	listening.Store(true)
	return ctx
})

// Context returns the context that Jupyter's stop button cancels. A search
// that is given it returns what it has, marked unfinished.
func Context() context.Context { return stopContext() }

func stopped() bool { return listening.Load() && Context().Err() != nil }

// redrawEvery stays well inside Jupyter's rate limit, which drops the excess.
const redrawEvery = 250 * time.Millisecond

// Live runs work, which may call update as often as it likes, from any
// goroutine, to show its progress. The view that work returns then takes the
// place of the progress, so the saved output does not depend on timing.
func Live(work func(update func(view.View)) view.View) {
	id := gonbui.UniqueId()
	var mu sync.Mutex
	drawn, done := time.Now(), false
	final := work(func(v view.View) {
		mu.Lock()
		defer mu.Unlock()
		if gonbui.IsNotebook && !done && time.Since(drawn) >= redrawEvery {
			display(id, view.Stack(v, view.Pending("Running. The stop button shows the result so far.")))
			drawn = time.Now()
		}
	})
	mu.Lock()
	defer mu.Unlock()
	done = true
	display(id, view.Stack(final))
}

// Run runs a search with live counters, which the stop button can stop, and
// returns its result. If it stopped early, the counters say why.
func Run[M comparable](title string, p search.Problem[M], opts search.Options) search.Result[M] {
	var result search.Result[M]
	Live(func(update func(view.View)) view.View {
		theirs := opts.Progress
		opts.Progress = func(counts search.Counts) {
			update(view.Counts(title, search.Result[M]{Counts: counts, Finished: true}))
			if theirs != nil {
				theirs(counts)
			}
		}
		result = search.Run(Context(), p, opts)
		return withCause(view.Counts(title, result), result.Finished, opts.Budget)
	})
	return result
}

// withCause says what stopped a search that did not finish.
func withCause(counters view.Counters, finished bool, budget int64) view.View {
	if finished {
		return counters
	}
	cause := "the search used up its budget of " + digits.Count(budget, "node")
	if stopped() {
		cause = "the stop button stopped the search"
	}
	counters.Unfinished = false // the warning below takes the place of the general one
	return view.Stack(counters, view.Pending("Unfinished: "+cause+", so these counts are lower bounds."))
}
