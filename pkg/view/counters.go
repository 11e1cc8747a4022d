package view

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/prunelab/prunelab/internal/digits"
	"github.com/prunelab/prunelab/pkg/search"
)

// Counters show a few figures in large type.
type Counters struct {
	Title string
	Items []Counter

	// Unfinished says that the figures come from a search that stopped early.
	Unfinished bool

	remark  string // what the figures alone would not tell
	warning string // why they are unfinished, if that is known
}

// A Counter is one figure, written by [Format].
type Counter struct {
	Label string
	Value any
}

// Counts shows the counters of a search, with its best cost if it has one. It
// adds the [Outcome] unless the search ran to its end, and says if it could not
// start, or how deep it got if no path was ever full.
func Counts[M comparable](title string, r search.Result[M]) Counters {
	c := Counters{Title: title, Unfinished: !r.Finished, remark: whyNoStart(r), Items: []Counter{
		{"placed", r.Placed}, {"skipped", r.Skipped}, counterOf(r.FullBoards, "full board"), counterOf(r.Solutions, "solution"),
	}}
	if !r.Finished {
		c.warning = outcome(r)
	} else if r.Ending == search.FoundFirst {
		c.remark = outcome(r)
	} else if depth := howDeepItGot(r); depth != "" {
		c.remark = depth
	}
	if r.Proved {
		c.Items = append(c.Items, Counter{"best cost", r.BestCost})
	} else if r.Best != nil {
		c.Items = append(c.Items, Counter{"best so far, not proved", r.BestCost})
	}
	return c
}

// whyNoStart explains a search that ended with nothing placed.
func whyNoStart[M comparable](r search.Result[M]) string {
	var rules []string
	for _, name := range r.BlockedBy {
		if name == "" {
			rules = append(rules, "a rule with no name")
		} else {
			rules = append(rules, "the rule “"+name+"”")
		}
	}
	switch {
	case len(rules) > 0:
		return "Every first move was refused by " + strings.Join(rules, " or ") + "."
	case r.Finished && r.ByDepth != nil && r.Counts == search.Counts{}:
		return "There was no first move to try."
	default:
		return ""
	}
}

// Estimate shows a forecast as counters, and says what they are estimates of.
func Estimate(title string, f search.Forecast) Counters {
	remark := "Estimated from " + digits.Count(f.Probes, "probe") + "."
	if !f.Finished {
		remark += " The sampling stopped early."
	}
	if f.IgnoresBound {
		remark += " These figures are for the search without its bound, which may skip nearly all of it."
	}
	return Counters{Title: title, remark: remark, Items: []Counter{
		{"placed", f.Placed}, {"skipped", f.Skipped}, {"full boards", f.FullBoards}, {"solutions", f.Solutions},
	}}
}

func counterOf(n int64, noun string) Counter {
	if n != 1 {
		noun += "s"
	}
	return Counter{noun, n}
}

func (c Counters) footnotes() View {
	var notes []View
	if c.remark != "" {
		notes = append(notes, Note(c.remark))
	}
	if c.Unfinished {
		notes = append(notes, Pending(cmp.Or(c.warning, stoppedEarly+" These are its figures so far.")))
	}
	return Stack(notes...)
}

// HTML implements [View].
func (c Counters) HTML() string {
	var tiles strings.Builder
	for _, item := range c.Items {
		fmt.Fprintf(&tiles, `<div style="border:1px solid #999999;border-radius:6px;padding:4px 12px;margin:0 8px 6px 0;min-width:64px">`+
			`<div style="font-size:1.5em;line-height:1.25;font-weight:bold">%s</div><div>%s</div></div>`, escape(Format(item.Value)), escape(item.Label))
	}
	return block("counters", "margin:6px 0", heading(c.Title)+`<div style="display:flex;flex-wrap:wrap">`+tiles.String()+"</div>"+c.footnotes().HTML())
}

// Text implements [View].
func (c Counters) Text() string {
	var items []string
	for _, item := range c.Items {
		items = append(items, item.Label+" "+Format(item.Value))
	}
	return joinLines(c.Title, strings.Join(items, "; "), c.footnotes().Text())
}
