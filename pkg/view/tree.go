package view

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/prunelab/prunelab/internal/digits"
	"github.com/prunelab/prunelab/pkg/search"
)

// maxTreeNodes is about as many as can be told apart across a slide.
const maxTreeNodes = 1000

// Tree draws the whole search tree of a small problem: the nodes that the
// search places, the moves that it skips and, faded, the subtrees that those
// skips prune. Past 1,000 nodes it leaves out the faded subtrees, and then
// the end of the search, and says so. For a large search, chart the Result's
// ByDepth instead.
func Tree[M comparable](ctx context.Context, title string, p search.Problem[M]) View {
	root := &treeNode{fate: placed}
	whole := grow(ctx, root, p, search.Options{})
	var note string
	if !whole {
		note = "The search goes on: only its start is drawn."
	} else if full := (&treeNode{fate: pruned}); growUnpruned(ctx, full, p) {
		root.graft(full)
	} else {
		note = "The pruned subtrees are too large to draw: a cross stands for each."
	}

	var census [pruned + 1]int
	root.each(0, func(n *treeNode, _ int) { census[n.fate]++ })
	census[placed]-- // the root is not a node
	summary := fmt.Sprintf("%s placed, with %s; %s skipped", Format(census[placed]+census[solved]), digits.Count(census[solved], "solution"), Format(census[skipped]))
	if note == "" {
		total := census[placed] + census[solved] + census[skipped] + census[pruned]
		summary = digits.Count(total, "node") + ": " + summary
		if census[pruned] > 0 {
			summary += ", and " + Format(census[pruned]) + " more below those"
		}
	}
	caption := Note("%s", strings.TrimSpace(summary+". "+note))
	// On a phone the tree scrolls sideways, rather than shrink past reading.
	picture := `<div style="overflow-x:auto"><div style="min-width:640px">` + drawTree(root, "A search tree. "+caption.Text()).img() + "</div></div>"
	return rendered{block("tree", "margin:6px 0;max-width:100%", heading(title)+picture+caption.HTML()), joinLines(title, root.outline(), caption.Text())}
}

// A fate is what became of a node.
type fate int

const (
	placed fate = iota
	solved
	skipped
	pruned // below a skipped node
)

type treeNode struct {
	move     any
	fate     fate
	children []*treeNode
	x        float64
}

// grow adds the events of a search to root, and reports whether they all fitted.
func grow[M comparable](ctx context.Context, root *treeNode, p search.Problem[M], opts search.Options) bool {
	trace, result := search.Trace(ctx, p, opts)
	path := []*treeNode{root}
	for e := range trace {
		if e.Counts.Placed+e.Counts.Skipped > maxTreeNodes {
			return false
		}
		parent := path[len(path)-1]
		switch e.Kind {
		case search.Place:
			child := &treeNode{move: e.Move, fate: root.fate}
			parent.children, path = append(parent.children, child), append(path, child)
		case search.Skip:
			parent.children = append(parent.children, &treeNode{move: e.Move, fate: skipped})
		case search.Remove:
			path = path[:len(path)-1]
		case search.Solution:
			if parent.fate == placed && parent != root {
				parent.fate = solved
			}
		}
	}
	return result.Finished
}

// growUnpruned grows the tree of every move. A puzzle's Moves may count on
// never seeing a path that broke a rule, and then has no such tree to draw.
func growUnpruned[M comparable](ctx context.Context, root *treeNode, p search.Problem[M]) (whole bool) {
	defer func() { _ = recover() }()
	return grow(ctx, root, search.Problem[M]{Moves: p.Moves, Full: p.Full}, search.Options{})
}

// graft hangs the subtrees of the unpruned tree below the skipped nodes.
func (n *treeNode) graft(full *treeNode) {
	if n.fate == skipped {
		n.children = full.children
		return
	}
	for _, child := range n.children {
		if i := slices.IndexFunc(full.children, func(c *treeNode) bool { return c.move == child.move }); i >= 0 {
			child.graft(full.children[i])
		}
	}
}

func (n *treeNode) each(depth int, visit func(n *treeNode, depth int)) {
	visit(n, depth)
	for _, child := range n.children {
		child.each(depth+1, visit)
	}
}

// outline lists the placed nodes, indented by depth.
func (n *treeNode) outline() string {
	var lines []string
	n.each(0, func(n *treeNode, depth int) {
		if suffix, ok := map[fate]string{placed: "", solved: " (solution)"}[n.fate]; ok && depth > 0 {
			lines = append(lines, fmt.Sprintf("%s%v%s", strings.Repeat("  ", depth-1), n.move, suffix))
		}
	})
	return joinLines(lines...)
}

// spread gives each node its x, from left onwards, and returns the right-hand
// edge. The nodes that the search met get more room than those it never saw.
func (n *treeNode) spread(left float64) float64 {
	right := left
	for _, child := range n.children {
		right = child.spread(right)
	}
	if len(n.children) == 0 {
		right += [...]float64{placed: 10, solved: 12, skipped: 5, pruned: 1}[n.fate]
	} else if n.fate == skipped {
		right = max(right, left+5)
	}
	n.x = (left + right) / 2
	return right
}

func drawTree(root *treeNode, alt string) *drawing {
	const width, left, top = 900.0, 64.0, 58.0
	deepest := 1
	root.each(0, func(_ *treeNode, depth int) { deepest = max(deepest, depth) })
	pitch := min(68, 400/float64(deepest))
	scale := (width - left - 14) / root.spread(0)
	radius := max(2, min(11, 5*scale, 0.4*pitch))
	spot := func(n *treeNode, depth int) (x, y float64) { return left + n.x*scale, top + pitch*float64(depth) }

	d := newDrawing(width, top+pitch*float64(deepest)+22, width, "", alt)
	for depth := 0; depth <= deepest; depth += 1 + int(20/pitch) {
		d.text(groundLayer, 34, top+pitch*float64(depth), chartType, "middle", Format(depth))
	}
	d.text(groundLayer, 34, 20, chartType, "middle", "depth")
	var edges [pruned + 1]strings.Builder
	var present [pruned + 1]bool
	root.each(0, func(n *treeNode, depth int) {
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
		drawTreeNode(d, n.fate, x, y, radius, label)
	})
	d.add(groundLayer, "<path d='%s' stroke='#d6d6d6'/><path d='%s' stroke='#888' stroke-dasharray='4 3'/><path d='%s%s' stroke='%s' stroke-width='3'/>",
		&edges[pruned], &edges[skipped], &edges[placed], &edges[solved], blue)

	x := 150.0
	for f, name := range [...]string{placed: "placed", solved: "solution", skipped: "skipped", pruned: "never built"} {
		if present[f] {
			drawTreeNode(d, fate(f), x, 20, 9, "")
			d.text(groundLayer, x+18, 20, chartType, "start", name)
			x += 64 + textWidth(name)
		}
	}
	return d
}

func drawTreeNode(d *drawing, f fate, x, y, radius float64, label string) {
	switch f {
	case pruned:
		d.add(underLayer, "<circle cx='%.0f' cy='%.0f' r='1.5' fill='%s'/>", x, y, grey)
		return
	case skipped:
		d.add(lineLayer, "<path d='%s' stroke='%s' stroke-width='2'/>", crossPath(x, y, max(2, min(4, radius/2+1))), red)
		return
	case solved:
		d.add(pieceLayer, "<rect x='%.0f' y='%.0f' width='%.0f' height='%.0[3]f' fill='#ffd166' stroke='%s' stroke-width='2.5'/>", x-radius, y-radius, 2*radius, ink)
	case placed:
		d.add(pieceLayer, "<circle cx='%.0f' cy='%.0f' r='%.0f' fill='#cfe3fb' stroke='%s' stroke-width='2'/>", x, y, radius, blue)
	}
	if label != "" && utf8.RuneCountInString(label) <= 2 && radius >= 7 {
		d.text(overLayer, x, y, 1.35*radius, "middle", label)
	}
}
