package tools

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

// A Cmd is a Python application, ready to start. Cancelling its
// context asks it to shut down. Call Close once it has ended.
type Cmd struct {
	*exec.Cmd
	Scratch string // a temporary folder, which its kernels use too
}

// Command prepares "jupyter APP ARGS", where app is "lab", "nbconvert", "trust" and so on.
func (p Python) Command(ctx context.Context, app string, args ...string) (*Cmd, error) {
	return p.command(ctx, append(p.argv(app), args...))
}

// Script prepares "python ARGS", in an environment that is the course's own.
func (p Python) Script(ctx context.Context, args ...string) (*Cmd, error) {
	return p.command(ctx, append(p.isolated(), args...))
}

func (p Python) command(ctx context.Context, argv []string) (*Cmd, error) {
	scratch, err := os.MkdirTemp("", "prunelab-")
	if err != nil {
		return nil, err
	}
	cmd := &Cmd{Cmd: exec.CommandContext(ctx, argv[0], argv[1:]...), Scratch: scratch}
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 10 * time.Second
	state := Dir(p.Root, "jupyter")
	if p.readOnly {
		state = filepath.Join(scratch, "jupyter")
		if err := errors.Join(os.MkdirAll(filepath.Join(state, "data"), 0o700),
			os.Symlink(Dir(p.Root, "jupyter", "data", "kernels"), filepath.Join(state, "data", "kernels"))); err != nil {
			return nil, errors.Join(err, cmd.Close())
		}
	}
	cmd.Env = append(append(os.Environ(), p.environ(state)...), "PRUNELAB_SCRATCH="+scratch)
	return cmd, nil
}

// Close ends whatever the command's kernels left running, and removes their files.
func (c *Cmd) Close() error {
	EndProcesses(c.Scratch)
	return os.RemoveAll(c.Scratch)
}
