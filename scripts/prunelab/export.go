package main

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/course"
	"github.com/prunelab/prunelab/scripts/internal/export"
	"github.com/prunelab/prunelab/scripts/internal/lite"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

func init() {
	register(command{
		name:    "export",
		usage:   "--out DIR [--to html|slides|lite] [--no-answers | --with-answers] [--title TEXT] [--intro TEXT] [NOTEBOOK…]",
		summary: "write a static site, reveal.js decks, or a lab that runs in a browser",
		details: "With no NOTEBOOK it exports those in the course's notebooks folder. It shows their saved outputs,\n" +
			"and runs no cell. No export has a hidden check. Homework has no answers either, unless you give\n" +
			"--with-answers. The course's own notebooks have theirs, unless you give --no-answers.\n\n" +
			"A site, decks and the lab can share one DIR, whose index.html lists them. It replaces only what an\n" +
			"export made of the same notebook, and nobody has changed. The first export of slides, and of a\n" +
			"formula, fetches reveal.js or MathJax with npm. The lab goes in DIR/lite, and runs cells from any\n" +
			"static web host. Its first export installs JupyterLite and builds Go's compiler for the browser,\n" +
			"which takes a minute or two.",
		example: "prunelab export --out site --to slides",
		define: func(flags *flag.FlagSet) action {
			var opts export.Options
			flags.StringVar(&opts.Out, "out", "", "write the pages in `DIR`")
			to := flags.String("to", string(export.Site), "the `FORMAT`: html for a site (the default), slides, or lite for the lab")
			noAnswers := flags.Bool("no-answers", false, "leave out the answers, what gives them away, and speaker notes")
			withAnswers := flags.Bool("with-answers", false, "publish homework's model answers and speaker notes")
			flags.Func("title", "head the index with `TEXT`; later exports keep it", func(text string) error { opts.Title = &text; return nil })
			flags.Func("intro", "open the index with `TEXT`; later exports keep it", func(text string) error { opts.Intro = &text; return nil })
			return func(ctx context.Context, con console, args []string) error {
				switch opts.To = export.Kind(*to); {
				case *noAnswers && *withAnswers:
					return badInput("give --no-answers or --with-answers, not both")
				case *noAnswers:
					opts.Answers = notebook.NoAnswers
				case *withAnswers:
					opts.Answers = notebook.WithAnswers
				}
				return runExport(ctx, con, args, opts)
			}
		},
	})
}

func runExport(ctx context.Context, con console, args []string, opts export.Options) error {
	if opts.To != export.Site && opts.To != export.Slides && opts.To != export.Lab {
		return badInput("--to must be html, slides or lite, not %q", opts.To)
	}
	if opts.Out == "" {
		return badInput("say where the pages go, as in \"prunelab export --out site\"")
	}
	paths, err := notebooksToCheck(args)
	if err != nil {
		return inputError{err}
	}
	// Both are planned whatever --to is, since answers that are left out of one must leave the other too.
	pages, err := export.Plan(paths, opts)
	if err != nil {
		return inputError{err}
	}
	lab, err := lite.Plan(paths, lite.Options{Out: opts.Out, Answers: opts.Answers, OnlyToWithhold: opts.To != export.Lab})
	if err != nil {
		return inputError{err}
	}
	root, err := course.For(paths[0])
	if err != nil {
		return courseError(err)
	}
	written, err := pages.Run(ctx, root, con.stderr)
	if err == nil {
		var more []string
		more, err = lab.Run(ctx, root, con.stderr)
		written = append(slices.DeleteFunc(written, func(path string) bool { return slices.Contains(more, path) }), more...)
	}
	for _, path := range written {
		fmt.Fprintln(con.stdout, path)
	}
	if err != nil {
		return err
	}
	fmt.Fprintln(con.stderr, strings.Join(pages.Published(), "\n"))
	others, err := export.StillSecret(opts.Out, opts.Answers)
	for _, path := range others {
		fmt.Fprintf(con.stderr, "%s is from an earlier export, and holds answers or hidden checks. If students should not see them, delete it.\n", path)
	}
	return err
}
