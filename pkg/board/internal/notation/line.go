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

type line struct {
	number int
	text   string
	kind   kind
	uncut  string // the whole line, if what was taken for its comment may be squares
}

func (l *line) is(kinds ...kind) bool { return slices.Contains(kinds, l.kind) }

// bare reports whether the line holds nothing but empty cells.
func (l *line) bare() bool { return only(l.text, delimiters+`" `) }

// A page holds the lines of a text that are not blank.
type page struct {
	lines []*line
	// literal says that the text opens with a line break and ends without one,
	// as an indented raw string does in Go.
	literal bool
}

var (
	fencePattern  = regexp.MustCompile("^(```+|~~~+)[^`]*$")
	borderPattern = regexp.MustCompile(`^(\+([-= ]*[-=][-= ]*\+)+|[+| ]*==[=+| ]*|\|--+(\+--+)+\|)$`)
)

func (p *page) load(raw string) *Fault {
	text := Plain(decode(raw))
	switch {
	case strings.HasPrefix(raw, "PK\x03\x04"), strings.HasPrefix(raw, "\xd0\xcf\x11\xe0"):
		return faultAt(0, "the input is a workbook or an archive, not text: save the board as CSV")
	case strings.Contains(text, "\x00"):
		return faultAt(0, "the input is not text in UTF-8, UTF-16 or Windows-1252")
	}
	p.literal = strings.HasPrefix(text, "\n") && !strings.HasSuffix(text, "\n")
	for i, raw := range strings.Split(unwrap(text), "\n") {
		if raw == `""` { // how CSV writes a row of one empty cell
			raw = "."
		} else if inner := unquote(raw); !strings.Contains(raw, "\t") && inner != strings.TrimSpace(raw) {
			raw = inner
		}
		switch {
		case only(raw, " "):
		case len(p.lines) == maxLines:
			return faultAt(i+1, "the input has more than %d lines; a board has at most %d rows", maxLines, maxSide)
		case len(raw) > maxLineBytes:
			return faultAt(i+1, "%s is longer than the limit of 64 KiB for a line", quote(raw))
		default:
			p.lines = append(p.lines, newLine(i+1, raw))
		}
	}
	// The tabs before a raw string's closing quote are no row.
	if n := len(p.lines); p.literal && n > 1 && p.at(n-1).is(tabsLine) &&
		(n == 2 || strings.Count(p.at(n-1).text, "\t") < strings.Count(p.at(n-2).text, "\t")) {
		p.lines = p.lines[:n-1]
	}
	p.keepToFence()
	p.findShortFEN()
	return p.refuseGame(pgnTag.MatchString(text))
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
	case isFEN(text):
		return fenLine
	case isCaption(text):
		return captionLine
	}
	return rowLine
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
	return slices.DeleteFunc(slices.Clone(p.lines), func(l *line) bool { return !l.is(kinds...) })
}

// at gives line i, or a fence beyond either end.
func (p *page) at(i int) *line {
	if i < 0 || i >= len(p.lines) {
		return &line{kind: fenceLine, number: -1}
	}
	return p.lines[i]
}

// touches reports whether no blank line parts l from other.
func (l *line) touches(other *line) bool {
	return other.number == l.number-1 || other.number == l.number+1
}
