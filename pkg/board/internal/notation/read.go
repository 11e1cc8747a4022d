// Package notation finds the one board in a text, as people type and save it.
//
// The text is decoded (decode.go) and each line is judged on its own (line.go,
// prose.go). A FEN record is then read at once (fen.go). The lines of a drawn
// board (drawing.go) are cut into cells (cells.go) and told from their borders
// (border.go) and titles (title.go); then they lose their labels (header.go,
// label.go) and their margins (margin.go). Both kinds end as a grid, which is
// checked square by square (grid.go).
//
// One rule runs through it all: a text with two likely readings is refused,
// with a word on how to settle it.
package notation

import "slices"

const (
	// maxSide is the largest n for which queens are placed.
	maxSide = 64
	// These leave room for a document around the board, and for a FEN with
	// pieces stacked on every square. Blank lines are not counted.
	maxLines, maxLineBytes = 10_000, 64 << 10
)

// Read returns the board's squares by row, top first. Each is spelt in the
// letters KQRBNA and x, and is "" if it is empty.
func Read(raw string) ([][]string, *Fault) {
	text, fault := decode(raw)
	if fault != nil {
		return nil, fault
	}
	p, fault := newPage(text)
	if fault != nil {
		return nil, fault
	}
	read := p.readDrawing
	if slices.ContainsFunc(p.lines, fenLine.is) {
		read = p.readFEN
	}
	g, fault := read()
	if fault != nil {
		return nil, fault
	}
	return g.squares()
}
