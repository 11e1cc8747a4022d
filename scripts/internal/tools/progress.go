package tools

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
)

// Announce shows a slow step, a dot every two seconds, and how it ended.
func Announce(progress io.Writer, title string, work func() error) error {
	fmt.Fprintf(progress, "%s...", title)
	start, result := time.Now(), make(chan error)
	go func() { result <- work() }()
	for tick := time.Tick(2 * time.Second); ; {
		select {
		case <-tick:
			fmt.Fprint(progress, ".")
		case err := <-result:
			if err != nil {
				fmt.Fprintln(progress, " failed")
			} else {
				fmt.Fprintf(progress, " done (%.0f s)\n", time.Since(start).Seconds())
			}
			return err
		}
	}
}

// Tail returns the last n lines of a program's output, indented for an error message.
func Tail(output string, n int) string {
	lines := slices.Collect(strings.Lines(strings.TrimSpace(output)))
	tail := ""
	for _, line := range lines[max(0, len(lines)-n):] {
		tail += "    " + line
	}
	return tail
}
