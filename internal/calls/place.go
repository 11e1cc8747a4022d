package calls

import (
	"go/scanner"
	"go/token"
	"runtime"
	"slices"
	"strings"
	"sync"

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

// sources keeps each line once it is read, since a browser is slow to read a file.
var sources sync.Map

func (p place) source() string {
	line := traceback.Frame{File: p.File, Line: p.Line}
	text, known := sources.Load(line)
	if !known {
		text = line.Source()
		sources.Store(line, text)
	}
	return text.(string)
}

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

// An argument is one that the reader wrote in nb.Call.
type argument struct {
	name        string // without its &
	isAddress   bool   // it has an &
	isParameter bool   // of her function, so each call has its own
}

// arguments reads the n arguments of the nb.Call on p's line. It is nil if they are not all there.
func (p place) arguments(n int) []argument {
	words, signature := tokens(p.source()), tokens(p.first().source())
	start, body := slices.Index(words, "Call"), slices.Index(signature, "{")
	if start < 0 || body < 0 {
		return nil
	}
	arguments, nesting := []argument{{}}, 0
	for _, word := range words[min(start+2, len(words)):] {
		switch last := &arguments[len(arguments)-1]; {
		case nesting == 0 && word == ")" && len(arguments) == n:
			return arguments
		case nesting == 0 && (word == ")" || word == "..."):
			return nil
		case nesting == 0 && word == ",":
			arguments = append(arguments, argument{})
		case word == "&" && last.name == "":
			last.isAddress = true
		default:
			last.name += word
			last.isParameter = slices.Contains(signature[:body], last.name)
		}
		nesting += nestingOf[word]
	}
	return nil
}

var nestingOf = map[string]int{"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}

// isEarlyReturn reports whether p is a return from inside an if or a loop of the
// function that starts at first. If her source is not at hand, it may be.
func (p place) isEarlyReturn(first place) bool {
	nesting := 0
	for line := first; line.Line <= p.Line; line.Line++ {
		for _, word := range tokens(line.source()) {
			if word == "return" && line.Line == p.Line {
				return nesting > 1
			}
			nesting += nestingOf[word]
		}
	}
	return p.source() == ""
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
