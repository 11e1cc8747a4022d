package homework

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/prunelab/prunelab/scripts/internal/atomicfile"
)

//go:embed feedback.tmpl
var feedbackText string

var feedbackPage = template.Must(template.New("feedback").Funcs(template.FuncMap{
	"points": FormatPoints, "picture": picture, "numbered": numbered,
}).Parse(feedbackText))

// generator tells a feedback page from a file of the lecturer's.
const generator = `<meta name="generator" content="prunelab mark">`

// Feedback writes one page for each submission.
type Feedback struct {
	master *Master
	pages  map[string]string // by submission
}

// PlanFeedback gives each submission a page in dir, in folders like those
// that the submissions are in. It refuses to replace a file that is not such a page.
func (m *Master) PlanFeedback(dir string, files []string) (*Feedback, error) {
	// Links are not resolved, so the pages are laid out as the lecturer sees the class.
	absolute := func(file string) string {
		path, _ := filepath.Abs(file) // it fails only where the file cannot be opened either
		return path
	}
	top := filepath.Dir(absolute(files[0]))
	for _, file := range files {
		for !isBelow(top, absolute(file)) {
			top = filepath.Dir(top)
		}
	}
	f, taken := &Feedback{m, map[string]string{}}, map[string]bool{}
	for _, file := range files {
		stem := filepath.Join(dir, notebookName.ReplaceAllString(strings.TrimPrefix(absolute(file), top), ""))
		page := stem + ".html"
		for n := 2; taken[strings.ToLower(page)]; n++ { // some file systems ignore case
			page = fmt.Sprintf("%s (%d).html", stem, n)
		}
		old, err := os.ReadFile(page)
		if err == nil && !bytes.Contains(old, []byte(generator)) {
			return nil, fmt.Errorf("%s is there already, and is not a feedback page: move it, or choose another --feedback", page)
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		f.pages[file], taken[strings.ToLower(page)] = page, true
	}
	return f, nil
}

func isBelow(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// Write writes the page of one submission.
func (f *Feedback) Write(marked Marked) error {
	var page bytes.Buffer
	err := feedbackPage.Execute(&page, map[string]any{
		"Marked": marked, "Name": filepath.Base(marked.File), "Exercises": f.master.Exercises,
		"Homework": strings.TrimSuffix(filepath.Base(f.master.Path), ".ipynb"),
	})
	if err != nil {
		return err
	}
	return atomicfile.Write(f.pages[marked.File], page.Bytes(), 0o644)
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
