package export

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
	"github.com/prunelab/prunelab/scripts/internal/outfile"
)

// A source is a notebook to export. Only its Copy may reach a page.
type source struct {
	*notebook.Copy
	path    string
	origin  outfile.Origin
	asSaved *notebook.Notebook
	isAsked bool // whether the lecturer said what to do with its answers
}

func readSources(paths []string, opts Options) (sources []*source, err error) {
	var faults []error
	taken := map[string]string{}
	for _, path := range paths {
		// A USB stick does not tell upper case from lower.
		name := strings.ToLower(stem(path))
		if other, ok := taken[name]; ok && !sameFile(other, path) {
			return nil, fmt.Errorf("%s and %s would both become %s: rename one", other, path, fileName(stem(path), opts.To))
		} else if ok {
			continue
		}
		taken[name] = path
		nb, err := notebook.Read(path)
		if err != nil {
			return nil, err
		}
		if shown, err := nb.ForStudents(path, opts.Answers); err != nil {
			faults = append(faults, err)
		} else {
			sources = append(sources, &source{shown, path, shown.Origin(opts.Out), nb, opts.Answers != notebook.UnlessHomework})
		}
	}
	return sources, errors.Join(faults...)
}

// inPlaceOf returns what is to replace an earlier page or deck, if that may hold something that is now left out, or else nil.
func (s *source) inPlaceOf(earlier *entry) (*source, error) {
	switch {
	case earlier == nil, !s.Withheld && !s.HasRemoved, earlier.Withheld && s.asSaved.IsHandout():
		return nil, nil
	case earlier.Withheld || s.HasAnswers && !earlier.Answers: // it must not gain answers that she has not asked for
		var err error
		without := *s
		without.Copy, err = s.asSaved.ForStudents(s.path, notebook.NoAnswers)
		return &without, err
	}
	return s, nil
}

func (s *source) published(kind Kind) (lines []string) {
	var with, without []string
	note := func(has, isLeftOut bool, what string) {
		if has && isLeftOut {
			without = append(without, what)
		} else if has {
			with = append(with, what)
		}
	}
	note(s.HasAnswers, s.Withheld, "answers")
	isNote := func(c notebook.Cell) bool { return c.SlideType() == notebook.SpeakerNotes } // a page has no other kind
	note(s.HasNotes && (s.Withheld || kind != Site || slices.ContainsFunc(s.Cells, isNote)), s.Withheld, "speaker notes")
	note(s.HasHidden, true, "hidden checks")
	note(s.HasRemoved && !s.HasHidden, true, "cells tagged "+string(notebook.TagRemoveCell))
	var parts []string
	if with != nil {
		parts = append(parts, "with its "+strings.Join(with, " and "))
	}
	if without != nil {
		parts = append(parts, "without its "+strings.Join(without, " or "))
	}
	said := "published " + cmp.Or(strings.Join(parts, ", and "), "whole") + "."
	if s.Withheld && s.HasAnswers && !s.isAsked {
		said += " It is homework, so only --with-answers publishes the answers."
	}
	for _, line := range slices.Concat(s.Remarks, []string{said}) {
		lines = append(lines, s.path+": "+line)
	}
	return lines
}
