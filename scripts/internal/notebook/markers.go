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

var word = regexp.MustCompile(`[\pL\d]+`)

func wordsIn(text string) []string { return word.FindAllString(strings.ToLower(text), -1) }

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
	isAll                   bool // the text has no other word
}

func markerAt(text string) (m marker) {
	for _, w := range wordsIn(text) {
		switch {
		case isNear(w, "begin") || w == "start" || w == "starts":
			m.opens = true
		case w == "end" || w == "ends" || w == "stop":
			m.closes = true
		case isNear(w, "hidden") || w == "hide" || w == "secret":
			m.hidden = true
		case isNear(w, "test") || isNear(w, "tests") || w == "check" || w == "checks" || w == "cases":
			m.tests = true
		case isNear(w, "solution") || w == "answer" || w == "scheme":
			m.solution = true
		case w != "of" && w != "mark" && w != "model":
			return m
		}
	}
	m.isAll = true
	return m
}

var (
	commentStart = regexp.MustCompile(`//|/\*|<!--`)
	onlyWords    = regexp.MustCompile(`^[\s/#*=<!-]*\pL+([\s_:-]+\pL+)*[\s/#*=>:.-]*$`) // unlike code, such as hidden = end
	// These count even with more words after them, or around them.
	usualMarker   = regexp.MustCompile(`(?i)^[\s/#*=<!-]*(BEGIN|END)[\s_-]+HIDDEN[\s_-]+(TESTS?|CHECKS?)\b`)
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
		whole, comment := markerAt(line), markerAt(commentIn(line))
		switch isMarker := whole.hidden && whole.opens != whole.closes && (whole.isAll && onlyWords.MatchString(line) || usualMarker.MatchString(line)); {
		case isMarker && hidden == whole.opens:
			return "", errors.New("BEGIN HIDDEN TESTS and END HIDDEN TESTS must come in pairs")
		case isMarker:
			hidden = !hidden
		case hidden:
		case hiddenInLine.MatchString(line), comment.hidden && comment.tests && comment.opens != comment.closes:
			return "", errors.New("give BEGIN HIDDEN TESTS and END HIDDEN TESTS each a line of its own, with no other words")
		default:
			if shown.WriteString(line); comment.hidden && comment.tests && comment.isAll {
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
func solutionMarker(source string) string {
	for line := range strings.Lines(source) {
		opens := func(m marker) bool { return m.solution && m.opens && m.isAll }
		if words := solutionWords.FindString(line); words != "" {
			return words
		} else if opens(markerAt(commentIn(line))) || opens(markerAt(line)) && strings.ContainsAny(line[:1], "#=") {
			return strings.TrimSpace(line)
		}
	}
	return ""
}
