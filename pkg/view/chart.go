package view

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/prunelab/prunelab/internal/digits"
)

// Charts are drawn here and not by a plotting library, because GoNB links
// every cell anew: with gonum/plot and its fonts, a cell takes about 40%
// longer to build and run (measured).

// A Chart plots one or more series against two labelled axes.
type Chart struct {
	Title          string
	XLabel, YLabel string

	// LogX and LogY make an axis logarithmic. Points at zero or below have
	// no place on one, and the chart says how many it left out.
	LogX, LogY bool

	Series []Series
}

// A Series is a named run of points.
type Series struct {
	Name    string
	Points  []Point
	Scatter bool // leaves the points unjoined
	Steps   bool // joins them by a staircase: a value holds until the next

	unmarked bool // a bare line, which cannot hide the mark of the point that it starts from
}

// A Point is one value of a series.
type Point struct{ X, Y float64 }

// Add appends a point to the series of that name, which it starts if need be.
func (c *Chart) Add(series string, x, y float64) {
	i := slices.IndexFunc(c.Series, func(s Series) bool { return s.Name == series })
	if i < 0 {
		i, c.Series = len(c.Series), append(c.Series, Series{Name: series})
	}
	c.Series[i].Points = append(c.Series[i].Points, Point{x, y})
}

const (
	chartWidth = 580.0
	chartType  = 17.0 // large for the width, to stay legible on a phone
)

// Each series differs from the others in marker and dashes as well as colour.
var seriesLooks = []struct{ colour, dashes, marker string }{
	{blue, "none", "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0"},
	{red, "9 5", "m-5-5h10v10h-10z"},
	{ink, "2 5", "m0-7l7 12h-14z"},
	{green, "12 4 2 4", "m0-7l7 7-7 7-7-7z"},
	{"#7b3fb0", "5 4", "m0 7l7-12h-14z"},
	{"#a35c00", "16 6", "m-2-7h4v5h5v4h-5v5h-4v-5h-5v-4h5z"},
	{"#00798a", "2 3 8 3", "m-6-6h12l-12 12h12z"},
}

// textWidth estimates the width of a label, which only a browser could measure.
func textWidth(label string) float64 {
	return 0.56 * chartType * float64(utf8.RuneCountInString(label))
}

func (c Chart) plots(p Point) bool { return plottable(p.X, c.LogX) && plottable(p.Y, c.LogY) }

func (c Chart) draw() (d *drawing, leftOut int) {
	var xs, ys []float64
	for _, s := range c.Series {
		for _, p := range s.Points {
			if c.plots(p) {
				xs, ys = append(xs, p.X), append(ys, p.Y)
			} else {
				leftOut++
			}
		}
	}
	keys, top := c.layOutLegend()
	bottom, right := top+250, chartWidth-28
	y := newAxis(ys, c.LogY, 7, bottom, top)
	left := 0.0
	for _, t := range y.ticks() {
		left = max(left, 44+textWidth(t.label))
	}
	xTicks := 11.0
	if slices.ContainsFunc(xs, func(v float64) bool { return math.Abs(v) >= 1000 }) && !c.LogX {
		xTicks = 4
	}
	x := newAxis(xs, c.LogX, xTicks, left+14, right)
	right = min(right, chartWidth-textWidth(x.label(x.high))/2) // the last label must not be cut
	x.end = right

	d = newDrawing(chartWidth, bottom+56, chartWidth, "", c.alt())
	for _, t := range y.ticks() {
		d.add(groundLayer, "<path d='M%.0f %.0fH%.0f' stroke='#dddddd'/>", left, t.at, right)
		d.text(groundLayer, left-10, t.at, chartType, "end", t.label)
	}
	for _, t := range x.ticks() {
		d.add(groundLayer, "<path d='M%.0f %.0fv5' stroke='%s'/>", t.at, bottom, ink)
		d.text(groundLayer, t.at, bottom+17, chartType, "middle", t.label)
	}
	d.add(groundLayer, "<path d='M%.0f %.0fV%.0fH%.0f' fill='none' stroke='%s'/>", left, top, bottom, right, ink)
	d.text(groundLayer, (left+right)/2, bottom+41, chartType, "middle", axisTitle(c.XLabel, c.LogX))
	d.add(groundLayer, "<g transform='rotate(-90)'>%s</g>", textTag(-(top+bottom)/2, 16, chartType, "text-anchor='middle'", axisTitle(c.YLabel, c.LogY)))

	for i, s := range c.Series {
		var spots []Point
		for _, p := range s.Points {
			if c.plots(p) {
				spots = append(spots, Point{x.place(p.X), y.place(p.Y)})
			}
		}
		line := spots
		if s.Steps {
			line = staircase(spots)
		}
		drawSeries(d, i, s, line, spots)
		key := keys[i]
		drawSeries(d, i, s, []Point{key, {key.X + 36, key.Y}}, []Point{{key.X + 18, key.Y}})
		d.text(groundLayer, key.X+42, key.Y, chartType, "start", s.Name)
	}
	return d, leftOut
}

func staircase(points []Point) (corners []Point) {
	for i, p := range points {
		if i > 0 {
			corners = append(corners, Point{p.X, points[i-1].Y})
		}
		corners = append(corners, p)
	}
	return corners
}

// layOutLegend places each series' key above the plot, and returns where the plot can start.
func (c Chart) layOutLegend() (keys []Point, top float64) {
	const left = 16
	at := Point{left, 18}
	for _, s := range c.Series {
		width := 56 + textWidth(s.Name)
		if at.X > left && at.X+width > chartWidth {
			at = Point{left, at.Y + 22}
		}
		keys = append(keys, at)
		at.X += width
	}
	return keys, at.Y + 28
}

func drawSeries(d *drawing, index int, s Series, line, markers []Point) {
	look := seriesLooks[index%len(seriesLooks)]
	var joined, marked strings.Builder
	for _, p := range line {
		fmt.Fprintf(&joined, "%.0f,%.0f ", p.X, p.Y)
	}
	if s.unmarked {
		markers = nil
	}
	for _, p := range markers {
		fmt.Fprintf(&marked, "M%.0f %.0f%s", p.X, p.Y, look.marker)
	}
	if s.Scatter {
		d.add(lineLayer, "<path d='%s' fill='none' stroke='%s' stroke-width='1.5'/>", &marked, look.colour)
		return
	}
	d.add(lineLayer, "<polyline points='%s' fill='none' stroke='%s' stroke-width='2.5' stroke-dasharray='%s'/><path d='%s' fill='%[2]s'/>",
		&joined, look.colour, look.dashes, &marked)
}

func (c Chart) alt() string {
	parts := []string{fmt.Sprintf("A chart of %s against %s", axisTitle(c.YLabel, c.LogY), axisTitle(c.XLabel, c.LogX))}
	for _, s := range c.Series {
		if n := len(s.Points); n > 0 {
			first, last := s.Points[0], s.Points[n-1]
			parts = append(parts, fmt.Sprintf("%s: %s, from %s at %s to %s at %s", s.Name, digits.Count(n, "point"),
				Format(exact(first.Y)), Format(exact(first.X)), Format(exact(last.Y)), Format(exact(last.X))))
		}
	}
	return strings.Join(parts, "; ")
}

// exact turns a small whole number into an integer, so that 4 is not written 4.00.
func exact(x float64) any {
	if x == math.Trunc(x) && math.Abs(x) < 1e9 {
		return int64(x)
	}
	return x
}

// HTML implements [View].
func (c Chart) HTML() string {
	d, leftOut := c.draw()
	if leftOut > 0 {
		return d.figure("chart", c.Title) + Notef("Not drawn, for having no place on these axes: %s.", digits.Count(leftOut, "point")).HTML()
	}
	return d.figure("chart", c.Title)
}

// Text implements [View]: it lists the points.
func (c Chart) Text() string {
	table := Table{Title: c.Title, Head: []string{"", c.XLabel, c.YLabel}}
	for _, s := range c.Series {
		for _, p := range s.Points {
			table.Add(s.Name, exact(p.X), exact(p.Y))
		}
	}
	return table.Text()
}
