package tools

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"sync"
)

// together runs two parts of a set-up at once. Their progress reads as if the
// second followed the first. If the first fails, the second is stopped.
func (s *setup) together(ctx context.Context, first, second func(context.Context, *setup) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	held, result := new(heldWriter), make(chan error)
	go func() { result <- second(ctx, &setup{root: s.root, progress: held}) }()
	err := first(ctx, s)
	if err == nil {
		held.release(s.progress)
	} else {
		cancel()
	}
	return cmp.Or(err, <-result)
}

// A heldWriter keeps what is written until it is told where to send it.
type heldWriter struct {
	mu   sync.Mutex
	kept bytes.Buffer
	to   io.Writer
}

func (w *heldWriter) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.to == nil {
		return w.kept.Write(data)
	}
	return w.to.Write(data)
}

func (w *heldWriter) release(to io.Writer) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.to = to
	_, _ = w.kept.WriteTo(to) // progress is never worth a failure
}
