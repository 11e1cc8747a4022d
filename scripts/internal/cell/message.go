package cell

import (
	"go/scanner"
	"go/token"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

var placedMessage = regexp.MustCompile(`^(\S+?):(\d+)(?::(\d+))?: (.*)`)

// ReadError reads a line of the compiler's output. It returns false if that names no place.
// The column is 0 if there is none, as far along a very long line.
func ReadError(output string) (scanner.Error, bool) {
	found := placedMessage.FindStringSubmatch(output)
	if found == nil {
		return scanner.Error{}, false
	}
	line, _ := strconv.Atoi(found[2])
	column, _ := strconv.Atoi(found[3])
	return scanner.Error{Pos: token.Position{Filename: found[1], Line: line, Column: column}, Msg: found[4]}, true
}

// Shown returns a line of code with spaces for its tabs, whose width would depend on the screen,
// and how many spaces put a caret below a column. The compiler counts columns in bytes, from 1.
func Shown(line string, column int) (text string, indent int) {
	spaced := strings.NewReplacer("\t", "    ")
	for _, r := range spaced.Replace(line[:max(0, min(column-1, len(line)))]) {
		switch {
		case unicode.In(r, unicode.Mn, unicode.Me): // an accent on the letter before
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul):
			indent += 2
		default:
			indent++
		}
	}
	return spaced.Replace(line), indent
}
