package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestProgressLine(t *testing.T) {
	var screen strings.Builder
	var now time.Duration
	p := newProgressLine(&screen)
	p.terminal, p.elapsed = &screen, func() time.Duration { return now }
	for _, test := range []struct {
		at   time.Duration
		done float64
		want string
	}{
		{100 * time.Millisecond, 0.1, ""},
		{time.Second, 0, "\r0.0% done, 1,234 nodes in 1 s"},
		{time.Second + time.Millisecond, 0.1, ""},
		{30 * time.Second, 0.25, "\r25.0% done, 1,234 nodes in 30 s, about 1 min 30 s left"},
		{time.Hour, 0.01, "\r1.0% done, 1,234 nodes in 1 h 0 min, about 4 d 3 h left"},
		{2 * time.Hour, 1e-9, "\r0.0% done, 1,234 nodes in 2 h 0 min, about 2.28e+05 years left"},
		{3 * time.Hour, 0.99999, "\r99.9% done, 1,234 nodes in 3 h 0 min, about 1 s left          "},
		{4 * time.Hour, unknownShare, "\r1,234 nodes in 4 h 0 min" + strings.Repeat(" ", 28)},
	} {
		now = test.at
		p.update(1234, test.done)
		if got := screen.String(); got != test.want {
			t.Errorf("at %v: %q, want %q", now, got, test.want)
		}
		screen.Reset()
	}
	p.erase()
	if got := screen.String(); got != "\r"+strings.Repeat(" ", 26)+"\r" {
		t.Errorf("erased with %q", got)
	}
}

func TestProgressLineStaysOutOfFiles(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	p := newProgressLine(file)
	p.elapsed = func() time.Duration { return time.Minute }
	p.update(1234, 0.5)
	p.erase()
	if text, err := os.ReadFile(file.Name()); err != nil || len(text) > 0 {
		t.Errorf("the file holds %q, %v", text, err)
	}
}
