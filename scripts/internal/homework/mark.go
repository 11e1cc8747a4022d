package homework

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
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

// Mark marks the class on all cores, and calls each, from one goroutine at a
// time, as a submission is done. It returns the rows in the class's order.
// After an error, or if ctx is cancelled, it returns those that were done.
func (k *Marker) Mark(ctx context.Context, class *Class, each func(Marked) error) ([]Row, error) {
	folder, err := k.markingFolder()
	if err != nil {
		return nil, err
	}
	if err := folder.once("models", func() error { return k.confirmModels(ctx) }); err != nil {
		return []Row{}, err
	}
	rows := make([]Row, len(class.entries))
	var reporting sync.Mutex
	err = inParallel(ctx, class.entries, func(ctx context.Context, i int, e *entry) error {
		results, earlier, err := k.resultsOf(ctx, e.work, folder)
		if err != nil {
			return fmt.Errorf("%s: %w", e.path, err)
		}
		marked := k.master.addUp(e, results)
		marked.Earlier, e.work = earlier, nil // it has grown, and is done with
		reporting.Lock()
		defer reporting.Unlock()
		rows[i] = marked.Row
		return each(marked)
	})
	return slices.DeleteFunc(rows, func(r Row) bool { return r.File == "" }), err
}

// resultsOf runs each exercise's check, unless an earlier run has. It returns nil if there is no work.
func (k *Marker) resultsOf(ctx context.Context, work *submission, folder store) (results []Result, earlier bool, err error) {
	if work == nil {
		return nil, false, nil
	}
	if results, err = folder.load(work.digest); err != nil || len(results) == len(k.master.Exercises) {
		return results, true, err
	}
	if results = k.grade(ctx, work); ctx.Err() != nil || slices.ContainsFunc(results, func(r Result) bool { return r.doubtful }) {
		return results, false, ctx.Err()
	}
	return results, false, folder.save(work.digest, results)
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
