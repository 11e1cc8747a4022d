package traceback

import (
	"regexp"
	"strings"
)

var (
	crashStart = regexp.MustCompile(`panic: |fatal error: |runtime: goroutine stack exceeds`)
	stackStart = regexp.MustCompile(`(?m)^(goroutine \d+ .*|runtime stack):$|` + framePattern)

	// Addresses mean nothing to a reader, and a panic that was raised again is quoted by the next.
	noise = regexp.MustCompile(`(?m)^(runtime: .*|\[signal .*)\n|^panic: .* \[recovered\]\n\t`)
)

const (
	overflow        = "fatal error: stack overflow"
	causeOfOverflow = "A function went on calling itself, and never returned. Does it have a base case, and does every call come nearer to it?"
)

// Start returns where Go's report of a panic or a fatal error begins in text, or the text's length.
func Start(text string) int {
	if at := crashStart.FindStringIndex(text); at != nil {
		return at[0]
	}
	return len(text)
}

// Split parts a crash report into its message and the reader's frames.
func Split(report string) (message string, frames []Frame) {
	message = report
	if at := stackStart.FindStringIndex(report); at != nil {
		message = report[:at[0]]
	}
	message = strings.TrimSpace(noise.ReplaceAllString(message, ""))
	if strings.HasSuffix(message, overflow) {
		message += "\n" + causeOfOverflow
	}
	return message, Readers(report)
}

// Cut keeps a crash report's message and the reader's frames. With none of hers, it keeps all.
func Cut(report string) string {
	message, frames := Split(report)
	if len(frames) == 0 {
		return report
	}
	return message + "\n\n" + Format(frames)
}
