package view

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"sync"
)

// A track is the way that an edge takes, from its lower-numbered vertex.
type track struct {
	path   string        // for SVG
	points []image.Point // a few pixels apart
	bounds image.Rectangle
}

func newTrack(points []image.Point, format string, args ...any) track {
	t := track{path: fmt.Sprintf(format, args...), points: points}
	for _, p := range points {
		t.bounds = t.bounds.Union(squareAround(p, 1))
	}
	return t
}

func (t track) crosses(box image.Rectangle) bool {
	return t.bounds.Overlaps(box) && slices.ContainsFunc(t.points, func(p image.Point) bool { return p.In(box) })
}

// edgeBends lists how far to pull the two halves of an edge aside, gentlest first. An arch is gentler than an S.
var edgeBends = sync.OnceValue(func() (bends [][2]int) {
	for first := -144; first <= 144; first += 12 {
		for second := -144; second <= 144; second += 12 {
			bends = append(bends, [2]int{first, second})
		}
	}
	strain := func(b [2]int) int { return b[0]*b[0] + b[1]*b[1] + 2*(b[0]-b[1])*(b[0]-b[1]) }
	slices.SortStableFunc(bends, func(a, b [2]int) int { return strain(a) - strain(b) })
	return bends
})

// findTrack is a straight line if that is clear, or else the gentlest curve that is.
func (p vertexPlan) findTrack(e Edge) track {
	if e.From == e.To {
		return p.loop(e.From)
	}
	from, to := p.centres[e.From], p.centres[e.To]
	line := curvePoints(from, from.Mul(2).Add(to).Div(3), to.Mul(2).Add(from).Div(3), to)
	if len(p.centres) > mostUntangled || p.isClear(e, line, p.clearance()) {
		return newTrack(line, "M%d %dL%d %d", from.X, from.Y, to.X, to.Y)
	}
	aside := quarterTurn(to.Sub(from))
	// A wide berth shows better that the edge does not stop there, but is worth only a gentle bend.
	for _, try := range []struct {
		berth int
		bends [][2]int
	}{{p.clearance() + 6, edgeBends()[:45]}, {p.clearance(), edgeBends()}} {
		for _, bend := range try.bends {
			a := from.Mul(2).Add(to).Div(3).Add(withLength(aside, bend[0]))
			b := to.Mul(2).Add(from).Div(3).Add(withLength(aside, bend[1]))
			if curve := curvePoints(from, a, b, to); p.isClear(e, curve, try.berth) {
				return newTrack(curve, "M%d %dC%d %d %d %d %d %d", from.X, from.Y, a.X, a.Y, b.X, b.Y, to.X, to.Y)
			}
		}
	}
	return newTrack(line, "M%d %d%sL%d %d", from.X, from.Y, p.detours(e), to.X, to.Y)
}

// curvePoints follows the cubic Bézier curve with the control points a and b.
func curvePoints(from, a, b, to image.Point) []image.Point {
	n := 2 + (lengthOf(a.Sub(from))+lengthOf(b.Sub(a))+lengthOf(to.Sub(b)))/6
	points := make([]image.Point, n+1)
	for i := range points {
		j := n - i
		points[i] = from.Mul(j * j * j).Add(a.Mul(3 * j * j * i)).Add(b.Mul(3 * j * i * i)).Add(to.Mul(i * i * i)).Div(n * n * n)
	}
	return points
}

// isClear is true if the points are in the picture, and a berth away from each vertex that e does not join.
func (p vertexPlan) isClear(e Edge, points []image.Point, berth int) bool {
	inside := p.canvas.Inset(5)
	for _, point := range points {
		for v, centre := range p.centres {
			if closerThan(berth, point, centre) && v != e.From && v != e.To {
				return false
			}
		}
		if !point.In(inside) {
			return false
		}
	}
	return true
}

// detours takes a straight edge round each vertex in its way, in an arc. It
// is the last resort, in a crowd, and cannot fail: see [vertexPlan.spacing].
func (p vertexPlan) detours(e Edge) (path string) {
	from, way := p.centres[e.From], p.centres[e.To].Sub(p.centres[e.From])
	length, radius := lengthOf(way), p.clearance()
	inOrder := slices.Clone(p.centres)
	slices.SortStableFunc(inOrder, func(a, b image.Point) int { return cmp.Compare(dotProduct(a, way), dotProduct(b, way)) })
	for _, centre := range inOrder {
		ahead, aside := dotProduct(centre.Sub(from), way)/length, dotProduct(centre.Sub(from), quarterTurn(way))/length
		if centre == from || centre == p.centres[e.To] || ahead < 0 || ahead > length || max(aside, -aside) >= radius {
			continue
		}
		apex, clockwise := withLength(quarterTurn(way), radius), 0
		if aside > 0 {
			apex, clockwise = apex.Mul(-1), 1
		}
		half := wholeRoot(radius*radius - aside*aside)
		enter, top, leave := from.Add(withLength(way, ahead-half)), centre.Add(apex), from.Add(withLength(way, ahead+half))
		// In two halves, as rounding the ends of one long arc would move its middle a long way.
		arc := fmt.Sprintf("A%d %[1]d 0 0 %d", radius, clockwise)
		path += fmt.Sprintf("L%d %d%s %d %d%[3]s %[6]d %d", enter.X, enter.Y, arc, top.X, top.Y, leave.X, leave.Y)
	}
	return path
}

// loop joins a vertex to itself, on the side away from its name. It is too small to reach another vertex.
func (p vertexPlan) loop(v int) track {
	centre := p.centres[v]
	out := withLength(centre.Sub(middleOf(p.reserved[v].Rectangle)), (p.radius+14)*4/3)
	a, b := centre.Add(out).Add(quarterTurn(out)), centre.Add(out).Sub(quarterTurn(out))
	return newTrack(curvePoints(centre, a, b, centre), "M%d %dC%d %d %d %d %[1]d %[2]d", centre.X, centre.Y, a.X, a.Y, b.X, b.Y)
}

// arrowhead is where a leg's track meets the vertex that it leads to: the tip, and the middle of the base.
func (l *graphLayout) arrowhead(leg Edge) (tip, base image.Point) {
	centre, points := l.centres[leg.To], l.tracks[leg.undirected()].points
	for i := range points {
		if leg.From < leg.To {
			i = len(points) - 1 - i
		}
		if base = points[i]; !closerThan(l.radius+11, base, centre) {
			break
		}
	}
	way := base.Sub(centre)
	return centre.Add(withLength(way, l.radius-3)), centre.Add(withLength(way, l.radius+14))
}
