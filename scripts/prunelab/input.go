package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/prunelab/prunelab/pkg/board"
)

// readBoard reads the board in the named file, or on stdin if the name is "-".
func readBoard(ctx context.Context, con console, name string) (board.Board, error) {
	text, err := awaitInput(ctx, con.stdin, name)
	if errors.Is(err, context.Canceled) {
		return board.Board{}, fmt.Errorf("%w: interrupted while reading %s", errUnfinished, inputName(name))
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // so that the name stands once
	}
	if err != nil {
		return board.Board{}, badInput("cannot read %s: %w", inputName(name), err)
	}
	b, err := board.Parse(string(text))
	if err != nil {
		return board.Board{}, badInput("%s: %w", inputName(name), err)
	}
	return b, nil
}

// awaitInput gives up when ctx ends, and leaves behind a read that still waits
// on a terminal or a pipe.
func awaitInput(ctx context.Context, stdin io.Reader, name string) ([]byte, error) {
	type result struct {
		text []byte
		err  error
	}
	done := make(chan result, 1)
	go func() {
		text, err := readInput(stdin, name)
		done <- result{text, err}
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case read := <-done:
		return read.text, read.err
	}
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
