package notation

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxCells stops the cutting of an absurd line. It leaves room for a
// spreadsheet's empty columns.
const maxCells = 2048

// A style is how a drawn board separates its squares.
type style struct {
	delimiter string // between the cells of a table; "" in a diagram
	frame     string // in a diagram, a delimiter that only surrounds the rows
}

// chooseStyle looks for a delimiter in half of the rows at least, so that a
// stray comma stays an error.
func (p *page) chooseStyle() style {
	rows := slices.DeleteFunc(p.all(rowLine), isDashes)
	for _, d := range strings.Split(delimiters, "") {
		if d == "\t" {
			rows = append(rows, p.all(tabsLine)...)
		}
		having := 0
		for _, l := range rows {
			if strings.Contains(l.text, d) {
				having++
			}
		}
		switch {
		case having == 0, 2*having < len(rows):
		case isFrame(d, rows), d == "\t" && p.isIndented(rows):
			return style{frame: d}
		default:
			return style{delimiter: d}
		}
	}
	return style{frame: "|"}
}

// isFrame reports whether d only surrounds whole rows, as in "8 | Q... |".
func isFrame(d string, rows []*line) bool {
	wide, marked, narrow := false, false, false
	for _, l := range rows {
		cells := slices.DeleteFunc(style{delimiter: d}.split(l).cells, func(cell string) bool {
			_, label := readLabel(cell)
			return label || cell == ""
		})
		if len(cells) > 1 {
			return false
		}
		text := strings.Join(cells, "")
		if squares, _ := splitSquares(text); len(squares) > 1 {
			wide, marked = true, marked || strings.ContainsAny(text, emptyMarks)
		} else {
			narrow = true
		}
	}
	return wide && (marked || !narrow)
}

// isIndented tells an indented board one square wide from a table whose last
// column alone is filled.
func (p *page) isIndented(rows []*line) bool {
	marked := false
	for _, l := range rows {
		squares := strings.TrimLeft(l.text, " \t")
		if squares == "" || strings.Contains(squares, "\t") || strings.Count(l.text, "\t") != strings.Count(rows[0].text, "\t") {
			return false
		}
		marked = marked || strings.ContainsAny(squares, emptyMarks) || strings.ContainsFunc(squares, isDigit)
	}
	return marked || p.literal && len(rows) != strings.Count(rows[0].text, "\t")+1
}

var (
	punctuatedLabel = regexp.MustCompile(`^(\s*\d+)(?:[:)]|\.\s)`)
	// framedPattern matches a row whose outer bars enclose its cells, and do not part two.
	framedPattern = regexp.MustCompile(`^\s*[|\d].*[|\d]\s*$`)
)

// split cuts a line into cells, labels among them.
func (s style) split(l *line) *row {
	r := &row{line: l, text: l.text}
	if s.delimiter == "" {
		text := punctuatedLabel.ReplaceAllString(l.text, "$1 ")
		if s.frame != "" {
			text = strings.ReplaceAll(text, s.frame, " ")
		}
		r.text = strings.TrimSpace(l.text)
		r.cells, r.spaces = splitSquares(unquote(text))
		return r
	}
	text := l.text
	if s.delimiter == "|" && framedPattern.MatchString(text) {
		text = strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(text), "|"), "|")
	}
	r.cells = strings.SplitN(text, s.delimiter, maxCells)
	for i, cell := range r.cells {
		r.cells[i] = unquote(cell)
	}
	return r
}

// splitSquares cuts text into characters, numbers and bracketed groups, and
// counts the spaces before each.
func splitSquares(text string) (cells []string, spaces []int) {
	for len(cells) < maxCells {
		rest := strings.TrimLeft(text, " \t")
		if rest == "" {
			break
		}
		first, size := utf8.DecodeRuneInString(rest)
		if isDigit(first) {
			size = len(rest) - len(strings.TrimLeftFunc(rest, isDigit))
		} else if first == '(' {
			size = max(size, strings.IndexByte(rest, ')')+1)
		}
		cells, spaces = append(cells, rest[:size]), append(spaces, len(text)-len(rest))
		text = rest[size:]
	}
	return cells, spaces
}
