package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/prunelab/prunelab/internal/digits"
	"github.com/prunelab/prunelab/scripts/internal/course"
	"github.com/prunelab/prunelab/scripts/internal/homework"
)

type markOptions struct {
	csv, feedback     string
	json, withAnswers bool
	marker            *homework.Options
}

func init() {
	register(command{
		name:    "mark",
		usage:   "MASTER SUBMISSION… [flags]",
		summary: "mark students' notebooks by the master's checks",
		details: "A submission is a notebook, or a folder with notebooks in or below it. Each exercise is judged\n" +
			"alone. After Ctrl-C, the same command goes on where it stopped. It needs only Go.\n\n" +
			"The CSV keeps the rows of earlier runs. It and the pages are never replaced once you have changed them.\n\n" +
			"An answer cannot use files, the network or other processes. Only Linux can enforce that, so\n" +
			"other systems need --unconfined. docs/homework.md has the details.",
		example: "prunelab mark week1.ipynb submissions --csv marks.csv --feedback feedback",
		define: func(flags *flag.FlagSet) action {
			opts := markOptions{marker: markerFlags(flags)}
			flags.StringVar(&opts.csv, "csv", "", "also write the marks to `FILE`, for a spreadsheet")
			flags.StringVar(&opts.feedback, "feedback", "", "write a page for each submission in `DIR`")
			flags.BoolVar(&opts.withAnswers, "with-answers", false, "let feedback show a hidden check's case too")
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
	master, err := homework.ReadMaster(args[0])
	if err != nil {
		return inputError{err}
	}
	files, others, err := master.FindSubmissions(args[1:])
	if err != nil {
		return inputError{err}
	}
	// "--csv *.ipynb" would take a submission for the file to write.
	if strings.Contains(strings.ToLower(filepath.Base(opts.csv)), ".ipynb") {
		return badInput("--csv would replace the notebook %s: give it a name such as marks.csv", opts.csv)
	}
	var csv *homework.CSV
	if opts.csv != "" {
		if csv, err = master.PlanCSV(opts.csv, files); err != nil {
			return inputError{err}
		}
	}
	var feedback *homework.Feedback
	if opts.feedback != "" {
		if feedback, err = master.PlanFeedback(opts.feedback, files, opts.withAnswers); err != nil {
			return inputError{err}
		}
	}
	ctx, stop := untilHangup(ctx)
	defer stop()
	if master.Unclear != nil {
		fmt.Fprintln(con.stderr, master.Unclear)
	}
	for _, other := range others {
		fmt.Fprintf(con.stderr, "Left out, as it is not a notebook: %s\n", homework.Printable(other))
	}
	fmt.Fprintf(con.stderr, "Marking %s...\n", digits.Count(int64(len(files)), "submission"))
	marker, err := newMarker(ctx, master, *opts.marker)
	if err != nil {
		return err
	}
	defer marker.Close()
	done := 0
	rows, err := marker.Mark(ctx, files, func(marked homework.Marked) error {
		done++
		note := ""
		if marked.Earlier {
			note = " (already marked)"
		}
		if feedback != nil {
			page, err := feedback.Write(marked)
			if err != nil {
				return err
			}
			note += " → " + homework.Printable(page)
		}
		fmt.Fprintf(con.stderr, "%d of %d: %s%s\n", done, len(files), homework.Printable(marked.File), note)
		return nil
	})
	if err != nil && ctx.Err() == nil {
		return err
	}
	finished := len(rows) == len(files)
	if opts.json {
		err = printJSON(con.stdout, map[string]any{"submissions": rows, "finished": finished})
	} else {
		err = master.WriteTable(con.stdout, rows)
	}
	switch {
	case !finished: // and no CSV, which could pass for the whole class's
		return fmt.Errorf("%w: interrupted after %d of %d submissions. The same command goes on from there", errUnfinished, len(rows), len(files))
	case csv == nil:
		return err
	}
	kept, csvErr := csv.Write(rows)
	if kept > 0 && csvErr == nil {
		fmt.Fprintf(con.stderr, "%s also keeps %s from before.\n", opts.csv, digits.Count(int64(kept), "row"))
	}
	return errors.Join(err, csvErr)
}
