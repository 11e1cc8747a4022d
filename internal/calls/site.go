package calls

import (
	"fmt"
	"go/token"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// A Site is a call of one of our methods. It is cheap to take, and her source is read only to say something of it.
type Site struct{ pc uintptr }

// SiteOfCall is where its caller's caller was called.
func SiteOfCall() Site {
	var pc [1]uintptr
	runtime.Callers(4, pc[:]) // it counts itself and this function too
	return Site{pc[0]}
}

func (s Site) place() place {
	frame, _ := runtime.CallersFrames([]uintptr{s.pc}).Next()
	return place{frame}
}

// isOurs is true inside the course's own drawers, whose lines a reader cannot mend.
// It goes by the file, as a closure that is inlined into her function takes that function's name.
func (p place) isOurs() bool {
	_, here, _, _ := runtime.Caller(0)
	file, inCourse := strings.CutPrefix(p.File, strings.TrimSuffix(here, "internal/calls/site.go"))
	return inCourse && (strings.HasPrefix(file, "pkg/") || strings.HasPrefix(file, "notebooks/")) && !strings.HasSuffix(file, "_test.go")
}

// Sentence names the reader's line, counted from the start of her function, as a saved output must not name a temporary file.
// It starts with a space, or is empty if the line is not hers.
func (s Site) Sentence() string {
	p := s.place()
	if p.isOurs() {
		return ""
	}
	where := p.function()
	if where == "func" {
		where = "your function"
	}
	// An inlined function has no known start, and main's is the kernel's.
	if p.Func != nil && where != "main" {
		where = fmt.Sprintf("line %d of %s", p.Line-p.first().Line+1, where)
	} else if p.source() != "" {
		where = "the line"
	}
	if source := p.source(); source != "" {
		where += ": “" + source + "”"
	}
	return " See " + where + "."
}

var dropping sync.Map // by Site

// DropsResult reports whether the call, which is of method, is a statement of its own.
// It is false wherever one line of her source is not enough to be sure.
func (s Site) DropsResult(method string) bool {
	drops, known := dropping.Load(s)
	if !known {
		p := s.place()
		drops = !p.isOurs() && p.startsStatement() && isBareCall(tokens(p.source()), method)
		dropping.Store(s, drops)
	}
	return drops.(bool)
}

func (p place) startsStatement() bool {
	if p.source() == "" {
		return false
	}
	for p.Line--; p.Line > 0; p.Line-- {
		if words := tokens(p.source()); len(words) > 0 {
			return slices.Contains([]string{"\n", ";", "{", ":"}, words[len(words)-1])
		}
	}
	return true
}

// isBareCall reports whether a line, or the block of an if or a loop on one line, is only a chain that ends in a call of method.
func isBareCall(words []string, method string) bool {
	words, ends := cutLast(words, "\n") // the scanner's semicolon, which a line that goes on has not
	if !ends {
		return false
	}
	if block, ok := cutLast(words, "}"); ok && (words[0] == "if" || words[0] == "for") {
		words = block[opener(block)+1:]
	}
	call, ok := cutLast(words, ")")
	if !ok {
		return false
	}
	receiver, ok := cutLast(call[:max(opener(call), 0)], method)
	// What is left must be as in "g." or "grids[i].Write(…).", with no keyword, operator or assignment.
	for ok && len(receiver) > 0 {
		receiver, ok = cutLast(receiver, ".")
		for ok && len(receiver) > 0 && nestingOf[receiver[len(receiver)-1]] < 0 {
			receiver = receiver[:max(opener(receiver[:len(receiver)-1]), 0)]
		}
		if ok = ok && len(receiver) > 0 && token.IsIdentifier(receiver[len(receiver)-1]); ok {
			receiver = receiver[:len(receiver)-1]
		}
	}
	return ok
}

func cutLast(words []string, last string) ([]string, bool) {
	if len(words) == 0 || words[len(words)-1] != last {
		return words, false
	}
	return words[:len(words)-1], true
}

// opener finds the innermost bracket that words leave open, or is -1.
func opener(words []string) int {
	nesting := 0
	for i, word := range slices.Backward(words) {
		if nesting += nestingOf[word]; nesting > 0 {
			return i
		}
	}
	return -1
}
