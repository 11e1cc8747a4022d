package notebook

import (
	"errors"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/cell"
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
	Cells []Cell // one for each of the notebook's, and nil where that is left out

	Withheld      bool     // the answers and speaker notes, if there were any, are left out
	HasAnswers    bool     // the notebook has answers, whether or not they are in the copy
	HasNotes      bool     // likewise for speaker notes
	HasHidden     bool     // it has hidden checks, which no copy has
	ReachesHidden []bool   // for each cell, whether running it runs a hidden line
	Remarks       []string // on what was guessed

	path  string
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
	c := &Copy{Cells: slices.Clone(work.Cells), path: path, whole: work}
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
	if c.Withheld {
		faults = append(faults, work.unmarkedSolutions()...)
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
	if c.Cells[i].keepOnlyLayout(); strings.TrimSpace(shown) == "" {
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
			c.leaveOut(i)
		case err != nil:
			faults = append(faults, fmt.Sprintf("cell %d: %v", i+1, err))
		default:
			c.HasHidden = c.HasHidden || shown != typed.Source()
			c.cut(i, shown)
		}
	}
	return faults
}

// removeAnswers leaves the code of a with-answers cell, as later cells may need what it declares.
func (c *Copy) removeAnswers() {
	before := c.whole.Code()
	for i, typed := range c.whole.Cells {
		if typed.IsAnswer() || !typed.holdsAnswer() {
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
		case typed.IsAnswer(), isText && typed.HasTag(TagWithAnswers), typed.isNote():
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

// reach reports which cells would run any code that is in before and not in after. Their outputs may show it.
func reach(before, after []string) []bool {
	var rest []cell.Decl
	reached, secrets := make([]bool, len(before)), map[string]bool{}
	taint := func(d cell.Decl) {
		reached[d.Cell.Number-1] = true
		for _, full := range d.Names {
			owner, name := cell.SplitMethod(full)
			if secrets[name] = true; owner != "" && token.IsExported(name) {
				secrets[owner] = true // another package may call it, as fmt calls String
			}
		}
	}
	kept := map[string]bool{} // in any cell, as an answer may repeat a type so that it runs alone
	for _, source := range after {
		for _, d := range (cell.Cell{Source: source}).Parse().Decls {
			kept[d.Text] = true
		}
	}
	for i := range before {
		for _, d := range (cell.Cell{Number: i + 1, Source: before[i]}).Parse().Decls {
			switch {
			case d.Path != "":
			case kept[d.Text]:
				rest = append(rest, d)
			case d.Kind == token.FUNC && d.RunsUncalled() && !d.IsMain(): // an init runs in every later cell
				for later := i; later < len(reached); later++ {
					reached[later] = true
				}
				fallthrough
			default:
				taint(d)
			}
		}
	}
	for {
		delete(secrets, "main") // each cell has its own
		at := slices.IndexFunc(rest, func(d cell.Decl) bool {
			return slices.ContainsFunc(slices.Collect(maps.Keys(secrets)), func(name string) bool { return cell.Mentions(d.Text, name) })
		})
		if at < 0 {
			return reached
		}
		taint(rest[at])
		rest = slices.Delete(rest, at, at+1)
	}
}

// Origin tells this notebook from another of its name, for the files that are made of it in dir.
// A students' copy is the same notebook as its master, and a course's notebook is the same in every course folder.
func (c *Copy) Origin(dir string) outfile.Origin {
	origin := outfile.OriginOf(dir, c.path)
	if name, ok := courseName(c.path); ok {
		origin = outfile.Named(name)
	}
	return append(origin, texts(lookUp(c.whole.Metadata, "prunelab", "origin"))...)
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
	nb.stamp(c.Origin(dir))
	return nb, inFile(c.path, faults)
}
