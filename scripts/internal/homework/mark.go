package homework

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/prunelab/prunelab/scripts/internal/homework/confine"
)

// DefaultTimeout is how long one exercise's check may run. It is nbgrader's default too.
const DefaultTimeout = 30 * time.Second

// Options say how answers are run.
type Options struct {
	Timeout    time.Duration // of processor time, for each exercise
	Unconfined bool
}

// ErrCannotConfine is wrapped by the error of [NewMarker] on a system that cannot confine answers.
var ErrCannotConfine = errors.New("this system cannot confine students' code")

// A Marker marks submissions against one master. Call Close when it is done.
type Marker struct {
	Options
	master  *Master
	builder *builder
}

// NewMarker prepares to mark with the packages of the course folder at root.
func NewMarker(ctx context.Context, master *Master, root string, opts Options) (*Marker, error) {
	if !opts.Unconfined {
		if err := confine.Available(ctx); ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			return nil, fmt.Errorf("%w: %w.\nWith --unconfined it runs with your rights, and can read, change or send any file that you can", ErrCannotConfine, err)
		}
	}
	scratch, err := os.MkdirTemp("", "prunelab-")
	if err != nil {
		return nil, err
	}
	builder, err := newBuilder(ctx, root, scratch, master)
	if err != nil {
		return nil, errors.Join(ctx.Err(), err, os.RemoveAll(scratch))
	}
	return &Marker{opts, master, builder}, nil
}

// Close removes the marker's temporary files.
func (k *Marker) Close() error { return os.RemoveAll(k.builder.scratch) }

// A Row is one submission's marks.
type Row struct {
	File      string  `json:"file"`
	Points    float64 `json:"points"`
	MaxPoints float64 `json:"max_points"`
	Exercises []Mark  `json:"exercises"`
	Problem   string  `json:"problem,omitempty"` // why the file could not be marked
}

// A Marked submission is a row, with the feedback behind it.
type Marked struct {
	Row
	Results []Result
	Earlier bool // it was marked by an earlier run, or has the same code as one that was
}

// Mark marks the files on all cores, and calls each, from one goroutine at a
// time, as one is done. It returns the rows in the files' order. After an
// error, or if ctx is cancelled, it returns those that were done.
func (k *Marker) Mark(ctx context.Context, files []string, each func(Marked) error) ([]Row, error) {
	folder, err := k.markingFolder()
	if err != nil {
		return nil, err
	}
	if err := folder.once("models", func() error { return k.confirmModels(ctx) }); err != nil {
		return []Row{}, err
	}
	rows := make([]Row, len(files))
	var reporting sync.Mutex
	err = inParallel(ctx, files, func(ctx context.Context, i int, file string) error {
		marked, err := k.mark(ctx, file, folder)
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		reporting.Lock()
		defer reporting.Unlock()
		rows[i] = marked.Row
		return each(marked)
	})
	return slices.DeleteFunc(rows, func(r Row) bool { return r.File == "" }), err
}

// mark takes one submission from its file to its row.
func (k *Marker) mark(ctx context.Context, file string, folder store) (marked Marked, err error) {
	marked.Row = Row{File: file, MaxPoints: k.master.MaxPoints()}
	s, problem := k.master.readSubmission(file)
	if problem != nil {
		marked.Problem = problem.Error()
		for _, e := range k.master.Exercises {
			marked.Exercises = append(marked.Exercises, Mark{Title: e.Title, Verdict: Error})
		}
		return marked, nil
	}
	if marked.Results, err = folder.load(s.digest); err != nil {
		return marked, err
	}
	if marked.Earlier = len(marked.Results) == len(k.master.Exercises); !marked.Earlier {
		if marked.Results = k.grade(ctx, s); ctx.Err() != nil {
			return marked, ctx.Err()
		}
		if !slices.ContainsFunc(marked.Results, func(r Result) bool { return r.doubtful }) {
			err = folder.save(s.digest, marked.Results)
		}
	}
	for _, result := range marked.Results {
		marked.Exercises = append(marked.Exercises, result.Mark)
		marked.Points = addPoints(marked.Points, result.Points)
		if result.fault != nil {
			marked.Problem = fmt.Sprintf("the check of %q could not be run, so mark it again: %s", result.Title, oneLine(result.fault.Error()))
		}
	}
	return marked, err
}

func oneLine(text string) string {
	return fmt.Sprintf("%.300s", strings.Join(strings.Fields(text), " "))
}

// inParallel does work for each item in order, on every core. The first error stops them all.
func inParallel[T any](ctx context.Context, items []T, work func(ctx context.Context, i int, item T) error) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(items) && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
				if err := work(ctx, i, items[i]); err != nil {
					fail(err)
				}
			}
		})
	}
	workers.Wait()
	return context.Cause(ctx)
}
