package calls

import (
	"context"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
)

// An Abort is the panic with which a [Recorder] ends the reader's recursion.
type Abort struct{ Ending Ending }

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
	firstChange  int64   // the total when the first of those returned
	calls, bytes int
	finished     bool
}

// NewRecorder returns a recorder that aborts the run once stop is cancelled.
func NewRecorder(stop context.Context) *Recorder {
	r := &Recorder{stop: stop}
	r.leaveUnseen = func() { r.depth.Add(-1) }
	return r
}

// Enter notes a call of the function that called nb.Call, which called Enter.
func (r *Recorder) Enter(state []any) (leave func()) {
	if r.stop.Err() != nil {
		panic(Abort{Stopped})
	}
	r.total.Add(1)
	if r.depth.Add(1)%MaxDepth == 0 && isDeep() {
		panic(Abort{Endless})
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
	call := &Call{Function: at.function(), Names: at.arguments(len(state)), Depth: len(r.open) + 1, In: r.describe(state)}
	r.calls++
	r.open = append(r.open, call)
	r.record.Steps = append(r.record.Steps, Step{Call: call})
	return func() { r.end(call, state, at, callerOfLeave()) }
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
		if r.changed = append(r.changed, call); len(r.changed) == 1 {
			r.firstChange = r.total.Load()
		}
	}
	if !r.full.Load() {
		r.record.Steps = append(r.record.Steps, Step{Call: call, Ends: true})
	}
	if r.open = r.open[:call.Depth-1]; len(r.open) == 0 {
		r.judgeChanges()
	}
}

// judgeChanges ends one search. A change can have harmed it only if a call came after the change.
func (r *Recorder) judgeChanges() {
	if r.total.Load() > r.firstChange {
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
