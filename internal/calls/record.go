// Package calls records a reader's own recursion, for nb.Calls: each call, its
// values on the way in and out, and how the whole run ended.
package calls

import "slices"

const (
	// MaxDepth is where a recursion is taken to have no end. If each call copies
	// its path, a much deeper one would run out of memory first.
	MaxDepth = 10_000

	// Past either of these, calls are only counted.
	maxCalls, maxBytes = 500, 8_000_000
)

// A Call is one call of a watched function.
type Call struct {
	Function string
	Names    []string // of its values, as the reader wrote them; nil if her source is not at hand
	Depth    int      // 1 for an outermost call

	// In and Out are its values on the way in and out. Out is nil unless it returned.
	In, Out []string

	// Line is where it returned, with its function's first line as 1. Source is that line, or empty.
	Line   int
	Source string
}

// Changed reports whether the call returned with other values than it was given.
func (c *Call) Changed() bool { return c.Out != nil && !slices.Equal(c.In, c.Out) }

// A Step is a call's beginning, or its end.
type Step struct {
	*Call
	Ends bool
}

// An Ending says why a run is over.
type Ending int

// The endings.
const (
	Returned Ending = iota
	Panicked
	Stopped // by the stop button
	Endless // it reached MaxDepth
	Tangled // its calls did not nest, so the steps mean nothing
)

// A Record is what was seen of one run.
type Record struct {
	Total int64  // every call, with steps or not
	Steps []Step // from the start, as far as there was room

	// Marked lists the calls that returned changed. They are in order of return,
	// so each comes before its callers.
	Marked []*Call

	// Kept lists those that are excused. A search that keeps its first solution in
	// place returns early, as by "if solve() { return true }", and makes no more calls.
	Kept []*Call

	// LacksAddress names a variable that the calls seem to share, and that was given without its &.
	LacksAddress string

	Ending Ending
	Panic  string // its message, after Panicked
	Stack  string // and its stack trace
}
