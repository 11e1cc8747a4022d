package view

import (
	"fmt"
	"strings"

	"github.com/prunelab/prunelab/internal/calls"
	"github.com/prunelab/prunelab/internal/digits"
	"github.com/prunelab/prunelab/internal/traceback"
)

// The most letters of one value, in a caption and in a node of the tree.
const captionValue, nodeValue = 60, 16

const callsFirstLine = "Make “defer nb.Call(…)()” the first line of your function, with the last pair of brackets"

// runVerdict says how the run ended, unless it simply returned.
func runVerdict(r calls.Record) View {
	switch {
	case r.Ending == calls.Tangled:
		return Verdict(false, "The calls cannot be drawn, as they did not begin and end one inside another. "+callsFirstLine+", and call it from one goroutine.")
	case r.Ending == calls.Panicked:
		return Verdict(false, "Your code panicked: "+strings.TrimSuffix(r.Panic, ".")+"."+panicLine(r.Stack))
	case r.Ending == calls.Stopped:
		return Pending("Unfinished: the stop button stopped the recursion.")
	case r.Ending == calls.Endless:
		return Verdict(false, fmt.Sprintf("The recursion seems to have no end: it was stopped %s calls deep. "+
			"Is there a base case, and does each call come closer to it?", Format(calls.MaxDepth)))
	case r.Total == 0:
		return Pending("No call was seen. " + callsFirstLine + ".")
	default:
		return Stack()
	}
}

func panicLine(stack string) string {
	if frames := traceback.Readers(stack); len(frames) > 0 && frames[0].Source() != "" {
		return " The line was “" + frames[0].Source() + "”."
	}
	return ""
}

// changeVerdict tells of the first call to return changed. Its callers may only have inherited the change.
func changeVerdict(r calls.Record) View {
	switch {
	case r.Ending == calls.Tangled:
		return Stack()
	case len(r.Marked) > 0:
		text := changeReport(r.Marked[0]) + " Was a move made and not unmade?"
		if len(r.Marked) > 1 {
			text += fmt.Sprintf(" It is the first of %s, so mend it first.", digits.Count(len(r.Marked), "marked call"))
		}
		return Verdict(false, text)
	case len(r.Kept) > 0:
		outermost := r.Kept[len(r.Kept)-1]
		_, _, out := firstChange(outermost)
		return Note(fmt.Sprintf("%s left %s behind, and the search made no call after that. That is right if it stops at its first solution and keeps it. "+
			"If it does not, it lacks an undo.", callText(outermost, outermost.In, captionValue), out))
	default:
		return Stack()
	}
}

func changeReport(c *calls.Call) string {
	name, _, _ := firstChange(c)
	line := fmt.Sprintf("line %d of %s", c.Line, c.Function)
	if c.Source == "}" {
		line = "its end, " + line
	} else if c.Source != "" {
		line += ", “" + c.Source + "”"
	}
	return fmt.Sprintf("%s returned at %s, with %s changed. %s", callText(c, c.In, captionValue), line, name, changeSentence(c))
}

func changeSentence(c *calls.Call) string {
	_, in, out := firstChange(c)
	return fmt.Sprintf("This was %s on the way in, and is %s on the way out.", in, out)
}

// firstChange gives the first value that differs, cut down to where it does.
func firstChange(c *calls.Call) (name, in, out string) {
	i := 0
	for c.In[i] == c.Out[i] {
		i++
	}
	if name = fmt.Sprint("value ", i+1); c.Names != nil {
		name = c.Names[i]
	}
	before, after := []rune(c.In[i]), []rune(c.Out[i])
	same := 0
	for same < min(len(before), len(after)) && before[same] == after[same] {
		same++
	}
	if from := same - captionValue/2; from > 0 && max(len(before), len(after)) > captionValue {
		before, after = append([]rune("…"), before[from:]...), append([]rune("…"), after[from:]...)
	}
	return name, clipped(string(before), captionValue), clipped(string(after), captionValue)
}

func stepSentence(step calls.Step, marked bool) string {
	call := callText(step.Call, step.In, captionValue)
	switch {
	case !step.Ends:
		return "Call " + call + "."
	case step.Out == nil:
		return call + " is ended by a panic."
	case marked:
		return call + " returns, and is marked. " + changeSentence(step.Call)
	case step.Changed():
		return call + " returns, and leaves " + callText(step.Call, step.Out, captionValue) + "."
	default:
		return call + " returns, with its values as it found them."
	}
}

// callText writes a call with these values, or these names.
func callText(c *calls.Call, values []string, longest int) string {
	short := make([]string, len(values))
	for i, value := range values {
		short[i] = clipped(value, longest)
	}
	return c.Function + "(" + strings.Join(short, ", ") + ")"
}

func nodeLabel(c *calls.Call) string {
	if len(c.In) == 0 {
		return ""
	}
	return clipped(c.In[len(c.In)-1], nodeValue)
}

func clipped(text string, longest int) string {
	letters := 0
	for i := range text {
		if letters++; letters > longest {
			return text[:i] + "…"
		}
	}
	return text
}
