package view

import (
	"context"
	"fmt"
	"slices"
	"strings"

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
	census[placed]-- // the root is not a node, even if it is a solution
	summary := fmt.Sprintf("%s placed, with %s; %s skipped", Format(census[placed]+census[solved]), digits.Count(census[solved], "solution"), Format(census[skipped]))
	if note == "" {
		total := census[placed] + census[solved] + census[skipped] + census[pruned]
		summary = digits.Count(total, "node") + ": " + summary
		if census[pruned] > 0 {
			summary += ", and " + Format(census[pruned]) + " more below those"
		}
	}
	caption := Note(strings.TrimSpace(summary + ". " + note))
	picture := drawTree(root, "A search tree. "+caption.Text()).figure("tree", title)
	return rendered{picture + caption.HTML(), joinLines(title, root.outline(), caption.Text())}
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
			if parent.fate == placed {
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
