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

const callsFirstLine = "“defer nb.Call(…)()”, with both pairs of brackets"

// runVerdict says how the run ended, unless it simply returned.
func runVerdict(r calls.Record) View {
	switch {
	case r.Ending == calls.Tangled:
		return Verdict(false, "The calls cannot be drawn, as they did not begin and end one inside another. Is the first line of your function "+
			callsFirstLine+"? (Calls that run side by side, in goroutines, cannot be drawn either.)")
	case r.Ending == calls.Panicked:
		return Verdict(false, "Your code panicked: "+strings.TrimSuffix(r.Panic, ".")+"."+panicLine(r.Stack))
	case r.Ending == calls.Stopped:
		return Pending("Unfinished: the stop button stopped the recursion.")
	case r.Ending == calls.Endless:
		return Verdict(false, fmt.Sprintf("The recursion seems to have no end: it was stopped %s calls deep. "+
			"Is there a base case, and does each call come closer to it?", Format(calls.MaxDepth)))
	case r.Total == 0:
		return Pending("No call was seen. Is your recursive function ever called, and is its first line " + callsFirstLine + "?")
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
		name, _, _ := firstChange(r.Marked[0])
		text := changeReport(r.Marked[0]) + " Was a move made and not unmade?"
		if len(r.Marked) > 1 {
			text += " It is the first of " + digits.Count(len(r.Marked), "marked call") + "."
		}
		return Verdict(false, text+" (If "+name+" is meant to stay changed, leave it out of nb.Call.)")
	case len(r.Kept) > 0:
		return Pending(changeReport(r.Kept[0]) + " No call came after it, which is right for a search that stops at its first solution and keeps it. Any other search lacks an undo there.")
	default:
		return Stack()
	}
}

func addressAdvice(r calls.Record) View {
	if r.LacksAddress == "" {
		return Stack()
	}
	return Pending(fmt.Sprintf("If the calls share %s, write &%[1]s in nb.Call. Without the &, a missing undo cannot be seen.", r.LacksAddress))
}

func changeReport(c *calls.Call) string {
	line := fmt.Sprintf("line %d of %s", c.Line, c.Function)
	if c.Source == "}" {
		line = "its end, " + line
	} else if c.Source != "" {
		line += ", “" + c.Source + "”"
	}
	return callText(c, c.In, captionValue) + " returned at " + line + ", " + changeWords(c)
}

func changeWords(c *calls.Call) string {
	name, in, out := firstChange(c)
	return fmt.Sprintf("with %s changed. This was %s on the way in, and is %s on the way out.", name, in, out)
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
		return call + " returns, and is marked, " + changeWords(step.Call)
	case step.Changed():
		return call + " returns, " + changeWords(step.Call)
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
