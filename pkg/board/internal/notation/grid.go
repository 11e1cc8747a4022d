package notation

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

const digitHint = "write an empty square as a dot, since digits count gaps only in a FEN, and never start with 0"

// A grid holds a board's rows, top first, with their cells as they were written.
type grid struct{ rows []*row }

type row struct {
	line   *line
	text   string // what a message quotes
	cells  []string
	spaces []int  // in a diagram, the spaces before each cell
	labels [2]int // on the left and on the right
}

func isFilled(cell string) bool { return cell != "" }

func (r *row) blank() bool { return !slices.ContainsFunc(r.cells, isFilled) }

// between gives the cells in a range of columns, as far as the row reaches.
func (r *row) between(from, to int) []string {
	return r.cells[min(from, len(r.cells)):min(to, len(r.cells))]
}

func (r *row) keep(from, to int) {
	r.cells = r.between(from, to)
	r.spaces = r.spaces[min(from, len(r.spaces)):min(to, len(r.spaces))]
}

// uses reports whether some square is written as one of the marks.
func (g *grid) uses(marks string) bool {
	return slices.ContainsFunc(g.rows, func(r *row) bool {
		return slices.ContainsFunc(r.cells, func(cell string) bool { return len(cell) == 1 && strings.Contains(marks, cell) })
	})
}

// width is the commonest length of a row, so that the odd row is blamed even
// if it comes first. In a tie a square board wins, and then the earlier row.
func (g *grid) width() int {
	votes := map[int]int{len(g.rows): 1}
	for _, r := range g.rows {
		votes[len(r.cells)] += 2
	}
	width := 0
	for _, r := range g.rows {
		if n := len(r.cells); width == 0 || n > 0 && votes[n] > votes[width] {
			width = n
		}
	}
	return width
}

func (g *grid) ragged() bool {
	return !every(g.rows, func(r *row) bool { return len(r.cells) == len(g.rows[0].cells) })
}

// squares checks the grid, and spells it.
func (g *grid) squares() (Squares, *Fault) {
	squares, fault := g.readCells()
	if fault != nil {
		return nil, fault
	}
	for i, r := range g.rows {
		if len(r.cells) == 0 {
			return nil, g.faultIn(i, -1, "it has no squares in %s", quote(r.line.text))
		}
		if width := g.width(); len(r.cells) != width {
			return nil, g.faultIn(i, -1, "%s has %s, but the board is %d wide%s", quote(r.text), plural(len(r.cells), "square"), width, g.hint(i))
		}
	}
	return squares, nil
}

func (g *grid) readCells() (Squares, *Fault) {
	if len(g.rows) > maxSide {
		return nil, faultAt(g.rows[maxSide].line.number, "the board has %d rows, and the limit is %dx%[2]d", len(g.rows), maxSide)
	}
	squares := make(Squares, len(g.rows))
	for i, r := range g.rows {
		for column, cell := range r.cells {
			content, whyNot := readCell(cell)
			if whyNot != "" {
				return nil, g.faultIn(i, column, "in %s, %s%s", quote(r.text), whyNot, g.hint(i))
			}
			squares[i] = append(squares[i], content)
		}
		if len(r.cells) > maxSide {
			return nil, g.faultIn(i, -1, "%s has more than %d squares, and the limit is %[2]dx%[2]d", quote(r.text), maxSide)
		}
	}
	return squares, nil
}

func readCell(cell string) (content, whyNot string) {
	inner, opened := strings.CutPrefix(cell, "(")
	inner, closed := strings.CutSuffix(inner, ")")
	switch {
	case cell == "", len(cell) == 1 && isEmptyMark(rune(cell[0])):
		return "", ""
	case opened != closed:
		return "", quote(cell) + " has an unmatched bracket"
	case only(inner, " "):
		return "", quote(cell) + " holds no piece"
	case only(cell, digits):
		return "", quote(cell) + " is not a square: " + digitHint
	case !opened && utf8.RuneCountInString(cell) > 1:
		return "", quote(cell) + " is not one square: a cell holds one letter, or several in brackets, as in (NQ)"
	}
	var letters []byte
	for _, r := range strings.ReplaceAll(inner, " ", "") {
		piece, whyNot := Piece(r)
		if letter(r) == 'X' {
			piece = 'x'
		} else if whyNot != "" {
			return "", fmt.Sprintf("%q %s", string(r), whyNot)
		}
		letters = append(letters, piece)
	}
	return string(letters), ""
}

// hint suggests a way out if a faulty row may have been meant as a title or a footer.
func (g *grid) hint(i int) string {
	r := g.rows[i]
	atEdge := len(g.rows) > 1 && (i == 0 || i == len(g.rows)-1)
	worded := isCaption(r.text) || !strings.ContainsAny(r.text, emptyMarks+delimiters)
	switch {
	case r.line.text == r.line.uncut:
		return "; to make a comment, write // or put a word after the mark"
	case atEdge && worded && !r.line.is(fenLine):
		return titleHint
	}
	return ""
}

// faultIn places a fault in a row, and in a column unless that is -1.
func (g *grid) faultIn(i, column int, format string, args ...any) *Fault {
	fault := faultAt(g.rows[i].line.number, format, args...)
	fault.Place = fmt.Sprintf("rank %d (row %d)", len(g.rows)-i, i)
	if column >= 0 {
		fault.Place = fmt.Sprintf("rank %d, file %s (row %d, column %d)", len(g.rows)-i, FileName(column), i, column)
	}
	return fault
}
