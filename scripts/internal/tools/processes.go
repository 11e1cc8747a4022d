package tools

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

// GroupCommand prepares a program in a process group of its own. Ctrl-C then reaches
// it only through ctx, which ends all that it has started too.
func GroupCommand(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}

// OwnerMark goes in the environment of each kernel and installer, and so of all that they start.
//
// A process group alone would not do: Jupyter starts each kernel in a new session,
// GoNB starts gopls in a new group, and a cell may start anything. The browser
// that JupyterLab opens has no mark, since kernel/start sets a kernel's.
func OwnerMark(owner string) string { return "PRUNELAB_OWNER=" + owner }

// EndProcesses kills those that carry the owner's mark, and the groups that
// they lead: micromamba starts its helpers with an empty environment.
func EndProcesses(owner string) {
	// Look again until none is left, as one may have been starting another.
	for range 100 {
		pids := processesWith(OwnerMark(owner))
		if len(pids) == 0 {
			return
		}
		for _, pid := range pids {
			// Either fails if it leads no group, or has ended by itself.
			_ = syscall.Kill(-pid, syscall.SIGKILL)
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
		time.Sleep(20 * time.Millisecond)
	}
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
