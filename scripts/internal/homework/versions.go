package homework

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/cell"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// A submission is what a student handed in, read as Go.
type submission struct {
	digest string
	cells  []cell.Cell // one for each of the notebook's; a text cell's is empty
	decls  []cell.Decl
	inText []cell.Decl // what her text cells would declare, if they were code

	isModel    func(cell.Decl) bool
	remembered []cell.Memory // by a kernel after each cell, once someone has asked
}

func (m *Master) submissionOf(nb *notebook.Notebook) *submission {
	var isFolded []bool
	for _, c := range nb.Cells {
		isFolded = append(isFolded, c.IsAnswer())
	}
	// The course's own notebooks hold their model answers. One with an everyday name may share it with a helper of hers.
	s := &submission{digest: nb.Digest(), isModel: func(d cell.Decl) bool {
		_, name := cell.SplitMethod(d.Name())
		folded := isFolded[d.Cell.Number-1]
		return m.isModel(d.Name()) && (folded || strings.HasPrefix(name, "model")) || folded && d.IsMain()
	}}
	for i, source := range nb.Code() {
		s.cells = append(s.cells, cell.Cell{Number: i + 1, Source: source})
		s.decls = append(s.decls, slices.DeleteFunc(s.cells[i].Parse().Decls, s.isModel)...)
		if text := nb.Cells[i].Source(); nb.Cells[i].Type() != "code" && !m.hasText(text) {
			s.inText = append(s.inText, cell.Cell{Number: i + 1, Source: text}.Parse().Decls...)
		}
	}
	return s
}

// isFor reports whether the submission has anything of this homework in it.
func (s *submission) isFor(m *Master) bool {
	return slices.ContainsFunc(slices.Concat(s.decls, s.inText), func(d cell.Decl) bool {
		return slices.ContainsFunc(m.Exercises, func(e Exercise) bool { return e.isAnswer(d) || runsCheck(d, e.Title) })
	})
}

func (e Exercise) isAnswer(d cell.Decl) bool { return slices.ContainsFunc(e.check.Answers, d.Declares) }

// isStarter reports whether d is a starter in which she has typed nothing.
func (e Exercise) isStarter(d cell.Decl) bool {
	given, ok := e.given.Find(d.Name())
	return ok && callsTodo(given) && cell.SameCode(d.Text, given.Text)
}

// mostOwnCells keeps many copies of an endless loop from holding up the class.
const mostOwnCells = 3

// places lists the cells at which to read her answer: the last that declares or checks
// it, then the exercise's own cell and its copies, then the starter's if that is another, and then the notebook's end.
func (e Exercise) places(s *submission, decls []cell.Decl) []int {
	var declaring, checking, starting []int
	for _, d := range decls {
		switch {
		case runsCheck(d, e.Title):
			checking = append(checking, d.Cell.Number)
		case slices.ContainsFunc(e.startedIn, func(title string) bool { return runsCheck(d, title) }):
			starting = append(starting, d.Cell.Number)
		case e.isAnswer(d) && d.Broken == nil:
			declaring = append(declaring, d.Cell.Number)
		}
	}
	own := checking[:min(len(checking), mostOwnCells)]
	if len(own) == 0 { // she has deleted the check
		own = declaring[:min(len(declaring), 1)]
	}
	last := slices.Max(slices.Concat(declaring, checking, []int{1}))
	return slices.Compact(slices.Concat([]int{last}, own, starting[:min(len(starting), mostOwnCells)], []int{len(s.cells)}))
}

// versions yields each meaning that her answer may have had when she ran it. A notebook does not say
// in which order its cells ran, so there may be several, though most often they are all one program.
func (e Exercise) versions(s *submission, library *cell.Library) iter.Seq[cell.Answer] {
	// A spare copy of a starter undoes no answer.
	decls := slices.DeleteFunc(slices.Clone(s.decls), e.isStarter)
	// What she has deleted comes from the students' copy. A blank variable replaces none, and must not be set twice.
	given := slices.DeleteFunc(slices.Clone(e.given), func(g cell.Decl) bool {
		return g.Name() == "_" && slices.ContainsFunc(decls, func(d cell.Decl) bool { return cell.SameCode(d.Text, g.Text) })
	})
	places := e.places(s, decls)
	return func(yield func(cell.Answer) bool) {
		for _, place := range places {
			if !yield(cell.Answer{Memory: given.Overridden(cell.AsWritten(decls, place)...)}) {
				return
			}
		}
		// A kernel differs: it obeys %rm and %reset, runs every init, and takes nothing from a cell that does not compile.
		if s.remembered == nil {
			s.remembered, _ = cell.RunAll(s.cells, library)
		}
		for _, place := range places {
			memory := slices.DeleteFunc(slices.Clone(s.remembered[place-1]), s.isModel)
			if e.isAttemptedIn(memory) && !yield(cell.Answer{Memory: memory, EveryInit: true}) {
				return
			}
		}
	}
}

func (e Exercise) isAttemptedIn(memory cell.Memory) bool {
	return !slices.ContainsFunc(e.check.Answers, func(name string) bool {
		d, ok := memory.Find(name)
		return !ok || e.isStarter(d)
	})
}

// whereIsTheAnswer helps a student who thinks that she has attempted the exercise, or returns "".
func (e Exercise) whereIsTheAnswer(s *submission) string {
	for _, d := range s.inText {
		if e.isAnswer(d) && !e.isStarter(d) {
			return fmt.Sprintf("Your answer is in a text cell, cell %d, and only code cells are run. Change that cell's type to Code.", d.Cell.Number)
		}
	}
	for _, name := range e.check.Answers {
		if _, ok := cell.Memory(s.decls).Find(name); !ok {
			return fmt.Sprintf("No code cell of yours declares %s. Is it misspelt, or below the line with %%%%?", name)
		}
	}
	return ""
}
