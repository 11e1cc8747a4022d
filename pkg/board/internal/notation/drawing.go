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

func (p *page) readDrawing() (Squares, *Fault) {
	d := &drawing{page: p, style: p.chooseStyle()}
	d.restoreMarks()
	if d.delimiter == "\t" {
		for _, l := range p.all(tabsLine) {
			l.kind = rowLine
		}
	}
	p.lines = slices.DeleteFunc(p.lines, func(l *line) bool {
		return l.is(tabsLine) || d.delimiter == "" && l.bare() && strings.Contains(l.text, d.frame)
	})
	if fault := firstFault(d.requireRows, d.findBorders, d.findShortRule, d.findShortHeaders, d.collectRows, d.findHeader, d.takeRowLabels); fault != nil {
		return nil, fault
	}
	if fault := firstFault(d.trimMargins, d.checkSpacing, d.requireOneBoard, d.doubtWords, d.orient); fault != nil {
		// A wrong symbol upsets the layout too, and is the plainer thing to report.
		_, wrongSymbol := d.readCells()
		return nil, cmp.Or(wrongSymbol, fault)
	}
	return d.squares()
}

func firstFault(steps ...func() *Fault) (fault *Fault) {
	for i := 0; i < len(steps) && fault == nil; i++ {
		fault = steps[i]()
	}
	return fault
}

func (d *drawing) requireRows() *Fault {
	rows := d.page.all(rowLine)
	// Whitespace is a board only if it is a square of empty cells.
	whitespace := every(rows, func(l *line) bool { return only(l.text, " \t") })
	if len(rows) > 0 && (!whitespace || len(rows) == strings.Count(rows[0].text, "\t")+1) {
		return nil
	}
	for _, l := range d.page.all(captionLine) {
		if i := strings.IndexFunc(l.text, isForeign); i >= 0 && !hasWord(l.text) {
			return faultAt(l.number, "no board found: %.1q in %s is not a piece: %s", l.text[i:], quote(l.text), pieceHint)
		}
	}
	if others := d.page.all(captionLine, commentLine, headerLine, borderLine); len(others) > 0 {
		return faultAt(others[0].number, "no board found: %s is neither a row of squares nor a FEN", quote(others[0].text))
	}
	return faultAt(0, "the input is empty: it holds no board")
}

// extent gives the indexes of the board's first and last lines. Rows of empty
// cells belong to it, but not from beyond a title or a header.
func (p *page) extent() (first, last int) {
	rows := p.all(rowLine)
	if !every(rows, (*line).bare) {
		rows = slices.DeleteFunc(rows, (*line).bare)
	}
	first, last = slices.Index(p.lines, rows[0]), slices.Index(p.lines, rows[len(rows)-1])
	for p.at(first-1).is(rowLine, borderLine) {
		first--
	}
	for p.at(last+1).is(rowLine, borderLine) {
		last++
	}
	return first, last
}

func (d *drawing) collectRows() *Fault {
	d.findBrokenRows()
	first, last := d.page.extent()
	for i, l := range d.page.lines[first : last+1] {
		switch l.kind {
		case borderLine, commentLine:
		case rowLine:
			d.rows = append(d.rows, d.split(l))
		case captionLine, fenLine:
			return faultAt(l.number, "%s stands between rows: give one board, not two, with any words above or below it", quote(l.text))
		default:
			return secondBoard((&page{lines: d.page.lines[first+i:]}).all(rowLine)[0])
		}
	}
	return nil
}

// requireOneBoard refuses rows that may be two boards, one above or beside
// the other. Labels, which are checked later, leave no such doubt.
func (d *drawing) requireOneBoard() *Fault {
	if d.labelled || len(d.rows) > maxSide {
		return nil
	}
	blanks, borders := make([]bool, len(d.rows)-1), make([]bool, len(d.rows)-1)
	for i := range blanks {
		above, below := d.rows[i].line.number, d.rows[i+1].line.number
		between := func(l *line) bool { return above < l.number && l.number < below }
		rules, comments := tally(d.page.all(borderLine), between), tally(d.page.all(commentLine), between)
		if len(d.rows) != d.width() || 2*(i+1) == len(d.rows) {
			comments = 0 // they may be a second board's title, so they part the rows as a blank line does
		}
		blanks[i], borders[i] = below-above-1 > rules+comments, rules > 0
	}
	doubleSpaced := len(blanks) > 1 && d.width() > 1 && !slices.Contains(blanks, false)
	for i, r := range d.rows[1:] {
		underMarkdownHeader := i == 0 && d.delimiter == "|"
		if blanks[i] && !doubleSpaced || borders[i] && slices.Contains(borders, false) && !underMarkdownHeader {
			return faultAt(r.line.number, "%s; if they are one board, remove the line that splits it", secondBoard(r.line).Cause)
		}
	}
	return nil
}

// checkSpacing looks in a diagram for spaces that do more than part the squares.
func (d *drawing) checkSpacing() *Fault {
	width := d.width()
	if d.delimiter != "" || width == 0 || d.ragged() {
		return nil
	}
	if (!d.labelled || width == 1 && d.header == nil) && !d.uses(emptyMarks) {
		start := func(r *row) int { return strings.Index(r.line.text, r.cells[0]) }
		for i, r := range d.rows {
			// Labels of one digit and of two may differ in either measure, but not in both.
			shifted, respaced := start(r) != start(d.rows[0]), !slices.Equal(r.spaces, d.rows[0].spaces)
			if shifted && respaced || !d.labelled && (shifted || respaced) {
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
