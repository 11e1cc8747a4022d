package homework

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// This file and its Python adapt the marker to a lecturer's own nbgrader, which
// gives full points to each grade cell that has no error among its outputs.

//go:embed nbgrader_config.py
var nbgraderConfig string

// Config returns the Python that sets nbgrader up for masters. It calls back command, with more arguments.
func Config(command ...string) string {
	quoted, _ := json.Marshal(command) // Python reads a list of strings as JSON writes it
	return fmt.Sprintf("%s\n\nconfigure(get_config(), %s)\n", nbgraderConfig, quoted)
}

func gradeID(exercise int) string { return fmt.Sprint("exercise-", exercise+1) }

// Sheet returns a student's cells, without anything that an editor has added to them, and then one
// grade cell for each exercise and each written answer. For an empty notebook, it is the assignment as nbgrader's gradebook knows it.
func (m *Master) Sheet(hers *notebook.Notebook) *notebook.Notebook {
	cells := hers.Cells
	sources := make([]string, len(cells))
	for _, e := range m.Exercises {
		sources = append(sources, fmt.Sprintf("// The master's check of %q", e.Title))
	}
	nb := notebook.New(sources...)
	nb.UseKernel()
	for i, c := range cells {
		if c.Type() != "code" {
			id := nb.Cells[i].ID()
			nb.Cells[i] = notebook.Markdown("")
			nb.Cells[i]["id"] = id
		}
		if nb.Cells[i].SetSource(c.Source()); c.IsAnswer() {
			nb.Cells[i].AddTag(notebook.TagAnswer)
		}
	}
	for i, e := range m.Exercises {
		nb.Cells[len(cells)+i].SetGrade(gradeID(i), e.Points)
	}
	for i, answer := range m.writtenAnswers(hers) {
		q, id := m.students.Questions[i], fmt.Sprint("written-", i+1)
		written := notebook.Markdown(answer)
		written["id"] = id
		written.SetGrade(id, q.Points)
		nb.Cells = append(nb.Cells, written)
	}
	return nb
}

// Judge marks a sheet, and leaves an error in the grade cell of each exercise that is not right.
// nbgrader makes its feedback of that, so a hidden case is there only withAnswers.
func (k *Marker) Judge(ctx context.Context, sheet *notebook.Notebook, withAnswers bool) error {
	if err := k.confirmModels(ctx); err != nil {
		return err
	}
	results := k.grade(ctx, k.master.submissionOf(sheet))
	for i, result := range k.master.withNeeds(results, func(int) bool { return false }) {
		if result.fault != nil {
			return fmt.Errorf("the check of %q could not be run: %w", result.Title, result.fault)
		}
		result = result.told(withAnswers)
		var outputs []notebook.Output
		for _, shown := range result.Shown {
			data := map[string]any{"text/plain": shown.Text}
			if shown.HTML != "" {
				data["text/html"] = shown.HTML
			}
			outputs = append(outputs, notebook.Output{"output_type": "display_data", "metadata": map[string]any{}, "data": data})
		}
		if result.Verdict != Right {
			outputs = append(outputs, notebook.Output{"output_type": "error", "ename": result.Verdict, "evalue": result.Message,
				"traceback": strings.Split(strings.TrimSpace(string(result.Verdict)+"\n"+result.Message), "\n")})
		}
		at := slices.IndexFunc(sheet.Cells, func(c notebook.Cell) bool { return c.GradeID() == gradeID(i) })
		if at < 0 {
			return fmt.Errorf("the notebook has lost the grade cell %s", gradeID(i))
		}
		sheet.Cells[at].SetOutputs(outputs)
	}
	return ctx.Err()
}
