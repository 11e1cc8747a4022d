package homework

import (
	"bytes"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/prunelab/prunelab/scripts/internal/outfile"
)

//go:embed feedback.tmpl
var feedbackText string

var feedbackPage = template.Must(template.New("feedback").Funcs(template.FuncMap{
	"points": FormatPoints, "picture": picture, "numbered": numbered,
}).Parse(feedbackText))

// Feedback writes one page for each submission.
type Feedback struct {
	master      *Master
	pages       map[string]outfile.File // by submission
	withAnswers bool                    // whether a page shows a hidden case
}

// PlanFeedback gives each submission a page in dir, in folders like those that the submissions are in.
// A submission keeps the page that an earlier run gave it, and never gets another's.
func (m *Master) PlanFeedback(dir string, files []string, withAnswers bool) (*Feedback, error) {
	top := filepath.Dir(absolute(files[0]))
	for _, file := range files {
		for !isBelow(top, absolute(file)) {
			top = filepath.Dir(top)
		}
	}
	f, taken := &Feedback{m, map[string]outfile.File{}, withAnswers}, map[string]bool{}
	for _, file := range files {
		page := outfile.File{Origin: outfile.OriginOf(dir, m.Path, file), Flag: "--feedback", StampOf: feedbackStamp}
		stem := notebookName.ReplaceAllString(absolute(file), "")
		var err error
		if page.Path = earlierPage(dir, stem, page.Origin); page.Path != "" {
			err = page.Check()
		} else {
			err = firstFree(&page, filepath.Join(dir, strings.TrimPrefix(stem, top)), taken)
		}
		if err != nil {
			return nil, err
		}
		f.pages[file], taken[strings.ToLower(page.Path)] = page, true // some file systems ignore case
	}
	return f, nil
}

// absolute resolves no link, so the pages are laid out as the lecturer sees the class.
func absolute(file string) string {
	path, _ := filepath.Abs(file) // it fails only where the file cannot be opened either
	return path
}

func feedbackStamp(page []byte) (outfile.Stamp, bool) {
	stamp, ok := outfile.PageStamp(page)
	return stamp, ok && bytes.Contains(page, []byte(`<meta name="generator" content="prunelab mark">`))
}

func numberedPage(stem string, n int) string {
	if n == 1 {
		return stem + ".html"
	}
	return fmt.Sprintf("%s (%d).html", stem, n)
}

// earlierPage returns the page of that origin, or "". It lies under as many of the submission's folders as its run needed.
func earlierPage(dir, stem string, origin outfile.Origin) string {
	parts := strings.Split(stem, string(filepath.Separator))
	for i := range parts {
		for n := 1; ; n++ {
			path := numberedPage(filepath.Join(dir, filepath.Join(parts[i:]...)), n)
			data, err := os.ReadFile(path)
			if err != nil {
				break
			}
			if stamp, ok := feedbackStamp(data); ok && stamp.Origin.Matches(origin) {
				return path
			}
		}
	}
	return ""
}

// firstFree sets the page's path, passing over those of other submissions.
func firstFree(page *outfile.File, stem string, taken map[string]bool) error {
	for n := 1; ; n++ {
		page.Path = numberedPage(stem, n)
		if err := page.Check(); !taken[strings.ToLower(page.Path)] && !errors.Is(err, outfile.ErrOtherOrigin) {
			return err
		}
	}
}

func isBelow(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// Write writes the page of one submission, and returns its path.
func (f *Feedback) Write(marked Marked) (string, error) {
	marked.Results = slices.Clone(marked.Results)
	for i, result := range marked.Results {
		marked.Results[i] = result.told(f.withAnswers)
	}
	var text bytes.Buffer
	err := feedbackPage.Execute(&text, map[string]any{
		"Marked": marked, "Name": withFolder(marked.File), "Exercises": f.master.Exercises,
		"Homework": strings.TrimSuffix(filepath.Base(f.master.Path), ".ipynb"),
	})
	if err != nil {
		return "", err
	}
	page := f.pages[marked.File]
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
