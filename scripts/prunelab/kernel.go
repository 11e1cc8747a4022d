package main

import (
	"context"
	"flag"
	"fmt"
	"path/filepath"

	"github.com/prunelab/prunelab/scripts/internal/course"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

func init() {
	register(command{
		name:    "kernel",
		usage:   "[flags]",
		summary: "register the course's kernel with a Jupyter that you already have",
		details: "Run it inside a course folder. It adds the kernel \"Go (Prunelab)\" for the current user, or with\n" +
			"--prefix for everyone who uses one Jupyter environment. A stock GoNB kernel stays as it is.",
		example: "prunelab kernel --prefix /opt/jupyterhub",
		define: func(flags *flag.FlagSet) action {
			prefix := flags.String("prefix", "", "register in the Python environment at `DIR`, under DIR/share/jupyter/kernels")
			return func(ctx context.Context, con console, args []string) error { return runKernel(ctx, con, args, *prefix) }
		},
	})
}

func runKernel(ctx context.Context, con console, args []string, prefix string) error {
	if len(args) > 0 {
		return badInput("kernel takes no argument; to register in %s, use --prefix", args[0])
	}
	root, err := course.Find(".")
	if err != nil {
		return courseError(err)
	}
	dataDir := filepath.Join(prefix, "share", "jupyter")
	if prefix == "" {
		if dataDir, err = tools.UserDataDir(ctx); err != nil {
			return err
		}
	}
	dir, err := tools.RegisterKernel(ctx, root, dataDir, con.stderr)
	if err != nil {
		return err
	}
	fmt.Fprintf(con.stdout, "Registered the kernel \"Go (Prunelab)\" in %s\nThe notebooks are in %s\n", dir, filepath.Join(root, "notebooks"))
	return nil
}
