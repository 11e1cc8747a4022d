package view

import (
	"fmt"
	"strings"

	"github.com/prunelab/prunelab/pkg/search"
)

// Counters show a few figures in large type.
type Counters struct {
	Title string
	Items []Counter

	// Unfinished says that the figures come from a search that stopped early.
	Unfinished bool
}

// A Counter is one figure, written by [Format].
type Counter struct {
	Label string
	Value any
}

// Counts shows the counters of a search, and says so if it did not finish.
func Counts[M comparable](title string, r search.Result[M]) Counters {
	return Counters{Title: title, Unfinished: !r.Finished, Items: []Counter{
		{"placed", r.Placed}, {"skipped", r.Skipped}, counterOf(r.FullBoards, "full board"), counterOf(r.Solutions, "solution"),
	}}
}

func counterOf(n int64, noun string) Counter {
	if n != 1 {
		noun += "s"
	}
	return Counter{noun, n}
}

func (c Counters) warning() View {
	if !c.Unfinished {
		return Stack()
	}
	return Pending("Unfinished: the search stopped early, so these counts are lower bounds.")
}

// HTML implements [View].
func (c Counters) HTML() string {
	var tiles strings.Builder
	for _, item := range c.Items {
		fmt.Fprintf(&tiles, `<div style="border:1px solid #999999;border-radius:6px;padding:4px 12px;margin:0 8px 6px 0;min-width:64px">`+
			`<div style="font-size:1.5em;line-height:1.25;font-weight:bold">%s</div><div>%s</div></div>`, escape(Format(item.Value)), escape(item.Label))
	}
	return block("counters", "margin:6px 0", heading(c.Title)+`<div style="display:flex;flex-wrap:wrap">`+tiles.String()+"</div>"+c.warning().HTML())
}

// Text implements [View].
func (c Counters) Text() string {
	var items []string
	for _, item := range c.Items {
		items = append(items, item.Label+" "+Format(item.Value))
	}
	return joinLines(c.Title, strings.Join(items, "; "), c.warning().Text())
}
