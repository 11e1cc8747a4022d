package main

import (
	"context"
	"flag"
	"fmt"
	"path/filepath"

	"github.com/prunelab/prunelab/scripts/internal/homework"
	"github.com/prunelab/prunelab/scripts/internal/homework/gradebook"
)

func init() {
	register(command{
		name:    "assign",
		usage:   "--out DIR NOTEBOOK… [flags]",
		summary: "write the students' copy of a notebook, for homework",
		details: "The copy has no model answers, hidden checks, speaker notes or outputs. It is written only if the\n" +
			"model answers earn full marks, the starters earn none, and the copy runs. It replaces only an\n" +
			"earlier copy of the same notebook, in which nobody has typed.",
		example: "prunelab assign --out handout notebooks/01-pruning-queens.ipynb",
		define: func(flags *flag.FlagSet) action {
			out := flags.String("out", "", "write the copies in `DIR`")
			opts := markerFlags(flags)
			return func(ctx context.Context, con console, args []string) error {
				return runAssign(ctx, con, args, *out, *opts)
			}
		},
	})
}

func runAssign(ctx context.Context, con console, args []string, out string, opts homework.Options) error {
	if out == "" || len(args) == 0 {
		return badInput("name a notebook and where its copy goes, as in \"prunelab assign --out handout week1.ipynb\"")
	}
	paths, err := notebooksToCheck(args)
	if err != nil {
		return inputError{err}
	}
	target := func(path string) string { return filepath.Join(out, filepath.Base(path)) }
	var masters []*homework.Master
	var handouts []*homework.Handout
	from := map[string]string{}
	for _, path := range paths {
		if other, ok := from[target(path)]; ok {
			return badInput("%s and %s would both be written to %s", other, path, target(path))
		}
		from[target(path)] = path
		master, err := homework.ReadMaster(path)
		if err != nil {
			return inputError{err}
		}
		handout, err := master.PlanHandout(target(path))
		if err != nil {
			return inputError{err}
		}
		masters, handouts = append(masters, master), append(handouts, handout)
	}
	ctx, stop := untilHangup(ctx)
	defer stop()
	for i, master := range masters {
		if err := assign(ctx, con, master, handouts[i], opts); err != nil {
			return err
		}
		fmt.Fprintln(con.stdout, target(master.Path))
	}
	return nil
}

func assign(ctx context.Context, con console, master *homework.Master, handout *homework.Handout, opts homework.Options) error {
	marker, err := newMarker(ctx, master, opts)
	if err != nil {
		return err
	}
	defer marker.Close()
	jupyter, err := setupFor(ctx, con, master.Path)
	if err != nil {
		return err
	}
	fmt.Fprintf(con.stderr, "Trying the model answers, the starters and the students' copy of %s...\n", master.Path)
	if err := marker.Assign(ctx, jupyter, handout); err != nil {
		return err
	}
	for _, remark := range handout.Remarks {
		fmt.Fprintf(con.stderr, "%s: %s\n", master.Path, remark)
	}
	for _, q := range master.Questions() {
		fmt.Fprintf(con.stderr, "  %s: %s of %s points\n", q.Title, gradebook.FormatPoints(q.Points), gradebook.FormatPoints(master.MaxPoints()))
	}
	return nil
}
