package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/internal/digits"
	"github.com/prunelab/prunelab/scripts/internal/homework"
	"github.com/prunelab/prunelab/scripts/internal/homework/gradebook"
	"github.com/prunelab/prunelab/scripts/internal/outfile"
)

// A marking has the files that "mark" reads and writes. Those that no flag asks for are nil.
type marking struct {
	opts   markOptions
	master *homework.Master
	class  *homework.Class

	byHand   *gradebook.ByHand
	csv      *homework.CSV
	feedback *homework.Feedback
	upload   *homework.Upload
	report   *homework.Report
}

// planMarking reads every input, and sees that every output may be written. It writes nothing, so a refusal comes at once and costs nothing.
func planMarking(ctx context.Context, master string, submissions []string, opts markOptions) (m marking, err error) {
	m.opts = opts
	if err := opts.check(); err != nil {
		return m, err
	}
	if m.master, err = homework.ReadMaster(master); err != nil {
		return m, err
	}
	var roster *gradebook.Roster
	step := func(flag string, do func()) {
		if flag != "" && err == nil {
			do()
		}
	}
	step(opts.roster, func() { roster, err = gradebook.ReadRoster(opts.roster) })
	if err == nil {
		m.class, err = m.master.ReadClass(ctx, submissions, roster)
	}
	step(opts.byHand, func() { m.byHand, err = m.class.UseByHand(opts.byHand) })
	step(opts.upload, func() { m.upload, err = m.class.PlanUpload(opts.upload, roster, opts.column) })
	step(opts.report, func() { m.report, err = m.class.PlanReport(opts.report, opts.withAnswers) })
	step(opts.csv, func() { m.csv, err = m.class.PlanCSV(opts.csv) })
	step(opts.feedback, func() { m.feedback, err = m.class.PlanFeedback(opts.feedback, opts.withAnswers) })
	return m, err
}

func (opts markOptions) check() error {
	if opts.upload != "" && opts.roster == "" {
		return errors.New("--upload fills in the class list, so it needs --roster")
	} else if opts.column != "" && opts.upload == "" {
		return errors.New("--column says where --upload puts the totals, so it needs --upload")
	}
	flagOf := map[string]string{}
	for _, f := range [][2]string{{"--roster", opts.roster}, {"--by-hand", opts.byHand}, {"--csv", opts.csv},
		{"--upload", opts.upload}, {"--report", opts.report}, {"--feedback", opts.feedback}} {
		flag, path := f[0], f[1]
		if path == "" {
			continue
		} else if other := flagOf[outfile.RealPath(path)]; other != "" {
			return fmt.Errorf("%s and %s are both %s: give each a name of its own", other, flag, path)
		} else if flag != "--roster" && strings.Contains(strings.ToLower(filepath.Base(path)), ".ipynb") { // as after "--csv *.ipynb"
			return fmt.Errorf("%s would replace the notebook %s: give it a name of its own", flag, path)
		}
		flagOf[outfile.RealPath(path)] = flag
	}
	return nil
}

// begin adds to the lecturer's file at once, so that she can mark by hand while the checks run.
func (m marking) begin() (err error) {
	if m.byHand != nil {
		err = m.byHand.Save()
	}
	if m.feedback != nil && err == nil {
		err = m.feedback.RemoveOutdated()
	}
	return err
}

// record takes one submission's marks, and returns a note for its line of progress.
func (m marking) record(marked homework.Marked) (note string, err error) {
	if marked.Earlier {
		note = " (already marked)"
	}
	if m.report != nil {
		m.report.Add(marked)
	}
	if m.feedback == nil {
		return note, nil
	}
	page, err := m.feedback.Write(marked)
	return note + " → " + homework.Printable(page), err
}

// finish writes the files about the whole class, and returns what the lecturer should know.
func (m marking) finish(rows []homework.Row) (remarks []string, err error) {
	remarks = m.class.Remarks
	for _, student := range m.class.Absent {
		remarks = append(remarks, "Handed in nothing, by this run's files: "+student.String())
	}
	if m.csv != nil {
		var kept int
		if kept, err = m.csv.Write(rows); kept > 0 && err == nil {
			remarks = append(remarks, fmt.Sprintf("%s also keeps %s from before.", m.opts.csv, digits.Count(kept, "row")))
		}
	}
	if m.upload != nil {
		more, unwritten := m.upload.Write(rows)
		remarks, err = append(remarks, more...), errors.Join(err, unwritten)
	}
	if m.report != nil {
		err = errors.Join(err, m.report.Write())
	}
	waiting := 0
	for _, row := range rows {
		waiting += len(slices.DeleteFunc(slices.Clone(row.Exercises), func(mark homework.Mark) bool { return mark.Verdict != homework.ToMark }))
	}
	if waiting > 0 && m.byHand == nil {
		remarks = append(remarks, fmt.Sprintf("Still to mark: %s. Add --by-hand FILE, and give the points in that file.", digits.Count(waiting, "answer")))
	} else if waiting > 0 {
		remarks = append(remarks, fmt.Sprintf("Still to mark: %s. Give the points in %s, and run this command again.", digits.Count(waiting, "answer"), m.opts.byHand))
	}
	return remarks, err
}
