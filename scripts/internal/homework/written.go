package homework

import (
	"slices"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/cell"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// Students write in the cell that is meant for it, beside it, in the question itself, or anywhere at all, and editors
// may drop a cell's id or its tags. So an answer counts as blank only if she has added no words to the whole notebook.

// added is what a student has put into her notebook, by where it is.
type added struct {
	inItsCell           []bool     // for each question, whether she wrote in the cell that is meant for it
	texts, code         [][]string // between each question and the next cell that she was given
	elsewhere, comments []string
}

// writtenAnswers returns what a student wrote for each question in words, or "".
func (m *Master) writtenAnswers(nb *notebook.Notebook) (answers []string) {
	if m.students.Questions == nil {
		return nil
	}
	a := m.addedTo(nb)
	under := func(heading string, texts []string) []string {
		if len(texts) == 0 {
			return nil
		}
		return []string{"(" + heading + ") " + strings.Join(texts, "\n\n")}
	}
	for i, parts := range a.texts {
		if !a.inItsCell[i] {
			parts = slices.Concat(parts, a.code[i], under("From elsewhere in the notebook.", a.elsewhere))
		}
		if len(parts) == 0 {
			parts = slices.Concat(under("From another question.", slices.Concat(slices.Concat(a.texts...), slices.Concat(a.code...))), under("From comments in the code.", a.comments))
		}
		answers = append(answers, strings.Join(parts, "\n\n"))
	}
	return answers
}

func (m *Master) addedTo(nb *notebook.Notebook) added {
	questions := m.students.Questions
	a := added{inItsCell: make([]bool, len(questions)), texts: make([][]string, len(questions)), code: make([][]string, len(questions))}
	wasGiven := m.students.GivenLines(nb)
	current, tagged := -1, 0
	for _, c := range nb.Cells {
		given := m.givenAs(c)
		if given >= 0 {
			current = slices.IndexFunc(questions, func(q notebook.Question) bool { return q.Asks <= given && given <= q.Answers })
		} else if c.IsWritten() && current < 0 && tagged < len(questions) {
			current = tagged
		}
		if c.IsWritten() {
			tagged++
		}
		isItsCell := current >= 0 && (c.IsWritten() || given == questions[current].Answers)
		text := strings.ReplaceAll(textOf(c), notebook.Prompt, "")
		if hers := slices.DeleteFunc(strings.Split(text, "\n"), wasGiven); !isItsCell && (given >= 0 || strings.TrimSpace(strings.Join(hers, "")) == "") {
			text = strings.Join(hers, "\n")
		}
		switch text = strings.TrimSpace(text); {
		case text == "":
		case isItsCell || current >= 0 && c.Type() != "code":
			a.texts[current], a.inItsCell[current] = append(a.texts[current], text), a.inItsCell[current] || isItsCell
		case current >= 0:
			a.code[current] = append(a.code[current], text)
		case c.Type() != "code":
			a.elsewhere = append(a.elsewhere, text)
		default:
			for _, comment := range cell.LineComments(c.Source()) {
				if !wasGiven("//" + comment) {
					a.comments = append(a.comments, strings.TrimSpace(comment))
				}
			}
		}
	}
	return a
}

// givenAs returns the index of the cell in the students' copy that c was, or -1 if she has added it.
func (m *Master) givenAs(c notebook.Cell) int {
	// Her own ids may be the same as ours by chance, where an editor numbers the cells.
	sameID := slices.IndexFunc(m.students.Cells, func(given notebook.Cell) bool {
		return c.ID() != "" && given.ID() == c.ID() && (given.Type() == c.Type() || given.IsWritten() && c.IsWritten())
	})
	text := textOf(c)
	if sameID >= 0 && textOf(m.students.Cells[sameID]) == text {
		return sameID
	}
	for i, theirs := range m.students.Cells {
		isQuestion := slices.ContainsFunc(m.students.Questions, func(q notebook.Question) bool { return q.Asks == i })
		if given := textOf(theirs); given != "" && given != notebook.Prompt && (text == given || isQuestion && strings.Contains(text, given)) {
			return i
		}
	}
	return sameID
}

func textOf(c notebook.Cell) string {
	return strings.TrimSpace(strings.ReplaceAll(c.Source(), "\r\n", "\n"))
}
