package view

import (
	"fmt"
	"slices"

	"github.com/prunelab/prunelab/pkg/search"
)

// Audit shows a report: its verdict, what the cut did at each size, and the
// smallest counterexample. That is a lost solution, beside the move at which
// the cut dropped it; or a path whose bound is too high, beside a solution that
// costs less. drawer gives the puzzle's drawer for a size, and may be nil.
func Audit[M comparable](report search.Report[M], drawer func(size int) func(search.Event[M]) Frame) View {
	failed := report.Counterexample()
	verdict := Verdict(failed == nil, report.String())
	unchecked := func(t search.Trial[M]) bool { return t.Verdict == search.Unchecked }
	if failed == nil && (len(report.Trials) == 0 || slices.ContainsFunc(report.Trials, unchecked)) {
		verdict = Pending(report.String())
	}
	if failed != nil && failed.Fault != nil {
		return faulty{Stack(verdict, trialTable(report)), failed.Fault.Stack()}
	}
	if failed == nil || failed.Lost == nil && failed.Overshoot == nil {
		return Stack(verdict, trialTable(report))
	}

	var draw func(search.Event[M]) Frame
	if drawer != nil {
		draw = drawer(failed.Size)
	}
	if failed.Overshoot != nil {
		return Stack(verdict, trialTable(report), overshootFrames(failed.Overshoot, draw))
	}
	lost := frameOf(search.Event[M]{Kind: search.Solution, Path: failed.Lost.Solution, Cost: failed.BestWithout}, draw)
	dropped := frameOf(search.Event[M]{Kind: search.Skip, Path: failed.Lost.Path, Move: failed.Lost.Next, Rule: report.Cut, Reason: failed.Lost.Reason}, draw)
	lost.Title, dropped.Title = "A lost solution", "Where the cut dropped it"
	return Stack(verdict, trialTable(report), row(360, lost, dropped))
}

// A faulty view keeps the stack trace of a panic, from which nb.Show names the reader's line.
type faulty struct {
	View
	stack string
}

func (f faulty) Stack() string { return f.stack }

// overshootFrames sets a bound's promise beside the solution that breaks it.
func overshootFrames[M comparable](o *search.Overshoot[M], draw func(search.Event[M]) Frame) View {
	frame := func(title, caption string, e search.Event[M]) Frame {
		f := frameOf(e, draw)
		if f.Title, f.Caption = title, caption; f.Picture == nil {
			f.Caption += fmt.Sprintf(" The path is %v.", e.Path)
		}
		return f
	}
	return row(360,
		frame("The promise", "The bound says that no solution from here costs less than "+Format(o.Bound)+".",
			search.Event[M]{Kind: search.Place, Path: o.Path, Move: o.Path[len(o.Path)-1]}),
		frame("A solution that breaks it", "This one starts with those moves, and costs "+Format(o.Cost)+".",
			search.Event[M]{Kind: search.Solution, Path: o.Solution, Cost: o.Cost}))
}

// A trialColumn is a figure that an audit has for each size that it finished.
type trialColumn[M comparable] struct {
	head   string
	wanted bool
	value  func(search.Trial[M]) any
}

func trialColumns[M comparable](report search.Report[M]) []trialColumn[M] {
	type trial = search.Trial[M]
	byClass := slices.ContainsFunc(report.Trials, func(t trial) bool { return t.Classes > 0 })
	byCost := report.OfBound || slices.ContainsFunc(report.Trials, func(t trial) bool { return t.HasCost })
	byCount := !byCost || report.Factor > 0
	with := "with the cut"
	if report.OfBound {
		with = "with the bound"
	}
	return slices.DeleteFunc([]trialColumn[M]{
		{"solutions", byCount, func(t trial) any { return t.Without.Solutions }},
		{"kept", byCount, func(t trial) any { return t.With.Solutions }},
		{fmt.Sprintf("kept × %d", report.Factor), report.Factor > 0, func(t trial) any { return t.With.Solutions * report.Factor }},
		{"classes", byClass, func(t trial) any { return t.Classes }},
		{"classes kept", byClass, func(t trial) any { return t.ClassesKept }},
		{"best cost", byCost, func(t trial) any { return bestOrNone(t.Without, t.BestWithout) }},
		{"best kept", byCost, func(t trial) any { return bestOrNone(t.With, t.BestWith) }},
		{"placed", true, func(t trial) any { return t.Without.Placed }},
		{with, true, func(t trial) any { return t.With.Placed }},
		{"saved", true, func(t trial) any {
			return fmt.Sprintf("%.1f%%", 100*(float64(t.Without.Placed-t.With.Placed)/float64(max(t.Without.Placed, 1))))
		}},
	}, func(c trialColumn[M]) bool { return !c.wanted })
}

func bestOrNone(counts search.Counts, best int) any {
	if counts.Solutions == 0 {
		return "none"
	}
	return best
}

func trialTable[M comparable](report search.Report[M]) Table {
	table, columns := Table{Head: []string{"n", "verdict"}}, trialColumns(report)
	for _, column := range columns {
		table.Head = append(table.Head, column.head)
	}
	for _, t := range report.Trials {
		row := []any{t.Size, t.Verdict}
		if t.Fault != nil {
			row[1] = "faulty"
		}
		if t.Finished {
			for _, column := range columns {
				row = append(row, column.value(t))
			}
		}
		table.Add(row...)
	}
	return table
}
