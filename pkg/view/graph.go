package view

import (
	"fmt"
	"slices"
	"strings"
)

// A Graph is a picture of named vertices and their edges. Vertices are known
// by their index in Names; any other index is left out, with a note unless it
// is negative.
//
// It is made to be read with up to 30 vertices. The picture grows to hold their
// names, and an edge bends round any vertex that it does not join. Only Names
// and At decide where the vertices go, so they stand still in a [Stepper].
type Graph struct {
	Names []string

	// Edges between the same two vertices share one line.
	Edges []Edge

	// Colours numbers the colours of the first len(Colours) vertices, from 1.
	// A vertex shows its number too. 0 is no colour. Colours 1 to 12 each
	// have a fill of their own, and a higher one has only its number.
	Colours []int

	// Focus lists vertices to ring. An edge between two of them is drawn heavy.
	Focus []int

	// At gives every vertex a position, in any unit, with Y upwards as on a
	// map. Vertices that would overlap are moved apart. Without At the
	// vertices are set in a circle, which is made taller for many names.
	At []Point

	// Labels are written on the first len(Labels) edges.
	Labels []string

	// Route lists vertices to join by arrows, in order, with or without edges
	// between them. A round trip ends with its first vertex.
	Route []int
}

// An Edge joins two vertices of a [Graph].
type Edge struct{ From, To int }

func (g Graph) colour(v int) int {
	if v < len(g.Colours) {
		return max(g.Colours[v], 0)
	}
	return 0
}

func (g Graph) has(v int) bool { return 0 <= v && v < len(g.Names) }

func (g Graph) positioned() bool {
	return len(g.At) == len(g.Names) && !slices.ContainsFunc(g.At, func(p Point) bool { return !plottable(p.X, false) || !plottable(p.Y, false) })
}

type labelledEdge struct {
	Edge
	label string
}

func (g Graph) edges() (edges []labelledEdge) {
	for i, e := range g.Edges {
		edge := labelledEdge{Edge: e}
		if i < len(g.Labels) {
			edge.label = g.Labels[i]
		}
		if g.has(e.From) && g.has(e.To) {
			edges = append(edges, edge)
		}
	}
	return edges
}

func (g Graph) route() []int {
	return slices.DeleteFunc(slices.Clone(g.Route), func(v int) bool { return !g.has(v) })
}

// legs are the arrows of the route.
func (g Graph) legs() (legs []Edge) {
	route := g.route()
	for i := 1; i < len(route); i++ {
		if route[i-1] != route[i] {
			legs = append(legs, Edge{route[i-1], route[i]})
		}
	}
	return legs
}

// isMap is true of a graph that is about places, where "no colour" would be noise.
func (g Graph) isMap() bool { return g.Colours == nil && (g.At != nil || g.Route != nil) }

func (g Graph) vertexWords(v int) string {
	switch {
	case g.isMap():
		return g.Names[v]
	case g.colour(v) == 0:
		return g.Names[v] + " has no colour"
	default:
		return fmt.Sprintf("%s has colour %d", g.Names[v], g.colour(v))
	}
}

func (g Graph) edgeWords() string {
	var pairs []string
	for _, e := range g.edges() {
		pair := g.Names[e.From] + "–" + g.Names[e.To]
		if e.label != "" {
			pair += " (" + e.label + ")"
		}
		pairs = append(pairs, pair)
	}
	if pairs == nil && g.isMap() {
		return ""
	}
	return "edges " + strings.Join(pairs, ", ")
}

func (g Graph) routeWords() string {
	var stops []string
	for _, v := range g.route() {
		stops = append(stops, g.Names[v])
	}
	if stops == nil {
		return ""
	}
	return "route " + strings.Join(stops, " → ")
}

// warning says where the picture is not quite what was asked for.
func (g Graph) warning() View {
	var notes []View
	if g.At != nil && !g.positioned() {
		notes = append(notes, Pending("Drawn in a circle: At must give one finite position for each name."))
	}
	if len(g.Names) > mostUntangled {
		notes = append(notes, Notef("With more than %d vertices, names may overlap and edges may pass under vertices.", mostUntangled))
	} else if g.positioned() && g.layOut().moved > 0 {
		notes = append(notes, Note("Some vertices are drawn away from their positions, to make room."))
	}
	for v := range g.Names {
		if g.colour(v) > len(vertexFills) {
			notes = append(notes, Notef("Colours above %d are shown by their numbers alone.", len(vertexFills)))
			break
		}
	}
	return Stack(append(notes, slipNote(g.slip()))...)
}

// HTML implements [View].
func (g Graph) HTML() string { return g.draw().figure("graph", "") + g.warning().HTML() }

// Text implements [View].
func (g Graph) Text() string {
	var vertices []string
	for v := range g.Names {
		vertices = append(vertices, g.vertexWords(v))
	}
	return joinLines(strings.Join(vertices, "; "), g.edgeWords(), g.routeWords(), g.warning().Text())
}
