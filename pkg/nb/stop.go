package nb

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/prunelab/prunelab/internal/stall"
)

var (
	startListening sync.Once
	stopContext    context.Context

	// listening spares a cell that never calls Context from catching the stop button.
	listening atomic.Bool
)

// Context returns the context that Jupyter's stop button cancels. A search
// that is given it returns what it has, marked unfinished. If one of its rules
// does not return, the cell says which, and on which path.
func Context() context.Context {
	startListening.Do(func() {
		stopContext = stall.AsButton(listenForStop())
		if inNotebook() {
			stopContext = watch(stopContext)
		}
		listening.Store(true)
	})
	return stopContext
}

func stopped() bool { return listening.Load() && stopContext.Err() != nil }
