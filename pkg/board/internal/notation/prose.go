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
	commentPattern = regexp.MustCompile(`^"?(#+|//)( .*|\d+[,;\s]*)$`)
	stackPattern   = regexp.MustCompile(`(?i)\([KQRBNAX♔-♞]+\)`)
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

// isComment leaves out a row whose first square is a # or a spreadsheet's
// error, such as "# . . Q" or "#REF!,Q,".
func isComment(text string) bool {
	match := commentPattern.FindStringSubmatch(text)
	if match == nil {
		return false
	}
	rest := stackPattern.ReplaceAllString(match[2], "Q")
	if match[1] == "//" || hasWord(rest) || isSizeOrDate(rest) {
		return true
	}
	drawn := count(rest, func(r rune) bool { return isEmptyMark(r) || r == '|' || r == '#' })
	lettered := slices.ContainsFunc(letterRuns(rest), func(letters string) bool { return len(letters) > 1 })
	return drawn < 2 && (lettered || strings.ContainsFunc(rest, isDigit))
}
