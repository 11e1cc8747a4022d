package export

import (
	"bytes"
	"embed"
	"encoding/json"
	"html/template"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

//go:embed assets
var assets embed.FS

func asset(name string) string {
	data, err := assets.ReadFile("assets/" + name)
	if err != nil {
		panic(err)
	}
	return string(data)
}

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"css": func(name string) template.CSS { return template.CSS(asset(name)) },
		"js":  func(name string) template.JS { return template.JS(asset(name)) },
		"json": func(e entry) (string, error) {
			data, err := json.Marshal(e)
			return string(data), err
		},
	}).ParseFS(assets, "assets/*.tmpl"))
})

// A block is a cell as a page shows it.
type block struct {
	Prose, Code, Output template.HTML
	Answer              bool
	Fold                string // the label that the whole block is folded behind, if any
	FoldCode            bool   // only the code is folded
	Purpose             string // what folded code says that it does
}

var openingComment = regexp.MustCompile(`^\s*(?:%%\s*)?// *(.+)`)

func blockOf(c *cell) block {
	b := block{Answer: c.IsAnswer()}
	if c.Type() != "code" {
		b.Prose = innerHTML(c.source)
		if b.Answer && !foldsItself(c.source) {
			b.Fold = "Answer"
		}
		return b
	}
	b.Code, b.Output = innerHTML(c.source), innerHTML(c.output)
	if b.Answer {
		b.Fold = "Model answer"
	} else if c.HasTag(notebook.TagHideCode) || c.IsCollapsed() {
		b.FoldCode = true
		if comment := openingComment.FindStringSubmatch(c.Source()); comment != nil {
			b.Purpose = comment[1]
		}
	}
	return b
}

// foldsItself reports whether all that prose shows is inside folds of its own, which are closed.
func foldsItself(prose *html.Node) bool {
	for node := range prose.ChildNodes() {
		isOpen := slices.ContainsFunc(node.Attr, func(a html.Attribute) bool { return a.Key == "open" })
		if node.Type == html.TextNode && strings.TrimSpace(node.Data) != "" || node.Type == html.ElementNode && (node.DataAtom != atom.Details || isOpen) {
			return false
		}
	}
	return true
}

func (b block) isEmpty() bool { return b.Prose == "" && b.Code == "" && b.Output == "" }

type section struct {
	ID    string
	Title template.HTML
}

// A layout is what the templates of a page and a deck are given. Each uses the fields of its kind.
type layout struct {
	Entry      entry
	Navigation navigation
	MathJax    *mathJaxFiles

	Blocks         []block
	Sections       []section
	AnswersLeftOut bool

	Slides []slide
	Reveal *revealFiles
}

func layOut(doc *document, f *folder, reveal *revealFiles) (page, error) {
	l := layout{Entry: doc.entry(), MathJax: doc.mathJax, AnswersLeftOut: doc.hasAnswers && doc.withheld}
	if doc.kind == Slides {
		l.Slides, l.Reveal = cutSlides(doc), reveal
		return l.fill("deck.tmpl")
	}
	for _, c := range doc.cells {
		if b := blockOf(c); !b.isEmpty() {
			l.Blocks = append(l.Blocks, b)
		}
	}
	for _, heading := range doc.prose(atom.H2) {
		l.Sections = append(l.Sections, section{attribute(heading, "id"), labelOf(heading)})
	}
	l.Navigation = f.navigation(l.Entry)
	return l.fill("page.tmpl")
}

func (l layout) fill(name string) (page, error) {
	markup, err := execute(name, l)
	return page{l.Entry, markup}, err
}

func execute(name string, data any) ([]byte, error) {
	var out bytes.Buffer
	err := templates().ExecuteTemplate(&out, name, data)
	return out.Bytes(), err
}
