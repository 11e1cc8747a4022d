package notebook

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/outfile"
)

// Answers says whether a copy for students has the answers, and the speaker notes with them.
type Answers int

// The lecturer's choices.
const (
	UnlessHomework Answers = iota // she has made none
	NoAnswers
	WithAnswers
)

// A Copy is what a student may see of a notebook.
type Copy struct {
	Cells     []Cell     // one for each of the notebook's, and nil where that is left out
	Questions []Question // those in words

	Withheld      bool     // the answers and speaker notes, if there were any, are left out
	HasAnswers    bool     // the notebook has answers, whether or not they are in the copy
	HasNotes      bool     // likewise for speaker notes
	HasHidden     bool     // it has hidden checks, which no copy has
	HasRemoved    bool     // it has those, or other cells that no copy has
	ReachesHidden []bool   // for each cell, whether running it runs a hidden line
	LostHeadings  []int    // the indexes of the cells whose headings are left out with the answers or notes
	Remarks       []string // on what was guessed, or left out unasked

	path  string
	stamp outfile.Stamp // the notebook's own, if it is a students' copy
	whole *Notebook
}

// ForStudents is the only way by which a notebook reaches students: as homework, feedback, a page, a deck or the lab.
// path is the notebook's file. The error names each cell whose marks are unclear.
//
// If the hidden checks could be told from the rest, a copy comes with that error. It is fit only for
// marking, which cannot turn down a master that an earlier release handed out.
func (nb *Notebook) ForStudents(path string, answers Answers) (*Copy, error) {
	work, err := nb.clone()
	if err != nil {
		return nil, err
	}
	c := &Copy{Cells: slices.Clone(work.Cells), path: path, stamp: nb.stamp(), whole: work}
	before := work.Code()
	if faults := c.removeHidden(); faults != nil {
		return nil, inFile(path, faults)
	}
	c.ReachesHidden = reach(before, work.Code())
	c.clearOutputs(c.ReachesHidden)

	c.Withheld = answers == NoAnswers || answers == UnlessHomework && (c.HasHidden || work.isHomework(path))
	c.HasAnswers = slices.ContainsFunc(work.Cells, Cell.holdsAnswer)
	c.HasNotes = slices.ContainsFunc(work.Cells, func(typed Cell) bool { return typed.Notes() != "" || typed.isNote() })
	faults := slices.Concat(work.strayPoints(), work.unclearTags(c.Withheld))
	questions, unclear := work.Questions()
	if c.Questions = questions; c.Withheld {
		faults = slices.Concat(unclear, faults, work.unmarkedSolutions())
		c.removeAnswers()
	}
	for _, kept := range work.Cells {
		kept.dropUnusedPictures()
	}
	return c, inFile(path, faults)
}

// inFile returns nil if there are no faults.
func inFile(path string, faults []string) error {
	if faults == nil {
		return nil
	}
	return errors.New(path + ": " + strings.Join(faults, "\n"+path+": "))
}

// leaveOut puts an empty cell in its place in c.whole, so that the others keep their numbers.
func (c *Copy) leaveOut(i int) {
	c.Cells[i], c.whole.Cells[i] = nil, Markdown("")
}

// cut replaces a cell's text with a part of it.
func (c *Copy) cut(i int, shown string) {
	if shown == c.Cells[i].Source() {
		return
	}
	c.Cells[i].SetSource(shown)
	c.Cells[i].ClearOutputs()
	if c.Cells[i].keepOnlyLayout(); strings.TrimSpace(shown) == "" && !c.Cells[i].IsWritten() {
		c.leaveOut(i)
	}
}

func (c *Copy) clearOutputs(cells []bool) {
	for i, is := range cells {
		if is {
			c.whole.Cells[i].ClearOutputs()
		}
	}
}

func (c *Copy) removeHidden() (faults []string) {
	for i, typed := range c.whole.Cells {
		shown, err := withoutHidden(typed.Source())
		switch {
		case typed.isRemoved():
			c.HasHidden = c.HasHidden || !typed.HasTag(TagRemoveCell)
			c.HasRemoved = true
			c.leaveOut(i)
		case err != nil:
			faults = append(faults, fmt.Sprintf("cell %d: %v", i+1, err))
		default:
			c.HasHidden = c.HasHidden || shown != typed.Source()
			c.cut(i, shown)
		}
	}
	c.HasRemoved = c.HasRemoved || c.HasHidden
	return faults
}

// removeAnswers leaves the code of a with-answers cell, as later cells may need what it declares.
func (c *Copy) removeAnswers() {
	before := c.whole.Code()
	for i, typed := range c.whole.Cells {
		if typed.IsWritten() {
			c.Cells[i] = promptIn(typed)
			c.whole.Cells[i] = c.Cells[i]
		}
		if typed.IsWritten() || typed.IsAnswer() || !typed.holdsAnswer() {
			continue
		}
		c.Remarks = append(c.Remarks, fmt.Sprintf("cell %d: its answer is left out, though it has no tag %q.", i+1, TagAnswer))
		if rest := withoutFoldedAnswers(typed.Source()); typed.isWholeAnswer() || strings.TrimSpace(rest) == "" {
			typed.AddTag(TagAnswer)
		} else {
			c.cut(i, rest)
		}
	}
	c.Remarks = append(c.Remarks, c.whole.guessGiveaways()...)
	for i, typed := range c.whole.Cells {
		switch isText := typed.Type() != "code"; {
		case typed.IsAnswer():
			c.leaveOut(i)
		case isText && typed.HasTag(TagWithAnswers), typed.isNote():
			c.noteLostHeading(i)
			c.leaveOut(i)
		case typed.HasTag(TagWithAnswers), !isText && typed.SlideType() == SpeakerNotes:
			typed.ClearOutputs()
		case typed.Type() == "markdown" && c.Cells[i] != nil:
			c.cut(i, withoutComments(typed.Source()))
		}
		typed.keepOnlyLayout()
	}
	c.clearOutputs(reach(before, c.whole.Code()))
}

// noteLostHeading is for a cell that is left out. Its heading is not kept, as that may be as private as the rest.
func (c *Copy) noteLostHeading(i int) {
	typed := c.whole.Cells[i]
	if !typed.hasHeading() || typed.HasTag(TagLiveOnly) {
		return
	}
	c.LostHeadings = append(c.LostHeadings, i)
	if !typed.HasTag(TagWithAnswers) {
		c.Remarks = append(c.Remarks, fmt.Sprintf("cell %d: its heading is left out, as part of a speaker note. To keep it, move it to a cell of the slide type %q.", i+1, Skipped))
	}
}

// Origin tells this notebook from another of its name, for the files that are made of it in dir.
// A students' copy is the same notebook as its master until somebody types in it. A course's notebook is the same in every course folder.
func (c *Copy) Origin(dir string) outfile.Origin {
	origin := outfile.OriginOf(dir, c.path)
	if name := nameOf(c.path); IsCourses(name) && filepath.Base(outfile.RealFolder(filepath.Dir(c.path))) == "notebooks" {
		origin = outfile.Named(name)
	}
	if !c.stamp.Changed {
		origin = append(origin, c.stamp.Origin...)
	}
	return origin
}

// File returns the copy as a notebook that stands alone in dir, with its local pictures inside it. It has none
// of the notebook's own metadata, which may hold anything. The error names any picture that is still only a link.
func (c *Copy) File(dir string) (*Notebook, error) {
	nb := &Notebook{Metadata: map[string]any{}, rest: maps.Clone(c.whole.rest)}
	keepOnly(nb.rest, "nbformat", "nbformat_minor")
	var faults []string
	for i, kept := range c.Cells {
		if kept == nil {
			continue
		}
		kept = maps.Clone(kept)
		kept.SetSource(strings.ReplaceAll(kept.Source(), "\r\n", "\n")) // the kernel cannot read %% with a Windows line end
		for _, err := range kept.attachPictures(c.path) {
			faults = append(faults, fmt.Sprintf("cell %d: %v", i+1, err))
		}
		nb.Cells = append(nb.Cells, kept)
	}
	nb.UseKernel()
	nb.setStamp(c.Origin(dir))
	return nb, inFile(c.path, faults)
}
