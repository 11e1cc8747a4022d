package view

import (
	_ "embed"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/prunelab/prunelab/internal/digits"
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

// Stepper lets a reader walk through a search, an event at a time, with the
// picture, the tree so far and the counters in step. trace and result are
// those of [search.Trace]; draw may be nil, for a puzzle with no picture.
//
// It needs no kernel and no network once drawn. Where scripts do not run, as
// in an untrusted notebook or on paper, it is a filmstrip of the key frames.
// A trace that would take more than a megabyte is cut off, and says where.
func Stepper[M comparable](title string, trace iter.Seq[search.Event[M]], result *search.Result[M], draw func(search.Event[M]) Frame) View {
	var rec recording
	keyFrames := map[int]Frame{}
	seen := map[string]bool{}
	var last Frame
	var ending string
	for e := range trace {
		last = frameOf(e, draw)
		record(&rec, []search.Event[M]{e}, last)
		if landmark := landmarkOf(e); !seen[landmark] {
			seen[landmark], keyFrames[len(rec.Steps)] = true, last
		}
		if rec.bytes > maxRecordingBytes {
			ending = rec.cutOff()
			break
		}
	}
	if ending == "" && result != nil && !result.Finished {
		ending = "Unfinished: the search itself stopped early, after " + digits.Count(len(rec.Steps), "step") + "."
	}
	keyFrames[len(rec.Steps)] = last
	return player(title, &rec, keyFrames, ending)
}

// landmarkOf sorts events so that the first of each sort makes a key frame.
func landmarkOf[M comparable](e search.Event[M]) string {
	switch {
	case e.Kind == search.Solution:
		return fmt.Sprint("solution ", min(e.Counts.Solutions, 2))
	case e.DeadEnd:
		return "dead end"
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
		if rec.bytes > maxRecordingBytes {
			return player(title, &rec, keyFrames, rec.cutOff())
		}
	}
	return player(title, &rec, keyFrames, "")
}

// player wraps a recording. The script builds the controls, so that where it
// does not run there are no dead buttons.
func player(title string, rec *recording, keyFrames map[int]Frame, ending string) View {
	if len(rec.Steps) == 0 {
		return Note(joinLines(title, "The search took no steps.", ending))
	}
	var frames []View
	size := 0
	for _, step := range slices.Sorted(maps.Keys(keyFrames)) {
		frame := keyFrames[step]
		frame.Title = joinTitle(fmt.Sprintf("Step %s of %s", Format(step), Format(len(rec.Steps))), frame.Title)
		if size += len(frame.HTML()); size > maxFilmstripBytes && len(frames) > 0 {
			frames = append(frames, Note("Later frames are left out of this strip."))
			break
		}
		frames = append(frames, frame)
	}
	filmstrip, warning := Row(frames...), Stack()
	if ending != "" {
		warning = Pending(ending)
	}
	content := heading(title) +
		`<div class="prunelab-filmstrip">` + filmstrip.HTML() + `</div>` +
		`<div class="prunelab-hint"><i>These are the key frames. To step through the search, run this cell.</i></div>` + warning.HTML() +
		`<style>` + stepperStyle + `</style>` +
		`<script type="application/json">` + rec.json() + `</script>` +
		"<script>(() => {\n" + stepperTreeScript + stepperScript + "})();</script>"
	return rendered{block("stepper", "margin:6px 0", content), joinLines(title, filmstrip.Text(), warning.Text())}
}

func joinTitle(step, title string) string {
	if title == "" {
		return step
	}
	return step + ": " + title
}
