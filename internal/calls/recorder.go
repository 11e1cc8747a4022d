package calls

import (
	"context"
	"go/token"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
)

// An Abort is the panic with which a [Recorder] ends the reader's recursion.
type Abort struct{ Ending Ending }

// A browser ends a program whose calls go some thousands deep. But it forgets them
// each time that Go looks for another goroutine to run, which Enter asks for this often.
const browserDepth = 500

// A Recorder watches one run.
type Recorder struct {
	stop         context.Context
	total, depth atomic.Int64
	full         atomic.Bool // calls are only counted from here on
	leaveUnseen  func()      // made once, so that a call that is only counted allocates nothing

	mu           sync.Mutex
	record       Record
	open         []*Call
	changed      []*Call // below the outermost open call
	excusedUpTo  int64   // they are excused, unless the total passes this
	copies       map[string]string
	calls, bytes int
	finished     bool
}

// NewRecorder returns a recorder that aborts the run once stop is cancelled.
func NewRecorder(stop context.Context) *Recorder {
	r := &Recorder{stop: stop, copies: map[string]string{}}
	r.leaveUnseen = func() { r.depth.Add(-1) }
	return r
}

// Enter notes a call of the function that called nb.Call, which called Enter.
func (r *Recorder) Enter(state []any) (leave func()) {
	if r.stop.Err() != nil {
		panic(Abort{Stopped})
	}
	r.total.Add(1)
	depth := r.depth.Add(1)
	if depth%MaxDepth == 0 && isDeep() {
		panic(Abort{Endless})
	}
	if depth%browserDepth == 0 {
		runtime.Gosched()
	}
	if r.full.Load() {
		return r.leaveUnseen
	}
	// Keeping a copy lets the caller's list stay on its stack, which spares every counted call an allocation.
	return r.begin(append([]any(nil), state...), callerOfCall())
}

// isDeep tells a deep recursion from calls that were never said to have returned.
func isDeep() bool { return runtime.Callers(MaxDepth, make([]uintptr, 1)) > 0 }

func (r *Recorder) begin(state []any, at place) (leave func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.finished || r.calls == maxCalls || r.bytes > maxBytes {
		r.full.Store(true)
		return r.leaveUnseen
	}
	call := &Call{Function: at.function(), Depth: len(r.open) + 1}
	for i, argument := range at.arguments(len(state)) {
		call.Names = append(call.Names, argument.name)
		state[i] = r.toWatch(argument, state[i])
	}
	call.In = r.describe(state)
	r.calls++
	r.open = append(r.open, call)
	r.record.Steps = append(r.record.Steps, Step{Call: call})
	return func() { r.end(call, state, at, callerOfLeave()) }
}

// toWatch deals with an & too many or too few.
func (r *Recorder) toWatch(a argument, value any) any {
	v := reflect.ValueOf(value)
	switch kind := v.Kind(); {
	case a.isAddress && a.isParameter:
		return v.Elem().Interface() // to assign to a parameter harms no other call
	case a.isAddress || a.isParameter || !token.IsIdentifier(a.name) || kind == reflect.Pointer || kind == reflect.Map:
	case kind == reflect.Slice:
		r.noteCopy(a.name, strconv.Itoa(v.Len())) // its elements are shared, and only its length is a copy
	default:
		r.noteCopy(a.name, Describe(value))
	}
	return value
}

// noteCopy notices a variable that changes from call to call, and of which only a copy is seen.
func (r *Recorder) noteCopy(name, text string) {
	if earlier, ok := r.copies[name]; ok && earlier != text {
		r.record.LacksAddress = name
	}
	r.copies[name] = text
}

func (r *Recorder) end(call *Call, state []any, began, at place) {
	r.depth.Add(-1)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.finished {
		return
	}
	notDeferred := at.Line == began.Line && at.source() != "" && !strings.Contains(at.source(), "defer")
	if notDeferred || len(r.open) != call.Depth || r.open[call.Depth-1] != call {
		r.record.Ending = Tangled
		return
	}
	if !at.isUnwinding() {
		call.Out, call.Line, call.Source = r.describe(state), at.Line-began.first().Line+1, at.source()
	}
	if call.Changed() {
		if len(r.changed) == 0 && at.isEarlyReturn(began.first()) {
			r.excusedUpTo = r.total.Load()
		}
		r.changed = append(r.changed, call)
	}
	if !r.full.Load() {
		r.record.Steps = append(r.record.Steps, Step{Call: call, Ends: true})
	}
	if r.open = r.open[:call.Depth-1]; len(r.open) == 0 {
		r.judgeChanges()
	}
}

// judgeChanges ends one search, which is one outermost call.
func (r *Recorder) judgeChanges() {
	if r.total.Load() > r.excusedUpTo {
		r.record.Marked = append(r.record.Marked, r.changed...)
	} else {
		r.record.Kept = append(r.record.Kept, r.changed...)
	}
	r.changed = nil
}

func (r *Recorder) describe(state []any) []string {
	texts := make([]string, len(state))
	for i, value := range state {
		texts[i] = Describe(value)
		r.bytes += len(texts[i])
	}
	return texts
}

// Finish returns the record. The run may still be going on, and is not seen any more.
func (r *Recorder) Finish(ending Ending) Record {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.finished = true
	r.judgeChanges()
	record := r.record
	record.Total = r.total.Load()
	switch {
	case ending == Returned && len(r.open) > 0:
		record.Ending = Tangled
	case record.Ending != Tangled:
		record.Ending = ending
	}
	// The panic that ended the run also ended the open calls. Show them as it found them.
	for n := len(record.Steps); ending != Returned && n > 0 && record.Steps[n-1].Ends && record.Steps[n-1].Out == nil; n-- {
		record.Steps = record.Steps[:n-1]
	}
	return record
}
