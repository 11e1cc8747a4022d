package notation

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

var (
	lettersPattern = regexp.MustCompile(`[\pL\pM]+`)
	// punctuation is a single dot or dash that clings to a word or a number.
	punctuation      = regexp.MustCompile(`[\d\x00][-._]([^-._]|$)|[^-._][-._][\d\x00]`)
	pieceNamePattern = regexp.MustCompile(`(?i)^((white|black) )?(king|queen|rook|bishop|knight|amazon|pawn)$`)
	capitalised      = regexp.MustCompile(`^\p{Lu}\p{Ll}+$`)
)

// doubtWords refuses a title that happens to spell pieces, such as "Rank", if
// the board is square without it.
func (d *drawing) doubtWords() *Fault {
	for _, r := range []*row{d.rows[0], d.rows[len(d.rows)-1]} {
		if len(d.rows) == d.width()+1 && len(r.text) > 2 && capitalised.MatchString(r.text) {
			return faultAt(r.line.number, "%s may be a word or a row: if it is a row, write it in capitals%s", quote(r.text), titleHint)
		}
	}
	return nil
}

// findBrokenRows takes back the captions, among the rows or next to them, that
// may be mistyped rows. They are then refused like any other.
func (d *drawing) findBrokenRows() {
	board, p := d.sketch(func(*line) bool { return false }), d.page
	first, last := p.extent()
	for _, l := range p.lines[first : last+1] {
		if l.is(captionLine) && !isSizeOrDate(l.text) && (!hasWord(l.text) || board.resemblesRow(l, false)) {
			l.kind = rowLine
		}
	}
	for step, edge := range map[int]int{-1: first, +1: last} {
		for i := edge + step; p.at(i).is(captionLine, commentLine); i += step {
			if l := p.at(i); l.is(captionLine) && board.resemblesRow(l, !l.touches(p.at(i-step))) {
				l.kind = rowLine
			} else if l.is(captionLine) {
				break
			}
		}
	}
}

// resemblesRow reports whether a caption may be one more row of d. It gets the
// benefit of the doubt if it stands apart, or if d is square without it.
func (d *drawing) resemblesRow(l *line, apart bool) bool {
	if isSizeOrDate(l.text) {
		return false
	}
	width := d.width()
	rowMissing := !apart && len(d.rows) != width
	text := stackPattern.ReplaceAllString(l.text, "Q") // a stack is one square
	words := letterRuns(text)
	oddWord := len(words) == 1 && !capitalised.MatchString(words[0]) && (d.labelled || !strings.ContainsFunc(text, isDigit))
	if d.delimiter != "" && strings.Contains(text, d.delimiter) {
		return d.resemblesCells(d.split(l).cells, rowMissing, oddWord)
	}
	symbols := count(text, func(r rune) bool { return !isSeparator(r) && !isDigit(r) })
	marks := d.loosely(text, isEmptyMark)
	if !hasWord(text) {
		return rowMissing || symbols == width || count(text, isEmptyMark) > 1 || marks > 0
	}
	squares := d.loosely(text, isSquare)
	if marks == 0 || marks == 1 && len(words) > 3 { // prose, in which only the letters before the first word may be squares
		squares = count(strings.Join(words[:slices.IndexFunc(words, isWord)], ""), isSquare)
	}
	likeSquares := count(text, isSquare)
	switch {
	case symbols == width && (marks > 1 || oddWord && 4*likeSquares >= 3*width): // "Q..ze...", "RNBQKBIZ"
		return true
	case marks > 0 && squares >= max(width-1, 2): // "Q... top row", "..Queen."
		return true
	case !rowMissing:
		return false
	case symbols <= width+2 && 2*likeSquares > symbols && strings.ContainsFunc(text, func(r rune) bool { return isEmptyMark(r) && d.uses(string(r)) }): // "Q.ze."
		return true
	}
	return squares >= 2 && 2*squares >= width || oddWord && symbols == width // "KQ.. oops" over a wider board, "oops"
}

// loosely counts the wanted characters that are no part of a word, leaving out
// any mark for an empty square that d does not use.
func (d *drawing) loosely(text string, wanted func(rune) bool) int {
	text = lettersPattern.ReplaceAllStringFunc(text, func(letters string) string {
		if strings.ContainsFunc(letters, isForeign) {
			return "\x00"
		}
		return letters
	})
	for _, mark := range strings.Split(emptyMarks, "") {
		if !d.uses(mark) && d.uses(emptyMarks) {
			text = strings.ReplaceAll(text, mark, " ")
		}
	}
	return count(punctuation.ReplaceAllString(text, " "), wanted)
}

// resemblesCells is resemblesRow for a table, where a spreadsheet pads a title
// with empty cells to the length of a row.
func (d *drawing) resemblesCells(cells []string, rowMissing, oddWord bool) bool {
	filled := contents(cells)
	isSquareCell := func(cell string) bool {
		return utf8.RuneCountInString(cell) == 1 && count(cell, isSquare) == 1 || pieceNamePattern.MatchString(cell)
	}
	switch {
	case !slices.ContainsFunc(filled, hasWord):
		return true
	case len(cells) < d.width()-1:
		return false
	case slices.ContainsFunc(filled, isSquareCell), d.labelled && rowMissing && slices.ContainsFunc(cells, labelPattern.MatchString):
		return true
	}
	return rowMissing && len(filled) == 1 && (oddWord || cells[0] != filled[0])
}
