package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"

	"github.com/prunelab/prunelab/internal/cellwire"
)

// mostText is some 25,000 full lines. It is within Jupyter's data rate limit, which would drop text in silence.
const mostText = 2_000_000

// A relay passes a cell's output on to GoNB, which would queue any amount of it.
type relay struct {
	cell    int // its process id
	printed atomic.Int64
	ended   chan string // why the relay must end the cell
}

func runRelay(cell int, fifos string) error {
	signal.Ignore(os.Interrupt) // that is for the cell, whose last words are still to come
	r := &relay{cell: cell, ended: make(chan string, 1)}
	if fifos != "" {
		displays, err := r.relayDisplays(fifos)
		if err != nil {
			return err
		}
		defer displays.close()
	}
	if len(os.Args) > 2 {
		go r.watchInput(5)
	}

	// Only such a pipe takes a deadline.
	if err := errors.Join(unix.SetNonblock(3, true), unix.SetNonblock(4, true)); err != nil {
		return err
	}
	var streams sync.WaitGroup
	var report crashFilter
	streams.Go(func() { r.copy(os.Stdout, os.NewFile(3, "stdout")) })
	streams.Go(func() { r.copy(&report, os.NewFile(4, "stderr")) })
	go func() {
		streams.Wait()
		r.end("")
	}()
	if why := <-r.ended; why != "" {
		_ = unix.Kill(r.cell, unix.SIGKILL) // it may have ended by itself
		fmt.Fprintf(os.Stderr, "\n%s\n", why)
		return nil
	}
	return report.flush()
}

// end keeps the first reason that it is given.
func (r *relay) end(why string) {
	select {
	case r.ended <- why:
	default:
	}
}

func (r *relay) copy(to io.Writer, from *os.File) {
	chunk := make([]byte, 1<<16)
	for due := time.Now(); ; due = time.Now().Add(r.gap()) {
		n, err := gather(from, chunk, due)
		if r.printed.Add(int64(n)) > mostText {
			r.end(fmt.Sprintf("%s. It was ended at %d MB of text: print less, or write to a file.", cellwire.TooMuch, mostText/1_000_000))
			return
		}
		if _, lost := to.Write(chunk[:n]); err != nil || lost != nil {
			return
		}
	}
}

// gap is the time to leave between two writes, each of which is a message. Jupyter limits their rate, and JupyterLab
// draws all of a cell's text again for each. If the page falls far behind, it loses its connection to the kernel.
func (r *relay) gap() time.Duration {
	return 2*time.Millisecond + time.Second*time.Duration(r.printed.Load())/mostText
}

// gather waits for some text, and then reads on until it is due, or the chunk is full.
func gather(from *os.File, chunk []byte, due time.Time) (int, error) {
	_ = from.SetReadDeadline(time.Time{}) // it fails only if the read will
	n, err := from.Read(chunk)
	if err != nil {
		return n, err
	}
	_ = from.SetReadDeadline(due)
	more, _ := io.ReadFull(from, chunk[n:]) // the next read finds the pipe's end again
	return n + more, nil
}

// baitedInput is a standard input that holds one space. If the space is gone later, the cell has read it, and so wants input.
func baitedInput() (reader, writer *os.File, err error) {
	if reader, writer, err = os.Pipe(); err == nil {
		_, err = writer.WriteString(" ")
	}
	return reader, writer, err
}

func (r *relay) watchInput(fd int32) {
	for range time.Tick(200 * time.Millisecond) {
		if ready, err := unix.Poll([]unix.PollFd{{Fd: fd, Events: unix.POLLIN}}, 0); ready == 0 && err == nil {
			r.end(waitsForInput)
			return
		}
	}
}

const (
	waitsForInput  = cellwire.Waits + " input. Nobody is there to type it: let the reader edit a constant instead."
	waitsForWidget = cellwire.Waits + " a widget. Nobody is there to use it: let the reader edit a constant instead."
)
