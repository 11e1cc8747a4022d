package view

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Graph is a picture of named vertices, set in a circle, and their edges.
// Vertices are known by their index in Names; any other index is ignored.
type Graph struct {
	Names []string
	Edges []Edge

	// Colours numbers the colours of the first len(Colours) vertices, from 1.
	// A vertex shows its number too. 0 is no colour.
	Colours []int

	// Focus lists vertices to ring. An edge between two of them is drawn heavy.
	Focus []int
}

// An Edge joins two vertices of a [Graph].
type Edge struct{ From, To int }

// vertexFills are pale enough for dark text. They repeat after six colours.
var vertexFills = []string{"#ffd166", "#8ec5ff", "#f5a3b5", "#9be3b0", "#d3b8f5", "#d9d9d9"}

func (g Graph) colour(v int) int {
	if v < len(g.Colours) {
		return max(g.Colours[v], 0)
	}
	return 0
}

func (g Graph) edges() []Edge {
	return slices.DeleteFunc(slices.Clone(g.Edges), func(e Edge) bool {
		return min(e.From, e.To) < 0 || max(e.From, e.To) >= len(g.Names)
	})
}

func (g Graph) vertexWords(v int) string {
	if g.colour(v) == 0 {
		return g.Names[v] + " has no colour"
	}
	return fmt.Sprintf("%s has colour %d", g.Names[v], g.colour(v))
}

func (g Graph) edgeWords() string {
	var pairs []string
	for _, e := range g.edges() {
		pairs = append(pairs, g.Names[e.From]+"–"+g.Names[e.To])
	}
	return "edges " + strings.Join(pairs, ", ")
}

func (g Graph) draw() *drawing {
	const size, orbit = 340.0, 112.0
	radius := min(20, 0.8*math.Pi*orbit/float64(max(len(g.Names), 1)))
	at := func(v int, distance float64) (x, y float64) {
		sin, cos := math.Sincos(2 * math.Pi * float64(v) / float64(len(g.Names)))
		return math.Round(size/2 + distance*sin), math.Round(size/2 - distance*cos)
	}
	d := newDrawing(size, size, 300, "", "A graph with the "+g.edgeWords())
	for _, e := range g.edges() {
		x0, y0 := at(e.From, orbit)
		x1, y1 := at(e.To, orbit)
		d.add(underLayer, "<path d='M%.0f %.0fL%.0f %.0f' stroke='#666' stroke-width='2'/>", x0, y0, x1, y1)
		if slices.Contains(g.Focus, e.From) && slices.Contains(g.Focus, e.To) {
			d.add(lineLayer, "<path d='M%.0f %.0fL%.0f %.0f' stroke='%s' stroke-width='8'/>", x0, y0, x1, y1, red)
		}
	}
	for v, name := range g.Names {
		x, y := at(v, orbit)
		fill, number := paper, ""
		if c := g.colour(v); c > 0 {
			fill, number = vertexFills[(c-1)%len(vertexFills)], textTag(x, y, radius, "text-anchor='middle' font-weight='bold'", Format(c))
		}
		d.describe(pieceLayer, g.vertexWords(v), "<circle cx='%.0f' cy='%.0f' r='%.0f' fill='%s' stroke='%s' stroke-width='2'/>%s", x, y, radius, fill, ink, number)
		if slices.Contains(g.Focus, v) {
			d.add(overLayer, "<circle cx='%.0f' cy='%.0f' r='%.0f' fill='none' stroke='%s' stroke-width='5'/>", x, y, radius+3, blue)
		}
		x, y = at(v, orbit+radius+22)
		d.text(groundLayer, x, y, min(16, 90/float64(max(utf8.RuneCountInString(name), 1))), "middle", name)
	}
	return d
}

// HTML implements [View].
func (g Graph) HTML() string { return g.draw().figure("graph", "") }

// Text implements [View].
func (g Graph) Text() string {
	var vertices []string
	for v := range g.Names {
		vertices = append(vertices, g.vertexWords(v))
	}
	return joinLines(strings.Join(vertices, "; "), g.edgeWords())
}
