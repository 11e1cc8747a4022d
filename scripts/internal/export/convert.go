package export

import (
	"fmt"
	"html/template"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// convert fills in the HTML of every cell, with its formulas still in TeX.
func (d *document) convert() {
	for _, c := range d.cells {
		c.source, c.output = newElement(atom.Div), newElement(atom.Div)
		switch {
		case strings.TrimSpace(c.Source()) == "":
		case c.Type() == "code":
			c.source = c.parse(highlight(c.Source(), d.language))
		case c.Type() == "markdown":
			c.source = fitToThemes(c.sanitise(c.markdown(c.Source())))
		case c.IsRawHTML():
			c.source = fitToThemes(c.sanitise(c.parse(c.Source())))
		default:
			c.source = c.parse(preformatted(c.Source()))
		}
		for _, output := range joinStreams(c.Outputs()) {
			c.output.AppendChild(c.convertOutput(output))
		}
	}
}

// parse reads each part of a cell alone, so a tag left open cannot swallow the next.
func (c *cell) parse(markup string) *html.Node {
	root, err := parseFragment(markup)
	if err != nil {
		c.warn("some HTML is shown as text, as it cannot be read: %v", err)
		return c.parse(preformatted(markup))
	}
	// To reveal.js, every section is a slide.
	for _, section := range elements(root, atom.Section) {
		section.DataAtom, section.Data = atom.Div, "div"
	}
	return root
}

// preformatted starts with a line break, since HTML drops the first one in a pre.
func preformatted(text string) string { return "<pre>\n" + template.HTMLEscapeString(text) + "</pre>" }

// excerpt shortens what a warning quotes.
func excerpt(text string) string {
	return fmt.Sprintf("%.60s", strings.Join(strings.Fields(text), " "))
}
