package calls

import (
	"go/scanner"
	"go/token"
	"runtime"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/internal/traceback"
)

// A place is a line of the reader's code.
type place struct{ runtime.Frame }

// callerOfCall skips itself, Enter and nb.Call.
func callerOfCall() place { return caller(3) }

// callerOfLeave skips itself and the function that nb.Call returned.
func callerOfLeave() place { return caller(2) }

func caller(skip int) place {
	var pc [1]uintptr
	runtime.Callers(skip+2, pc[:]) // it counts itself and this function too
	frame, _ := runtime.CallersFrames(pc[:]).Next()
	return place{frame}
}

// isUnwinding is true where a deferred function is run by a panic, and not by a return.
func (p place) isUnwinding() bool {
	return p.Function == "runtime.gopanic" || p.Function == "runtime.Goexit"
}

func (p place) source() string { return traceback.Frame{File: p.File, Line: p.Line}.Source() }

// first is the first line of the function that p is in.
func (p place) first() place {
	if p.Func != nil {
		p.File, p.Line = p.Func.FileLine(p.Entry)
	}
	return p
}

// function names the function that p is in. A closure goes by the variable that holds it.
func (p place) function() string {
	words := tokens(p.first().source())
	if i := slices.Index(words, "func"); i >= 2 && (words[i-1] == "=" || words[i-1] == ":=") {
		return words[i-2]
	}
	name := strings.ReplaceAll(p.Function, "[...]", "")
	name = name[strings.LastIndexByte(name, '.')+1:]
	if strings.TrimLeft(strings.TrimPrefix(name, "func"), "0123456789") == "" {
		return "func" // the compiler's number for it means nothing to her
	}
	return name
}

// arguments reads the n arguments of the nb.Call on p's line, without any &. It is nil if they are not all there.
func (p place) arguments(n int) []string {
	words := tokens(p.source())
	start := slices.Index(words, "Call")
	if start < 0 {
		return nil
	}
	names, nesting := []string{""}, 0
	for _, word := range words[min(start+2, len(words)):] {
		switch last := &names[len(names)-1]; {
		case nesting == 0 && word == ")" && len(names) == n:
			return names
		case nesting == 0 && (word == ")" || word == "..."):
			return nil
		case nesting == 0 && word == ",":
			names = append(names, "")
		case word != "&" || *last != "":
			*last += word
		}
		switch word {
		case "(", "[", "{":
			nesting++
		case ")", "]", "}":
			nesting--
		}
	}
	return nil
}

func tokens(line string) (words []string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(line)), []byte(line), nil, 0)
	for {
		_, kind, text := s.Scan()
		if kind == token.EOF {
			return words
		}
		if text == "" {
			text = kind.String()
		}
		words = append(words, text)
	}
}
