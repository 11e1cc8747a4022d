package confine

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/prunelab/prunelab/scripts/internal/tools"
)

var probe string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "prunelab-test-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	probe = filepath.Join(dir, "probe")
	if _, err := tools.RunGo(context.Background(), ".", tools.GoEnv(), "build", "-o", probe, "./testdata/probe"); err != nil {
		panic(err)
	}
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func jobFor(input string, unconfined bool) Job {
	return Job{Program: probe, Input: []byte(input), Unconfined: unconfined,
		Limits: Limits{CPU: time.Minute, Asleep: time.Minute, Memory: 200 << 20, Text: 100_000}}
}

// Each attempt must succeed unconfined, so that its failure is confinement's doing.
func TestWhatIsDeniedWorksUnconfined(t *testing.T) {
	must(t, Available(t.Context()))
	file := filepath.Join(t.TempDir(), "marks")
	must(t, os.WriteFile(file, []byte("secret"), 0o600))
	server, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer server.Close()
	bystander := exec.CommandContext(t.Context(), "sleep", "600")
	must(t, bystander.Start())
	t.Cleanup(func() { _ = bystander.Wait() })
	pid := fmt.Sprint(bystander.Process.Pid)
	leftOpen, err := syscall.Open(file, syscall.O_RDONLY, 0) // as a shell leaves one, without O_CLOEXEC
	must(t, err)
	defer syscall.Close(leftOpen)
	leftHigh, _, errno := syscall.Syscall(syscall.SYS_FCNTL, uintptr(leftOpen), syscall.F_DUPFD, 40)
	if errno != 0 {
		t.Fatal(errno)
	}
	defer syscall.Close(int(leftHigh))
	t.Setenv("PRUNELAB_TEST_TOKEN", "secret")

	attempts := []string{fmt.Sprint("inherit:", leftHigh), "getenv:PRUNELAB_TEST_TOKEN", "dial:" + server.Addr().String(), "start", "become", "share",
		"kill:" + pid, "tgkill:" + pid, "own pipe:" + pid,
		"read:" + file, "stat:" + file, "write:" + file, "truncate:" + file, "chmod:" + file, "remove:" + file}
	for _, unconfined := range []bool{false, true} {
		for _, attempt := range attempts {
			ending, err := Run(t.Context(), jobFor(attempt, unconfined))
			must(t, err)
			if said := string(ending.Stdout); said == "" || (said == "done\n") != unconfined {
				t.Errorf("%s, unconfined %v: it said %q %s", attempt, unconfined, said, ending.Stderr)
			}
		}
		info, err := os.Stat(file)
		if untouched := err == nil && info.Size() == 6 && info.Mode() == 0o600; untouched == unconfined {
			t.Errorf("unconfined %v: the file is %v, %v", unconfined, info, err)
		}
	}
}

func TestEachLimitIsACauseOfItsOwn(t *testing.T) {
	for _, unconfined := range []bool{false, true} {
		for input, want := range map[string]Cause{
			"ordinary": Exited, "work:600000": TooLong, "sleep": AsleepTooLong, "print": TooMuchOutput,
			"heap": TooMuchMemory, "one block": TooMuchMemory, "stacks": TooMuchMemory,
		} {
			job := jobFor(input, unconfined)
			switch want {
			case TooLong:
				job.CPU = time.Second / 2
			case AsleepTooLong:
				job.Asleep = time.Second / 10
			}
			job.Env = []string{"GOMEMLIMIT=150MiB"}
			ending, err := Run(t.Context(), job)
			// The system's own limit may refuse the memory before the watch has looked.
			refused := want == TooMuchMemory && strings.Contains(string(ending.Stderr), " memory")
			if err != nil || ending.Cause != want && !refused || want == Exited && string(ending.Stdout) != "done\n" {
				t.Errorf("%s, unconfined %v: cause %d, want %d; %v\n%.100s%.300s", input, unconfined, ending.Cause, want, err, ending.Stdout, ending.Stderr)
			}
		}
	}
}

// Together they take longer by the clock than either limit allows.
func TestABusyMachineEndsNothing(t *testing.T) {
	var group sync.WaitGroup
	for range 8 * runtime.NumCPU() {
		group.Go(func() {
			job := jobFor("work:150", false)
			job.CPU, job.Asleep = 400*time.Millisecond, 400*time.Millisecond
			if ending, err := Run(t.Context(), job); err != nil || ending.Cause != Exited {
				t.Errorf("cause %d, %v", ending.Cause, err)
			}
		})
	}
	group.Wait()
}

func TestNoProcessIsLeft(t *testing.T) {
	seconds := fmt.Sprintf("600.%d", os.Getpid()) // tells this test's process from any other
	ending, err := Run(t.Context(), jobFor("leave a child:"+seconds, true))
	must(t, err)
	processes, err := exec.Command("ps", "-A", "-ww", "-o", "args").Output()
	must(t, err)
	if string(ending.Stdout) != "done\n" || strings.Contains(string(processes), seconds) {
		t.Errorf("it said %q, and these are running:\n%s", ending.Stdout, processes)
	}
}

func TestAnEndFromOutsideIsAnError(t *testing.T) {
	if _, err := Run(t.Context(), jobFor("be killed", false)); err == nil {
		t.Error("a signal from elsewhere passed for an ending")
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Second/10)
	defer cancel()
	if _, err := Run(ctx, jobFor("sleep", false)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a cancelled run returned %v", err)
	}
}
