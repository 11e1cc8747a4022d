package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/prunelab/prunelab/scripts/internal/homework"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

const loadConfig = `import subprocess
exec(subprocess.check_output(["prunelab", "nbgrader"]))`

func init() {
	register(command{
		name:    "nbgrader",
		usage:   "[STEP MASTER]",
		summary: "print the configuration for an nbgrader of your own",
		details: "End your nbgrader_config.py with these lines, and generate_assignment and autograde will treat\n" +
			"masters as assign and mark do:\n\n" + loadConfig + "\n\n" +
			"Add \"--unconfined\" or \"--with-answers\" to that list where you would give it to mark. STEP,\n" +
			"MASTER and --timeout are for the configuration's own use.",
		example: "prunelab nbgrader",
		define: func(flags *flag.FlagSet) action {
			opts := markerFlags(flags)
			withAnswers := flags.Bool("with-answers", false, "let feedback show a hidden check's case too")
			return func(ctx context.Context, con console, args []string) error {
				switch len(args) {
				case 0:
					program, err := os.Executable()
					if err == nil {
						_, err = fmt.Fprint(con.stdout, homework.Config(program, "nbgrader",
							fmt.Sprint("--unconfined=", opts.Unconfined), fmt.Sprint("--with-answers=", *withAnswers)))
					}
					return err
				case 2:
					return runNbgraderStep(ctx, con, args[0], args[1], *opts, *withAnswers)
				}
				return badInput("give no arguments; see \"prunelab nbgrader --help\"")
			}
		},
	})
}

// runNbgraderStep reads a notebook, and writes the one that nbgrader goes on with. It writes nothing if the source is no master.
func runNbgraderStep(ctx context.Context, con console, step, path string, opts homework.Options, withAnswers bool) error {
	source, err := notebook.Read(path)
	if err != nil || !homework.IsMaster(source) {
		return err
	}
	master, err := homework.ReadMaster(path)
	if err != nil {
		return inputError{err}
	}
	data, err := io.ReadAll(con.stdin)
	if err != nil {
		return err
	}
	nb, err := notebook.Parse(data)
	if err != nil {
		return err
	}
	switch step {
	case "sheet":
		nb = master.Sheet(notebook.New())
	case "handout":
		nb, err = master.Handout(filepath.Dir(path))
	case "prepare":
		nb = master.Sheet(nb)
	case "judge":
		err = judge(ctx, master, nb, opts, withAnswers)
	default:
		err = badInput("there is no step %q", step)
	}
	if err != nil {
		return err
	}
	if data, err = nb.Marshal(); err == nil {
		_, err = con.stdout.Write(data)
	}
	return err
}

func judge(ctx context.Context, master *homework.Master, sheet *notebook.Notebook, opts homework.Options, withAnswers bool) error {
	marker, err := newMarker(ctx, master, opts)
	if err != nil {
		return err
	}
	defer marker.Close()
	return marker.Judge(ctx, sheet, withAnswers)
}
