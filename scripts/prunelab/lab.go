package main

import (
	"context"
	"flag"
	"fmt"
	"os/signal"
	"syscall"

	"github.com/prunelab/prunelab/scripts/internal/course"
	"github.com/prunelab/prunelab/scripts/internal/jupyter"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

func init() {
	register(command{
		name:    "lab",
		usage:   "[-- JUPYTERLAB ARGS]",
		summary: "set up what is missing and open JupyterLab",
		details: "Run it anywhere inside a course folder. The first start installs Jupyter and builds the\n" +
			"Go kernel in the course's .prunelab folder. Later starts need no network. Ctrl-C stops it.",
		example: "prunelab lab -- --no-browser --port 8890",
		define:  func(*flag.FlagSet) action { return runLab },
	})
}

func runLab(ctx context.Context, con console, args []string) error {
	ctx, stop := untilHangup(ctx)
	defer stop()
	root, err := course.Find(".")
	if err != nil {
		return courseError(err)
	}
	python, err := tools.JupyterForLab(ctx, root, con.stderr)
	if err != nil {
		return err
	}
	lab, err := jupyter.NewLab(ctx, python, args...)
	if err != nil {
		return err
	}
	defer lab.Close()
	// scripts/lab builds this command without the others, which would hold up the first start.
	unbuilt := ""
	if _, whole := commands["export"]; !whole {
		if unbuilt, err = lab.ShareWholeProgram(); err != nil {
			return err
		}
	}
	stopBuilding := python.FinishSetup(ctx, lab.Cmd, unbuilt, con.stderr)
	defer stopBuilding()
	// Jupyter logs to stderr. It gets no pipe, which the browser that it opens would hold open.
	lab.Stdout, lab.Stderr = con.stdout.(*checkedWriter).Writer, con.stderr
	// Ctrl-C is the usual way to end it, and no failure.
	if err := lab.Run(); err != nil && ctx.Err() == nil {
		return fmt.Errorf("JupyterLab: %w", err)
	}
	return nil
}

// untilHangup treats a closed terminal like Ctrl-C. Kernels run in sessions of their own, and would outlive it.
func untilHangup(ctx context.Context) (context.Context, context.CancelFunc) {
	if signal.Ignored(syscall.SIGHUP) { // under nohup
		return context.WithCancel(ctx)
	}
	return signal.NotifyContext(ctx, syscall.SIGHUP)
}
