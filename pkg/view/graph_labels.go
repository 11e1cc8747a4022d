package view

import (
	"image"
	"math"
	"slices"
)

// placeNames moves a name from its reserved place if fewer edges cross another side of its vertex.
func (l *graphLayout) placeNames() {
	l.names = slices.Clone(l.reserved)
	if len(l.names) > mostUntangled {
		return
	}
	for v, centre := range l.centres {
		fewest := l.crossings(l.names[v].Rectangle)
		for _, side := range compassPoints {
			if name := l.names[v].beside(centre, l.radius, side); fewest > 0 && name.In(l.canvas) && l.nameFits(v, name, l.names) {
				if crossings := l.crossings(name.Rectangle); crossings < fewest {
					l.names[v], fewest = name, crossings
				}
			}
		}
	}
}

func (l *graphLayout) crossings(box image.Rectangle) (count int) {
	for _, t := range l.tracks {
		if t.crosses(box) {
			count++
		}
	}
	return count
}

func (l *graphLayout) placeLabels(edges []labelledEdge, legs []Edge) {
	var taken []image.Rectangle
	for _, centre := range l.centres {
		taken = append(taken, squareAround(centre, l.radius+1))
	}
	for _, name := range l.names {
		taken = append(taken, name.Rectangle)
	}
	for _, leg := range legs {
		_, base := l.arrowhead(leg)
		taken = append(taken, squareAround(base, 7))
	}
	for _, e := range edges {
		if e.From == e.To { // a loop is so small that a label would hide it
			taken = append(taken, l.tracks[e.Edge].bounds)
		}
	}
	written := map[labelledEdge]bool{}
	for _, e := range edges {
		if e.Edge = e.undirected(); e.label == "" || written[e] {
			continue
		}
		label := newTextBox(e.label, l.radius+4) // larger where there are few vertices
		label.Rectangle = l.labelSpot(label.Size(), l.tracks[e.Edge], taken)
		written[e], l.labels, taken = true, append(l.labels, label), append(taken, label.Rectangle)
		l.canvas = l.canvas.Union(label.Rectangle) // for a label that is taller than the picture
	}
}

// labelSpot tries places on a track and beside it, from the middle outwards. Worst is to hide
// something. Next worst is to lie on another edge, where a reader could not tell whose label it is.
func (l *graphLayout) labelSpot(size image.Point, own track, taken []image.Rectangle) (best image.Rectangle) {
	least, last := math.MaxInt, len(own.points)-1
	for _, side := range slices.Concat([]image.Point{{}}, compassPoints, []image.Point{{0, -2}, {0, 2}, {2, 0}, {-2, 0}}) {
		astray := dotProduct(side, side) * dotProduct(side, side)
		for try := 0; try < 27 && astray < least; try++ {
			percent := 50 + 3*((try+1)/2)*(1-try%2*2) // 50, 47, 53, 44, 56…
			corner := own.points[last*percent/100].Add(image.Pt((side.X-1)*size.X/2, (side.Y-1)*size.Y/2)).Add(side.Mul(3))
			corner = image.Pt(max(0, min(corner.X, l.canvas.Dx()-size.X)), max(0, min(corner.Y, l.canvas.Dy()-size.Y)))
			box, cost := image.Rectangle{Min: corner, Max: corner.Add(size)}, astray
			for _, other := range taken {
				hidden := box.Intersect(other)
				cost += 20 * hidden.Dx() * hidden.Dy()
			}
			if cost < least {
				cost += 5 * max(0, l.crossings(box.Inset(-4))-1)
			}
			if cost < least {
				best, least = box, cost
			}
		}
	}
	return best
}
