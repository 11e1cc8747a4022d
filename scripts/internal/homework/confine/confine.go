// Package confine runs a Go program that nobody has vouched for. It limits the
// program's time, memory and output, and on Linux keeps it from files, the network
// and other processes.
//
// Run starts a copy of this executable as the launcher (launch.go). That sets
// the limits on itself, loads a filter of system calls, and then becomes the program.
package confine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/prunelab/prunelab/scripts/internal/tools"
)

// A Job is a program to run, in a folder that is its own.
type Job struct {
	Program string
	Env     []string
	Input   []byte
	Limits

	// Unconfined gives the program this process's rights and environment. The limits still hold.
	Unconfined bool

	// Tripwire is for a trusted program, to learn whether it needs what is denied: such
	// an attempt then ends it. Go's runtime makes a few as it starts, so the launcher
	// cannot see to this. A filter follows Input, and the program must load it.
	Tripwire bool
}

// Limits depend on the program alone, and not on how busy the machine is.
type Limits struct {
	CPU    time.Duration // on the processor, in all threads
	Asleep time.Duration // with no thread that is ready to run
	Memory int64         // bytes in use at once
	Text   int64         // bytes on standard output and standard error
	Report int64         // bytes on descriptor 3
}

// A Cause says why a program ended.
type Cause int

// The causes.
const (
	Exited Cause = iota
	TooLong
	AsleepTooLong
	TooMuchMemory
	TooMuchOutput
	Tripped // see Job.Tripwire
)

// An Ending is how a program ended, and what it wrote.
type Ending struct {
	Cause                  Cause
	Code                   int // if it Exited
	Stdout, Stderr, Report []byte
}

// Run runs the job to its end, and leaves no process behind. An error is the machine's, or ctx's.
func Run(ctx context.Context, job Job) (Ending, error) {
	running, end := context.WithCancelCause(ctx)
	defer end(nil)
	cmd, err := launcher(running, job)
	if err != nil {
		return Ending{}, err
	}
	var text, report atomic.Int64
	outputs := []*output{{left: &text}, {left: &text}, {left: &report}}
	text.Store(job.Text)
	report.Store(job.Report)
	for _, o := range outputs {
		if o.reader, o.writer, err = os.Pipe(); err != nil {
			return Ending{}, err
		}
		defer o.reader.Close()
		defer o.writer.Close()
	}
	cmd.Stdout, cmd.Stderr, cmd.ExtraFiles = outputs[0].writer, outputs[1].writer, []*os.File{outputs[2].writer}
	if err := cmd.Start(); err != nil {
		return Ending{}, err
	}

	var readers sync.WaitGroup
	for _, o := range outputs {
		o.writer.Close()
		readers.Go(func() { o.collect(end) })
	}
	go watch(running, cmd.Process.Pid, job.Limits, end)
	_ = cmd.Wait() // its state says more
	if job.Unconfined {
		endDescendants(cmd.Process.Pid, job, outputs)
	}
	readers.Wait()
	if ctx.Err() != nil {
		return Ending{}, ctx.Err()
	}
	ending := Ending{Code: cmd.ProcessState.ExitCode(), Stdout: outputs[0].kept.Bytes(), Stderr: outputs[1].kept.Bytes(), Report: outputs[2].kept.Bytes()}
	ending.Cause, err = causeOf(cmd.ProcessState, context.Cause(running), job.Limits)
	return ending, err
}

// passed is why Run ended a program.
type passed Cause

func (passed) Error() string { return "a limit was passed" }

// causeOf takes the first cause: a program that runs out of memory may then print a lot, and slowly.
func causeOf(state *os.ProcessState, endedFor error, limits Limits) (Cause, error) {
	status := state.Sys().(syscall.WaitStatus)
	switch limit, ok := errors.AsType[passed](endedFor); {
	case ok:
		return Cause(limit), nil
	case state.UserTime()+state.SystemTime() > limits.CPU:
		return TooLong, nil
	case !status.Signaled():
		return Exited, nil
	case status.Signal() == syscall.SIGSYS:
		return Tripped, nil
	}
	return Exited, fmt.Errorf("something else ended the program (%v), as the system does when it is short of memory", state)
}

// An output is one of the program's pipes.
type output struct {
	reader, writer *os.File
	kept           bytes.Buffer
	left           *atomic.Int64 // of its limit, which it may share
}

func (o *output) collect(end context.CancelCauseFunc) {
	for {
		n, err := io.CopyN(&o.kept, o.reader, 1<<12)
		if o.left.Add(-n) < 0 {
			end(passed(TooMuchOutput))
			return
		}
		if err != nil {
			return
		}
	}
}

// watch counts its own looks at the program, so time in which the machine stood still is not held against it.
func watch(running context.Context, pid int, limits Limits, end context.CancelCauseFunc) {
	var slept time.Duration
	for tick := time.Tick(lookEvery); ; {
		select {
		case <-running.Done():
			return
		case <-tick:
		}
		memory, asleep := look(pid)
		if asleep {
			slept += lookEvery
		}
		if memory > limits.Memory {
			end(passed(TooMuchMemory))
		} else if slept > limits.Asleep {
			end(passed(AsleepTooLong))
		}
	}
}

// endDescendants ends what an unconfined program has started. One that has left both its
// process group and its environment cannot be found, and must not hold the pipes open for ever.
func endDescendants(pid int, job Job, outputs []*output) {
	_ = syscall.Kill(-pid, syscall.SIGKILL) // it fails if none is left
	tools.EndProcesses(job.Program)
	for _, o := range outputs {
		_ = o.reader.SetReadDeadline(time.Now().Add(10 * time.Second)) // every pipe takes one
	}
}

// launcher prepares the process that will become the job's program.
func launcher(ctx context.Context, job Job) (*exec.Cmd, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := tools.GroupCommand(ctx, self)
	cmd.Args, cmd.Dir = launchArgs(job), filepath.Dir(job.Program)
	cmd.Env = append([]string{"TZ=UTC"}, job.Env...) // without TZ, telling the time opens a file
	if job.Unconfined {
		cmd.Env = append(append(os.Environ(), cmd.Env...), tools.OwnerMark(job.Program))
	} else if job.Tripwire {
		filter, err := tripwire()
		if err != nil {
			return nil, err
		}
		job.Input = append(bytes.Clone(job.Input), filter...)
	}
	cmd.Stdin = bytes.NewReader(job.Input)
	return cmd, nil
}

// Available returns nil if this system can confine a program, and otherwise the reason.
func Available(ctx context.Context) error {
	cmd, err := launcher(ctx, Job{Limits: Limits{CPU: time.Minute, Memory: 1 << 30}})
	if err != nil {
		return err
	}
	if said, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s (%w)", bytes.TrimSpace(said), err)
	}
	return nil
}
