package view

import "strings"

// Bars compare a few named values, as horizontal bars.
type Bars struct {
	Title string
	Label string // what the values measure
	Log   bool   // makes the axis logarithmic
	Bars  []Bar
}

// A Bar is one value. One that is not positive is listed, with no bar.
type Bar struct {
	Name  string
	Value float64
}

// Add appends a bar.
func (b *Bars) Add(name string, value float64) { b.Bars = append(b.Bars, Bar{name, value}) }

// HTML implements [View].
func (b Bars) HTML() string {
	const pitch, left, right = 42.0, 24.0, chartWidth - 32
	alts := []string{"A bar chart of " + axisTitle(b.Label, b.Log)}
	var values []float64
	for _, bar := range b.Bars {
		alts = append(alts, bar.words())
		if plottable(bar.Value, true) {
			// The axis starts at zero or, on a log scale, below the least value.
			origin := 0.0
			if b.Log {
				origin = min(1, bar.Value/2)
			}
			values = append(values, origin, bar.Value)
		}
	}
	x := newAxis(values, b.Log, 8, left, right)
	bottom := 12 + pitch*float64(len(b.Bars))

	d := newDrawing(chartWidth, bottom+56, chartWidth, "", strings.Join(alts, "; "))
	for _, t := range x.ticks() {
		d.add(groundLayer, "<path d='M%.0f 8V%.0f' stroke='#e4e4e4'/>", t.at, bottom+5)
		d.text(groundLayer, t.at, bottom+17, chartType, "middle", t.label)
	}
	d.add(groundLayer, "<path d='M%.0f 8V%.0fH%.0f' fill='none' stroke='%s'/>", left, bottom, right, ink)
	d.text(groundLayer, chartWidth/2, bottom+41, chartType, "middle", axisTitle(b.Label, b.Log))
	for i, bar := range b.Bars {
		y := 8 + pitch*float64(i)
		d.text(overLayer, left+6, y+11, chartType, "start", bar.words())
		if plottable(bar.Value, true) {
			d.add(lineLayer, "<path d='M%.0f %.0fH%.0fv15H%.0[1]fz' fill='%[4]s'/>", left, y+22, max(x.place(bar.Value), left+1), blue)
		}
	}
	return d.figure("chart", b.Title)
}

func (b Bar) words() string { return b.Name + ": " + Format(exact(b.Value)) }

// Text implements [View].
func (b Bars) Text() string {
	table := Table{Title: b.Title, Head: []string{"", b.Label}}
	for _, bar := range b.Bars {
		table.Add(bar.Name, exact(bar.Value))
	}
	return table.Text()
}
