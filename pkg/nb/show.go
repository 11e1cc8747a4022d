// Package nb is what a notebook cell calls: to show a view, to check a figure
// or an exercise, to run a search that the stop button can stop, and to draw
// the course's two puzzles.
//
// Outside a notebook it prints each view's plain text to standard output.
package nb

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"

	"github.com/prunelab/prunelab/internal/cellwire"
	"github.com/prunelab/prunelab/internal/digits"
	"github.com/prunelab/prunelab/internal/traceback"
	"github.com/prunelab/prunelab/pkg/view"
)

// Show displays views, one above another. In a cell that shows anything, use
// it for text too: what is printed can arrive out of order with what is shown.
//
// After the stop button, it warns once that the figures may be partial. Below
// an audit in which a rule panicked, it names the cell and the line.
func Show(views ...view.View) {
	display("", view.Stack(views...))
	for _, v := range views {
		if faulty, ok := v.(traced); ok && inNotebook() {
			if frames := traceback.Readers(faulty.Stack()); len(frames) > 0 {
				fmt.Fprint(os.Stderr, traceback.Heading+"\n"+traceback.Format(frames))
			}
		}
	}
	if stopped() {
		warnOfStop()
	}
}

// traced is a panic that was caught, or a view of one, with the stack trace of where it began.
type traced interface{ Stack() string }

// A table or a chart cannot know that the search behind it was stopped.
var warnOfStop = sync.OnceFunc(func() {
	display("", view.Pending("The stop button was pressed, so this cell's figures may come from unfinished searches."))
})

// A page slows to a halt long before it runs out of memory, so these are about what it can bear.
const mostViews, mostBytes = 5_000, 30_000_000

var viewsShown, bytesShown atomic.Int64

// display shows v, in place of the last view with the same id if there is one.
func display(id string, v view.View) {
	switch {
	case checkingModel.Load():
	case !inNotebook() && !isMarked():
		if text := v.Text(); text != "" {
			fmt.Println(text)
		}
	case viewsShown.Add(1) > mostViews || bytesShown.Add(int64(len(v.HTML()))) > mostBytes:
		fmt.Fprintf(os.Stderr, "%s. It was ended at the limit of %s or %d MB: show fewer, or use nb.Live.\n", cellwire.TooMuch, digits.Count(mostViews, "view"), mostBytes/1_000_000)
		os.Exit(1)
	case isMarked():
		report(cellwire.Event{Kind: cellwire.Displayed, HTML: v.HTML(), Text: v.Text()})
	default:
		send(id, v, nil)
	}
}
