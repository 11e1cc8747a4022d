package confine

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"syscall"
)

// launcherName, as its first argument, makes any executable that has this package the launcher.
const launcherName = "prunelab-confine"

// A launch is what the launcher needs of a job. With no program, it only tries the filter.
type launch struct {
	Program              string
	Limits               Limits
	Unconfined, Tripwire bool
}

func launchArgs(job Job) []string {
	orders, _ := json.Marshal(launch{job.Program, job.Limits, job.Unconfined, job.Tripwire}) // plain fields cannot fail
	return []string{launcherName, string(orders)}
}

// During init Go stays on one thread. A filter holds for the thread that loads it, so that one must become the program.
func init() {
	if len(os.Args) != 2 || os.Args[0] != launcherName {
		return
	}
	var l launch
	err := json.Unmarshal([]byte(os.Args[1]), &l)
	if err == nil {
		err = l.become()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

func (l launch) become() error {
	// The system's own limits are a little above the job's. So they only stop a program that is known to be past
	// those: it has used its processor time, or it has grown while the marker was suspended and could not look.
	err := errors.Join(
		lower(syscall.RLIMIT_CPU, uint64(math.Ceil(l.Limits.CPU.Seconds()))+1),
		lower(syscall.RLIMIT_DATA, 2*uint64(l.Limits.Memory)),
		lower(syscall.RLIMIT_CORE, 0))
	if err != nil {
		return err
	}
	if l.Unconfined {
		return syscall.Exec(l.Program, []string{"check"}, os.Environ())
	}
	return l.becomeConfined()
}

// lower never raises a limit, which only root may do.
func lower(resource int, to uint64) error {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(resource, &limit); err != nil {
		return err
	}
	to = min(to, limit.Max)
	return syscall.Setrlimit(resource, &syscall.Rlimit{Cur: to, Max: to})
}
