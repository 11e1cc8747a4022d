package gradebook

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// This file says which of the lecturer's rows counts for which answer.

// A Script is what one student handed in.
type Script struct {
	Student Student  // zero if she is not known
	InDoubt bool     // it may not be hers, or not her only one: a group's file has some student's id
	Path    string   // from the folder of the lecturer's file. It stands in for an unknown student.
	Names   []string // others that the lecturer might type for it, such as that of its folder
	Answers []string // to each question, or nil if she handed in nothing
	Waits   []bool   // for each question, whether only a person can mark the answer
}

func (s Script) label() string {
	if s.Student == (Student{}) {
		return s.Path
	}
	return s.Student.String()
}

// A HandMark is what the lecturer's rows say of one answer.
type HandMark struct {
	Points  *float64 // nil if she has given none
	Comment string
	Changed bool // she gave points to an earlier answer, and none to this one
}

// Match returns the marks of each script's answers. It adds a row, for [ByHand.Save], for each answer that needs one.
func (h *ByHand) Match(scripts []Script, questions []Question) ([][]HandMark, error) {
	rowsOf := map[string][]handRow{}
	for _, r := range h.rows {
		switch labels := whoIs(r, scripts); {
		case len(labels) > 1:
			return nil, h.refusal(r.row, "student", "%q may be any of %q", r.student, labels)
		case len(labels) == 1 && slices.ContainsFunc(scripts, func(s Script) bool { return s.label() == labels[0] && s.Answers != nil }):
			rowsOf[labels[0]] = append(rowsOf[labels[0]], r)
		case r.points != nil || r.comment != "":
			h.Remarks = append(h.Remarks, fmt.Sprintf("%s, row %d: it is not used, as nothing in this run is from %q.", h.sheet.path, r.number, r.student))
		}
	}
	marks := make([][]HandMark, len(scripts))
	for i, s := range scripts {
		for q, question := range questions[:len(s.Answers)] {
			rows := slices.DeleteFunc(slices.Clone(rowsOf[s.label()]), func(r handRow) bool { return r.question != q })
			mark, hasRow, err := h.markOf(s, q, question, rows)
			if err != nil {
				return nil, err
			}
			if !hasRow && (s.Waits[q] || mark.Changed) {
				h.add(s.label(), question.Title, s.Answers[q])
				// She may have a second notebook with this answer.
				rowsOf[s.label()] = append(rowsOf[s.label()], handRow{question: q, answer: asCell(s.Answers[q])})
			}
			h.seen.note(s, question, s.Answers[q])
			marks[i] = append(marks[i], mark)
		}
	}
	return marks, nil
}

// markOf reads a student's rows for one question. hasRow reports whether any is for her answer as it is now.
func (h *ByHand) markOf(s Script, q int, question Question, rows []handRow) (mark HandMark, hasRow bool, err error) {
	var counted, outdated, commented *handRow
	var comments []string
	for _, r := range rows {
		// The row of a written answer shows what was marked. One that she adds herself may show anything, or nothing.
		isShown := asCompared(r.answer) == asCompared(asCell(s.Answers[q]))
		isHers := r.answer == "" || !question.IsWritten
		if !isShown && (!isHers || !h.seen.isFor(r.key, s, question, s.Answers[q])) {
			if r.points != nil {
				outdated = &r
			} else if r.comment != "" {
				commented = &r
			}
			continue
		}
		if hasRow = true; r.comment != "" && !slices.Contains(comments, r.comment) {
			comments = append(comments, r.comment)
		}
		if r.points != nil && counted != nil && *r.points != *counted.points { // sorting loses which came last
			return mark, true, h.refusal(r.row, "points", "%s differs from the %s that row %d gives to the same answer. Keep one of them",
				FormatPoints(*r.points), FormatPoints(*counted.points), counted.number)
		} else if r.points != nil {
			counted, mark.Points = &r, r.points
		}
	}
	mark.Comment = strings.Join(comments, "\n")
	if mark.Changed = counted == nil && outdated != nil; mark.Changed {
		h.Remarks = append(h.Remarks, fmt.Sprintf("%s, row %d: the answer of %s to %q has changed since you marked it. Give points in its new row, or delete this one.",
			h.sheet.path, outdated.number, s.label(), question.Title))
	} else if commented != nil && counted == nil && comments == nil {
		h.Remarks = append(h.Remarks, fmt.Sprintf("%s, row %d: its comment is not used, as the answer of %s to %q has changed since.",
			h.sheet.path, commented.number, s.label(), question.Title))
	}
	return mark, hasRow, nil
}

var nameAndID = regexp.MustCompile(`^(.*) \(([^()]+)\)$`)

// whoIs returns the labels of the scripts that a row's student may be.
func whoIs(r handRow, scripts []Script) (labels []string) {
	typed := strings.TrimPrefix(r.student, "'")
	both := nameAndID.FindStringSubmatch(typed)
	for _, fits := range []func(Script) bool{
		func(s Script) bool { return typed == s.label() || typed == s.Path },
		func(s Script) bool { // a roster may spell her differently, or have no names
			return both != nil && strings.EqualFold(both[2], s.Student.ID) && (s.Student.Name == "" || sameName(both[1], s.Student.Name))
		},
		func(s Script) bool {
			return strings.EqualFold(typed, s.Student.ID) || s.Student.Name != "" && isSpellingOf(typed, s.Student.Name) || r.answer == "" && slices.Contains(s.Names, typed)
		},
	} {
		for _, s := range scripts {
			if fits(s) && !slices.Contains(labels, s.label()) {
				labels = append(labels, s.label())
			}
		}
		if labels != nil {
			break
		}
	}
	return labels
}
