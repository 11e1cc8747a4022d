// Guard stands between a cell and GoNB, and sees what a reader's mistakes do there.
// It ends a cell that prints without end, or that waits for a reader who is not there.
// It cuts a crash report down to the reader's own lines, and takes "Running" off the screen.
//
// The kernel's go wrapper builds a cell as NAME.cell, and makes NAME a link to guard.
// For a shell command, the kernel runs "guard PROGRAM ARGS".
//
// Guard starts a copy of itself as the relay, and then becomes the cell. So signals
// and the exit status pass between GoNB and the cell as if it were not there.
package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/janpfeifer/gonb/gonbui/protocol"
	"golang.org/x/sys/unix"
)

// The relay is told the cell's process id in this variable.
const cellVariable = "PRUNELAB_GUARDED"

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "The kernel could not run the cell:", err)
		os.Exit(1)
	}
}

func run() error {
	if pid, err := strconv.Atoi(os.Getenv(cellVariable)); err == nil { // this is the copy that becomeCell started
		return runRelay(pid, os.Args[1])
	}
	if filepath.Base(os.Args[0]) == "guard" { // for a shell command
		return becomeCell(os.Args[1], os.Args[1:])
	}
	return becomeCell(os.Args[0]+".cell", os.Args)
}

// becomeCell returns only if it fails.
func becomeCell(program string, args []string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	// Only a Go cell has a pipe for displays.
	fifos := ""
	if os.Getenv(protocol.GONB_PIPE_ENV) != "" {
		if fifos, err = makeFIFOs(); err != nil {
			return err
		}
	}
	relay := exec.Command(self, fifos)
	relay.Env = append(os.Environ(), fmt.Sprint(cellVariable, "=", os.Getpid()))
	relay.Stdout, relay.Stderr = os.Stdout, os.Stderr

	// The cell's standard streams, by number, and the relay's ends of them.
	streams := map[int]*os.File{}
	for _, stream := range []int{unix.Stdout, unix.Stderr} {
		reader, writer, err := os.Pipe()
		if err != nil {
			return err
		}
		streams[stream], relay.ExtraFiles = writer, append(relay.ExtraFiles, reader)
	}
	// A %%bash cell is "bash" alone, and its standard input is its script.
	if headless() && (fifos != "" || len(args) > 1) {
		reader, writer, err := baitedInput()
		if err != nil {
			return err
		}
		streams[unix.Stdin], relay.ExtraFiles = reader, append(relay.ExtraFiles, reader, writer)
		relay.Args = append(relay.Args, "baited")
	}
	if err := relay.Start(); err != nil {
		return err
	}

	for number, file := range streams {
		if err := unix.Dup2(int(file.Fd()), number); err != nil {
			return err
		}
	}
	if fifos != "" {
		os.Setenv(protocol.GONB_PIPE_ENV, filepath.Join(fifos, fromCell))
		os.Setenv(protocol.GONB_PIPE_BACK_ENV, filepath.Join(fifos, toCell))
	}
	restoreBashEnv()
	return unix.Exec(program, args, os.Environ())
}

// restoreBashEnv undoes the kernel's hook, so that a shell that the cell starts is not guarded again.
func restoreBashEnv() {
	os.Setenv("BASH_ENV", os.Getenv("PRUNELAB_BASH_ENV"))
}

func headless() bool { return os.Getenv("PRUNELAB_HEADLESS") != "" }
