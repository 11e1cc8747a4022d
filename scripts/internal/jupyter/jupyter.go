// Package jupyter starts JupyterLab and the Go kernel, which package tools has installed.
//
// Jupyter starts the kernel by the script kernel/start. The folders guard, explain
// and standin hold small programs that run beside it.
package jupyter

import (
	"context"

	"github.com/prunelab/prunelab/scripts/internal/tools"
)

// Nbconvert prepares "jupyter nbconvert ARGS". Its kernels know that no reader is there to answer them.
func Nbconvert(ctx context.Context, python tools.Python, args ...string) (*tools.Cmd, error) {
	cmd, err := python.Command(ctx, "nbconvert", args...)
	if err == nil {
		cmd.Env = append(cmd.Env, "PRUNELAB_HEADLESS=1")
	}
	return cmd, err
}
