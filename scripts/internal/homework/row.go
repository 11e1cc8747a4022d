package homework

import (
	"cmp"
	"fmt"
	"strings"
)

// A Row is one submission's marks.
type Row struct {
	File      string  `json:"file"`
	Student   string  `json:"student"`
	ID        string  `json:"id"`
	Points    float64 `json:"points"`
	MaxPoints float64 `json:"max_points"`
	Exercises []Mark  `json:"exercises"`         // and then the questions in words
	Problem   string  `json:"problem,omitempty"` // why the file could not be marked, or its total is not to be used

	entry     *entry
	lacksMark bool
}

// name is the student's, if she is known.
func (r Row) name() string { return cmp.Or(r.entry.student.String(), r.File) }

const lacksMarkByHand = "the total lacks a mark by hand: "

// A Marked submission is a row, with the feedback behind it.
type Marked struct {
	Row
	Results []Result // of each exercise's check, if there was a notebook to check
	Earlier bool     // it was marked by an earlier run, or has the same code as one that was
}

// addUp makes a row of the checks' results and the lecturer's own marks.
func (m *Master) addUp(e *entry, results []Result) Marked {
	questions := m.Questions()
	isByHand := func(i int) bool { return e.byHand != nil && e.byHand[i].Points != nil }
	if results != nil {
		results = m.withNeeds(results, func(i int) bool { return isByHand(i) && *e.byHand[i].Points == questions[i].Points })
	}
	row := Row{File: e.path, Student: e.student.Name, ID: e.student.ID, MaxPoints: m.MaxPoints(), entry: e}
	var problems, toMark []string
	for _, problem := range []error{e.unmarkable, e.doubt} {
		if problem != nil {
			problems = append(problems, problem.Error())
		}
	}
	for i, q := range questions {
		mark := Mark{Title: q.Title}
		switch {
		case isByHand(i):
			mark.Verdict, mark.Points = ByHand, *e.byHand[i].Points
		case e.byHand != nil && e.byHand[i].Changed, q.IsWritten && results != nil && e.written[i-len(results)] != "":
			mark.Verdict, row.lacksMark, toMark = ToMark, true, append(toMark, fmt.Sprintf("%q", q.Title))
		case results == nil:
			mark.Verdict, row.lacksMark = Error, true
		case q.IsWritten:
			mark.Verdict = NotAttempted
		case results[i].fault != nil:
			mark, row.lacksMark = results[i].Mark, true
			problems = append(problems, fmt.Sprintf("the check of %q could not be run, so mark it again: %s", q.Title, oneLine(results[i].fault.Error())))
		default:
			mark = results[i].Mark
		}
		if e.byHand != nil {
			mark.Comment = e.byHand[i].Comment
		}
		row.Exercises, row.Points = append(row.Exercises, mark), addPoints(row.Points, mark.Points)
	}
	if toMark != nil {
		problems = append(problems, lacksMarkByHand+strings.Join(toMark, ", "))
	}
	row.Problem = strings.Join(problems, "; ")
	return Marked{Row: row, Results: results}
}

func oneLine(text string) string {
	return fmt.Sprintf("%.300s", strings.Join(strings.Fields(text), " "))
}
