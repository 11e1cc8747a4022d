package homework

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/scanner"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/prunelab/prunelab/internal/cellwire"
	"github.com/prunelab/prunelab/internal/traceback"
	"github.com/prunelab/prunelab/scripts/internal/cell"
	"github.com/prunelab/prunelab/scripts/internal/homework/confine"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

// A Verdict says how an exercise went. Of the checks' verdicts, only Right earns points.
type Verdict string

// The verdicts, as JSON and the CSV spell them.
const (
	Right        Verdict = "right"
	Wrong        Verdict = "wrong"
	NotAttempted Verdict = "not attempted"
	Error        Verdict = "error"
	Timeout      Verdict = "timeout"
	Blocked      Verdict = "blocked" // the check passed, and one that it needs did not
	ToMark       Verdict = "to mark"
	ByHand       Verdict = "by hand"
)

// A Mark is the verdict on one exercise.
type Mark struct {
	Title   string  `json:"title"`
	Verdict Verdict `json:"verdict"`
	Points  float64 `json:"points"`
	Comment string  `json:"comment,omitempty"` // the lecturer's
}

// A Result is a mark, and the feedback on it. Marking folders store these.
type Result struct {
	Mark
	Message string    `json:"message,omitempty"`
	Shown   []Display `json:"shown,omitempty"`
	Code    []Snippet `json:"code,omitempty"`

	// Where the check has hidden lines, this is what a student may be told in place of Message, Shown and Code.
	Public *Result `json:"public,omitempty"`

	doubtful   bool  // the machine may have had a part in it, so it is not stored
	fault      error // it surely had: there is no verdict on the work
	uncompiled bool  // the program was never built
	tripped    bool  // a model answer's program tried something that is denied
}

// A Display is something that the check showed.
type Display struct {
	HTML string `json:"html"`
	Text string `json:"text"`
}

// A Snippet is a declaration of the student's, and where it is in her notebook.
type Snippet struct {
	Cell int    `json:"cell"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

// addPoints rounds, so that 0.1 and 0.2 make 0.3.
func addPoints(a, b float64) float64 { return math.Round((a+b)*1e6) / 1e6 }

// A counterexample is the last thing that a check shows, so earlier displays can go.
const maxDisplays = 8

// A run is what a program reported, and how it ended.
type run struct {
	confine.Ending
	limits  confine.Limits
	reached map[string]bool // the kinds of event, from nb and from the referee
	shown   []Display
}

// The referee's events.
const (
	started  = "started"
	todo     = "todo"     // nb.Todo was called
	passed   = "passed"   // the function given to nb.Exercise returned
	finished = "finished" // and so did the rest of its cell
)

// newRun reads a program's report. It believes the referee's events only if they have the word.
func newRun(ending confine.Ending, limits confine.Limits, word string) run {
	r := run{Ending: ending, limits: limits, reached: map[string]bool{}}
	for line := range bytes.Lines(ending.Report) {
		var event cellwire.Event
		switch {
		case json.Unmarshal(line, &event) != nil:
		case event.Kind == cellwire.Displayed:
			r.shown = append(r.shown[max(0, len(r.shown)-maxDisplays+1):], Display{event.HTML, event.Text})
		case event.Kind == cellwire.Refused || event.Text == word:
			r.reached[event.Kind] = true
		}
	}
	// The nb of an older course folder reports nothing. It prints its views, and a last line when a check fails.
	if r.shown == nil && r.Cause == confine.Exited && len(r.Stdout) > 0 {
		r.shown = []Display{{Text: lastOf(string(r.Stdout), 60)}}
		r.reached[cellwire.Refused] = r.Code == 1 && bytes.Contains(r.Stderr, []byte(cellwire.CheckFailed))
	}
	return r
}

const couldNotRun = "The check could not be run."

func faultOf(err error) Result {
	return Result{Mark: Mark{Verdict: Error}, Message: couldNotRun + "\n" + err.Error(), doubtful: true, fault: err}
}

func notCompiling(why string) Result {
	return Result{Mark: Mark{Verdict: Error}, Message: "Your code does not compile.\n" + why, uncompiled: true}
}

var (
	errorInHerCell = regexp.MustCompile(`(?m)^\s*(/cell-\d+):(\d+):\d+: (.*)`)
	tooMuchData    = regexp.MustCompile(`symbol too large|too much data`) // these two come with no line
)

// notRun blames the machine, but for the few mistakes that pass go/types and not the compiler or the linker.
func notRun(err error) Result {
	said := err.Error()
	// A compiled package that cannot be read is reported at its import.
	if found := errorInHerCell.FindStringSubmatch(said); found != nil && !strings.Contains(said, "could not import") {
		line, _ := strconv.Atoi(found[2])
		return notCompiling(place(found[1], line) + ": " + cell.Plain(found[3]))
	}
	if tooMuchData.MatchString(said) {
		return notCompiling("Its variables take over 2 GB, which is Go's limit. Is an array too long?")
	}
	return faultOf(err)
}

// judge gives the verdict. Messages quote the student's declarations, and no other code.
func (r run) judge(student []cell.Decl) Result {
	result := func(verdict Verdict, format string, args ...any) Result {
		return Result{Mark: Mark{Verdict: verdict}, Message: fmt.Sprintf(format, args...), Shown: r.shown}
	}
	outOfMemory := result(Error, "The check was ended, as it took over %d MiB of memory. Is there an endless loop, or recursion?", r.limits.Memory>>20)
	stderr := string(r.Stderr)
	crash, frames := traceback.Split(stderr[traceback.Start(stderr):])
	switch {
	case r.Cause == confine.TooLong:
		return result(Timeout, "The check was still running after %v of processor time. Is there an endless loop?", r.limits.CPU)
	case r.Cause == confine.AsleepTooLong:
		return result(Timeout, "The check was ended, as it had slept or waited for %v. Does it wait for something that never comes?", r.limits.Asleep)
	case r.Cause == confine.TooMuchMemory:
		return outOfMemory
	case r.Cause == confine.TooMuchOutput:
		return result(Error, "The check was ended, as it prints too much: the limit is %d MB.", r.limits.Text/1_000_000)
	case r.Cause == confine.Tripped:
		return Result{Mark: Mark{Verdict: Error}, tripped: true}
	case !r.reached[started]:
		return faultOf(fmt.Errorf("the program did not start:\n%s", tools.Tail(stderr, 12)))
	case r.reached[todo]:
		return result(NotAttempted, "")
	case r.reached[passed] && r.reached[finished] && r.Code == 0:
		return result(Right, "")
	case r.reached[cellwire.Refused]:
		return result(Wrong, "")
	// Go's runtime dies in these ways when the system refuses it something, and has no other way to say so.
	case strings.Contains(stderr, "runtime: failed to create new OS thread"):
		return faultOf(fmt.Errorf("the system refused the program a thread:\n%s", tools.Tail(crash, 3)))
	case strings.HasPrefix(crash, "fatal error:") && strings.Contains(crash, " memory"):
		outOfMemory.doubtful = true
		return outOfMemory
	case crash != "":
		return result(Error, "%s", strings.TrimSpace(lastOf(cell.Plain(crash), 12)+"\n\n"+quote(frames, student)))
	}
	return result(Error, "%s", strings.TrimSpace("The program ended before the check was over, as it does after os.Exit.\n"+lastOf(stderr, 12)))
}

// lastOf returns the last lines of text, and not too much of any.
func lastOf(text string, count int) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	lines = lines[max(0, len(lines)-count):]
	for i, line := range lines {
		lines[i] = fmt.Sprintf("%.1000s", line)
	}
	return strings.Join(lines, "\n")
}

// quote gives the frames that are in the student's cells, with their lines.
func quote(frames []traceback.Frame, student []cell.Decl) string {
	var text strings.Builder
	for _, f := range frames {
		i := slices.IndexFunc(student, func(d cell.Decl) bool { return d.Cell.Owner == "" && d.Cell.File() == f.File })
		if i < 0 {
			continue
		}
		fmt.Fprintf(&text, "%s()\n\t%s\n", cell.Plain(f.Function), place(f.File, f.Line))
		if lines := strings.Split(student[i].Cell.Source, "\n"); 1 <= f.Line && f.Line <= len(lines) {
			fmt.Fprintf(&text, "\t| %s\n", strings.TrimSpace(lines[f.Line-1]))
		}
	}
	return text.String()
}

// mostErrors is as many as Go's compiler gives.
const mostErrors = 10

func describe(errors []scanner.Error, hintFor func(scanner.Error) string) string {
	var lines []string
	for _, err := range errors[:min(len(errors), mostErrors)] {
		lines = append(lines, place(err.Pos.Filename, err.Pos.Line)+": "+cell.Plain(err.Msg))
		if hint := hintFor(err); hint != "" && !slices.Contains(lines, hint) {
			lines = append(lines, hint)
		}
	}
	return strings.Join(lines, "\n")
}

// The owners of cells, beside the student.
const (
	inMaster  = "master"
	inHandout = "handout"
)

func place(file string, line int) string {
	switch c, ok := cell.Named(file); {
	case ok && c.Owner == "":
		return fmt.Sprintf("cell %d, line %d", c.Number, line)
	case ok && c.Owner == inMaster:
		return fmt.Sprintf("the master's cell %d, line %d", c.Number, line)
	}
	return "code that is not in your notebook"
}
