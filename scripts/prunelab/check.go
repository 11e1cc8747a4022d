package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/prunelab/prunelab/scripts/internal/check"
	"github.com/prunelab/prunelab/scripts/internal/course"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

func init() {
	register(command{
		name:    "check",
		usage:   "[NOTEBOOK…] [flags]",
		summary: "run notebooks in a fresh kernel, and compare their saved outputs",
		details: "With no NOTEBOOK it checks the course's own. A cell fails on an error, a timeout, anything on\n" +
			"stderr, or output that differs from what is saved. The output of a cell tagged \"varies\" is\n" +
			"not compared, and a notebook with no saved outputs is simply run.",
		example: "prunelab check --update notebooks/01-pruning-queens.ipynb",
		define: func(flags *flag.FlagSet) action {
			var opts check.Options
			flags.BoolVar(&opts.Update, "update", false, "save the new outputs of each notebook that passes")
			flags.DurationVar(&opts.Timeout, "timeout", check.DefaultTimeout,
				fmt.Sprintf("fail a cell that runs longer than `TIME`, such as 90s or 10m (default %.0fm)", check.DefaultTimeout.Minutes()))
			return func(ctx context.Context, con console, args []string) error { return runCheck(ctx, con, args, opts) }
		},
	})
}

func runCheck(ctx context.Context, con console, args []string, opts check.Options) error {
	if opts.Timeout <= 0 {
		return badInput("--timeout must be above zero, not %v", opts.Timeout)
	}
	paths, err := notebooksToCheck(args)
	if err != nil {
		return inputError{err}
	}
	ctx, stop := untilHangup(ctx)
	defer stop()
	var failed []string
	for done, path := range paths {
		python, err := setupFor(ctx, con, path)
		if err != nil {
			return err
		}
		start := time.Now()
		result, err := check.File(ctx, python, path, opts)
		switch {
		case err == nil:
			fmt.Fprintf(con.stdout, "ok    %s: %s (%.0f s)\n", path, result, time.Since(start).Seconds())
		case ctx.Err() != nil:
			return fmt.Errorf("%w: interrupted in %s, after %d of %d notebooks", errUnfinished, path, done, len(paths))
		default:
			failed = append(failed, path)
			fmt.Fprintf(con.stdout, "FAIL  %s\n", path)
			reportFailure(con, path, err)
		}
	}
	if len(failed) > 0 {
		return fmt.Errorf("%d of %d notebooks failed: %s", len(failed), len(paths), strings.Join(failed, ", "))
	}
	return nil
}

func reportFailure(con console, path string, err error) {
	each := []error{err}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		each = joined.Unwrap()
	}
	for _, err := range each {
		fmt.Fprintf(con.stderr, "%s: %v\n", path, err)
	}
	if failure, ok := errors.AsType[*check.Failure](err); ok && failure.Cause == check.CauseStale {
		fmt.Fprintln(con.stderr, `If the new output is right, "prunelab check --update" saves it. If it differs on every run, tag the cell "varies".`)
	}
}

// notebooksToCheck expands folders, and reads each file so that a bad one is refused before any set-up.
func notebooksToCheck(args []string) ([]string, error) {
	if len(args) == 0 {
		root, err := course.Find(".")
		if err != nil {
			return nil, err
		}
		args = []string{nearby(filepath.Join(root, "notebooks"))}
	}
	var paths []string
	for _, arg := range args {
		found := []string{arg}
		if info, err := os.Stat(arg); err == nil && info.IsDir() {
			if found, err = course.NotebooksIn(arg); err != nil {
				return nil, err
			}
			if len(found) == 0 {
				return nil, fmt.Errorf("there is no notebook in %s", arg)
			}
		}
		paths = append(paths, found...)
	}
	for _, path := range paths {
		if _, err := notebook.Read(path); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

// nearby shortens an absolute path for messages.
func nearby(path string) string {
	if here, err := os.Getwd(); err == nil {
		if here, err = filepath.EvalSymlinks(here); err == nil {
			if short, err := filepath.Rel(here, path); err == nil {
				return short
			}
		}
	}
	return path
}

// setupFor prepares the course whose packages the notebook at path will import.
func setupFor(ctx context.Context, con console, path string) (tools.Python, error) {
	root, err := course.For(path)
	if err != nil {
		return tools.Python{}, courseError(err)
	}
	return tools.Jupyter(ctx, root, con.stderr)
}
