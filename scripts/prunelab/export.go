package main

import (
	"context"
	"flag"
	"fmt"
	"io"

	"github.com/prunelab/prunelab/scripts/internal/course"
	"github.com/prunelab/prunelab/scripts/internal/export"
	"github.com/prunelab/prunelab/scripts/internal/lite"
)

const toLab export.Kind = "lite"

func init() {
	register(command{
		name:    "export",
		usage:   "--out DIR [--to html|slides|lite] [--no-answers] [NOTEBOOK…]",
		summary: "write a static site, reveal.js decks, or a lab that runs in a browser",
		details: "With no NOTEBOOK it exports the course's own. It shows their saved outputs, and runs no cell.\n" +
			"A site, decks and the lab can share one DIR, whose index.html lists them. It replaces only\n" +
			"files that an export wrote. The first export of slides, and of a formula, fetches reveal.js or\n" +
			"MathJax with npm. The lab goes in DIR/lite, and runs cells from any static web host. Its first\n" +
			"export installs JupyterLite and builds Go's compiler for the browser, which takes a minute or two.",
		example: "prunelab export --out site --to slides",
		define: func(flags *flag.FlagSet) action {
			var opts export.Options
			flags.StringVar(&opts.Out, "out", "", "write the pages in `DIR`")
			to := flags.String("to", string(export.Site), "the `FORMAT`: html for a site (the default), slides, or lite for the lab")
			flags.BoolVar(&opts.NoAnswers, "no-answers", false, "leave out the answers, what gives them away, and speaker notes")
			return func(ctx context.Context, con console, args []string) error {
				opts.To = export.Kind(*to)
				return runExport(ctx, con, args, opts)
			}
		},
	})
}

func runExport(ctx context.Context, con console, args []string, opts export.Options) error {
	if opts.To != export.Site && opts.To != export.Slides && opts.To != toLab {
		return badInput("--to must be html, slides or lite, not %q", opts.To)
	}
	if opts.Out == "" {
		return badInput("say where the pages go, as in \"prunelab export --out site\"")
	}
	paths, err := notebooksToCheck(args)
	if err != nil {
		return inputError{err}
	}
	write, err := planExport(paths, opts)
	if err != nil {
		return inputError{err}
	}
	root, err := course.For(paths[0])
	if err != nil {
		return courseError(err)
	}
	written, err := write(ctx, root, con.stderr)
	for _, path := range written {
		fmt.Fprintln(con.stdout, path)
	}
	return err
}

// An exporter writes what was planned, and returns the paths of the pages.
type exporter func(ctx context.Context, root string, log io.Writer) ([]string, error)

func planExport(paths []string, opts export.Options) (exporter, error) {
	if opts.To == toLab {
		job, err := lite.Plan(paths, lite.Options{Out: opts.Out, NoAnswers: opts.NoAnswers})
		return job.Run, err
	}
	job, err := export.Plan(paths, opts)
	return job.Run, err
}
