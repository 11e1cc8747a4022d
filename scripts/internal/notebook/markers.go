package notebook

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// This file reads the lines that mark a part of a cell. They are nbgrader's.
// A near miss is obeyed or refused, as to ignore it would hand out what it marks.

// A word is in capitals, or has at most one, at its start. So camelCase is two.
var word = regexp.MustCompile(`\p{Lu}?[\p{Ll}\p{Lo}\d]+|\p{Lu}+`)

func wordsIn(text string) (words []string) {
	for _, w := range word.FindAllString(text, -1) {
		words = append(words, strings.ToLower(w))
	}
	return words
}

// isNear reports whether typed is the word, or within a slip of it: a letter dropped, added, changed or swapped.
func isNear(typed, word string) bool {
	if len(typed) > len(word)+1 { // a line of pasted data may be one huge word
		return false
	}
	shortened := func(text string) []string {
		all := []string{text}
		for i := range text {
			all = append(all, text[:i]+text[i+1:])
		}
		return all
	}
	return slices.ContainsFunc(shortened(typed), func(s string) bool { return slices.Contains(shortened(word), s) })
}

// A marker is the words of a marker that some text starts with, in any order.
type marker struct {
	opens, closes           bool
	hidden, tests, solution bool
	leads                   bool // its first word opens or closes
	isAll                   bool // the text has no other word
}

func markerAt(text string) (m marker) {
	for i, w := range wordsIn(text) {
		isOneOf := func(words string) bool { return slices.Contains(strings.Fields(words), w) }
		switch {
		case isNear(w, "begin") || isOneOf("beginning start starts"):
			m.opens = true
		case isOneOf("end ends ending stop"):
			m.closes = true
		case isNear(w, "hidden") || isOneOf("hide secret private"):
			m.hidden = true
		case isOneOf("test tests tset tsets check checks cases"):
			m.tests = true
		case isNear(w, "solution") || isOneOf("answer scheme"):
			m.solution = true
		case !isOneOf("of the my here mark model"):
			return m
		}
		m.leads = m.leads || i == 0 && (m.opens || m.closes)
	}
	m.isAll = true
	return m
}

var (
	commentStart = regexp.MustCompile(`//|/\*|<!--`)
	// A marker is set apart from code and prose: as a comment, by signs, or by capitals.
	setApart = regexp.MustCompile(`^\s*(?:(?://|/\*|<!--|[#=])[\PL]*\pL+(?:[\s_:-]+\pL+)*|[A-Z_ ]+)\PL*$`)
	// These count even with more words after them, or around them.
	usualMarker   = regexp.MustCompile(`(?i)^[\s/#*=<!-]*(BEGIN|END)[\s_-]+HIDDEN([\s_-]+(TESTS?|CHECKS?)\b|[\s/#*=>-]*$)`)
	hiddenInLine  = regexp.MustCompile(`(?i:(BEGIN|END) HIDDEN TESTS)|HIDDEN TESTS (BEGIN|END)`)
	solutionWords = regexp.MustCompile(`BEGIN (SOLUTION|MARK SCHEME)`)
)

// commentIn returns a line from its comment on, or "".
func commentIn(line string) string {
	if at := commentStart.FindStringIndex(line); at != nil {
		return strings.TrimSpace(line[at[0]:])
	}
	return ""
}

// withoutHidden drops the lines from BEGIN HIDDEN TESTS to END HIDDEN TESTS.
func withoutHidden(source string) (string, error) {
	var shown strings.Builder
	hidden, lone := false, ""
	for line := range strings.Lines(source) {
		unquoted := blankCode(line) // prose may quote a marker
		whole, comment := markerAt(line), markerAt(commentIn(unquoted))
		switch isMarker := whole.hidden && whole.opens != whole.closes && (whole.isAll && setApart.MatchString(line) || usualMarker.MatchString(line)); {
		case isMarker && hidden == whole.opens:
			return "", errors.New("BEGIN HIDDEN TESTS and END HIDDEN TESTS must come in pairs")
		case isMarker:
			hidden = !hidden
		case hidden:
		case hiddenInLine.MatchString(unquoted), comment.hidden && comment.tests && comment.opens != comment.closes && (comment.leads || comment.isAll):
			return "", errors.New("give BEGIN HIDDEN TESTS and END HIDDEN TESTS each a line of its own, with no other words")
		default:
			if shown.WriteString(line); comment.hidden && comment.tests && (comment.isAll || strings.Contains(line, "HIDDEN")) {
				lone = commentIn(line)
			}
		}
	}
	switch {
	case hidden:
		return "", errors.New("BEGIN HIDDEN TESTS has no END HIDDEN TESTS in the same cell")
	case lone != "" && shown.Len() == len(source):
		return "", fmt.Errorf("%q hides nothing: put BEGIN HIDDEN TESTS above the lines, and END HIDDEN TESTS below them", lone)
	}
	return shown.String(), nil
}

// solutionMarker returns the first line that opens a solution in nbgrader's way, or "".
// Other words for it count only if they are closed too, and not around a starter's gap.
func solutionMarker(source string) string {
	opener := ""
	for line := range strings.Lines(source) {
		m := markerAt(line)
		switch isMarker := m.solution && m.isAll && setApart.MatchString(line); {
		case solutionWords.MatchString(line):
			return solutionWords.FindString(line)
		case isMarker && m.opens:
			opener = strings.TrimSpace(line)
		case isMarker && m.closes && opener != "":
			return opener
		case strings.Contains(line, "Todo["):
			opener = ""
		}
	}
	return ""
}
