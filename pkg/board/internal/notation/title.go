package notation

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	datePattern = regexp.MustCompile(`^(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})\b`)
	// sizePattern matches titles such as "8x8" and "n = 8", whose letters are also squares.
	sizePattern    = regexp.MustCompile(`^(\d+ ?[xX] ?\d+|[nN] ?= ?\d+):?$`)
	lettersPattern = regexp.MustCompile(`[\pL\pM]+`)
	// punctuation is a single dot or dash that clings to a word or a number.
	punctuation      = regexp.MustCompile(`[\d\x00][-._]([^-._]|$)|[^-._][-._][\d\x00]`)
	pieceNamePattern = regexp.MustCompile(`(?i)^((white|black) )?(king|queen|rook|bishop|knight|amazon|pawn)$`)
	capitalised      = regexp.MustCompile(`^\p{Lu}\p{Ll}+$`)
)

// isForeign reports whether r is a letter that stands for no square.
func isForeign(r rune) bool { return unicode.IsLetter(r) && !isSquare(r) }

// isWord reports whether a run of letters is surely a word: it has a vowel,
// and more foreign letters than one slip or one wrong symbol would give.
func isWord(letters string) bool {
	letters = strings.ToLower(letters)
	foreign := strings.Map(func(r rune) rune {
		if isForeign(r) {
			return r
		}
		return -1
	}, letters)
	first, _ := utf8.DecodeRuneInString(foreign)
	vowel := func(r rune) bool { return r > unicode.MaxASCII || strings.ContainsRune("aeiou", r) }
	return !only(foreign, string(first)) && strings.ContainsFunc(letters, vowel)
}

func letterRuns(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
}

func hasWord(text string) bool { return slices.ContainsFunc(letterRuns(text), isWord) }

func isSizeOrDate(text string) bool {
	text = strings.TrimFunc(text, isSeparator)
	return sizePattern.MatchString(text) || datePattern.MatchString(text)
}

// isCaption also admits doubtful words, such as "Plan" and "CSV". The board decides those.
func isCaption(text string) bool {
	return isSizeOrDate(text) || slices.ContainsFunc(letterRuns(text), func(letters string) bool {
		return utf8.RuneCountInString(letters) > 1 && strings.ContainsFunc(letters, isForeign)
	})
}

// isComment leaves out a row that draws its first square as #, such as "# . . Q" or "#,,".
func isComment(text string) bool {
	rest := strings.TrimLeft(strings.TrimPrefix(text, `"`), "#")
	if strings.HasPrefix(text, "//") || !strings.HasPrefix(strings.TrimPrefix(text, `"`), "#") {
		return strings.HasPrefix(text, "//")
	}
	if hasWord(rest) || strings.ContainsFunc(rest, isDigit) {
		return true
	}
	return strings.HasPrefix(rest, " ") && len(letterRuns(rest)) > 0 && !strings.ContainsAny(rest, emptyMarks+"#") &&
		slices.ContainsFunc(letterRuns(rest), func(letters string) bool { return len(letters) > 1 })
}

// findBrokenRows takes back the captions, among the rows or next to them, that
// may be mistyped rows. They are then refused like any other.
func (d *drawing) findBrokenRows() *Fault {
	board := d.sketch(func(*line) bool { return false })
	lines := d.page.lines
	first, last := d.page.extent()
	for i := first; i <= last; i++ {
		if l := lines[i]; l.kind == captionLine && !isSizeOrDate(l.text) && (!hasWord(l.text) || board.resemblesRow(l, false)) {
			l.kind = rowLine
		}
	}
	resembles := func(i int, apart bool) bool {
		return lines[i].kind == captionLine && board.resemblesRow(lines[i], apart)
	}
	for i := first - 1; i >= 0 && resembles(i, lines[i+1].afterBlank); i-- {
		lines[i].kind = rowLine
	}
	for i := last + 1; i < len(lines) && resembles(i, lines[i].afterBlank); i++ {
		lines[i].kind = rowLine
	}
	return nil
}

// resemblesRow reports whether a caption may be one more row of d. It gets the
// benefit of the doubt if it stands apart, or if d is square without it.
func (d *drawing) resemblesRow(l *line, apart bool) bool {
	if isSizeOrDate(l.text) {
		return false
	}
	width := d.width()
	rowMissing := !apart && len(d.rows) != width
	words := letterRuns(l.text)
	oddWord := len(words) == 1 && !capitalised.MatchString(words[0]) && (d.labelled || !strings.ContainsFunc(l.text, isDigit))
	if d.delimiter != "" && strings.Contains(l.text, d.delimiter) {
		return d.resemblesCells(d.split(l).cells, rowMissing, oddWord)
	}
	symbols := count(l.text, func(r rune) bool { return !isSeparator(r) && !isDigit(r) })
	if !hasWord(l.text) {
		return rowMissing || symbols == width || count(l.text, isEmptyMark) > 1 || d.loosely(l.text, isEmptyMark) > 0
	}
	marks := d.loosely(l.text, isEmptyMark)
	squares := d.loosely(l.text, isSquare)
	if marks == 0 { // then only the letters before the first word can be a row's
		squares = count(strings.Join(words[:slices.IndexFunc(words, isWord)], ""), isSquare)
	}
	switch {
	case symbols == width && (marks > 1 || oddWord && 4*count(l.text, isSquare) >= 3*width):
		return true
	case marks > 0 && squares >= max(width-1, 2): // a row with a note, or with a piece spelt out
		return true
	case !rowMissing:
		return false
	}
	return squares >= 2 && 2*squares >= width || oddWord && symbols == width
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
	filled := slices.DeleteFunc(slices.Clone(cells), func(cell string) bool {
		_, label := readLabel(cell)
		return label || cell == ""
	})
	isSquareCell := func(cell string) bool {
		return utf8.RuneCountInString(cell) == 1 && count(cell, isSquare) == 1 || pieceNamePattern.MatchString(cell)
	}
	switch {
	case !slices.ContainsFunc(filled, hasWord):
		return true
	case len(cells) < d.width()-1:
		return false
	case slices.ContainsFunc(filled, isSquareCell):
		return true
	}
	return rowMissing && len(filled) == 1 && (oddWord || cells[0] != filled[0])
}
