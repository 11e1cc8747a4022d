package notebook

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/cell"
)

// This file finds the answers and the private cells that lack our exact tag.

var (
	answerTags  = []Tag{TagAnswer, "answers", "model-answer", "solution", "solutions", "model-solution"}
	removedTags = []Tag{TagRemoveCell, "hidden", "hidden-test", "hidden-tests", "hidden-check", "hidden-checks"}

	privateTag = regexp.MustCompile(`^(for)?(hid+en|secret|private|removed?|instructors?|teachers?|lecturers?)(cells?|tests?|checks?|code|input|output|only|notes?)?$`)

	answerWord = regexp.MustCompile(`(?i)\b(answer|solution)\b|^\W*((the|show|model)\W+)*(answers|solutions)\b`)
	hintWord   = regexp.MustCompile(`(?i)^\W*(hint\W*($|[\d:,.(-])|(why|how)\b)|\b(answer|solution) (hint|format)|\bno (answer|solution)`)
	modelLabel = regexp.MustCompile(`(?i)^// *((the|model|sample) )*(answer|solution)\b`)
	foldTag    = regexp.MustCompile(`(?i)<(/?)details\b[^>]*>`)
	summary    = regexp.MustCompile(`(?is)^\s*<summary\b[^>]*>(.*?)(</summary>|$)`)
	anyTag     = regexp.MustCompile(`<[^>]*>|&\w+;`)
)

func labelsAnswer(label string) bool {
	return answerWord.MatchString(label) && !hintWord.MatchString(label)
}

func (c Cell) isRemoved() bool { return slices.ContainsFunc(removedTags, c.HasTag) }

// isWholeAnswer reports whether the cell is tagged as an answer, or is code like the course's model answers.
func (c Cell) isWholeAnswer() bool {
	if isCode := c.Type() == "code"; isCode && calls(c.Source(), "Todo") { // a starter
		return c.IsAnswer()
	} else if isCode && (calls(c.Source(), "ModelAnswer") || c.IsCollapsed() && modelLabel.MatchString(cell.Opening(c.Source()))) {
		return true
	}
	return slices.ContainsFunc(answerTags, c.HasTag)
}

func (c Cell) holdsAnswer() bool {
	return c.isWholeAnswer() || c.IsWritten() && c.Source() != Prompt || c.Type() != "code" && withoutFoldedAnswers(c.Source()) != c.Source()
}

func calls(source, function string) bool { return cell.Calls(source, function) != nil }

// withoutFoldedAnswers drops each <details> whose summary says that it is an answer.
func withoutFoldedAnswers(source string) string {
	var shown strings.Builder
	depth, from := 0, 0 // how deep inside an answer, and where the text after the last one starts
	for _, at := range foldTag.FindAllStringSubmatchIndex(blankCode(source), -1) {
		opens, label := at[2] == at[3], summary.FindStringSubmatch(source[at[1]:])
		switch {
		case depth > 0 && opens:
			depth++
		case depth > 0:
			depth, from = depth-1, at[1]
		case opens && label != nil && labelsAnswer(anyTag.ReplaceAllString(label[1], " ")):
			shown.WriteString(source[from:at[0]])
			depth = 1
		}
	}
	if depth == 0 {
		shown.WriteString(source[from:])
	}
	return shown.String()
}

// unclearTags names the tags that may be meant to keep a cell from students, and that we do not know.
func (nb *Notebook) unclearTags(answersToo bool) (faults []string) {
	for i, c := range nb.Cells {
		for _, tag := range c.tags() {
			letters := lettersOf(tag)
			isAnswerLike := strings.Contains(letters, "answer") || strings.Contains(letters, "solution") ||
				slices.ContainsFunc(wordsIn(tag), func(w string) bool { return isNear(w, "answer") || isNear(w, "solution") })
			isAnswerLike = isAnswerLike || isNear(letters, string(TagWritten))
			isGone := answersToo && (c.isWholeAnswer() || c.IsWritten())
			if !isGone && (privateTag.MatchString(letters) || answersToo && isAnswerLike && letters != lettersOf(string(TagWithAnswers))) {
				faults = append(faults, fmt.Sprintf("cell %d: the tag %q hides nothing. Change it to %q, %q, %q or %q, or take it off",
					i+1, tag, TagAnswer, TagWritten, TagWithAnswers, TagRemoveCell))
			}
		}
	}
	return faults
}

// unmarkedSolutions names the cells that hold a solution, and may hold something that students need too.
func (nb *Notebook) unmarkedSolutions() (faults []string) {
	models := map[string]bool{}
	for _, source := range nb.Code() {
		for _, d := range (cell.Cell{Source: source}).Parse().Decls {
			if _, name := cell.SplitMethod(d.Name()); calls(d.Text, "Todo") {
				models["model"+strings.ToLower(name)] = true
			}
		}
	}
	for i, c := range nb.Cells {
		fault := func(format string, args ...any) {
			faults = append(faults, fmt.Sprintf("cell %d: %s a cell tagged %q", i+1, fmt.Sprintf(format, args...), TagAnswer))
		}
		switch line := solutionMarker(c.Source()); {
		case c.isWholeAnswer(), c.IsWritten():
		case line != "":
			fault("%s hides nothing here: move what it marks to", line)
		case c.isNbgraderSolution():
			fault(`nbgrader's "solution": true hides nothing here: take it off, and put any answer in`)
		case c.Type() == "code":
			for _, d := range (cell.Cell{Source: c.Source()}).Parse().Decls {
				if _, name := cell.SplitMethod(d.Name()); models[strings.ToLower(name)] {
					fault("%s is a model answer, so it belongs in", name)
				}
			}
		}
	}
	return faults
}
