package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"syscall"

	"github.com/prunelab/prunelab/pkg/board"
)

// readBoard reads the board in the named file, or on stdin if the name is "-".
func readBoard(con console, name string) (board.Board, error) {
	// main catches these signals, so they do not end a read that waits on a
	// terminal or a pipe. Such a read is left behind instead.
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	var text []byte
	done := make(chan error, 1)
	go func() {
		var err error
		text, err = readInput(con.stdin, name)
		done <- err
	}()
	select {
	case <-interrupted.Done():
		return board.Board{}, fmt.Errorf("%w: interrupted while reading %s", errUnfinished, inputName(name))
	case err := <-done:
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err // so that the name stands once
		}
		if err != nil {
			return board.Board{}, badInput("cannot read %s: %w", inputName(name), err)
		}
	}
	b, err := board.Parse(string(text))
	if err != nil {
		return board.Board{}, badInput("%s: %w", inputName(name), err)
	}
	return b, nil
}

// readInput stops one byte past the limit, which is enough for Parse to refuse the text.
func readInput(from io.Reader, name string) ([]byte, error) {
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }()
		from = file
	}
	return io.ReadAll(io.LimitReader(from, board.MaxInput+1))
}

// inputName is what messages call a FILE argument.
func inputName(name string) string {
	if name == "-" {
		return "standard input"
	}
	return name
}
