package view

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf8"
)

// spread gives each node its x, from left onwards, and returns the right-hand
// edge. The nodes that the search met get more room than those it never saw.
func (n *treeNode) spread(left float64) float64 {
	right := left
	for _, child := range n.children {
		right = child.spread(right)
	}
	if len(n.children) == 0 {
		right += [fates]float64{placed: 10, solved: 12, skipped: 5, pruned: 1, called: 30, changed: 30}[n.fate]
	} else if n.fate == skipped {
		right = max(right, left+5)
	} else if lacking := 10 - (right - left); n.fate == placed && lacking > 0 {
		// Above a lone skip, a node still needs the room of its own circle.
		n.each(0, func(below *treeNode, _ int) { below.x += lacking / 2 })
		right += lacking
	}
	n.x, n.room = (left+right)/2, right-left
	return right
}

const green = "#17794a"

func drawTree(root *treeNode, alt string) *drawing {
	const left, top = 64.0, 58.0
	// No wider than it need be, so that it shrinks less on a phone.
	columns := root.spread(0)
	width := max(chartWidth, min(900, math.Round(left+2.5*columns)))
	deepest, below := 1, 22.0
	root.each(0, func(n *treeNode, depth int) {
		if deepest = max(deepest, depth); n.award != "" {
			below = 46 // room for its label
		}
	})
	shallowest := 0
	if root.fate == unseen {
		shallowest = 1
	}
	pitch := min(68, 400/float64(deepest))
	scale := (width - left - 14) / columns
	radius := max(2, min(11, 5*scale, 0.4*pitch))
	level := func(depth int) float64 { return top + pitch*float64(depth-shallowest) }
	spot := func(n *treeNode, depth int) (x, y float64) { return left + n.x*scale, level(depth) }

	d := newDrawing(width, level(deepest)+below, int(width), "", alt)
	for depth := shallowest; depth <= deepest; depth += 1 + int(20/pitch) {
		d.text(groundLayer, 34, level(depth), chartType, "middle", Format(depth))
	}
	d.text(groundLayer, 34, 20, chartType, "middle", "depth")
	var edges [fates]strings.Builder
	var present [fates]bool
	root.each(0, func(n *treeNode, depth int) {
		if n.fate == unseen {
			return
		}
		x, y := spot(n, depth)
		for _, child := range n.children {
			cx, cy := spot(child, depth+1)
			fmt.Fprintf(&edges[child.fate], "M%.0f %.0fL%.0f %.0f", x, y, cx, cy)
		}
		label := ""
		if depth > 0 {
			label = fmt.Sprint(n.move)
		}
		present[n.fate] = true
		drawTreeNode(d, n.fate, x, y, radius, n.room*scale, label)
		if n.award != "" {
			d.add(overLayer, "<circle cx='%.0f' cy='%.0f' r='%.0f' fill='none' stroke='%s' stroke-width='3'/>", x, y, 1.5*radius+2, green)
			half := textWidth(n.award+n.cost)/2 + 4
			d.text(overLayer, max(half, min(x, width-half)), y+1.5*radius+16, chartType, "middle", n.award+n.cost)
		}
	})
	d.add(groundLayer, "<path d='%s' stroke='#d6d6d6'/><path d='%s' stroke='#888' stroke-dasharray='4 3'/><path d='%s%s%s%s' stroke='%s' stroke-width='3'/>",
		&edges[pruned], &edges[skipped], &edges[placed], &edges[solved], &edges[called], &edges[changed], blue)

	x := 100.0
	for f, name := range [...]string{placed: "placed", solved: "solution", skipped: "skipped", pruned: "never built", called: "call", changed: "marked"} {
		if present[f] {
			drawTreeNode(d, fate(f), x, 20, 9, 0, "")
			d.text(groundLayer, x+18, 20, chartType, "start", name)
			x += 40 + textWidth(name)
		}
	}
	return d
}

// drawTreeNode widens a call to hold its label, if there is room. Any other label of over two letters is left out.
func drawTreeNode(d *drawing, f fate, x, y, radius, room float64, label string) {
	size, half := 1.35*radius, radius
	if utf8.RuneCountInString(label) > 2 {
		half = size*float64(lineWidth(label))/200 + 5
	}
	if isCall := f == called || f == changed; radius < 7 || half > radius && (!isCall || 2*half > room-2) {
		half, label = radius, ""
	}
	box := func(corner float64, look string) {
		d.add(pieceLayer, "<rect x='%.0f' y='%.0f' width='%.0f' height='%.0f' rx='%.0f' %s/>", x-half, y-radius, 2*half, 2*radius, corner, look)
	}
	switch f {
	case pruned:
		d.add(underLayer, "<circle cx='%.0f' cy='%.0f' r='1.5' fill='%s'/>", x, y, grey)
		return
	case skipped:
		d.add(lineLayer, "<path d='%s' stroke='%s' stroke-width='2'/>", crossPath(x, y, max(2, min(4, radius/2+1))), red)
		return
	case solved:
		box(0, "fill='#ffd166' stroke='"+ink+"' stroke-width='2.5'")
	case changed:
		box(0, "fill='"+paleRed+"' stroke='"+red+"' stroke-width='2.5'")
	default:
		box(radius, "fill='#cfe3fb' stroke='"+blue+"' stroke-width='2'")
	}
	if label != "" {
		d.text(overLayer, x, y, size, "middle", label)
	}
}
