package homework

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/prunelab/prunelab/scripts/internal/homework/gradebook"
	"github.com/prunelab/prunelab/scripts/internal/outfile"
)

//go:embed feedback.tmpl
var feedbackText string

var feedbackPage = template.Must(template.New("feedback").Funcs(template.FuncMap{
	"points": gradebook.FormatPoints, "picture": picture, "numbered": numbered,
}).Parse(feedbackText))

// Feedback writes one page for each submission.
type Feedback struct {
	master      *Master
	pages       map[*entry]outfile.File
	outdated    []outfile.File // earlier pages that would be uploaded beside the new ones, or in place of them
	withAnswers bool           // whether a page shows a hidden case
}

// A section of a page is about one question.
type section struct {
	Mark
	OutOf   float64
	Check   Result // of an exercise
	Written string // her answer in words
}

// Write writes the page of one submission, and returns its path.
func (f *Feedback) Write(marked Marked) (string, error) {
	var sections []section
	var shownCode []Snippet
	for i, q := range f.master.Questions() {
		s := section{Mark: marked.Exercises[i], OutOf: q.Points}
		switch {
		case marked.Results == nil:
			if s.Verdict == Error && s.Comment == "" {
				continue
			}
		case q.IsWritten:
			s.Written = marked.entry.written[i-len(marked.Results)]
		default:
			// Several checks of one function show its code once.
			if s.Check = marked.Results[i].told(f.withAnswers); slices.Equal(s.Check.Code, shownCode) {
				s.Check.Code = nil
			} else {
				shownCode = s.Check.Code
			}
		}
		sections = append(sections, s)
	}
	var text bytes.Buffer
	err := feedbackPage.Execute(&text, map[string]any{
		"Homework": f.master.name(), "Name": cmp.Or(marked.entry.student.String(), withFolder(marked.File)), "Row": marked.Row,
		"Unmarkable": marked.entry.unmarkable, "LacksMark": marked.lacksMark, "Sections": sections,
	})
	if err != nil {
		return "", err
	}
	page := f.pages[marked.entry]
	return page.Path, page.Write(outfile.StampPage(text.Bytes(), page.Origin))
}

// withFolder names a submission by its folder too, since a class's files often share one name.
func withFolder(file string) string {
	return filepath.Join(filepath.Base(filepath.Dir(absolute(file))), filepath.Base(file))
}

// picture returns a display's HTML, which a student's code may have written.
// The page's policy stops scripts and requests. This closes its tags, and drops those that act on the whole page.
func picture(d Display) (template.HTML, error) {
	if d.HTML == "" {
		d.HTML = "<pre>" + html.EscapeString(d.Text) + "</pre>"
	}
	box := &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div}
	nodes, err := html.ParseFragment(strings.NewReader(d.HTML), box)
	if err != nil {
		return template.HTML(html.EscapeString(d.Text)), nil //nolint:nilerr // it is nested too deeply, so its text stands in
	}
	for _, node := range nodes {
		box.AppendChild(node)
	}
	for _, node := range slices.Collect(box.Descendants()) {
		if slices.Contains([]atom.Atom{atom.Script, atom.Style, atom.Meta, atom.Base, atom.Link, atom.Iframe, atom.Form, atom.Plaintext}, node.DataAtom) {
			node.Parent.RemoveChild(node)
		}
	}
	var out strings.Builder
	err = html.Render(&out, box)
	return template.HTML(out.String()), err
}

// numbered puts the cell's line numbers beside a snippet, as messages refer to them.
func numbered(s Snippet) string {
	lines := strings.Split(s.Text, "\n")
	for i, line := range lines {
		lines[i] = fmt.Sprintf("%3d\t%s", s.Line+i, line)
	}
	return strings.Join(lines, "\n")
}
