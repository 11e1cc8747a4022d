package notation

import (
	"cmp"
	"slices"
	"strings"
)

// A drawing is a board with a line to a row: a diagram or a table.
type drawing struct {
	grid
	style
	page     *page
	header   *header // nil if the columns have no labels
	labelled bool    // the rows have labels
}

func (p *page) readDrawing() (*grid, *Fault) {
	d := &drawing{page: p, style: p.chooseStyle()}
	if d.delimiter == "\t" {
		for _, l := range p.all(tabsLine) {
			l.kind = rowLine
		}
	}
	p.drop(func(l *line) bool {
		return l.kind == tabsLine || d.delimiter == "" && l.bare() && strings.Contains(l.text, d.frame)
	})
	if fault := firstFault(d.requireRows, d.findBorders, d.findShortHeaders, d.findBrokenRows,
		d.collectRows, d.findHeader, d.takeRowLabels); fault != nil {
		return nil, fault
	}
	if fault := firstFault(d.trimMargins, d.requireOneBoard, d.doubtMargins, d.doubtWords, d.orient); fault != nil {
		// A wrong symbol upsets the layout too, and is the plainer thing to report.
		_, wrongSymbol := d.readCells()
		return nil, cmp.Or(wrongSymbol, fault)
	}
	return &d.grid, nil
}

func firstFault(steps ...func() *Fault) *Fault {
	for _, step := range steps {
		if fault := step(); fault != nil {
			return fault
		}
	}
	return nil
}

func (d *drawing) requireRows() *Fault {
	rows := d.page.all(rowLine)
	// Whitespace is a board only if it is a square of empty cells.
	whitespace := !slices.ContainsFunc(rows, func(l *line) bool { return !only(l.text, " \t") })
	if len(rows) > 0 && (!whitespace || len(rows) == strings.Count(rows[0].text, "\t")+1) {
		return nil
	}
	for _, l := range d.page.all(captionLine) {
		for _, r := range l.text {
			if _, whyNot := Piece(r); isForeign(r) {
				return faultAt(l.number, "no board found: %q in %s %s", string(r), quote(l.text), whyNot)
			}
		}
	}
	if others := d.page.all(captionLine, commentLine, headerLine, borderLine); len(others) > 0 {
		return faultAt(others[0].number, "no board found: %s is not a row of squares", quote(others[0].text))
	}
	return faultAt(0, "the input is empty: it holds no board")
}

// extent gives the indexes of the board's first and last lines. Rows of empty
// cells belong to it, but not from beyond a title or a header.
func (p *page) extent() (first, last int) {
	filled := func(l *line) bool { return l.kind == rowLine && !l.bare() }
	if !slices.ContainsFunc(p.lines, filled) {
		filled = rowLine.is
	}
	first = slices.IndexFunc(p.lines, filled)
	for i, l := range p.lines {
		if filled(l) {
			last = i
		}
	}
	within := func(i int) bool {
		return 0 <= i && i < len(p.lines) && (p.lines[i].kind == rowLine || p.lines[i].kind == borderLine)
	}
	for within(first - 1) {
		first--
	}
	for within(last + 1) {
		last++
	}
	return first, last
}

func (d *drawing) collectRows() *Fault {
	first, last := d.page.extent()
	lines := d.page.lines[first : last+1]
	var afterBlank, afterBorder bool
	for i, l := range lines {
		afterBlank = afterBlank || l.afterBlank
		switch l.kind {
		case borderLine:
			afterBorder = true
		case rowLine:
			r := d.split(l)
			r.afterBlank, r.afterBorder = afterBlank, afterBorder
			d.rows, afterBlank, afterBorder = append(d.rows, r), false, false
		case captionLine, commentLine:
			return faultAt(l.number, "%s stands between rows: give one board, not two, with any words above or below it", quote(l.text))
		default:
			return secondBoard(lines[i+slices.IndexFunc(lines[i:], rowLine.is)])
		}
	}
	return nil
}

// requireOneBoard refuses rows that may be two boards, one above or beside
// the other. Labels, which are checked later, leave no such doubt.
func (d *drawing) requireOneBoard() *Fault {
	if fault := d.checkSpacing(); fault != nil || d.labelled {
		return fault
	}
	rest := d.rows[1:]
	doubleSpaced := len(rest) > 1 && d.width() > 1 && every(rest, func(r *row) bool { return r.afterBlank })
	ruled := every(rest, func(r *row) bool { return r.afterBorder })
	for i, r := range rest {
		underMarkdownHeader := i == 0 && d.delimiter == "|"
		if r.afterBlank && !doubleSpaced || r.afterBorder && !ruled && !underMarkdownHeader {
			fault := secondBoard(r.line)
			fault.Cause += "; if they are one board, remove the line that splits it"
			return fault
		}
	}
	return nil
}

// checkSpacing looks in a diagram for spaces that do more than part the squares.
func (d *drawing) checkSpacing() *Fault {
	width := d.width()
	if d.delimiter != "" || !every(d.rows, func(r *row) bool { return len(r.cells) == width }) {
		return nil
	}
	if !d.labelled && !d.uses(emptyMarks) {
		indent := func(r *row) int { return len(r.line.text) - len(strings.TrimLeft(r.line.text, " \t")) }
		for i, r := range d.rows {
			if indent(r) != indent(d.rows[0]) || !slices.Equal(r.spaces, d.rows[0].spaces) {
				return d.faultIn(i, -1, "%s does not line up with the first row: write an empty square as a dot, not a space", quote(r.line.text))
			}
		}
	}
	if width == len(d.rows) || width < 3 || len(d.rows) < 2 || d.header != nil {
		return nil
	}
	gaps := slices.Clone(d.rows[0].spaces[1:]) // the narrowest gap after each column
	for _, r := range d.rows {
		for i := range gaps {
			gaps[i] = min(gaps[i], r.spaces[i+1])
		}
	}
	if widest := slices.Max(gaps); widest > slices.Min(gaps) {
		return d.faultIn(0, slices.Index(gaps, widest)+1,
			"a second board seems to start after the gap in %s: give one board, not two, evenly spaced", quote(d.rows[0].text))
	}
	return nil
}

func every[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}
