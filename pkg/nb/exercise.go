package nb

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"runtime/debug"
	"sync/atomic"

	"github.com/prunelab/prunelab/internal/traceback"
	"github.com/prunelab/prunelab/pkg/view"
)

var errNotAttempted = errors.New("not attempted yet")

var (
	// reachedTodo outlives Todo's panic, which an audit catches and reports as a fault.
	reachedTodo atomic.Bool

	// checkingModel hides whatever a check draws, which would give the answer away.
	checkingModel atomic.Bool

	exerciseTitle atomic.Pointer[string] // of the exercise or model answer being checked
)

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

// Exercise runs check, which tests the reader's answer with [CheckAnswer],
// [Refuse] or [Check] and its kin. If the answer still calls [Todo], the cell
// says so and does not fail. If it panics, the cell fails and names her line.
func Exercise(title string, check func()) {
	if attempt(title, check) {
		Show(view.Verdict(true, title+": done."))
	} else {
		Show(view.Pending(title + ": not attempted yet."))
	}
}

// ModelAnswer is [Exercise] for the author's own answer. It shows nothing that
// the check draws, and nothing like a reader's "done". It fails the cell if the
// answer is wrong or still calls [Todo].
func ModelAnswer(title string, check func()) {
	checkingModel.Store(true)
	if !attempt(title, check) {
		fail("it is not attempted")
	}
	checkingModel.Store(false)
	Show(view.Notef("The model answer to “%s” is folded above. This cell tests that answer only, not yours.", title))
}

// attempt runs check to its end, or reports that it reached Todo. Otherwise it ends the cell.
func attempt(title string, check func()) (attempted bool) {
	Context() // from here on, an endless loop is noticed
	exerciseTitle.Store(&title)
	defer func() {
		value := recover()
		switch {
		case reachedTodo.Swap(false):
			attempted = false
		case value != nil:
			crash(value, string(debug.Stack()))
		case !attempted:
			Refuse("Your code ended its goroutine before the check was over.")
		case stopped():
			// A search that was stopped finds no counterexample.
			leaveIfStopped(title + ".")
		}
	}()
	check()
	return true
}

// crash ends the cell over a panic in an exercise. Go's own report would bury the reader's line.
func crash(value any, stack string) {
	if caught, ok := value.(traced); ok && caught.Stack() != "" {
		stack = caught.Stack()
		if v, ok := value.(view.View); ok {
			Show(view.Stack(v))
		} else {
			Show(view.Verdict(false, fmt.Sprint(value)))
		}
		if err, ok := value.(error); ok && errors.Unwrap(err) != nil {
			value = errors.Unwrap(err)
		}
	} else if explainsItself(value) {
		Refuse(fmt.Sprint(value))
	}
	fmt.Fprintf(os.Stderr, "panic: %v\n\n%s", value, traceback.Format(traceback.Readers(stack)))
	os.Exit(2)
}

// explainsItself is true of a deliberate error, such as a changed path, whose
// message helps a reader more than a stack trace would.
func explainsItself(panicked any) bool {
	_, isError := panicked.(error)
	_, isCrash := panicked.(runtime.Error)
	return isError && !isCrash
}

// CheckAnswer is [Check] for an exercise. It is silent if the reader's answer to
// question is right. Otherwise it gives both answers, and refuses as [Refuse] does.
func CheckAnswer[T any](question string, yours, right T, pictures ...view.View) {
	leaveIfNotAttempted()
	if !equal(reflect.ValueOf(yours), reflect.ValueOf(right)) {
		wrong, want, where := tellApart(yours, right)
		Refuse(fmt.Sprintf("%s Your code answered %s, and the right answer is %s.%s", asSentence(question), wrong, want, where), pictures...)
	}
}

// asSentence adds the full stop that a label such as "sum of [1 2]" lacks.
func asSentence(text string) string {
	if text == "" || text[len(text)-1] == '?' || text[len(text)-1] == '.' {
		return text
	}
	return text + "."
}

// Refuse tells the reader why her answer is wrong, draws the case, and fails the cell.
func Refuse(why string, pictures ...view.View) {
	leaveIfNotAttempted()
	leaveIfStopped(why)
	Show(append([]view.View{view.Verdict(false, why)}, pictures...)...)
	if title := exerciseTitle.Load(); title != nil && !checkingModel.Load() {
		why = *title + " is not right yet." // the reason is on screen already
	}
	fail(why)
}
