package export

import (
	"cmp"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
	"github.com/prunelab/prunelab/scripts/internal/outfile"
)

// A document is a notebook, or a page of the manual, on its way to being a page.
type document struct {
	path       string
	kind       Kind
	origin     outfile.Origin
	language   string
	cells      []*cell
	hasAnswers bool // the notebook has, and they may be withheld
	withheld   bool
	mathJax    *mathJaxFiles // set if it has formulas
	warnings   []string
}

// A cell is a notebook's cell, with its HTML once it has been converted.
type cell struct {
	notebook.Cell
	doc         *document
	number      int // in the notebook, from 1
	slideType   notebook.SlideType
	lostHeading bool       // it had one, which is left out with the answers
	source      *html.Node // the prose, or the highlighted code
	output      *html.Node
}

func (c *cell) breaksSlide() bool {
	return c.slideType == notebook.StartsSlide || c.slideType == notebook.StartsSubslide
}

// elements lists the elements of some sorts in the cell's source and outputs.
func (c *cell) elements(sorts ...atom.Atom) []*html.Node {
	return append(elements(c.source, sorts...), elements(c.output, sorts...)...)
}

func (c *cell) formulas() []*html.Node { return append(formulasIn(c.source), formulasIn(c.output)...) }

// warn tells the author of something that the page does not show as JupyterLab does.
func (c *cell) warn(format string, args ...any) {
	warning := fmt.Sprintf("%s: cell %d: %s.", c.doc.path, c.number, fmt.Sprintf(format, args...))
	if !slices.Contains(c.doc.warnings, warning) {
		c.doc.warnings = append(c.doc.warnings, warning)
	}
}

func sameFile(a, b string) bool {
	x, errX := os.Stat(a)
	y, errY := os.Stat(b)
	return errX == nil && errY == nil && os.SameFile(x, y)
}

func newDocument(s *source, kind Kind) *document {
	doc := &document{path: s.path, kind: kind, origin: s.origin, language: cmp.Or(s.asSaved.Language(), "go")}
	doc.hasAnswers, doc.withheld = s.HasAnswers, s.Withheld
	if wasNeverRun(s.asSaved) && !s.asSaved.IsHandout() {
		doc.warnings = append(doc.warnings, s.path+` has no saved outputs, so its page shows no results. "prunelab check --update" runs it and saves them.`)
	}
	for i, shown := range s.Cells {
		// No cell runs here, so a page can do without the code that gives an answer away, or that is a note.
		isCodeNote := shown.SlideType() == notebook.SpeakerNotes && shown.Type() == "code"
		needless := s.Withheld && (shown.HasTag(notebook.TagWithAnswers) || isCodeNote)
		if shown == nil || needless || shown.HasTag(notebook.TagLiveOnly) {
			shown = notebook.Markdown("") // an empty cell keeps the slide break, if there was one
		}
		c := doc.add(shown)
		c.slideType, c.lostHeading = s.asSaved.Cells[i].SlideType(), slices.Contains(s.LostHeadings, i)
	}
	return doc
}

func wasNeverRun(nb *notebook.Notebook) bool {
	return slices.ContainsFunc(nb.Cells, func(c notebook.Cell) bool { return c.Type() == "code" && c.Source() != "" }) &&
		!slices.ContainsFunc(nb.Cells, notebook.Cell.WasRun)
}

func (d *document) add(saved notebook.Cell) *cell {
	c := &cell{Cell: saved, doc: d, number: len(d.cells) + 1}
	d.cells = append(d.cells, c)
	return c
}

// readManual reads the Markdown files in dir, which need not exist.
func readManual(dir string) ([]*document, error) {
	files, _ := os.ReadDir(dir)
	var docs []*document
	for _, file := range files {
		if filepath.Ext(file.Name()) != ".md" {
			continue
		}
		path := filepath.Join(dir, file.Name())
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		doc := &document{path: path, kind: manual}
		doc.add(notebook.Markdown(string(text)))
		docs = append(docs, doc)
	}
	return docs, nil
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func (d *document) file() string { return fileName(stem(d.path), d.kind) }

// beside finds a file that the document names.
func (d *document) beside(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(d.path), path)
}

func (d *document) hasFormulas() bool {
	return slices.ContainsFunc(d.cells, func(c *cell) bool { return len(c.formulas()) > 0 })
}

var runKeys = regexp.MustCompile(`(?i)\bshift ?[-+] ?(enter|return)\b`)

// warnOfRunKeys is for a folder with no lab, where the reader can run nothing.
func (d *document) warnOfRunKeys() {
	for _, c := range d.cells {
		if c.Type() == "markdown" && runKeys.MatchString(textOf(c.source)) {
			c.warn("it speaks of Shift+Enter, which does nothing on a page. The tag live-only leaves a cell out")
		}
	}
}

// prose lists the elements of some sorts in the Markdown cells, but for the answers.
func (d *document) prose(sorts ...atom.Atom) []*html.Node {
	var found []*html.Node
	for _, c := range d.cells {
		if c.Type() == "markdown" && !c.IsAnswer() {
			found = append(found, elements(c.source, sorts...)...)
		}
	}
	return found
}

// entry describes a converted document by its first heading, paragraph and picture.
func (d *document) entry() entry {
	e := entry{Format: entryFormat, Kind: d.kind, Name: stem(d.path), Title: stem(d.path), Picture: d.thumbnail(), origin: d.origin}
	e.Answers, e.Withheld = d.hasAnswers && !d.withheld, d.withheld
	if titles := d.prose(atom.H1); len(titles) > 0 && textOf(titles[0]) != "" {
		e.Title, e.TypesetTitle = textOf(titles[0]), d.typesetLabel(titles[0])
	}
	for _, paragraph := range d.prose(atom.P) {
		// A first paragraph often only defines commands for the formulas below.
		if hasWords := oneLine(paragraph, strings.TrimSpace, func(*html.Node) string { return "" }) != ""; hasWords {
			e.Summary, e.TypesetSummary = textOf(paragraph), d.typesetLabel(paragraph)
			break
		}
	}
	return e
}

// typesetLabel is empty unless it says more than the plain text does.
func (d *document) typesetLabel(node *html.Node) template.HTML {
	if d.mathJax == nil || len(formulasIn(node)) == 0 {
		return ""
	}
	return labelOf(node)
}
