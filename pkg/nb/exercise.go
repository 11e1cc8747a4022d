package nb

import (
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"

	"github.com/prunelab/prunelab/pkg/view"
)

var errNotAttempted = errors.New("not attempted yet")

// reachedTodo outlives Todo's panic, which an audit catches and reports as a fault.
var reachedTodo atomic.Bool

// Todo stands in for the value that an exercise asks the reader to compute.
// It panics, and [Exercise] reports that as "not attempted yet".
func Todo[T any]() T {
	reachedTodo.Store(true)
	panic(errNotAttempted)
}

// leaveIfNotAttempted keeps a check from judging an answer that is not there.
func leaveIfNotAttempted() {
	if reachedTodo.Load() {
		panic(errNotAttempted)
	}
}

// Exercise runs check, which tests the reader's answer with [Check] and its
// kin. If the answer still calls [Todo], the cell says so and does not fail,
// so that Run All goes on.
func Exercise(title string, check func()) {
	defer func() {
		switch value := recover(); {
		case reachedTodo.Swap(false):
			Show(view.Pending(title + ": not attempted yet."))
		case value == nil:
			Show(view.Verdict(true, title+": done."))
		case explainsItself(value):
			judge(false, fmt.Sprint(value))
		default:
			panic(value)
		}
	}()
	check()
}

// explainsItself is true of a deliberate error, such as a search.Fault, whose
// message helps a reader more than a stack trace would.
func explainsItself(panicked any) bool {
	_, isError := panicked.(error)
	_, isCrash := panicked.(runtime.Error)
	return isError && !isCrash
}
