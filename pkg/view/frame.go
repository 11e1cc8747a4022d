package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/internal/digits"
	"github.com/prunelab/prunelab/pkg/search"
)

// A Frame is a picture with its words. A puzzle's drawer, a function from
// [search.Event] to Frame, is all that [Stepper] and [Audit] need to know of it.
type Frame struct {
	Title   string
	Picture Picture // may be nil

	// Caption says what just happened. If a drawer leaves it empty, a
	// sentence is made from the event.
	Caption string
}

// HTML implements [View]. The words stand beside the picture if there is room.
func (f Frame) HTML() string {
	var picture, caption, slip string
	if f.Picture != nil {
		picture = `<div style="margin:0 16px 4px 0;max-width:100%">` + f.Picture.draw().img() + "</div>"
		slip = slipNote(f.Picture.slip()).HTML()
	}
	if f.Caption != "" {
		caption = `<div style="flex-grow:1;flex-basis:200px;max-width:660px">` + escape(f.Caption) + "</div>"
	}
	return block("frame", "margin:6px 0", heading(f.Title)+`<div style="display:flex;flex-wrap:wrap;align-items:flex-start">`+picture+caption+"</div>"+slip)
}

// Text implements [View].
func (f Frame) Text() string {
	if f.Picture == nil {
		return joinLines(f.Title, f.Caption)
	}
	return joinLines(f.Title, f.Picture.Text(), f.Caption)
}

// pictureWidth includes the picture's margin.
func (f Frame) pictureWidth() int {
	if f.Picture == nil {
		return 0
	}
	return f.Picture.draw().width + 16
}

// frameOf draws one event, and completes its caption.
func frameOf[M comparable](e search.Event[M], draw func(search.Event[M]) Frame) Frame {
	var frame Frame
	if draw != nil {
		frame = draw(e)
	}
	if frame.Caption == "" {
		frame.Caption = sentence(e)
		if frame.Picture == nil {
			frame.Caption += fmt.Sprintf(" The path is %v.", e.Path)
		}
	}
	if e.Saved != nil {
		frame.Caption += " That saves a subtree of " + digits.Count(e.Saved, "node") + "."
	}
	return frame
}

// improves is true of a solution that has just become the best so far.
func improves[M comparable](e search.Event[M]) bool {
	return e.Kind == search.Solution && e.Best != nil && slices.Equal(e.Path, e.Best)
}

// sentence describes an event of any puzzle.
func sentence[M comparable](e search.Event[M]) string {
	reason := strings.TrimSuffix(e.Reason, ".")
	if reason == "" {
		reason = fmt.Sprintf("the rule “%s” refuses it", e.Rule)
	}
	switch {
	case e.Kind == search.Place:
		return fmt.Sprintf("Place %v.", e.Move)
	case e.Kind == search.Skip:
		return fmt.Sprintf("Skip %v: %s.", e.Move, reason)
	case improves(e):
		return fmt.Sprintf("A solution of cost %s: the best so far.", Format(e.Cost))
	case e.Kind == search.Solution && e.Best != nil:
		return fmt.Sprintf("A solution of cost %s, which does not beat the best so far, %s.", Format(e.Cost), Format(e.BestCost))
	case e.Kind == search.Solution:
		return "A solution."
	case e.Rule != "":
		return fmt.Sprintf("Remove %v: the full board breaks the rule “%s”.", e.Move, e.Rule)
	case e.DeadEnd:
		return fmt.Sprintf("A dead end: remove %v.", e.Move)
	default:
		return fmt.Sprintf("Remove %v: everything below it has been tried.", e.Move)
	}
}
