package export

import (
	"html/template"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// A slide shows its first group of blocks at once, and each later one on a press.
type slide struct {
	Section template.HTML // the notebook's latest heading, unless the slide has its own
	Groups  [][]block
	Notes   []template.HTML
}

// Where a notebook sets no slide breaks, these guess how much fits on a slide.
const (
	linesPerSlide = 17
	runesPerLine  = 60
)

// A deck is cut from cells, in order.
type deck struct {
	slides  []slide
	current slide
	section template.HTML
	lines   int // a guess at the height of the current slide
}

func cutSlides(doc *document) []slide {
	var d deck
	guessBreaks := !slices.ContainsFunc(doc.cells, (*cell).breaksSlide)
	for i, c := range doc.cells {
		if c.breaksSlide() || introducesSlide(doc.cells[i:]) {
			d.endSlide()
		} else if c.slideType == notebook.StartsFragment && len(d.current.Groups) > 0 {
			d.current.Groups = append(d.current.Groups, nil)
		}
		b := blockOf(c)
		if c.HasTag(notebook.TagHideCode) {
			b.Code = ""
		}
		switch {
		case c.lostHeading:
			d.section = "" // no heading is better than that of the section before
		case b.isEmpty():
		// The only notes in a copy without answers are the course's own lessons. A deck keeps just their headings.
		case c.slideType == notebook.Skipped, c.slideType == notebook.SpeakerNotes && doc.withheld:
			d.passHeadings(b, c.source)
		case c.slideType == notebook.SpeakerNotes:
			d.passHeadings(b, c.source)
			d.current.Notes = append(d.current.Notes, innerHTML(c.source))
		case guessBreaks:
			d.addGuessing(c, b)
		default:
			d.add(b, c.source)
		}
		if notes := strings.TrimSpace(c.Notes()); notes != "" {
			d.current.Notes = append(d.current.Notes, template.HTML(`<p style="white-space:pre-line">`+html.EscapeString(notes)+"</p>"))
		}
	}
	d.endSlide()
	return d.slides
}

// introducesSlide reports whether cells[0] is notes that belong to the slide
// after it: they open a section, or say what to look for in a code cell's output.
func introducesSlide(cells []*cell) bool {
	if len(cells) < 2 || cells[0].slideType != notebook.SpeakerNotes || !cells[1].breaksSlide() {
		return false
	}
	return cells[1].Type() == "code" || len(elements(cells[0].source, headings...)) > 0
}

// endSlide keeps the notes of a slide that shows nothing for the next one.
func (d *deck) endSlide() {
	d.current.Groups = slices.DeleteFunc(d.current.Groups, func(group []block) bool { return len(group) == 0 })
	if len(d.current.Groups) > 0 {
		d.slides = append(d.slides, d.current)
		d.current, d.lines = slide{}, 0
	}
}

// add puts a block, made from source, on the current slide.
func (d *deck) add(b block, source *html.Node) {
	hasHeading := d.passHeadings(b, source)
	if len(d.current.Groups) == 0 {
		d.current.Groups = [][]block{nil}
		if !hasHeading {
			d.current.Section = d.section
		}
	}
	last := &d.current.Groups[len(d.current.Groups)-1]
	*last = append(*last, b)
}

// passHeadings notes the last heading at or below source, and reports whether there is one.
func (d *deck) passHeadings(b block, source *html.Node) (found bool) {
	if b.Answer {
		return false // its heading would give it away, on top of the next slides
	}
	for _, node := range append(elements(source), source) {
		if slices.Contains(headings, node.DataAtom) {
			d.section, found = labelOf(node), true
		}
	}
	return found
}

// addGuessing breaks at each heading, after each output, and where a slide looks full.
func (d *deck) addGuessing(c *cell, b block) {
	makeRoom := func(lines int) {
		// A heading is never left alone on its slide.
		if d.lines > 2 && d.lines+lines > linesPerSlide {
			d.endSlide()
		}
		d.lines += lines
	}
	if b.Prose == "" || b.Fold != "" {
		outputLines := 0
		if b.Output != "" {
			outputLines = linesPerSlide / 2
		}
		makeRoom(strings.Count(string(b.Code), "\n")*2/3 + outputLines)
		d.add(b, c.source)
		d.lines += 2 * outputLines
		return
	}
	for node := range c.source.ChildNodes() {
		switch {
		case slices.Contains(headings, node.DataAtom):
			d.endSlide()
			d.lines = 2
		case node.Type == html.ElementNode:
			makeRoom(2 + max(len(textOf(node))/runesPerLine, strings.Count(string(outerHTML(node)), "\n")/2) + pictureLines(node))
		case node.Type != html.TextNode || strings.TrimSpace(node.Data) == "":
			continue
		}
		d.add(block{Prose: outerHTML(node), Answer: b.Answer}, node)
	}
}

// pictureLines guesses the height of the pictures and displayed formulas at or below node.
func pictureLines(node *html.Node) (lines int) {
	for _, part := range append(elements(node), node) {
		if part.DataAtom == atom.Img {
			lines += linesPerSlide / 2
		} else if isDisplayed(part) {
			lines += 2
		}
	}
	return lines
}
