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
	sizePattern = regexp.MustCompile(`^(\d+ ?[xX] ?\d+|[nN] ?= ?\d+):?$`)
	// commentPattern gives what stands before a line's first mark, the mark, and the letters after it, spaced or not.
	commentPattern = regexp.MustCompile(`^(.*?)(#+|%+|//+)(?: +(\pL\pL)|(\pL*))`)
	// errorPattern matches what a spreadsheet leaves of a broken cell, such as "#REF!".
	errorPattern = regexp.MustCompile(`#[A-Z/0]+[!?]`)
	stackPattern = regexp.MustCompile(`(?i)\([KQRBNAX♔-♞]+\)`)
)

// isForeign reports whether r is a letter that stands for no square.
func isForeign(r rune) bool { return unicode.IsLetter(r) && !isSquare(r) }

// isWord reports whether a run of letters is surely a word: it has a vowel,
// and more foreign letters than one slip or one wrong symbol would give.
func isWord(letters string) bool {
	letters = strings.ToLower(letters)
	foreign := slices.DeleteFunc([]rune(letters), func(r rune) bool { return !isForeign(r) })
	vowel := func(r rune) bool { return r > unicode.MaxASCII || strings.ContainsRune("aeiou", r) }
	return len(slices.Compact(foreign)) > 1 && strings.ContainsFunc(letters, vowel)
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

// newLine judges a line without its comment. Some people draw squares with # or %,
// so a mark with no word after it must follow a space, and may yet be restored.
func newLine(number int, text string) *line {
	l := &line{number: number, text: text, kind: judge(text)}
	match := commentPattern.FindStringSubmatch(text)
	if match == nil || l.is(headerLine) { // the mark is in a table's corner
		return l
	}
	before, mark := match[1], match[2]
	alone := only(before, " \t\"")
	apart := alone || only(before[len(before)-1:], " \t") && !strings.HasSuffix(before, "/ ")
	worded := match[3] != "" || isWord(match[4]) || apart && hasWord(text[len(before):])
	if !apart && (!worded || mark[0] == '%') || judge(before) == captionLine { // "4//4", "100% sure", "Puzzle #2"
		return l
	}
	if mark[0] != '/' && (!worded || errorPattern.MatchString(text)) {
		l.uncut = text
	}
	if l.kind = commentLine; !alone {
		l.text, l.kind = before, judge(before)
	}
	return l
}

// restoreMarks takes a doubtful mark for a square if its line is then laid out
// like the rows, as "# . . Q" is. The row is refused later, like any broken one.
func (d *drawing) restoreMarks() {
	sure := slices.DeleteFunc(d.page.all(rowLine), func(l *line) bool { return l.uncut != "" })
	fieldsByCells := map[int]int{} // how the rows of each length are spaced
	for _, l := range sure {
		fieldsByCells[len(d.split(l).cells)] = len(strings.Fields(l.text))
	}
	for _, l := range d.page.lines {
		cells, fields := d.split(&line{text: l.uncut}).cells, len(strings.Fields(l.uncut))
		rowFields, fits := fieldsByCells[len(cells)]
		alike := fits && (fields == rowFields || fields == len(cells) || d.delimiter != "" && !strings.Contains(cells[0], " "))
		banner := only(l.uncut, `#%" `+delimiters) && len(cells) == len(sure) // the board is square without it
		if l.uncut != "" && !banner && (alike || len(sure) == 0 && l.is(rowLine)) {
			l.text, l.kind = l.uncut, rowLine
		}
	}
}
