package view

import (
	"fmt"
	"slices"

	"github.com/prunelab/prunelab/internal/calls"
	"github.com/prunelab/prunelab/internal/digits"
	"github.com/prunelab/prunelab/pkg/search"
)

// runawayCalls is enough of a recursion with no end to show where it is going.
const runawayCalls = 8

// Recursion is the view that nb.Calls shows: what went wrong, if anything did,
// and a stepper with the stack and the tree of calls.
func Recursion(title string, r calls.Record) View {
	steps := stepsToDraw(r)
	verdict := Stack(changeVerdict(r), runVerdict(r), addressAdvice(r))
	if len(steps) == 0 {
		return faulty{Stack(rendered{heading(title), title}, verdict), r.Stack}
	}

	rec := recording{OfCalls: true}
	tree, stack := callTree{path: []*treeNode{{fate: unseen}}}, callStack{}
	for _, step := range steps {
		stack.rows = max(stack.rows, min(step.Depth, stackRows))
	}
	var counts search.Counts
	var frames []Frame
	isMarked := func(step calls.Step) bool { return step.Ends && slices.Contains(r.Marked, step.Call) }
	for _, step := range steps {
		if rec.isFull() {
			break
		}
		marked := isMarked(step)
		stack = stack.after(step, marked)
		frames = append(frames, Frame{Picture: stack, Caption: stepSentence(step, marked)})
		record(&rec, eventsOf(step, marked, &counts), frames[len(frames)-1])
		tree.add(step, marked)
	}
	steps = steps[:len(frames)]

	// It opens at the first mark, or else with the tree whole. On paper one step stands for all.
	if rec.Start = slices.IndexFunc(steps, isMarked); rec.Start < 0 {
		rec.Start = len(steps) - 1
	}
	key := rec.Start
	if steps[key].Ends && !isMarked(steps[key]) {
		key = slices.IndexFunc(steps, func(step calls.Step) bool { return step.Ends }) // the stack is deep there
	}
	count := countSentence(r, counts.Placed)
	return faulty{player(title, &rec, map[int]Frame{key + 1: frames[key]}, around{above: verdict, still: tree.view(count.Text()), below: count}), r.Stack}
}

// stepsToDraw leaves out steps that would mislead, or only repeat themselves.
func stepsToDraw(r calls.Record) []calls.Step {
	if r.Ending == calls.Tangled {
		return nil
	}
	descent := len(r.Steps)
	for descent > 0 && !r.Steps[descent-1].Ends {
		descent--
	}
	if r.Ending == calls.Endless {
		return r.Steps[:min(len(r.Steps), descent+runawayCalls)]
	}
	return r.Steps
}

// eventsOf tells a step as a search would: a call is a move that is placed, and
// later removed. A marked call takes the place of a solution, as the thing to look for.
func eventsOf(step calls.Step, marked bool, counts *search.Counts) []search.Event[string] {
	path := make([]string, step.Depth)
	if !step.Ends {
		counts.Placed++
		return []search.Event[string]{{Kind: search.Place, Path: path, Move: nodeLabel(step.Call), Counts: *counts}}
	}
	var events []search.Event[string]
	if marked {
		counts.Solutions++
		events = append(events, search.Event[string]{Kind: search.Solution, Path: path, Counts: *counts})
	}
	return append(events, search.Event[string]{Kind: search.Remove, Path: path[1:], Counts: *counts})
}

// A callTree is the tree of calls as it grows. Its root stands for no call.
type callTree struct{ path []*treeNode }

func (t *callTree) add(step calls.Step, marked bool) {
	tip := t.path[len(t.path)-1]
	if marked {
		tip.fate = changed
	}
	if step.Ends {
		t.path = t.path[:len(t.path)-1]
		return
	}
	child := &treeNode{move: nodeLabel(step.Call), fate: called, words: callText(step.Call, step.In, captionValue)}
	tip.children, t.path = append(tip.children, child), append(t.path, child)
}

func (t *callTree) view(count string) View {
	root := t.path[0]
	return rendered{drawTree(root, "A tree of calls. "+count).figure("tree", ""), root.outline()}
}

func countSentence(r calls.Record, drawn int64) View {
	count := digits.Count(r.Total, "call")
	if r.Ending == calls.Returned {
		count += " in all."
	} else {
		count += " so far."
	}
	if drawn < r.Total {
		count += fmt.Sprintf(" The picture stops after the first %s: the rest were only counted.", Format(drawn))
	}
	return Note(count)
}
