package view

import (
	"cmp"
	_ "embed"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/prunelab/prunelab/internal/repeats"
	"github.com/prunelab/prunelab/pkg/search"
)

var (
	//go:embed stepper.js
	stepperScript string
	//go:embed stepper_tree.js
	stepperTreeScript string
	//go:embed stepper.css
	stepperStyle string
)

// A stepper's HTML stays under a megabyte, so that a notebook with several
// still opens quickly. The rest is left for the script and the filmstrip.
const (
	maxRecordingBytes = 850_000
	maxFilmstripBytes = 100_000
)

// maxRecordedDepth spares a drawer the ever longer paths of a Full that is never true.
const maxRecordedDepth = 1_000

// These say how far a search runs on once its stepper is full: far enough for a
// hard Sudoku, yet a hopeless search ends within seconds. Each event copies its
// path, so the moves beyond maxRecordedDepth are added up too.
const (
	maxUnrecordedEvents = 1_000_000
	maxUnrecordedMoves  = 10_000_000
)

// Stepper lets a reader walk through a search, an event at a time, with the
// picture, the tree so far and the counters in step. trace and result are
// those of [search.Trace]; draw may be nil, for a puzzle with no picture.
//
// Its last step, or a line below it, gives the [Outcome]. A note above it says if
// Moves listed a move twice, or if draw asked for what its picture cannot show.
//
// It needs no kernel and no network once drawn. Where scripts do not run, as
// in an untrusted notebook or on paper, it is a filmstrip of the key frames.
//
// A trace that would take more than a megabyte, or whose path reaches 1,000
// moves, is cut off, and says where. The search runs on unseen, so that result
// is still that of the whole search. If a million more events do not end it
// (fewer, if their paths are longer than that), it is stopped, and result is
// unfinished.
func Stepper[M comparable](title string, trace iter.Seq[search.Event[M]], result *search.Result[M], draw func(search.Event[M]) Frame) View {
	var rec recording
	keyFrames := map[int]Frame{}
	seen := map[string]bool{}
	var last, best Frame
	var repeat repeats.Finder[M]
	bestStep, unrecorded, unrecordedMoves := 0, 0, 0
	for e := range trace {
		if e.Kind == search.Skip {
			repeat.Tried(e.Path, e.Move)
		} else if e.Kind == search.Place && len(e.Path) > 0 {
			repeat.Tried(e.Path[:len(e.Path)-1], e.Move)
		}
		if rec.isFull() {
			unrecorded, unrecordedMoves = unrecorded+1, unrecordedMoves+max(0, len(e.Path)-maxRecordedDepth)
			if result == nil || unrecorded > maxUnrecordedEvents || unrecordedMoves > maxUnrecordedMoves {
				break
			}
			continue
		}
		last = frameOf(e, draw)
		record(&rec, []search.Event[M]{e}, last)
		if landmark := landmarkOf(e); !seen[landmark] {
			seen[landmark], keyFrames[len(rec.Steps)] = true, last
		}
		if improves(e) {
			bestStep, best = len(rec.Steps), last
		}
	}
	if bestStep > 0 {
		keyFrames[bestStep] = best
	}
	ending := Stack()
	switch {
	case unrecorded > 0 && result == nil:
		ending = Pending(rec.cutOff())
	case unrecorded > 0:
		ending = Stack(Pending(rec.cutOff()+" The search went on unseen, and placed "+Format(result.Placed)+" in all."), Outcome(*result))
	case result == nil:
	case result.Proved && bestStep > 0:
		// The last move leaves an empty picture, so one more step goes back to the best.
		last, rec.Proved = Frame{Title: "The best", Picture: best.Picture, Caption: outcome(*result)}, true
		record(&rec, []search.Event[M]{}, last)
	case result.Finished && len(rec.Steps) > 0:
		// Said any earlier, it would give the end away.
		last.Caption += " " + outcome(*result)
		rec.recaption(last)
	default:
		ending = Outcome(*result)
	}
	keyFrames[len(rec.Steps)] = last
	return player(title, &rec, keyFrames, around{above: slipNote(repeat.Found), below: ending})
}

// landmarkOf sorts events so that the first of each sort makes a key frame.
func landmarkOf[M comparable](e search.Event[M]) string {
	switch {
	case e.Kind == search.Solution:
		return fmt.Sprint("solution ", min(e.Counts.Solutions, 2))
	case e.DeadEnd:
		return "dead end"
	case e.Kind == search.Skip && e.Rule == "bound":
		return "bound"
	case e.Kind == search.Skip:
		return "skip"
	default:
		return "start"
	}
}

// A Scene is a run of events, told in one frame.
type Scene[M comparable] struct {
	Events []search.Event[M]
	Frame  Frame
}

// Scenes is a [Stepper] that moves a scene at a time. The scenes should follow
// one another from the start of a trace. Its filmstrip shows every one.
func Scenes[M comparable](title string, scenes []Scene[M]) View {
	var rec recording
	keyFrames := map[int]Frame{}
	for _, scene := range scenes {
		record(&rec, scene.Events, scene.Frame)
		keyFrames[len(rec.Steps)] = scene.Frame
		if rec.isFull() {
			return player(title, &rec, keyFrames, around{below: Pending(rec.cutOff())})
		}
	}
	return player(title, &rec, keyFrames, around{})
}

// around holds what a stepper shows beside its steps. Each may be nil.
type around struct {
	above, below View
	still        View // goes with the filmstrip, in place of what only the script draws
}

// player wraps a recording. A deck reads "Step N of" from the filmstrip's
// titles, to learn where a clicker should stop.
func player(title string, rec *recording, keyFrames map[int]Frame, extra around) View {
	above, still, below := cmp.Or(extra.above, Stack()), cmp.Or(extra.still, Stack()), cmp.Or(extra.below, Stack())
	if len(rec.Steps) == 0 {
		return Stack(Note(joinLines(title, "The search took no steps.")), below)
	}
	above = Stack(above, slipNote(rec.slip))
	var frames []View
	size := 0
	for _, step := range slices.Sorted(maps.Keys(keyFrames)) {
		frame := keyFrames[step]
		if frame.Picture != nil {
			frame.Picture = hushed{frame.Picture}
		}
		frame.Title = joinTitle(fmt.Sprintf("Step %s of %s", Format(step), Format(len(rec.Steps))), frame.Title)
		if size += len(frame.HTML()); size > maxFilmstripBytes && len(frames) > 0 {
			frames = append(frames, Note("Later frames are left out of this strip."))
			break
		}
		frames = append(frames, frame)
	}
	filmstrip := Stack(Row(frames...), still)
	content := heading(title) + above.HTML() +
		`<div class="prunelab-filmstrip">` + filmstrip.HTML() + `</div>` +
		hint("These are the key frames. To step through the search, run this cell.") + below.HTML() +
		scripted(stepperStyle, rec, stepperTreeScript, stepperScript)
	return rendered{block("stepper", "margin:6px 0", content), joinLines(title, above.Text(), filmstrip.Text(), below.Text())}
}

func joinTitle(step, title string) string {
	if title == "" {
		return step
	}
	return step + ": " + title
}
