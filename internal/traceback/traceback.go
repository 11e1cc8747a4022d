// Package traceback picks a reader's own lines out of Go's stack traces, where
// they are lost among the engine's and the runtime's.
package traceback

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/prunelab/prunelab/internal/cellwire"
)

// Heading opens a note on standard error that says where a rule panicked, in a
// cell that goes on. Only there does the kernel turn a file's line into a cell's.
const Heading = "The panic came from:"

// A Frame is one call in a stack trace.
type Frame struct {
	Function, File string
	Line           int
}

// mostFrames is enough to show a line and what led to it, on one screen.
const mostFrames = 6

// A cell is package main, which "go test" calls by the name of the kernel's module.
const framePattern = `(?m)^((?:main|gonb_\w+)\.\S+?)\([^()\n]*\)\n\t(.+):(\d+)`

var readersFrame = regexp.MustCompile(framePattern)

// Readers returns the frames of trace that are in a notebook's cells, innermost
// first. A line that a recursion repeats is given once.
func Readers(trace string) []Frame {
	var frames []Frame
	for _, match := range readersFrame.FindAllStringSubmatch(trace, -1) {
		line, _ := strconv.Atoi(match[3])
		frame := Frame{match[1], match[2], line}
		sameLine := func(f Frame) bool { return f.File == frame.File && f.Line == frame.Line }
		if len(frames) < mostFrames && !slices.ContainsFunc(frames, sameLine) {
			frames = append(frames, frame)
		}
	}
	return frames
}

// Format writes frames as Go does, each with the text of its line.
func Format(frames []Frame) string {
	var text strings.Builder
	for _, f := range frames {
		fmt.Fprintf(&text, "%s()\n", f.Function)
		if f.Line == 1 && strings.HasSuffix(f.File, ".go") {
			continue // the compiler's stand-in for no line, which is what an empty loop has. A cell's own line 1 is real.
		}
		fmt.Fprintf(&text, "\t%s:%d\n", f.File, f.Line)
		if source := f.Source(); source != "" {
			fmt.Fprintf(&text, "\t| %s\n", source)
		}
	}
	return text.String()
}

// Source is the text of the line. It is empty where the file is not at hand, as it never is to a program that is being marked.
func (f Frame) Source() string {
	if os.Getenv(cellwire.ReportVariable) != "" {
		return ""
	}
	file, _ := os.ReadFile(f.File)
	if lines := strings.Split(string(file), "\n"); f.Line >= 1 && f.Line <= len(lines) {
		return strings.TrimSpace(lines[f.Line-1])
	}
	return ""
}

var compilersName = regexp.MustCompile(`\[\.\.\.\]|-range\d+|-fm|\.func\d+|\.\d+`)

// Function names the reader's innermost function in trace as she wrote it. A
// function literal goes by the function around it, and has no name in main.
func Function(trace string) string {
	frames := Readers(trace)
	if len(frames) == 0 {
		return ""
	}
	name := compilersName.ReplaceAllString(frames[0].Function, "")
	if name = name[strings.LastIndexByte(name, '.')+1:]; name != "main" && name != "init" {
		return name
	}
	return ""
}
