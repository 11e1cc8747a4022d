package notebook

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/outfile"
)

// This file is the only one that knows where Jupyter and Prunelab keep things in a notebook's metadata.

// A Tag is one of our cell tags. docs/writing.md says what each is for.
type Tag string

// The tags.
const (
	TagAnswer      Tag = "answer"       // a folded answer, or a model answer
	TagWithAnswers Tag = "with-answers" // gives an answer away, or points to one
	TagWritten     Tag = "written"      // the answer to a question in words
	TagVaries      Tag = "varies"       // its output differs from run to run
	TagHideCode    Tag = "hide-code"
	TagLiveOnly    Tag = "live-only"
	TagTryIt       Tag = "try-it"
	TagRemoveCell  Tag = "remove-cell" // Jupyter Book's: no student gets the cell
)

// HasTag reports whether the cell has the tag. "With Answers" and "withAnswers" count as with-answers.
func (c Cell) HasTag(tag Tag) bool {
	return slices.ContainsFunc(c.tags(), func(typed string) bool { return lettersOf(typed) == lettersOf(string(tag)) })
}

func (c Cell) tags() []string { return texts(c.setting("tags")) }

func lettersOf(tag string) string { return strings.Join(wordsIn(tag), "") }

// AddTag tags the cell.
func (c Cell) AddTag(tag Tag) {
	tags, _ := c.setting("tags").([]any)
	c.metadata()["tags"] = append(tags, string(tag))
}

// IsAnswer reports whether the cell has [TagAnswer].
func (c Cell) IsAnswer() bool { return c.HasTag(TagAnswer) }

// A SlideType is a cell's part in a deck. Any but these continues the slide.
type SlideType string

// The slide types that mean something.
const (
	StartsSlide    SlideType = "slide"
	StartsSubslide SlideType = "subslide"
	StartsFragment SlideType = "fragment"
	Skipped        SlideType = "skip"
	SpeakerNotes   SlideType = "notes"
)

// SlideType is empty if the cell has none.
func (c Cell) SlideType() SlideType { return SlideType(Text(c.setting("slideshow", "slide_type"))) }

// Notes are the speaker notes that ride on the cell, unseen in JupyterLab.
func (c Cell) Notes() string { return Text(c.setting("prunelab", "notes")) }

// Needs lists the ids of the cells that must run before this one.
func (c Cell) Needs() []string { return texts(c.setting("prunelab", "needs")) }

// IsCollapsed reports whether JupyterLab folds the cell's source.
func (c Cell) IsCollapsed() bool { return c.setting("jupyter", "source_hidden") == true }

// IsRawHTML reports whether a raw cell is meant for a web page. Jupyter has had two keys for that.
func (c Cell) IsRawHTML() bool {
	return Text(c.setting("raw_mimetype")) == "text/html" || Text(c.setting("format")) == "text/html"
}

// Trust lets JupyterLite run the scripts in the cell's saved outputs.
func (c Cell) Trust() { c.metadata()["trusted"] = true }

// IsTrusted reports whether [Cell.Trust] was called. Jupyter's server takes that mark off when it saves.
func (c Cell) IsTrusted() bool { return c.setting("trusted") == true }

// isNbgraderSolution reports whether nbgrader would clear the cell before students get it.
func (c Cell) isNbgraderSolution() bool { return c.setting("nbgrader", "solution") == true }

// GradeID is the name by which nbgrader gives points for the cell, or "".
func (c Cell) GradeID() string { return Text(c.setting("nbgrader", "grade_id")) }

// SetGrade makes it a cell for which nbgrader gives points: to code unless it has an error, and to text by hand.
func (c Cell) SetGrade(id string, points float64) {
	c.metadata()["nbgrader"] = map[string]any{
		"schema_version": 3, "grade_id": id, "points": points, "grade": true, "locked": c.Type() == "code", "solution": c.Type() != "code"}
}

func (c Cell) setting(keys ...string) any { return lookUp(c["metadata"], keys...) }

// Pixels returns the "width" or "height" at which a picture of the media type is to be shown, or "".
func (o Output) Pixels(media, dimension string) string {
	size, _ := lookUp(o["metadata"], media, dimension).(json.Number)
	return string(size)
}

// NeedsDarkBackground reports whether a picture was drawn for a dark page.
func (o Output) NeedsDarkBackground() bool {
	return lookUp(o["metadata"], "needs_background") == "dark"
}

// Language is that of the code cells, or "" if the notebook does not say.
func (nb *Notebook) Language() string { return Text(lookUp(nb.Metadata, "language_info", "name")) }

// SetLanguage notes that the code is Go. It leaves out Go's version, which differs from machine to machine.
func (nb *Notebook) SetLanguage() {
	nb.Metadata["language_info"] = map[string]any{"name": "go", "file_extension": ".go", "mimetype": "text/x-go"}
}

// UseKernel makes the notebook open with the course's kernel.
func (nb *Notebook) UseKernel() {
	nb.Metadata["kernelspec"] = map[string]any{"name": "prunelab", "display_name": "Go (Prunelab)", "language": "go"}
	nb.SetLanguage()
}

// MasterFormat is the format that a homework master names, or "" for the first.
func (nb *Notebook) MasterFormat() string {
	if format := lookUp(nb.Metadata, "prunelab", "master_format"); format != nil {
		return fmt.Sprint(format)
	}
	return ""
}

// IsHandout reports whether [Copy.File] wrote the notebook.
func (nb *Notebook) IsHandout() bool { return lookUp(nb.Metadata, "prunelab", "handout") != nil }

// StampOf reads what [Copy.File] noted in a notebook's file. Running its cells is no change, and typing is.
func StampOf(data []byte) (outfile.Stamp, bool) {
	nb, err := Parse(data)
	if err != nil || !nb.IsHandout() {
		return outfile.Stamp{}, false
	}
	return nb.stamp(), true
}

func (nb *Notebook) stamp() outfile.Stamp {
	ours := lookUp(nb.Metadata, "prunelab")
	return outfile.Stamp{Origin: texts(lookUp(ours, "origin")), Changed: Text(lookUp(ours, "handout")) != nb.Digest()}
}

func (nb *Notebook) setStamp(origin outfile.Origin) {
	ours := map[string]any{"handout": nb.Digest(), "origin": origin}
	if slices.ContainsFunc(nb.Cells, Cell.IsWritten) {
		ours["lines"] = strings.Join(lineDigests(nb.Cells), " ")
	}
	nb.Metadata["prunelab"] = ours
}

func (nb *Notebook) givenLines() []string {
	return strings.Fields(Text(lookUp(nb.Metadata, "prunelab", "lines")))
}

// keepOnlyLayout drops the metadata that could hold anything, such as an editor's earlier version of the text.
func (c Cell) keepOnlyLayout() {
	keepOnly(map[string]any(c), "cell_type", "id", "source", "metadata", "attachments", "outputs", "execution_count")
	keepOnly(c["metadata"], "tags", "slideshow", "jupyter", "collapsed", "scrolled", "editable", "deletable", "raw_mimetype", "format", "prunelab")
	keepOnly(c.setting("prunelab"), "needs")
}

func keepOnly(object any, keys ...string) {
	fields, _ := object.(map[string]any)
	maps.DeleteFunc(fields, func(key string, _ any) bool { return !slices.Contains(keys, key) })
}

// lookUp returns what the keys lead to in a JSON value, or nil.
func lookUp(value any, keys ...string) any {
	for _, key := range keys {
		parent, _ := value.(map[string]any)
		value = parent[key]
	}
	return value
}

// metadata is the cell's own object, which is added if it is missing.
func (c Cell) metadata() map[string]any {
	metadata, ok := c["metadata"].(map[string]any)
	if !ok {
		metadata = map[string]any{}
		c["metadata"] = metadata
	}
	return metadata
}

func texts(value any) (all []string) {
	list, _ := value.([]any)
	for _, item := range list {
		all = append(all, Text(item))
	}
	return all
}
