package view

import (
	"cmp"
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
// skips prune. If the problem has a Cost, it marks the best solution.
//
// Past 1,000 nodes it leaves out the faded subtrees, and then the end of the
// search, and says so. For a large search, chart the Result's ByDepth instead.
func Tree[M comparable](ctx context.Context, title string, p search.Problem[M]) View {
	root := &treeNode{fate: placed}
	result := grow(ctx, root, p)
	var note string
	switch {
	case result.Finished:
		if full, whyNot := growUnpruned(ctx, p); full != nil {
			root.graft(full)
		} else {
			note = "The pruned subtrees " + whyNot + ": a cross stands for each."
		}
	case ctx.Err() != nil:
		note = "Only its start is drawn. " + outcome(*result)
	default:
		note = "The search goes on: only its start is drawn."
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
	if result.Proved {
		summary += ". The best costs " + Format(result.BestCost)
	} else if result.Best != nil && ctx.Err() == nil {
		summary += ". The best so far, not proved, costs " + Format(result.BestCost)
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

	// These are for a tree of calls.
	called
	changed // it returned with its values changed, and is marked
	unseen  // the root, which is no call
	fates
)

type treeNode struct {
	move     any
	fate     fate
	children []*treeNode
	x, room  float64 // its middle, and the width of all that is below it
	words    string  // its line of the outline, if its move is not enough
	cost     string  // of a solution, if the problem has costs
	award    string  // what to call it, if it is the best solution
}

// grow adds the events of a search to root. The result is unfinished unless they all fitted.
func grow[M comparable](ctx context.Context, root *treeNode, p search.Problem[M]) *search.Result[M] {
	trace, result := search.Trace(ctx, p, search.Options{})
	path, best := []*treeNode{root}, &treeNode{}
	for e := range trace {
		if e.Counts.Placed+e.Counts.Skipped > maxTreeNodes {
			break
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
			if e.Best != nil {
				parent.cost = Format(e.Cost)
			}
			if improves(e) {
				best = parent
			}
		}
	}
	if best.award = "best: "; !result.Proved {
		best.award = "best so far: "
	}
	return result
}

// growUnpruned grows the tree of every move, or says why it cannot. A puzzle's
// Moves may count on never seeing a path that broke a rule.
func growUnpruned[M comparable](ctx context.Context, p search.Problem[M]) (root *treeNode, whyNot string) {
	var asked string
	var path []M
	defer func() {
		if value := recover(); value != nil {
			root, whyNot = nil, fmt.Sprintf("are not drawn, as %s panicked on the path %v, which the search skips (%v)", asked, path, value)
		}
	}()
	root = &treeNode{fate: pruned}
	result := grow(ctx, root, search.Problem[M]{
		Moves: func(moves, buf []M) []M { asked, path = "Moves", moves; return p.Moves(moves, buf) },
		Full:  func(moves []M) bool { asked, path = "Full", moves; return p.Full(moves) },
	})
	switch {
	case result.Finished:
		return root, ""
	case ctx.Err() != nil:
		return nil, "are not drawn, as the drawing was stopped"
	default:
		return nil, "are too large to draw"
	}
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
		if suffix, ok := map[fate]string{placed: "", solved: " (solution)", called: "", changed: " (marked)"}[n.fate]; ok && depth > 0 {
			if n.cost != "" {
				suffix = " (solution, cost " + n.cost + ")"
			}
			lines = append(lines, strings.Repeat("  ", depth-1)+cmp.Or(n.words, fmt.Sprint(n.move))+suffix)
		}
	})
	return joinLines(lines...)
}
