package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/prunelab/prunelab/internal/digits"
)

// unknownShare is the share done of a search that cannot tell its own size.
const unknownShare = -1.0

const (
	// A search that ends within progressDelay shows no line at all.
	progressDelay    = 500 * time.Millisecond
	progressInterval = 200 * time.Millisecond
)

// A progressLine rewrites one line of a terminal while a search runs, and writes
// nothing to a file or a pipe. Call it from one goroutine at a time.
type progressLine struct {
	terminal io.Writer // nil if there is none
	elapsed  func() time.Duration
	due      time.Duration // when the next line may be drawn
	width    int           // of the line on the screen
}

func newProgressLine(stderr io.Writer) *progressLine {
	start := time.Now()
	p := &progressLine{elapsed: func() time.Duration { return time.Since(start) }, due: progressDelay}
	if file, ok := stderr.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode()&os.ModeCharDevice != 0 {
			p.terminal = file
		}
	}
	return p
}

// update shows the nodes so far and the share done, from 0 to 1 or unknownShare.
// It is cheap enough to call every few thousand nodes.
func (p *progressLine) update(nodes int64, done float64) {
	if p.terminal == nil {
		return
	}
	elapsed := p.elapsed()
	if elapsed < p.due {
		return
	}
	p.due = elapsed + progressInterval
	line := fmt.Sprintf("%s nodes in %s", digits.Group(nodes), roughly(elapsed.Seconds()))
	if done >= 0 {
		// Rounded down, so that only the end reads 100%.
		line = fmt.Sprintf("%.1f%% done, %s", float64(int(done*1000))/10, line)
	}
	if done > 0 && done < 1 {
		line += fmt.Sprintf(", about %s left", roughly(elapsed.Seconds()*(1-done)/done))
	}
	fmt.Fprintf(p.terminal, "\r%-*s", p.width, line)
	p.width = len(line)
}

// erase clears the line. Call it before printing the result.
func (p *progressLine) erase() {
	if p.width > 0 {
		fmt.Fprintf(p.terminal, "\r%s\r", strings.Repeat(" ", p.width+len("^C")))
		p.width = 0
	}
}

// roughly writes a time in its two largest units. It takes seconds, since a
// hopeless search has more time left than a Duration holds.
func roughly(seconds float64) string {
	const minute, hour, day, year = 60, 60 * 60, 24 * 60 * 60, 365 * 24 * 60 * 60
	if seconds >= 2*year {
		return fmt.Sprintf("%.3g years", seconds/year)
	}
	switch s := max(1, int(seconds+0.5)); {
	case s < minute:
		return fmt.Sprintf("%d s", s)
	case s < hour:
		return fmt.Sprintf("%d min %d s", s/minute, s%minute)
	case s < day:
		return fmt.Sprintf("%d h %d min", s/hour, s%hour/minute)
	default:
		return fmt.Sprintf("%d d %d h", s/day, s%day/hour)
	}
}
