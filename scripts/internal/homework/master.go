// Package homework makes the students' copy of a master notebook, and marks their submissions.
//
// A submission goes from its file to its mark through these files:
//
//	files.go     finds the notebook, in a folder or a zip
//	class.go     reads it, and says whose it is
//	versions.go  lists what her answer to an exercise may have been when she ran it
//	trial.go     links each version with the master's check (package cell), until one is right
//	program.go   builds that with the go command; package confine then runs it
//	verdict.go   turns the program's events, and the way it ended, into a verdict
//	row.go       adds the verdicts and the lecturer's own marks up
//
// mark.go does this for a class, and keeps the verdicts in a marking folder (store.go).
// Package gradebook has the course websites' files, and the lecturer's.
package homework

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/cell"
	"github.com/prunelab/prunelab/scripts/internal/homework/gradebook"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// masterFormat is that of a master whose metadata has no prunelab.master_format.
const masterFormat = "1"

// A Master is a notebook with exercises, their checks and their model answers.
type Master struct {
	Path      string
	Exercises []Exercise
	Unclear   error // its marks that may not mean what she thinks. It can be marked by, and not handed out.

	notebook *notebook.Notebook // without outputs
	students *notebook.Copy
	decls    []cell.Decl
	models   map[string]cell.Decl // by the names of their starters
}

// An Exercise is one cell that calls nb.Exercise, and the starters that it checks. Several may check one starter.
type Exercise struct {
	Title  string
	Points float64

	main  cell.Decl // runs the check
	check cell.Check
	given cell.Memory // what the students' copy declares

	startedIn []string // the titles of the earlier exercises whose starters it checks
	needs     []int    // the exercises that must be right for this one to earn its points

	visible *cell.Check // the check as students have it, if that lacks hidden lines
}

// ReadMaster reads the notebook at path, and finds its exercises. It runs nothing.
func ReadMaster(path string) (*Master, error) {
	nb, err := notebook.Read(path)
	if err != nil {
		return nil, err
	}
	for _, c := range nb.Cells {
		c.ClearOutputs()
	}
	m := &Master{Path: path, notebook: nb, models: map[string]cell.Decl{}}
	if m.students, m.Unclear = nb.ForStudents(path, notebook.NoAnswers); m.students == nil {
		return nil, m.Unclear
	}
	if err := m.findExercises(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	m.findNeeds()
	return m, nil
}

// Questions lists all that has points: the exercises, and then the questions in words.
func (m *Master) Questions() (all []gradebook.Question) {
	for _, e := range m.Exercises {
		all = append(all, gradebook.Question{Title: e.Title, Points: e.Points})
	}
	for _, q := range m.students.Questions {
		all = append(all, gradebook.Question{Title: q.Title, Points: q.Points, IsWritten: true})
	}
	return all
}

func (m *Master) name() string { return strings.TrimSuffix(filepath.Base(m.Path), ".ipynb") }

// MaxPoints is what full marks add up to.
func (m *Master) MaxPoints() (sum float64) {
	for _, q := range m.Questions() {
		sum = addPoints(sum, q.Points)
	}
	return sum
}

// IsMaster reports whether a notebook has an exercise, however faulty.
func IsMaster(nb *notebook.Notebook) bool {
	return slices.ContainsFunc(nb.Code(), func(source string) bool {
		return slices.ContainsFunc(cell.Calls(source, "Exercise"), func(call cell.Call) bool { return call.Package == "nb" })
	})
}

func (m *Master) findExercises() error {
	if format := m.notebook.MasterFormat(); format != "" && format != masterFormat {
		return fmt.Errorf("it is a master of format %s, and this prunelab reads format %s: use a newer one", format, masterFormat)
	}
	if m.notebook.IsHandout() && !slices.ContainsFunc(m.notebook.Cells, notebook.Cell.IsAnswer) {
		return errors.New("it is a students' copy, with no model answers: give the master that it was made from")
	}
	var visible, models, starters []cell.Decl
	for i, c := range m.notebook.Cells {
		if c.Type() != "code" {
			continue
		}
		for _, d := range (cell.Cell{Number: i + 1, Source: c.Source(), Owner: inMaster}).Parse().Decls {
			switch m.decls = append(m.decls, d); {
			case d.Broken != nil && (c.IsAnswer() || cell.Calls(c.Source(), "Exercise") != nil):
				return fmt.Errorf("cell %d, line %d: %s", i+1, d.Broken.Pos.Line, d.Broken.Msg)
			case c.IsAnswer():
				models = append(models, d)
			case d.IsMain() && cell.Calls(d.Text, "Exercise") != nil:
				if err := m.addExercise(d, starters); err != nil {
					return fmt.Errorf("cell %d: %w", i+1, err)
				}
				starters = nil
			case !d.IsMain() && callsTodo(d):
				starters = append(starters, d)
			}
		}
		if shown := m.students.Cells[i]; shown != nil {
			visible = append(visible, cell.Cell{Number: i + 1, Source: shown.Source(), Owner: inHandout}.Parse().Decls...)
		}
	}
	if len(m.Exercises) == 0 {
		return errors.New("it has no exercise: no cell calls nb.Exercise below a line with %%")
	}
	for _, e := range m.Exercises {
		if err := m.findModels(e, models); err != nil {
			return fmt.Errorf("exercise %q: %w", e.Title, err)
		}
	}
	for i, e := range m.Exercises {
		// A check that builds on another exercise gets that one's model, so that each is judged alone.
		number := e.main.Cell.Number
		m.Exercises[i].check.Memory = m.withModels(m.decls, number, e.check.Answers).Overridden(e.main)
		m.Exercises[i].given = cell.AsWritten(visible, number)
		if m.students.ReachesHidden[number-1] {
			main := slices.DeleteFunc(slices.Clone(visible), func(d cell.Decl) bool { return d.Cell.Number != number || !d.IsMain() })
			memory := m.withModels(slices.Concat(models, visible), number, e.check.Answers).Remembered().Overridden(main...)
			m.Exercises[i].visible = &cell.Check{Memory: memory, Answers: e.check.Answers}
		}
	}
	return nil
}

func callsTodo(d cell.Decl) bool { return d.Broken == nil && cell.Calls(d.Text, "Todo") != nil }

// runsCheck reports whether d is the main function of a cell that checks an answer under the title.
func runsCheck(d cell.Decl, title string) bool {
	return d.IsMain() && slices.ContainsFunc(append(cell.Calls(d.Text, "Exercise"), cell.Calls(d.Text, "ModelAnswer")...),
		func(call cell.Call) bool { return call.HasString && call.Title == title })
}

func (m *Master) addExercise(main cell.Decl, starters []cell.Decl) (err error) {
	calls := cell.Calls(main.Text, "Exercise")
	title := calls[0].Title
	if starters == nil {
		starters = m.earlierStarters(main)
	}
	switch {
	case len(calls) != 1:
		return errors.New("give each call of nb.Exercise a cell of its own")
	case !calls[0].HasString:
		return errors.New("write the title in nb.Exercise as a plain string")
	case slices.ContainsFunc(m.Exercises, func(e Exercise) bool { return e.Title == title }):
		return fmt.Errorf("another exercise has the title %q. If this cell is its model answer, tag it \"answer\"", title)
	case len(starters) == 0:
		return fmt.Errorf("exercise %q has no starter: the function that students write must call nb.Todo. "+
			"To check an earlier starter once more, call its function", title)
	}
	e := Exercise{Title: title, main: main}
	for _, d := range starters {
		if !slices.Contains(e.check.Answers, d.Name()) {
			e.check.Answers = append(e.check.Answers, d.Name())
		}
		if first := slices.IndexFunc(m.Exercises, func(earlier Exercise) bool { return earlier.isAnswer(d) }); first >= 0 {
			e.startedIn = append(e.startedIn, m.Exercises[first].Title)
		}
	}
	e.Points, err = m.notebook.Points(main.Cell.Number - 1)
	m.Exercises = append(m.Exercises, e)
	return err
}

// imports lists the paths that the master's cells import.
func (m *Master) imports() (paths []string) {
	for _, d := range m.decls {
		if d.Path != "" {
			paths = append(paths, d.Path)
		}
	}
	return paths
}

func (m *Master) mentions(name string) bool {
	return slices.ContainsFunc(m.decls, func(d cell.Decl) bool { return strings.Contains(d.Text, name) && cell.Mentions(d.Text, name) })
}

// hasText reports whether the master has a text cell that says just this.
func (m *Master) hasText(text string) bool {
	return slices.ContainsFunc(m.notebook.Cells, func(c notebook.Cell) bool { return c.Type() != "code" && c.Source() == text })
}
