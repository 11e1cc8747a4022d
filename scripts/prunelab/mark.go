package main

import (
	"context"
	"errors"
	"flag"
	"fmt"

	"github.com/prunelab/prunelab/internal/digits"
	"github.com/prunelab/prunelab/scripts/internal/course"
	"github.com/prunelab/prunelab/scripts/internal/homework"
)

type markOptions struct {
	roster, column, byHand        string
	csv, feedback, upload, report string
	json, withAnswers             bool
	marker                        *homework.Options
}

func init() {
	register(command{
		name:    "mark",
		usage:   "MASTER SUBMISSION… [flags]",
		summary: "mark students' notebooks by the master's checks",
		details: "A submission is a notebook, or a folder or zip with notebooks in or below it, such as Moodle's or Canvas's.\n" +
			"Run the same command again after Ctrl-C, late work, or marks by hand: it marks only what is new.\n" +
			"It needs only Go, and replaces no file that you have changed. docs/homework.md has the steps.\n\n" +
			"An answer cannot use files, the network or other processes. Only Linux can enforce that, so\n" +
			"other systems need --unconfined.",
		example: "prunelab mark week1.ipynb class.zip --roster roster.csv --by-hand by-hand.csv --upload upload.csv",
		define: func(flags *flag.FlagSet) action {
			opts := markOptions{marker: markerFlags(flags)}
			flags.StringVar(&opts.roster, "roster", "", "read the class list from `FILE`: Moodle's grading worksheet, Canvas's gradebook, or a CSV with a column \"id\"")
			flags.StringVar(&opts.byHand, "by-hand", "", "read your own marks from the CSV `FILE`, and add a row to it for each written answer")
			flags.StringVar(&opts.upload, "upload", "", "write the roster to `FILE`, with the totals filled in")
			flags.StringVar(&opts.column, "column", "", "put those totals in the roster's column of this `NAME`")
			flags.StringVar(&opts.csv, "csv", "", "also write the marks to `FILE`, for a spreadsheet")
			flags.StringVar(&opts.feedback, "feedback", "", "write a page for each submission in `DIR`")
			flags.StringVar(&opts.report, "report", "", "write a page about the class, which names nobody, to `FILE`")
			flags.BoolVar(&opts.withAnswers, "with-answers", false, "let feedback and the report show a hidden check's case too")
			flags.BoolVar(&opts.json, "json", false, "print the marks as JSON")
			return func(ctx context.Context, con console, args []string) error { return runMark(ctx, con, args, opts) }
		},
	})
}

func markerFlags(flags *flag.FlagSet) *homework.Options {
	opts := new(homework.Options)
	flags.DurationVar(&opts.Timeout, "timeout", homework.DefaultTimeout,
		fmt.Sprintf("stop an exercise's check after this `TIME` on the processor, such as 10s or 2m (default %v)", homework.DefaultTimeout))
	flags.BoolVar(&opts.Unconfined, "unconfined", false, "run answers with your rights: they can then use your files and the network")
	return opts
}

// newMarker prepares the packages of the master's course.
func newMarker(ctx context.Context, master *homework.Master, opts homework.Options) (*homework.Marker, error) {
	if opts.Timeout <= 0 {
		return nil, badInput("--timeout must be above zero, not %v", opts.Timeout)
	}
	root, err := course.For(master.Path)
	if err != nil {
		return nil, courseError(err)
	}
	marker, err := homework.NewMarker(ctx, master, root, opts)
	if errors.Is(err, homework.ErrCannotConfine) {
		return nil, inputError{err}
	}
	return marker, err
}

func runMark(ctx context.Context, con console, args []string, opts markOptions) error {
	if len(args) < 2 {
		return badInput("name the master and the submissions, as in \"prunelab mark week1.ipynb submissions\"")
	}
	ctx, stop := untilHangup(ctx)
	defer stop()
	plan, err := planMarking(ctx, args[0], args[1:], opts)
	if ctx.Err() != nil {
		return fmt.Errorf("%w: interrupted before any submission was marked", errUnfinished)
	} else if err != nil {
		return inputError{err}
	}
	if plan.master.Unclear != nil {
		fmt.Fprintln(con.stderr, plan.master.Unclear)
	}
	size := plan.class.Size()
	fmt.Fprintf(con.stderr, "Marking %s...\n", digits.Count(size, "submission"))
	marker, err := newMarker(ctx, plan.master, *opts.marker)
	if err != nil {
		return err
	}
	defer marker.Close()
	if err := plan.begin(); err != nil {
		return err
	}
	done := 0
	rows, err := marker.Mark(ctx, plan.class, func(marked homework.Marked) error {
		done++
		note, err := plan.record(marked)
		fmt.Fprintf(con.stderr, "%d of %d: %s%s\n", done, size, homework.Printable(marked.File), note)
		return err
	})
	if err != nil && ctx.Err() == nil {
		return err
	}
	finished := len(rows) == size
	if opts.json {
		err = printJSON(con.stdout, map[string]any{"submissions": rows, "absent": plan.class.Absent, "finished": finished})
	} else {
		err = plan.master.WriteTable(con.stdout, rows)
	}
	if !finished { // and no CSV, upload or report, which could pass for the whole class's
		return fmt.Errorf("%w: interrupted after %d of %d submissions. The same command goes on from there", errUnfinished, len(rows), size)
	}
	remarks, unwritten := plan.finish(rows)
	for _, remark := range remarks {
		fmt.Fprintln(con.stderr, homework.Printable(remark))
	}
	return errors.Join(err, unwritten)
}
