package main

import (
	"bytes"
	"os"

	"github.com/prunelab/prunelab/internal/traceback"
)

// A crashFilter passes standard error on, but holds back a crash report until it is whole.
// Go prints a frame's file and line apart, and GoNB finds its cell only if one read gets both.
type crashFilter struct{ held bytes.Buffer }

func (f *crashFilter) Write(text []byte) (int, error) {
	start := 0
	if f.held.Len() == 0 {
		start = traceback.Start(string(text))
	}
	f.held.Write(text[start:])
	_, err := os.Stderr.Write(text[:start])
	return len(text), err
}

func (f *crashFilter) flush() error {
	report := f.held.String()
	// Whoever sets GOTRACEBACK wants Go's own report.
	if os.Getenv("GOTRACEBACK") == "" {
		report = traceback.Cut(report)
	}
	_, err := os.Stderr.WriteString(report)
	return err
}
