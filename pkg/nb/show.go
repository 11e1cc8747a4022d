// Package nb is what a notebook cell calls: to show a view, to check a figure,
// to run a search that the stop button can stop, and to draw the course's two
// puzzles.
//
// Outside a notebook it prints each view's plain text to standard output.
package nb

import (
	"fmt"
	"sync"

	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/protocol"

	"github.com/prunelab/prunelab/pkg/view"
)

// Show displays views, one above another. In a cell that shows anything, use
// it for text too: what is printed can arrive out of order with what is shown.
//
// After the stop button, it warns once that the figures may be partial.
func Show(views ...view.View) {
	display("", view.Stack(views...))
	if stopped() {
		warnOfStop()
	}
}

// A table or a chart cannot know that the search behind it was stopped.
var warnOfStop = sync.OnceFunc(func() {
	display("", view.Pending("The stop button was pressed, so this cell's figures may come from unfinished searches."))
})

// display shows v, in place of the last view with the same id if there is one.
func display(id string, v view.View) {
	if !gonbui.IsNotebook {
		if text := v.Text(); text != "" {
			fmt.Println(text)
		}
		return
	}
	gonbui.SendData(&protocol.DisplayData{
		Data:      map[protocol.MIMEType]any{protocol.MIMETextHTML: v.HTML(), protocol.MIMETextPlain: v.Text()},
		DisplayID: id,
	})
	// Without this, a display can be lost when the cell's process ends.
	gonbui.Sync()
}
