package jupyter

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// A Cmd is one of Jupyter's applications, ready to start. Cancelling its
// context asks it to shut down. Call Close once it has ended.
type Cmd struct {
	*exec.Cmd
	Scratch string // a temporary folder, which its kernels use too
}

// Command prepares "jupyter APP ARGS", where app is "lab", "nbconvert", "trust" and so on.
func (e *Env) Command(ctx context.Context, app string, args ...string) (*Cmd, error) {
	scratch, err := os.MkdirTemp("", "prunelab-")
	if err != nil {
		return nil, err
	}
	argv := append(e.install.argv(e.Root, app), args...)
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Env = append(append(os.Environ(), e.install.environ(e.Root)...), "PRUNELAB_SCRATCH="+scratch)
	if app != "lab" {
		cmd.Env = append(cmd.Env, "PRUNELAB_HEADLESS=1")
	}
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 10 * time.Second
	return &Cmd{cmd, scratch}, nil
}

// Close ends whatever the command's kernels left running, and removes their files.
//
// A process group would not do: Jupyter starts each kernel in a new session,
// GoNB starts gopls in a new group, and a cell may start anything. They all
// inherit the mark that kernel/start puts in the environment. The browser
// that JupyterLab opens does not.
func (c *Cmd) Close() error {
	// Look again until none is left, as one may have been starting another.
	for range 100 {
		pids := processesWith("PRUNELAB_OWNER=" + c.Scratch)
		if len(pids) == 0 {
			break
		}
		for _, pid := range pids {
			_ = syscall.Kill(pid, syscall.SIGKILL) // it may have ended by itself
		}
		time.Sleep(20 * time.Millisecond)
	}
	return os.RemoveAll(c.Scratch)
}

// processesWith lists the processes that have the NAME=VALUE setting in their environment.
func processesWith(setting string) []int {
	var pids []int
	if entries, err := os.ReadDir("/proc"); err == nil {
		for _, entry := range entries {
			pid, err := strconv.Atoi(entry.Name())
			if err != nil {
				continue
			}
			if environ, _ := os.ReadFile("/proc/" + entry.Name() + "/environ"); bytes.Contains(environ, []byte(setting+"\x00")) {
				pids = append(pids, pid)
			}
		}
		return pids
	}
	// macOS has no /proc, but its ps prints the environment after the command.
	out, _ := exec.Command("ps", "-AEww", "-o", "pid=,command=").Output()
	for line := range strings.Lines(string(out)) {
		first, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		if pid, err := strconv.Atoi(first); err == nil && strings.Contains(rest+" ", " "+setting+" ") {
			pids = append(pids, pid)
		}
	}
	return pids
}
