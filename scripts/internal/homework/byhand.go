package homework

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/cell"
	"github.com/prunelab/prunelab/scripts/internal/homework/gradebook"
	"github.com/prunelab/prunelab/scripts/internal/outfile"
)

// UseByHand gives the class the marks in the lecturer's file at path. Call it before planning any output.
// Saving the result adds the rows that she has yet to fill in.
func (c *Class) UseByHand(path string) (*gradebook.ByHand, error) {
	questions := c.master.Questions()
	file, err := gradebook.ReadByHand(path, questions)
	if err != nil {
		return nil, err
	}
	entries := slices.DeleteFunc(slices.Clone(c.entries), func(e *entry) bool { return e.isSpare })
	var scripts []gradebook.Script
	for _, e := range entries {
		way, _ := filepath.Rel(outfile.RealFolder(filepath.Dir(path)), outfile.RealPath(e.path)) // both are absolute
		script := gradebook.Script{Student: e.student, InDoubt: e.doubt != nil, Path: way, Names: append(e.names(), e.path, e.below, filepath.Base(e.path))}
		for i := range questions {
			answer := c.master.answerIn(e, i)
			script.Answers = append(script.Answers, cmp.Or(answer, "(No answer.)"))
			script.Waits = append(script.Waits, questions[i].IsWritten && e.work != nil && answer != "")
		}
		scripts = append(scripts, script)
	}
	for _, student := range c.Absent { // lest a row for her go to her namesake
		scripts = append(scripts, gradebook.Script{Student: student})
	}
	marks, err := file.Match(scripts, questions)
	if err != nil {
		return nil, err
	}
	for i, e := range entries {
		e.byHand = marks[i]
	}
	c.Remarks, c.hasByHand = append(c.Remarks, file.Remarks...), true
	return file, nil
}

// answerIn returns what the lecturer marks, for one of [Master.Questions].
func (m *Master) answerIn(e *entry, question int) string {
	switch {
	case e.work == nil:
		return fmt.Sprintf("(See %s.)", filepath.Base(e.path))
	case question >= len(m.Exercises):
		return e.written[question-len(m.Exercises)]
	}
	exercise := m.Exercises[question]
	typed := slices.DeleteFunc(slices.Clone(e.work.decls), func(d cell.Decl) bool {
		return d.IsMain() || slices.ContainsFunc(exercise.given, func(given cell.Decl) bool { return given.Text == d.Text })
	})
	var texts []string
	for layer := range layers(typed, slices.DeleteFunc(slices.Clone(typed), func(d cell.Decl) bool { return !exercise.isAnswer(d) })) {
		for _, d := range layer {
			texts = append(texts, d.Text)
		}
	}
	return strings.Join(texts, "\n\n")
}
