package notation

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

var (
	dashesPattern    = regexp.MustCompile(`^[\s|+]*(:?-{2,}:?|:-:?|-:|_{2,})([\s|+]+(:?-{2,}:?|:-:?|-:))*[\s|+]*$`)
	shortRulePattern = regexp.MustCompile(`^\s*\|?( *- *\|)+( *-)?\s*$`)
)

// isDashes reports whether a line may be a border as well as a row of empty squares.
func isDashes(l *line) bool { return dashesPattern.MatchString(l.text) }

// sketch gives the rows found so far, less those to leave out, without their labels.
func (d *drawing) sketch(leaveOut func(*line) bool) *drawing {
	s := &drawing{style: d.style}
	first, last := d.page.extent()
	for _, l := range d.page.lines[first : last+1] {
		if l.kind == rowLine && !leaveOut(l) {
			s.rows = append(s.rows, d.split(l))
		}
	}
	s.cutLabels()
	return s
}

// findBorders decides which lines of dashes are borders, by how the other rows are written.
func (d *drawing) findBorders() *Fault {
	others := d.sketch(isDashes)
	if len(others.rows) == 0 {
		return nil
	}
	width, height := others.width(), len(others.rows)
	spaced := width > 1 && every(others.rows, func(r *row) bool { return len(r.spaces) > 1 && r.spaces[1] > 0 })
	dashes := slices.DeleteFunc(d.page.all(rowLine), func(l *line) bool { return !isDashes(l) })
	for _, l := range dashes {
		cells := d.split(l).cells
		mark := "-"
		if strings.Contains(l.text, "_") {
			mark = "_"
		}
		writtenAlike := others.uses(mark) || !others.uses(emptyMarks)
		fits := len(cells) == width && only(strings.Join(cells, ""), emptyMarks)
		switch {
		case d.delimiter != "", others.labelled, !fits && height+len(dashes)-1 == width && d.page.underlines(l):
			l.kind = borderLine
		case writtenAlike && !spaced, height+len(dashes) == width: // a row, if a broken one
		case fits:
			return faultAt(l.number, "%s may be a border or a row of empty squares: remove it, or write it as the other rows are", quote(l.text))
		default:
			l.kind = borderLine
		}
	}
	return nil
}

// underlines reports whether l stands right below words of its own length.
func (p *page) underlines(l *line) bool {
	length := func(l *line) int { return utf8.RuneCountInString(strings.TrimSpace(l.text)) }
	above := p.at(slices.Index(p.lines, l) - 1)
	return above.is(captionLine) && above.touches(l) && length(above) == length(l)
}

// findShortRule finds a Markdown table's rule with one dash to a cell, as in |-|-|.
func (d *drawing) findShortRule() *Fault {
	lines := d.page.all(rowLine, headerLine, borderLine)
	if d.delimiter != "|" || len(lines) < 3 || lines[0].kind == borderLine || !strings.Contains(lines[0].text, "|") ||
		lines[1].kind != rowLine || !shortRulePattern.MatchString(lines[1].text) {
		return nil
	}
	head, rule := lines[0], lines[1]
	others := d.sketch(func(l *line) bool { return l == rule })
	switch {
	case len(others.rows) == 0:
	case head.kind == headerLine, others.labelled, head.bare(),
		!others.uses("-") && (others.uses(emptyMarks) || !every(others.rows, func(r *row) bool { return every(r.cells, isFilled) })):
		rule.kind = borderLine
	case len(others.rows) == others.width():
		return faultAt(rule.number, "%s may be a Markdown rule or a row of empty squares: write a rule as |---|, or empty squares as dots", quote(rule.text))
	}
	return nil
}
