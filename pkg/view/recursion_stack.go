package view

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/prunelab/prunelab/internal/calls"
	"github.com/prunelab/prunelab/internal/digits"
)

// A callStack is the picture of the calls that are open at one step, outermost at the top.
type callStack struct {
	open   []*calls.Call
	rows   int  // as many as the deepest step needs, so that every step is of one size
	ends   bool // the innermost call is returning
	marked bool // and is marked
}

const (
	stackRows                        = 8
	stackWidth, stackPitch, stackTop = 330.0, 32.0, 34.0
	stackType, smallestStackType     = 18.0, 13.0
	stackLetterWidth                 = 0.6 // of a fixed-width font, for each unit of its size
)

func (s callStack) after(step calls.Step, marked bool) callStack {
	s.open, s.ends, s.marked = append(slices.Clip(s.open[:step.Depth-1]), step.Call), step.Ends, marked
	return s
}

func (s callStack) innermost() *calls.Call { return s.open[len(s.open)-1] }

// hidden is how many outer calls are out of view. They go several at a time, so that the rows mostly lie still.
func (s callStack) hidden() int {
	const jump = 4
	return (max(0, len(s.open)-stackRows) + jump - 1) / jump * jump
}

func (s callStack) heading() string {
	if s.hidden() > 0 {
		return "the stack, below " + digits.Count(s.hidden(), "more call")
	}
	if c := s.innermost(); c.Names != nil {
		return callText(c, c.Names, nodeValue)
	}
	return "the stack"
}

func (s callStack) draw() *drawing {
	d := newDrawing(stackWidth, stackTop+float64(s.rows+1)*stackPitch, stackWidth, "text{font-family:Menlo,Consolas,monospace}", "The stack")
	write := func(y float64, style, text string) {
		const room = (stackWidth - 24) / stackLetterWidth
		size := min(stackType, math.Floor(room/float64(max(1, utf8.RuneCountInString(text)))))
		if size < smallestStackType {
			size, text = smallestStackType, clipped(text, int(math.Floor(room/smallestStackType))-1)
		}
		d.describe(overLayer, text, "%s", textTag(12, y+stackPitch/2-2, size, style, text))
	}
	write(2, "font-style='italic'", s.heading())
	y := stackTop
	for _, c := range s.open[s.hidden():] {
		d.add(groundLayer, "<rect x='4' y='%.0f' width='%.0f' height='%.0f' rx='5' fill='#eef1f5' stroke='#999'/>", y, stackWidth-8, stackPitch-4)
		write(y, "", callText(c, c.In, captionValue))
		y += stackPitch
	}

	look := "fill='#cfe3fb' stroke='" + blue + "'"
	if s.marked {
		look = "fill='" + paleRed + "' stroke='" + red + "' stroke-dasharray='7 4'"
	} else if s.ends {
		look = "fill='" + paper + "' stroke='" + ink + "' stroke-dasharray='7 4'"
	}
	d.add(underLayer, "<rect x='4' y='%.0f' width='%.0f' height='%.0f' rx='5' stroke-width='2.5' %s/>", y-stackPitch, stackWidth-8, stackPitch-4, look)
	if out := s.wayOut(); out != "" {
		write(y, "font-weight='bold'", out)
	}
	return d
}

// wayOut gives the watched values as the innermost call returns. It avoids a word that could mean its result.
func (s callStack) wayOut() string {
	c := s.innermost()
	if !s.ends || c.Out == nil {
		return ""
	}
	return "values now: " + strings.TrimPrefix(callText(c, c.Out, captionValue), c.Function)
}

func (callStack) slip() string { return "" }

func (s callStack) HTML() string { return s.draw().figure("stack", "") }

func (s callStack) Text() string {
	lines := []string{s.heading()}
	for _, c := range s.open[s.hidden():] {
		lines = append(lines, callText(c, c.In, captionValue))
	}
	return joinLines(append(lines, s.wayOut())...)
}
