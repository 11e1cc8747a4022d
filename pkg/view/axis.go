package view

import (
	"math"
	"strconv"
	"strings"
)

// An axis maps values onto a stretch of a drawing.
type axis struct {
	log        bool
	low, high  float64 // the ends, as exponents if log is set
	step       float64 // between ticks, likewise
	start, end float64 // where the ends lie in the drawing
}

// plottable reports whether a value has a place on an axis.
func plottable(value float64, log bool) bool {
	return !math.IsNaN(value) && !math.IsInf(value, 0) && (!log || value > 0)
}

// newAxis spans the values, which must be plottable, with about maxTicks round ticks at most.
func newAxis(values []float64, log bool, maxTicks, start, end float64) axis {
	a := axis{log: log, low: math.Inf(1), high: math.Inf(-1), start: start, end: end}
	whole := true
	for _, v := range values {
		whole = whole && v == math.Trunc(v)
		v = a.scaled(v)
		a.low, a.high = min(a.low, v), max(a.high, v)
	}
	if len(values) == 0 {
		a.low, a.high = 0, 1
	}
	if a.low == a.high {
		a.high += max(1, math.Abs(a.high)/10)
	}
	a.step = roundStep((a.high - a.low) / maxTicks)
	if log || whole {
		a.step = max(a.step, 1)
	}
	// The tolerance keeps a rounding error from adding a tick.
	a.low, a.high = a.step*math.Floor(a.low/a.step+1e-9), a.step*math.Ceil(a.high/a.step-1e-9)
	a.high = max(a.high, a.low+a.step)
	return a
}

// roundStep is the least of 1, 2 or 5 times a power of ten that is at least rough.
func roundStep(rough float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(rough)))
	for _, multiple := range []float64{1, 2, 5} {
		if multiple*power >= rough {
			return multiple * power
		}
	}
	return 10 * power
}

func (a axis) scaled(value float64) float64 {
	if a.log {
		return math.Log10(value)
	}
	return value
}

func (a axis) place(value float64) float64 { return a.placeScaled(a.scaled(value)) }

func (a axis) placeScaled(v float64) float64 {
	return a.start + (a.end-a.start)*(v-a.low)/(a.high-a.low)
}

type tick struct {
	at    float64
	label string
}

func (a axis) ticks() []tick {
	var ticks []tick
	for i := range int(math.Round((a.high-a.low)/a.step)) + 1 {
		v := a.low + float64(i)*a.step
		ticks = append(ticks, tick{a.placeScaled(v), a.label(v)})
	}
	return ticks
}

func (a axis) label(v float64) string {
	switch {
	case !a.log && math.Abs(v) < a.step/2:
		return "0"
	case !a.log && (math.Abs(v) >= 1e9 || math.Abs(v) < 1e-4):
		// As many decimals as it takes to tell one tick from the next.
		_, exponent := scientific(v)
		_, stepExponent := scientific(a.step)
		return strconv.FormatFloat(v/math.Pow10(exponent), 'f', max(0, exponent-stepExponent), 64) + " × " + powerOfTen(exponent)
	case !a.log && a.step >= 1:
		return Format(int64(math.Round(v)))
	case !a.log:
		return strconv.FormatFloat(v, 'f', int(math.Ceil(-math.Log10(a.step)-1e-9)), 64)
	case v == 0 || v == 1:
		return Format(int(math.Pow(10, v)))
	default:
		return powerOfTen(int(v))
	}
}

// axisTitle says when an axis is logarithmic.
func axisTitle(title string, log bool) string {
	if log {
		return strings.TrimSpace(title + " (log scale)")
	}
	return title
}
