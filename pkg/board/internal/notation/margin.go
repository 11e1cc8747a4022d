package notation

import (
	"slices"
	"strings"
)

const edgesHint = "label the ranks and files, or put a dot in every empty square"

// trimMargins takes off a table's empty cells that are not squares. Labels show
// which those are, and so does a mark in every square. Failing both, and a frame,
// the table must be square, since spreadsheets and editors add and drop empty cells.
func (d *drawing) trimMargins() *Fault {
	if d.delimiter == "" {
		return nil
	}
	if d.header != nil {
		d.trimToHeader()
	}
	if d.trimToMarks() || len(d.rows) == d.width() || d.labelled && d.header != nil || d.ragged() {
		return nil
	}
	top := slices.Index(d.page.lines, d.rows[0].line)
	framed := d.delimiter == "|" && len(d.page.all(borderLine)) > 0
	// Markdown demands a header, so a table without one has an empty one.
	emptyHeader := framed && d.rows[0].line.bare() && d.page.at(top+1).is(borderLine) && !d.page.at(top-1).is(borderLine)
	switch {
	case emptyHeader && len(d.rows) == d.width()+1:
		d.rows = d.rows[1:]
	case emptyHeader:
		return faultAt(d.rows[0].line.number, "this empty header may or may not be a row of the board: %s", edgesHint)
	case !framed:
		return faultAt(d.rows[0].line.number, "the table is %dx%d, not square, so empty rows or columns may have been dropped or added: %s",
			d.width(), len(d.rows), edgesHint)
	}
	return nil
}

func (d *drawing) trimToHeader() {
	left := 0
	if !d.labelled && strings.Contains(d.header.line.text, d.delimiter) {
		left = slices.IndexFunc(d.split(d.header.line).cells, isFilled)
	}
	right := left + d.header.columns
	outside := func(r *row) bool {
		return slices.ContainsFunc(slices.Concat(r.between(0, left), r.between(right, maxCells)), isFilled)
	}
	if left >= 0 && !slices.ContainsFunc(d.rows, outside) {
		for _, r := range d.rows {
			r.keep(left, right)
		}
	}
}

// trimToMarks reports whether the table marks its empty squares. If so it keeps
// only the block of filled cells.
func (d *drawing) trimToMarks() bool {
	rows := slices.DeleteFunc(slices.Clone(d.rows), func(r *row) bool { return !d.labelled && r.blank() })
	left, right, columns := maxCells, 0, 0
	for _, r := range d.rows {
		for i, cell := range r.cells {
			if columns = max(columns, i+1); cell != "" || d.header != nil {
				left, right = min(left, i), max(right, i+1)
			}
		}
	}
	// A mark or two in a corner of an empty table do not make a block.
	block := len(rows) > 1 && right-left > 1 || 2*len(rows)*(right-left) >= columns*len(d.rows)
	if !d.uses(emptyMarks) || !block || !every(rows, func(r *row) bool { return r.blank() || every(r.between(left, right), isFilled) }) {
		return false
	}
	for _, r := range rows {
		r.keep(left, right)
	}
	d.rows = rows
	return true
}
