package homework

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/homework/gradebook"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// A Class is all that was handed in, and whose each piece is.
type Class struct {
	Absent  []gradebook.Student // those on the roster who handed in nothing
	Remarks []string            // for the lecturer

	master    *Master
	entries   []*entry
	hasByHand bool
}

// An entry becomes one row of marks. It is a notebook, or the other files of a student who sent none.
type entry struct {
	file
	student gradebook.Student // zero if neither a website nor the roster names her

	work       *submission
	unmarkable error // why there is no work
	doubt      error // why its total must not go to the student
	isSpare    bool  // it cannot be marked, and another of hers stands for her
	isOneOfTwo bool  // another of hers can be marked too

	written []string // her answer to each question in words
	byHand  []gradebook.HandMark
}

// Size is the number of rows that marking gives.
func (c *Class) Size() int { return len(c.entries) }

// ReadClass reads the notebooks, folders and zips in args. It runs nothing. The roster may be nil.
func (m *Master) ReadClass(ctx context.Context, args []string, roster *gradebook.Roster) (*Class, error) {
	found, err := m.find(args)
	if err != nil {
		return nil, err
	}
	defer found.Close()
	c := &Class{master: m, Absent: []gradebook.Student{}}
	c.sort(found.files, roster)
	if len(c.entries) == 0 {
		return nil, fmt.Errorf("there is no submission in %s", strings.Join(args, ", "))
	}
	err = inParallel(ctx, c.entries, func(_ context.Context, _ int, e *entry) error {
		if e.isNotebook {
			e.unmarkable = m.read(e)
		}
		e.open = nil // which may hold a zip in memory
		return nil
	})
	c.settleDoubts()
	if roster != nil {
		c.Absent = slices.DeleteFunc(roster.Students(), func(s gradebook.Student) bool {
			return slices.ContainsFunc(c.entries, func(e *entry) bool { return e.student.ID == s.ID && (s.Name == "" || e.student == s) })
		})
	}
	return c, err
}

func (c *Class) remark(format string, args ...any) {
	c.Remarks = append(c.Remarks, fmt.Sprintf(format, args...))
}

// sort gives an entry to each notebook, and to each student who sent none.
func (c *Class) sort(files []file, roster *gradebook.Roster) {
	all, hasEntry := make([]*entry, len(files)), map[string]bool{}
	for i, f := range files {
		all[i] = &entry{file: f, student: f.sender.Student}
		if roster != nil && f.sender.Page != "" {
			all[i].student, all[i].doubt = roster.Identify(f.sender.Student)
		} else if roster != nil {
			all[i].student, all[i].doubt = roster.Owner(f.names())
		}
		hasEntry[all[i].student.Key()] = hasEntry[all[i].student.Key()] || f.isNotebook
	}
	for _, e := range all {
		switch {
		case e.isNotebook:
		case e.isKnown() && !hasEntry[e.student.Key()]:
			hasEntry[e.student.Key()] = true
			e.unmarkable = fmt.Errorf("no notebook: what was handed in is %s", filepath.Base(e.path))
		case e.doubt != nil && !e.isKnown():
			c.remark("Left out, as it is not a notebook, and belongs to nobody on the roster: %s", e.path)
			continue
		default:
			c.remark("Left out, as it is not a notebook: %s", e.path)
			continue
		}
		if c.entries = append(c.entries, e); e.sender.Late {
			c.remark("Handed in late, and marked like the rest: %s", e.student)
		}
	}
}

func (e *entry) isKnown() bool { return e.student != gradebook.Student{} }

// names lists the folders above the file, and its own name without the extension.
func (f file) names() []string {
	names := strings.Split(notebookName.ReplaceAllString(f.below, ".ipynb"), "/")
	for i, name := range names {
		if i == len(names)-1 || isZip(name) {
			names[i] = strings.TrimSuffix(name, path.Ext(name))
		}
	}
	return names
}

// read's error goes in the entry's row.
func (m *Master) read(e *entry) error {
	data, err := e.read()
	if err != nil {
		return fmt.Errorf("cannot be read: %w", err)
	}
	nb, err := notebook.Parse(data)
	if err != nil {
		return fmt.Errorf("damaged file: %w", err)
	}
	for i, cell := range nb.Cells {
		if !slices.Contains([]string{"code", "markdown", "raw"}, cell.Type()) { // it may hold an answer
			return fmt.Errorf("damaged file: cell %d has the unknown type %q", i+1, cell.Type())
		}
	}
	work := m.submissionOf(nb)
	if !work.isFor(m) {
		return errors.New("wrong notebook: it has none of this homework's exercises")
	}
	e.work, e.written = work, m.writtenAnswers(nb)
	return nil
}

// settleDoubts leaves each student at most one entry whose total is hers.
func (c *Class) settleDoubts() {
	var copies []*entry
	standing := map[string]*entry{} // by student
	for _, e := range c.entries {
		first := standing[e.student.Key()]
		switch {
		case !e.isKnown():
		case first == nil:
			standing[e.student.Key()] = e
		case e.work == nil:
			e.isSpare = true
		case first.work == nil:
			first.isSpare, standing[e.student.Key()] = true, e
		case e.work.digest == first.work.digest:
			copies = append(copies, e)
			c.remark("Left out, as it is a copy of %s: %s", first.path, e.path)
		default:
			const two = "%s handed in two different notebooks: this one and %s"
			first.doubt, e.doubt = fmt.Errorf(two, e.student, e.path), fmt.Errorf(two, e.student, first.path)
			first.isOneOfTwo, e.isOneOfTwo = true, true
		}
	}
	c.entries = slices.DeleteFunc(c.entries, func(e *entry) bool { return slices.Contains(copies, e) })
	for _, e := range c.entries {
		if other := standing[e.student.Key()]; e.isSpare && other.work != nil { // it may be the one that she meant
			c.remark("%s is marked by %s, and not by %s: %v", e.student, filepath.Base(other.path), filepath.Base(e.path), e.unmarkable)
		}
	}

	// Where no roster has names to go by, one id may come with two.
	undoubted := slices.DeleteFunc(slices.Clone(c.entries), func(e *entry) bool { return e.doubt != nil || e.student.ID == "" })
	for _, e := range undoubted {
		for _, other := range undoubted {
			if other.student.ID == e.student.ID && other.student.Key() != e.student.Key() {
				e.doubt = fmt.Errorf("the name and the id disagree, as they do for a group's file: %s has the same id", other.student)
			}
		}
	}
}
