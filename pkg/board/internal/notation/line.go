package notation

import (
	"regexp"
	"slices"
	"strings"
)

// A kind is the part that a line plays.
type kind int

const (
	rowLine     kind = iota // squares, sound or broken: whatever is not surely something else
	tabsLine                // only tabs and spaces: a row of empty cells, or nothing
	fenLine                 // a whole board
	headerLine              // the columns' labels
	borderLine              // a frame, an underline, or the rule of a Markdown table
	fenceLine               // the edge of a Markdown code block
	captionLine             // words: a title or a footer, unless it resembles a row
	commentLine             // never a row
)

func (k kind) is(l *line) bool { return l.kind == k }

type line struct {
	number     int
	text       string
	kind       kind
	afterBlank bool // a blank line stands before it
}

// A page holds the lines of a text that are not blank.
type page struct {
	lines []*line
	// literal says that the text opens with a line break and ends without one,
	// as an indented raw string does in Go.
	literal bool
}

var (
	fencePattern  = regexp.MustCompile("^(```+|~~~+)[^`]*$")
	borderPattern = regexp.MustCompile(`^(\+([-= ]*[-=][-= ]*\+)+|[+| ]*==[=+| ]*)$`)
)

func newPage(text string) (*page, *Fault) {
	p := &page{literal: strings.HasPrefix(text, "\n") && !strings.HasSuffix(text, "\n")}
	number, afterBlank := 0, false
	for raw := range strings.SplitSeq(text, "\n") {
		number++
		if raw == `""` { // how CSV writes a row of one empty cell
			raw = "."
		} else if inner := unquote(raw); !strings.Contains(raw, "\t") && inner != strings.TrimSpace(raw) {
			raw = inner
		}
		if only(raw, " ") {
			afterBlank = true
			continue
		}
		if len(p.lines) == maxLines {
			return nil, faultAt(number, "the input has more than %d lines; a board has at most %d rows", maxLines, maxSide)
		}
		if len(raw) > maxLineBytes {
			return nil, faultAt(number, "%s is longer than the limit of 64 KiB for a line", quote(raw))
		}
		p.lines = append(p.lines, &line{number, raw, judge(raw), afterBlank})
		afterBlank = false
	}
	p.dropClosingIndent()
	p.keepToFence()
	p.findShortFEN()
	return p, nil
}

// judge gives a line's kind, as far as the line itself can tell.
func judge(text string) kind {
	text = strings.TrimSpace(text)
	switch {
	case text == "":
		return tabsLine
	case fencePattern.MatchString(text):
		return fenceLine
	case borderPattern.MatchString(text):
		return borderLine
	case readHeader(text).plain():
		return headerLine
	case isComment(text):
		return commentLine
	case isFEN(text):
		return fenLine
	case isCaption(text):
		return captionLine
	}
	return rowLine
}

// dropClosingIndent drops the tabs before a raw string's closing quote.
func (p *page) dropClosingIndent() {
	n := len(p.lines)
	if !p.literal || n < 2 || p.lines[n-1].kind != tabsLine {
		return
	}
	last, before := p.lines[n-1].text, p.lines[n-2].text
	if n == 2 || strings.Count(last, "\t") < strings.Count(before, "\t") {
		p.lines = p.lines[:n-1]
	}
}

// keepToFence makes comments of the lines around a fenced board, all but
// those that are plainly part of another board.
func (p *page) keepToFence() {
	var outside []*line
	open, fenced := false, false
	for _, l := range p.lines {
		switch {
		case l.kind == fenceLine:
			open = !open
		case !open:
			outside = append(outside, l)
		case l.kind == rowLine, l.kind == fenLine:
			fenced = true
		}
	}
	for _, l := range outside {
		squares := l.kind == rowLine && count(l.text, isSquare) > 1 && !only(l.text, "-_ \t")
		if fenced && !squares && l.kind != fenLine {
			l.kind = commentLine
		}
	}
}

func (p *page) all(kinds ...kind) []*line {
	return slices.DeleteFunc(slices.Clone(p.lines), func(l *line) bool { return !slices.Contains(kinds, l.kind) })
}

// touches reports whether line i stands right beside a line of the given kind.
func (p *page) touches(i int, k kind) bool {
	return i > 0 && !p.lines[i].afterBlank && p.lines[i-1].kind == k ||
		i+1 < len(p.lines) && !p.lines[i+1].afterBlank && p.lines[i+1].kind == k
}

// drop turns the lines that match into blank lines.
func (p *page) drop(match func(*line) bool) {
	for i, l := range p.lines {
		if match(l) && i+1 < len(p.lines) {
			p.lines[i+1].afterBlank = true
		}
	}
	p.lines = slices.DeleteFunc(p.lines, match)
}

// bare reports whether the line holds nothing but empty cells.
func (l *line) bare() bool { return only(l.text, delimiters+`" `) }
