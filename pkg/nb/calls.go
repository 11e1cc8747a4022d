package nb

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prunelab/prunelab/internal/calls"
	"github.com/prunelab/prunelab/pkg/view"
)

// watching is nil outside [Calls].
var watching atomic.Pointer[calls.Recorder]

// Call lets [Calls] see a function of your own. Make this its first line:
//
//	defer nb.Call(i, &chosen)()
//
// It notes the values on the way in and on the way out, following pointers. Put
// & before a variable that the calls share, and leave out what is meant to grow,
// such as the list of results. The last value labels the call in the tree.
//
// Outside Calls it does nothing.
func Call(state ...any) (leave func()) {
	if recorder := watching.Load(); recorder != nil {
		return recorder.Enter(state)
	}
	return func() {}
}

// nextCallWithin is how long after the stop button a recursion may take to reach a [Call], which ends it.
const nextCallWithin = lastChance + 100*time.Millisecond

// Calls runs run, shows each [Call] that it makes in a stepper and a tree, and
// returns how many there were. It marks a call that returns with its values
// changed, unless the search ends there by an early return, to keep its first solution.
//
// The first 500 calls are drawn, and the rest are counted. After a panic, the
// stop button or a recursion 10,000 calls deep, it shows the calls so far and
// says which it was, and the cell goes on.
func Calls(title string, run func()) int64 {
	recorder := calls.NewRecorder(Context())
	defer watching.Store(watching.Swap(recorder))

	// Whichever comes first shows the calls: the end of the run, or the stop button in a loop that makes none.
	var once sync.Once
	defer context.AfterFunc(Context(), func() {
		askForTime() // a slow browser needs it to draw 500 calls
		time.Sleep(nextCallWithin)
		once.Do(func() {
			Show(view.Recursion(title, recorder.Finish(calls.Stopped)))
			endStuckCell("Your code went on after the stop button, and made no call, so the cell was ended.")
		})
	})()

	ending, panicked, stack := runToItsEnd(run)
	record := recorder.Finish(ending)
	record.Panic, record.Stack = panicked, stack
	once.Do(func() {
		leaveIfNotAttempted()
		Show(view.Recursion(title, record))
	})
	return record.Total
}

func runToItsEnd(run func()) (ending calls.Ending, panicked, stack string) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case calls.Abort:
			ending = value.Ending
		default:
			ending, panicked, stack = calls.Panicked, fmt.Sprint(value), string(debug.Stack())
		}
	}()
	run()
	return calls.Returned, "", ""
}
