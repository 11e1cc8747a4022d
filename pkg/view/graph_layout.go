package view

import (
	"image"
	"math"
	"slices"
	"sync"
)

// A graph is laid out in three steps, and no step undoes an earlier one:
//
//  1. graph_vertices.go places the vertices, with room for their names, and so fixes the picture's size.
//  2. graph_edges.go finds each edge a track that keeps clear of the vertices.
//  3. graph_labels.go puts names and labels where they hide the least.
//
// Positions are whole pixels. Processors round a*b+c differently in floating
// point, and a last digit could send an edge round the other side of a vertex.
type graphLayout struct {
	vertexPlan
	tracks map[Edge]track // for each edge and leg, by its undirected form
	names  []textBox      // nil if the names are written inside the vertices
	labels []textBox
}

// mostUntangled is the most vertices that are moved apart and steered round.
// More would take long, and could not be read anyway.
const mostUntangled = 100

// lastGraph saves laying out every frame of a stepper, as most frames differ
// only in their colours or their route. It changes no result.
var lastGraph struct {
	sync.Mutex
	names       []string
	at          []Point
	edges       []labelledEdge
	legs        []Edge
	isMap       bool
	layout      *graphLayout
	knownTracks map[Edge]track
}

func (g Graph) layOut() *graphLayout {
	last := &lastGraph
	last.Lock()
	defer last.Unlock()

	l, edges, legs := &graphLayout{tracks: map[Edge]track{}}, g.edges(), g.legs()
	switch {
	case last.layout == nil || !slices.Equal(last.names, g.Names) || !slices.Equal(last.at, g.At):
		l.vertexPlan = g.planVertices()
		last.names, last.at, last.knownTracks = slices.Clone(g.Names), slices.Clone(g.At), map[Edge]track{}
	case slices.Equal(last.edges, edges) && slices.Equal(last.legs, legs) && last.isMap == g.isMap():
		return last.layout
	default:
		l.vertexPlan = last.layout.vertexPlan
	}
	for _, e := range slices.Concat(g.Edges, legs) {
		if e = e.undirected(); g.has(e.From) && g.has(e.To) {
			if _, known := last.knownTracks[e]; !known {
				last.knownTracks[e] = l.findTrack(e)
			}
			l.tracks[e] = last.knownTracks[e]
		}
	}
	if !g.isMap() || slices.ContainsFunc(g.Names, l.tooWideForVertex) {
		l.placeNames()
	}
	l.placeLabels(edges, legs)
	last.edges, last.legs, last.isMap, last.layout = edges, legs, g.isMap(), l
	return l
}

func (e Edge) undirected() Edge { return Edge{min(e.From, e.To), max(e.From, e.To)} }

func dotProduct(a, b image.Point) int { return a.X*b.X + a.Y*b.Y }

// wholeRoot is the same on every machine, as a square root is rounded exactly.
func wholeRoot(n int) int { return int(math.Round(math.Sqrt(float64(n)))) }

func lengthOf(p image.Point) int { return wholeRoot(dotProduct(p, p)) }

func closerThan(distance int, a, b image.Point) bool {
	return dotProduct(a.Sub(b), a.Sub(b)) < distance*distance
}

// withLength keeps the direction of p.
func withLength(p image.Point, length int) image.Point {
	old := max(1, math.Sqrt(float64(dotProduct(p, p))))
	return image.Pt(int(math.Round(float64(p.X*length)/old)), int(math.Round(float64(p.Y*length)/old)))
}

// quarterTurn is clockwise, as Y runs down the page.
func quarterTurn(p image.Point) image.Point { return image.Pt(-p.Y, p.X) }

func squareAround(centre image.Point, reach int) image.Rectangle {
	return image.Rectangle{Min: centre, Max: centre}.Inset(-reach)
}

func middleOf(r image.Rectangle) image.Point { return r.Min.Add(r.Size().Div(2)) }
