package view

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/prunelab/prunelab/pkg/search"
)

// A recording is all that the browser knows of a search. Each distinct
// caption, shape and run of events is listed once, and a step refers to them
// by index. stepper.js has the matching types.
type recording struct {
	Captions [][2]string `json:"captions"` // title, caption
	Shapes   [][3]any    `json:"shapes"`   // layer, SVG, alt text
	Runs     []eventRun  `json:"runs"`

	// A step is its caption, its run, and then each shape that comes or goes.
	// That list turns either picture into the other, so it works backwards too.
	Steps [][]int `json:"steps"`

	OfCalls bool `json:"ofCalls,omitempty"` // the events stand for calls, and not for moves
	Proved  bool `json:"proved,omitempty"`  // at the last step, the best so far is the best
	Start   int  `json:"start,omitempty"`   // the index of the step to open at

	captionIndex map[[2]string]int
	shapeIndex   map[shape]int
	runIndex     map[string]int
	showing      []int // the shapes of the last step, in order of index
	counts       search.Counts
	best         string
	bytes        int
	deepest      int    // the longest path so far
	slip         string // the first that a picture had
}

// An eventRun is what one step adds to the tree and to the counters.
type eventRun struct {
	Events [][3]any `json:"e"`           // kind, depth, move
	Counts [3]int64 `json:"c"`           // placed, skipped, solutions
	Best   string   `json:"b,omitempty"` // the best cost so far, if there is one
}

// record adds a step.
func record[M comparable](rec *recording, events []search.Event[M], frame Frame) {
	run, before := eventRun{Events: [][3]any{}}, rec.counts
	for _, e := range events {
		kind, depth, move := e.Kind.String(), len(e.Path), ""
		if e.Kind == search.Skip {
			depth++
		}
		if e.Kind == search.Skip || e.Kind == search.Place {
			move = fmt.Sprint(e.Move)
		}
		rec.deepest = max(rec.deepest, len(e.Path))
		if e.DeadEnd {
			kind = "dead end"
		}
		if e.Best != nil {
			rec.best = Format(e.BestCost)
		}
		run.Events, rec.counts = append(run.Events, [3]any{kind, depth, move}), e.Counts
	}
	run.Counts = [3]int64{rec.counts.Placed - before.Placed, rec.counts.Skipped - before.Skipped, rec.counts.Solutions - before.Solutions}
	run.Best = rec.best

	step := []int{rec.captionOf(frame), intern(rec, &rec.runIndex, &rec.Runs, encode(run), run)}
	step = append(step, rec.show(frame.Picture)...)
	rec.Steps = append(rec.Steps, step)
	if rec.slip == "" && frame.Picture != nil && frame.Picture.slip() != "" {
		rec.slip = "At step " + Format(len(rec.Steps)) + ": " + frame.Picture.slip()
	}
	rec.bytes += len("[],") - 1
	for _, n := range step {
		rec.bytes += len(strconv.Itoa(n)) + 1
	}
}

// recaption gives the last step the words of frame.
func (rec *recording) recaption(frame Frame) {
	rec.Steps[len(rec.Steps)-1][0] = rec.captionOf(frame)
}

func (rec *recording) captionOf(frame Frame) int {
	caption := [2]string{frame.Title, frame.Caption}
	return intern(rec, &rec.captionIndex, &rec.Captions, caption, caption)
}

// show moves on to a picture, and returns the shapes that come or go.
func (rec *recording) show(picture Picture) []int {
	var next, changed []int
	if picture != nil {
		for _, s := range picture.draw().painted() {
			next = append(next, intern(rec, &rec.shapeIndex, &rec.Shapes, s, [3]any{s.layer, s.svg, s.alt}))
		}
	}
	slices.Sort(next)
	for _, pair := range [][2][]int{{rec.showing, next}, {next, rec.showing}} {
		for _, id := range pair[0] {
			if _, stays := slices.BinarySearch(pair[1], id); !stays {
				changed = append(changed, id)
			}
		}
	}
	rec.showing = next
	return changed
}

// intern returns the place of key's value in list, and adds it if it is new.
func intern[K comparable, V any](rec *recording, index *map[K]int, list *[]V, key K, value V) int {
	if *index == nil {
		*index = map[K]int{}
	}
	i, ok := (*index)[key]
	if !ok {
		i, *list = len(*list), append(*list, value)
		(*index)[key] = i
		rec.bytes += len(encode(value)) + 1
	}
	return i
}

func (rec *recording) isFull() bool {
	return rec.bytes > maxRecordingBytes || rec.deepest >= maxRecordedDepth
}

func (rec *recording) cutOff() string {
	return fmt.Sprintf("Cut off after step %s, with %s placed and %s skipped: the rest would not fit in a page.",
		Format(len(rec.Steps)), Format(rec.counts.Placed), Format(rec.counts.Skipped))
}
