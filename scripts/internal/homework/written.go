package homework

import (
	"cmp"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// writtenAnswers returns what a student wrote for each question in words, or "". Students write in the cell that is
// meant for it, beside it, or in the question itself, and editors may drop a cell's id or its tags. So an answer
// is whatever she has added between its question and the next cell that she was given.
func (m *Master) writtenAnswers(nb *notebook.Notebook) []string {
	questions := m.students.Questions
	if questions == nil {
		return nil
	}
	texts, code := make([][]string, len(questions)), make([][]string, len(questions))
	var elsewhere []string
	current, tagged := -1, 0
	for _, c := range nb.Cells {
		text, given := strings.ReplaceAll(c.Source(), "\r\n", "\n"), m.givenAs(c)
		if given >= 0 {
			current = slices.IndexFunc(questions, func(q notebook.Question) bool { return q.Asks <= given && given <= q.Answers })
			if current < 0 {
				continue
			}
			text = strings.Replace(text, m.givenText(given), "", 1)
		} else if c.IsWritten() && current < 0 && tagged < len(questions) {
			current = tagged
		}
		if c.IsWritten() {
			tagged++
		}
		switch text = strings.TrimSpace(strings.ReplaceAll(text, notebook.Prompt, "")); {
		case text == "":
		case current >= 0 && (c.Type() != "code" || c.IsWritten()):
			texts[current] = append(texts[current], text)
		case current >= 0:
			code[current] = append(code[current], text)
		case c.Type() != "code":
			elsewhere = append(elsewhere, text)
		}
	}
	answers := make([]string, len(questions))
	for i := range answers {
		answers[i] = cmp.Or(strings.Join(texts[i], "\n\n"), strings.Join(code[i], "\n\n"))
		if answers[i] == "" && elsewhere != nil { // only a person can tell whether it is the answer
			answers[i] = "(From elsewhere in the notebook.) " + strings.Join(elsewhere, "\n\n")
		}
	}
	return answers
}

// givenAs returns the index of the cell in the students' copy that c was, or -1 if she has added it.
func (m *Master) givenAs(c notebook.Cell) int {
	text := strings.TrimSpace(strings.ReplaceAll(c.Source(), "\r\n", "\n"))
	// Her own ids may be the same as ours by chance, where an editor numbers the cells.
	sameID := slices.IndexFunc(m.students.Cells, func(given notebook.Cell) bool {
		return c.ID() != "" && given.ID() == c.ID() && (given.Type() == c.Type() || given.IsWritten() && c.IsWritten())
	})
	if sameID >= 0 && m.givenText(sameID) == text {
		return sameID
	}
	for i := range m.students.Cells {
		isQuestion := slices.ContainsFunc(m.students.Questions, func(q notebook.Question) bool { return q.Asks == i })
		if given := m.givenText(i); given != "" && given != notebook.Prompt && (text == given || isQuestion && strings.Contains(text, given)) {
			return i
		}
	}
	return sameID
}

func (m *Master) givenText(index int) string {
	return strings.TrimSpace(strings.ReplaceAll(m.students.Cells[index].Source(), "\r\n", "\n"))
}
