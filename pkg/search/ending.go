package search

import "github.com/prunelab/prunelab/internal/stall"

// An Ending says why a search is over. Only after [RanToEnd] are its counts
// the totals, and its best the best.
type Ending int

// The endings.
const (
	NotRun      Ending = iota // nobody has read the sequence of [Trace] or [Solutions] yet
	RanToEnd                  // nothing is left to try
	FoundFirst                // it stopped at its first solution, as [Options] asked
	OutOfBudget               // it placed as many moves as [Options] allowed
	StopButton                // a notebook's stop button was pressed
	Stopped                   // its context ended in another way, or the loop that read it did
)

func (w *walker[M]) ending(exhausted bool) Ending {
	switch {
	case exhausted:
		return RanToEnd
	case w.opts.First && w.result.Solutions > 0:
		return FoundFirst
	case w.opts.Budget > 0 && w.result.Placed == w.opts.Budget:
		return OutOfBudget
	case stall.ButtonPressed(w.ctx):
		return StopButton
	default:
		return Stopped
	}
}
