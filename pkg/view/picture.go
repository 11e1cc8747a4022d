package view

import (
	"encoding/base64"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A Picture is a view that a stepper can animate: a [Board] or a [Graph].
type Picture interface {
	View
	draw() *drawing
	slip() string // what it was asked to show and does not, if anything
}

// The colours of every picture. They differ in lightness too, for printing in grey.
const (
	paper = "#ffffff"
	ink   = "#1c1c1c"
	blue  = "#0b57b0"
	red   = "#b3170f"
	grey  = "#b5b5b5"

	paleRed = "#fbd5d1"
)

// A layer fixes the order in which shapes are painted.
type layer int

const (
	openingLayer layer = iota // the svg tag and its styles
	groundLayer
	underLayer
	lineLayer
	pieceLayer
	overLayer
)

// A shape is a piece of SVG. A stepper sends each distinct shape once, and
// then only which shapes come and go.
type shape struct {
	layer layer
	svg   string
	alt   string // its part of the alt text, if any
}

// A drawing becomes an SVG in an <img>. That form survives an untrusted
// notebook, prints with its background, ignores the page's theme, and keeps
// its ids to itself.
type drawing struct {
	width  int // on the page, in CSS pixels
	shapes []shape
}

// newDrawing starts a drawing of w × h units, to be shown width pixels wide.
func newDrawing(w, h float64, width int, css, alt string) *drawing {
	d := &drawing{width: width}
	d.describe(openingLayer, alt, "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%.0f' viewBox='0 0 %.0f %.0f' font-family='Helvetica,Arial,sans-serif'>"+
		"<style>text{fill:%s}%s</style><rect width='100%%' height='100%%' fill='%s'/>", width, math.Round(float64(width)*h/w), w, h, ink, css, paper)
	return d
}

func (d *drawing) add(l layer, format string, args ...any) { d.describe(l, "", format, args...) }

func (d *drawing) describe(l layer, alt, format string, args ...any) {
	d.shapes = append(d.shapes, shape{l, fmt.Sprintf(format, args...), alt})
}

// text writes a label. The anchor is start, middle or end, and y is the middle of the line.
func (d *drawing) text(l layer, x, y, size float64, anchor, label string) {
	d.add(l, "%s", textTag(x, y, size, "text-anchor='"+anchor+"'", label))
}

func textTag(x, y, size float64, attributes, label string) string {
	return fmt.Sprintf("<text x='%.0f' y='%.0f' font-size='%.0f' %s>%s</text>", x, y+0.35*size, size, attributes, escapeXML(label))
}

// painted lists the distinct shapes from the bottom layer up.
func (d *drawing) painted() []shape {
	seen := make(map[shape]bool, len(d.shapes))
	var shapes []shape
	for _, s := range d.shapes {
		if !seen[s] {
			seen[s], shapes = true, append(shapes, s)
		}
	}
	slices.SortStableFunc(shapes, func(a, b shape) int { return int(a.layer - b.layer) })
	return shapes
}

// markup is the SVG of the shapes, with no closing tag.
func (d *drawing) markup() string {
	var svg strings.Builder
	for _, s := range d.painted() {
		svg.WriteString(s.svg)
	}
	return svg.String()
}

func (d *drawing) img() string {
	var alts []string
	for _, s := range d.painted() {
		if s.alt != "" {
			alts = append(alts, s.alt)
		}
	}
	return fmt.Sprintf(`<img src="data:image/svg+xml;base64,%s" alt="%s" width="%d" style="max-width:100%%;height:auto;margin:0;display:block">`,
		base64.StdEncoding.EncodeToString([]byte(d.markup()+"</svg>")), escapeXML(strings.Join(alts, "; ")), d.width)
}

// figure shows a drawing under a title.
func (d *drawing) figure(kind, title string) string {
	return block(kind, "margin:6px 0", heading(title)+d.img())
}

// crossPath is the outline of an × that reaches r from its centre.
func crossPath(x, y, r float64) string {
	return fmt.Sprintf("M%.0f %.0fl%.0f %.0[3]fm0-%.0[3]fl-%.0[3]f %.0[3]f", x-r, y-r, 2*r)
}
