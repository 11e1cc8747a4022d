package homework

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/internal/cellwire"
	"github.com/prunelab/prunelab/scripts/internal/cell"
	"github.com/prunelab/prunelab/scripts/internal/homework/confine"
)

// The limits on a program, but for its time. Those on its output are a kernel's.
const (
	maxMemory = 1 << 30
	maxStack  = maxMemory / 4 // Go then ends an endless recursion soon, and names its line
	maxText   = 2_000_000
	maxReport = 100_000_000 // nb stops at 30 MB of views, which are larger as JSON

	// A program may sleep for this many times its processor time.
	sleepFactor = 2
)

// grade returns a result for each exercise.
func (k *Marker) grade(ctx context.Context, s *submission) (results []Result) {
	unreadable := false
	library := k.builder.library(ctx, func() { unreadable = true })
	for _, e := range k.master.Exercises {
		result := k.best(ctx, e, s, library)
		// With a package missing, her code may have been misread.
		result.doubtful = result.doubtful || unreadable && result.Verdict != Right
		if result.Title = e.Title; result.Verdict == Right {
			result.Points = e.Points
		} else if result.Verdict == NotAttempted {
			result.Message = e.whereIsTheAnswer(s)
		}
		if e.visible != nil {
			result.Public = k.public(ctx, e, s, library, result)
			result.doubtful = result.doubtful || result.Public.doubtful
		}
		results = append(results, result)
	}
	return results
}

// public explains a result by the check that students have. Anything that the whole check showed,
// and any crash or error in it, may hold a hidden case.
func (k *Marker) public(ctx context.Context, e Exercise, s *submission, library *cell.Library, whole Result) *Result {
	told := &Result{Code: whole.Code}
	switch {
	case whole.fault != nil:
		told.Message = couldNotRun
	case whole.Verdict == NotAttempted:
		told.Message = whole.Message
	case whole.Verdict != Right:
		told.Message = hiddenFailed
		e.check = *e.visible
		if !slices.ContainsFunc(e.check.Memory, cell.Decl.IsMain) {
			break
		}
		// The students' half may not compile alone, if another exercise's model needs a hidden helper.
		if seen := k.best(ctx, e, s, library); seen.fault != nil {
			told.Message, told.doubtful = couldNotRun, true
		} else if seen.Verdict != Right && (!seen.uncompiled || whole.uncompiled) {
			told = &seen
		}
	}
	return told
}

const hiddenFailed = "A hidden check failed. It tries a case that your notebook's own check does not."

// told returns what a student gets of the result.
func (r Result) told(withAnswers bool) Result {
	if r.Public != nil && !withAnswers {
		r.Message, r.Shown, r.Code = r.Public.Message, r.Public.Shown, r.Public.Code
	}
	return r
}

// best tries each version of her answer until one is right.
func (k *Marker) best(ctx context.Context, e Exercise, s *submission, library *cell.Library) Result {
	tried := map[source]bool{}
	var failed []Result
	for answer := range e.versions(s, library) {
		linked := cell.Link(e.check, answer, library)
		if linked.Errors == nil {
			program := sourceOf(linked)
			if tried[program] {
				continue
			}
			tried[program] = true
		}
		result := k.try(ctx, linked, confine.Job{Unconfined: k.Unconfined})
		if result.Verdict == Right {
			return result
		}
		failed = append(failed, result)
	}
	best := slices.MaxFunc(failed, func(a, b Result) int { return a.urgency() - b.urgency() }) // the first of equals
	best.doubtful = slices.ContainsFunc(failed, func(r Result) bool { return r.doubtful })
	return best
}

// urgency chooses which failure to report. A version that could not be run may be right, and a wrong one comes with a case.
func (r Result) urgency() int {
	switch {
	case r.fault != nil:
		return 2
	case r.Verdict == Wrong:
		return 1
	}
	return 0
}

// try builds one program, runs it, and gives its verdict. The job says how it is confined.
func (k *Marker) try(ctx context.Context, linked cell.Linked, job confine.Job) Result {
	var result Result
	if linked.Errors != nil {
		result = notCompiling(describe(linked.Errors, linked.Hint))
	} else if run, err := k.run(ctx, sourceOf(linked), job); err != nil {
		result = notRun(err)
	} else {
		result = run.judge(linked.Student)
	}
	if result.Verdict != Right && linked.LeftOut != nil {
		result.Message = strings.TrimSpace(result.Message + "\nSome code that your answer may need was left out, as it does not compile.\n" + describe(linked.LeftOut, linked.Hint))
	}
	for _, d := range linked.Student {
		if d.Cell.Owner == "" {
			result.Code = append(result.Code, Snippet{d.Cell.Number, d.Line, d.Text})
		}
	}
	return result
}

func (k *Marker) run(ctx context.Context, s source, job confine.Job) (run, error) {
	dir, err := os.MkdirTemp(k.builder.scratch, "program-")
	if err != nil {
		return run{}, err
	}
	defer os.RemoveAll(dir)
	if job.Program, err = k.builder.build(ctx, dir, s); err != nil {
		return run{}, err
	}
	word := rand.Text()
	job.Input = []byte(word)
	job.Limits = confine.Limits{CPU: k.Timeout, Asleep: sleepFactor * k.Timeout, Memory: maxMemory, Text: maxText, Report: maxReport}
	job.Env = []string{
		cellwire.ReportVariable + "=1",
		// With more threads, collecting garbage would take more processor time on a larger machine.
		"GOMAXPROCS=2",
		// Near the limit, Go collects garbage sooner instead of growing.
		fmt.Sprint("GOMEMLIMIT=", maxMemory/8*7),
	}
	ending, err := confine.Run(ctx, job)
	return newRun(ending, job.Limits, word), err
}
