package view

import (
	"fmt"
	"slices"

	"github.com/prunelab/prunelab/pkg/search"
)

// Audit shows a report: its verdict, what the cut did at each size, and the
// smallest counterexample. That is a lost solution, beside the move at which
// the cut dropped it. drawer gives the puzzle's drawer for a size, and may be nil.
func Audit[M comparable](report search.Report[M], drawer func(size int) func(search.Event[M]) Frame) View {
	failed := report.Counterexample()
	verdict := Verdict(failed == nil, report.String())
	if failed == nil && slices.ContainsFunc(report.Trials, func(t search.Trial[M]) bool { return t.Verdict == search.Unchecked }) {
		verdict = Pending(report.String())
	}
	if failed == nil || failed.Lost == nil {
		return Stack(verdict, trialTable(report))
	}

	var draw func(search.Event[M]) Frame
	if drawer != nil {
		draw = drawer(failed.Size)
	}
	lost := frameOf(search.Event[M]{Kind: search.Solution, Path: failed.Lost.Solution}, draw)
	dropped := frameOf(search.Event[M]{Kind: search.Skip, Path: failed.Lost.Path, Move: failed.Lost.Next, Rule: report.Cut, Reason: failed.Lost.Reason}, draw)
	lost.Title, dropped.Title = "A lost solution", "Where the cut dropped it"
	return Stack(verdict, trialTable(report), row(360, lost, dropped))
}

func trialTable[M comparable](report search.Report[M]) Table {
	byClass := slices.ContainsFunc(report.Trials, func(t search.Trial[M]) bool { return t.Classes > 0 })
	table := Table{Head: []string{"n", "verdict", "solutions", "kept"}}
	if report.Factor > 0 {
		table.Head = append(table.Head, fmt.Sprintf("kept × %d", report.Factor))
	}
	if byClass {
		table.Head = append(table.Head, "classes", "classes kept")
	}
	table.Head = append(table.Head, "placed", "with the cut", "saved")

	for _, t := range report.Trials {
		row := []any{t.Size, t.Verdict}
		if t.Fault != nil {
			row[1] = "faulty"
		}
		if t.Finished {
			row = append(row, t.Without.Solutions, t.With.Solutions)
			if report.Factor > 0 {
				row = append(row, t.With.Solutions*report.Factor)
			}
			if byClass {
				row = append(row, t.Classes, t.ClassesKept)
			}
			saved := float64(t.Without.Placed-t.With.Placed) / float64(max(t.Without.Placed, 1))
			row = append(row, t.Without.Placed, t.With.Placed, fmt.Sprintf("%.1f%%", 100*saved))
		}
		table.Add(row...)
	}
	return table
}
