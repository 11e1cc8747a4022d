package main

import (
	"context"
	"flag"
	"fmt"

	"github.com/prunelab/prunelab/scripts/internal/export"
)

func init() {
	register(command{
		name:    "export",
		usage:   "--out DIR [--to html|slides] [--no-answers] [NOTEBOOK…]",
		summary: "write a static site or reveal.js decks that work offline",
		details: "With no NOTEBOOK it exports the course's own. It shows their saved outputs, and runs no cell.\n" +
			"A site and decks can share one DIR, whose index.html lists both. It replaces only files\n" +
			"that an export wrote. The first export of slides fetches reveal.js with npm.",
		example: "prunelab export --out site --to slides",
		define: func(flags *flag.FlagSet) action {
			var opts export.Options
			flags.StringVar(&opts.Out, "out", "", "write the pages in `DIR`")
			to := flags.String("to", string(export.Site), "the `FORMAT`: html for a site (the default), or slides")
			flags.BoolVar(&opts.NoAnswers, "no-answers", false, `leave out the cells tagged "answer", for a handout`)
			return func(ctx context.Context, con console, args []string) error {
				opts.To = export.Kind(*to)
				return runExport(ctx, con, args, opts)
			}
		},
	})
}

func runExport(ctx context.Context, con console, args []string, opts export.Options) error {
	if opts.To != export.Site && opts.To != export.Slides {
		return badInput("--to must be html or slides, not %q", opts.To)
	}
	if opts.Out == "" {
		return badInput("say where the pages go, as in \"prunelab export --out site\"")
	}
	paths, err := notebooksToCheck(args)
	if err != nil {
		return inputError{err}
	}
	job, err := export.Plan(paths, opts)
	if err != nil {
		return inputError{err}
	}
	env, err := setupFor(ctx, con, paths[0])
	if err != nil {
		return err
	}
	written, err := job.Run(ctx, env, con.stderr)
	for _, path := range written {
		fmt.Fprintln(con.stdout, path)
	}
	return err
}
