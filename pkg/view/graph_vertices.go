package view

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// A vertexPlan says where a graph's vertices go. It knows nothing of edges or
// colours, which change from frame to frame.
type vertexPlan struct {
	canvas   image.Rectangle
	radius   int
	centres  []image.Point
	reserved []textBox // a place for each name that is clear of all vertices and other names
	moved    int       // how far, in all, vertices had to go from their positions
}

// clearance is how near to a vertex's centre another's edge may come. It leaves room for the ring of Focus.
func (p vertexPlan) clearance() int { return p.radius + 8 }

// spacing is the least distance between centres, so that an edge can pass between any two.
func (p vertexPlan) spacing() int { return 2*p.clearance() + 2 }

func (g Graph) planVertices() vertexPlan {
	p := vertexPlan{radius: max(12, min(18, 20-len(g.Names)/2))}
	var names []textBox
	for _, name := range g.Names {
		names = append(names, newTextBox(name, nameType))
	}
	if len(g.At) == 0 || !g.positioned() {
		return p.settle(p.ring(names), names, sideways)
	}
	// A larger map is worth its room only if the vertices stay much nearer to their positions.
	best := p.settle(scaledMap(g.At, 260), names, outwards)
	for size := 320; size <= 620 && best.moved > 0; size += 60 {
		if larger := p.settle(scaledMap(g.At, size), names, outwards); larger.moved < best.moved*3/4 {
			best = larger
		}
	}
	return best
}

// ring goes clockwise from the top in equal steps of height, not of angle, so that each name has a row to itself.
func (p vertexPlan) ring(names []textBox) (points []image.Point) {
	n, row := len(names), p.spacing()
	for _, name := range names {
		row = max(row, name.Dy()+2)
	}
	halfHeight := max(110, min(15*n, 240), (min(n, mostUntangled)*row+3)/4)
	halfWidth := min(halfHeight, 200)
	for v := range n {
		down := n - 2*max(2*v-n, n-2*v) // from -n at the top to n at the bottom
		x := wholeRoot(halfWidth * halfWidth * (n*n - down*down) / (n * n))
		points = append(points, image.Pt(x*cmp.Compare(n, 2*v), halfHeight*(down+n)/n-halfHeight))
	}
	return points
}

// scaledMap centres the positions on the origin. It uses one scale for both directions, so that distances look true.
func scaledMap(at []Point, size int) (points []image.Point) {
	low, high := at[0], at[0]
	for _, p := range at {
		low, high = Point{min(low.X, p.X), min(low.Y, p.Y)}, Point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	// In halves, as the gap between two finite numbers can overflow. The conversions forbid a fused multiply-add.
	halfGap := func(a, b float64) float64 { return float64(a/2) - float64(b/2) }
	extent := max(halfGap(high.X, low.X), halfGap(high.Y, low.Y), math.SmallestNonzeroFloat64)
	pixels := func(a, b float64) int { return int(math.Round(halfGap(a, b) / extent * float64(size))) }
	for _, p := range at {
		points = append(points, image.Pt(pixels(p.X, low.X)-pixels(high.X, low.X)/2, pixels(high.Y, p.Y)-pixels(high.Y, low.Y)/2))
	}
	return points
}

// outwards and sideways say which way the name of a vertex at p should lie. Fewer edges run that way.
func outwards(p image.Point) image.Point { return p }

func sideways(p image.Point) image.Point {
	if p.X == 0 {
		return p
	}
	return image.Pt(p.X, 0)
}

var compassPoints = []image.Point{{0, -1}, {0, 1}, {1, 0}, {-1, 0}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}}

// settle puts each vertex in turn as near to its wanted place as there is room for it and its name.
func (p vertexPlan) settle(wanted []image.Point, names []textBox, nameSide func(image.Point) image.Point) vertexPlan {
	p.centres, p.canvas = slices.Clone(wanted), image.Rect(-150, -90, 150, 90)
	for v, home := range wanted {
		sides := slices.Clone(compassPoints)
		slices.SortStableFunc(sides, func(a, b image.Point) int {
			return dotProduct(withLength(b, 100).Sub(withLength(a, 100)), nameSide(home))
		})
		centre, name := p.findRoom(v, names[v], sides)
		p.moved += lengthOf(centre.Sub(home))
		p.centres[v], p.reserved = centre, append(p.reserved, name)
		p.canvas = p.canvas.Union(squareAround(centre, p.radius+16)).Union(name.Inset(-4))
	}
	corner := p.canvas.Min
	for v := range p.centres {
		p.centres[v], p.reserved[v].Rectangle = p.centres[v].Sub(corner), p.reserved[v].Sub(corner)
	}
	p.canvas = p.canvas.Sub(corner)
	return p
}

// findRoom searches ever further from vertex v's place. It ends, as the canvas has no bounds yet.
func (p vertexPlan) findRoom(v int, name textBox, sides []image.Point) (image.Point, textBox) {
	for distance := 0; ; distance += 6 {
		spacing := p.spacing() + min(distance/2, 24) // a crowd needs wider ways for its edges
		for _, way := range sides {
			centre := p.centres[v].Add(withLength(way, distance))
			if len(p.centres) > mostUntangled {
				return centre, name.beside(centre, p.radius, way)
			}
			if slices.ContainsFunc(p.centres[:v], func(other image.Point) bool { return closerThan(spacing, centre, other) }) ||
				slices.ContainsFunc(p.reserved, func(other textBox) bool { return other.Overlaps(squareAround(centre, p.radius+4)) }) {
				continue
			}
			for _, side := range sides {
				if placed := name.beside(centre, p.radius, side); p.nameFits(v, placed, p.reserved) {
					return centre, placed
				}
			}
		}
	}
}

// nameFits is true if the name of vertex v is clear of the other vertices and their names.
func (p vertexPlan) nameFits(v int, name textBox, names []textBox) bool {
	for other, centre := range p.centres {
		// A name keeps further from other vertices than from its own, so that it is plain whose it is.
		if other != v && (name.Overlaps(squareAround(centre, p.clearance())) || other < len(names) && name.Overlaps(names[other].Rectangle)) {
			return false
		}
	}
	return true
}
