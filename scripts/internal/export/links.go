package export

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"io"
	"mime"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A linker makes documents stand alone: no link is dead, and nothing is fetched.
type linker struct {
	folder *folder
	manual []*document
	pages  []*document // grows as pages of the manual are linked to
	log    io.Writer
}

// resolveLinks returns the notebooks, and the pages of the manual that they lead to.
func resolveLinks(notebooks, manual []*document, folder *folder, log io.Writer) []*document {
	l := &linker{folder, manual, slices.Clone(notebooks), log}
	for done := 0; done != len(l.pages); done++ {
		doc := l.pages[done]
		anchors := nameAnchors(doc)
		for _, c := range doc.cells {
			for _, node := range append(elements(c.source), elements(c.output)...) {
				if node.DataAtom == atom.A {
					l.link(doc, node, anchors)
				} else {
					l.embed(doc, node)
				}
			}
		}
	}
	return l.pages
}

// slug gives one spelling to Jupyter's anchors (#The-Tree) and GitHub's (#the-tree).
func slug(text string) string {
	text = strings.NewReplacer("'", "", "’", "", ".", "", ",", "").Replace(strings.ToLower(text))
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "-")
}

// nameAnchors gives each heading and anchor in the prose an id of its own, and returns the ids.
func nameAnchors(doc *document) map[string]bool {
	ids := map[string]bool{"": true}
	for _, node := range doc.prose() {
		name := slug(cmp.Or(attribute(node, "id"), attribute(node, "name")))
		if slices.Contains(headings, node.DataAtom) {
			name = cmp.Or(slug(textOf(node)), "section")
		}
		if name == "" {
			continue
		}
		id := name
		for n := 1; ids[id]; n++ {
			id = fmt.Sprint(name, "-", n)
		}
		ids[id] = true
		setAttribute(node, "id", id)
	}
	return ids
}

// link points a link at its page, or leaves only its words if there is none.
func (l *linker) link(doc *document, node *html.Node, anchors map[string]bool) {
	target, err := url.Parse(attribute(node, "href"))
	if attribute(node, "href") == "" || err == nil && isRemote(target) {
		return
	}
	href := ""
	if err == nil {
		anchor := slug(target.Fragment)
		if target.Path == "" && anchors[anchor] {
			href = "#" + anchor
		} else if e := l.pageFor(doc, target.Path); e != nil {
			href = strings.TrimSuffix(e.Href()+"#"+anchor, "#")
		} else if _, err := os.Stat(beside(doc, target.Path)); err != nil {
			fmt.Fprintf(l.log, "%s: the link to %s is left as plain text, as there is no such file.\n", doc.path, target.Path)
		}
	}
	setAttribute(node, "href", href)
}

func isRemote(target *url.URL) bool {
	return target.Host != "" || target.Scheme != "" && target.Scheme != "file"
}

func (l *linker) pageFor(from *document, path string) *entry {
	if filepath.Ext(path) == ".ipynb" {
		return l.folder.find(stem(path), from.kind, Site, Slides)
	}
	for _, doc := range l.manual {
		if sameFile(doc.path, beside(from, path)) {
			if !slices.Contains(l.pages, doc) {
				l.pages = append(l.pages, doc)
			}
			e := doc.entry()
			return &e
		}
	}
	return nil
}

func beside(doc *document, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(doc.path), path)
}

// embed puts a local picture into the page, and replaces any other element that would load something.
func (l *linker) embed(doc *document, node *html.Node) {
	setAttribute(node, "srcset", "")
	key := cmp.Or(map[atom.Atom]string{atom.Link: "href", atom.Object: "data"}[node.DataAtom], "src")
	source := attribute(node, key)
	if source == "" || strings.HasPrefix(source, "data:") {
		return
	}
	target, err := url.Parse(source)
	remote := err == nil && isRemote(target)
	if err == nil && !remote {
		if media := mime.TypeByExtension(filepath.Ext(target.Path)); strings.HasPrefix(media, "image/") {
			if data, err := os.ReadFile(beside(doc, target.Path)); err == nil {
				setAttribute(node, key, dataURL(media, data))
				return
			}
		}
	}
	fmt.Fprintf(l.log, "%s: %s is left out, as it is not a picture on this machine.\n", doc.path, source)
	if node.DataAtom != atom.Script && node.DataAtom != atom.Link {
		words := &html.Node{Type: html.ElementNode, DataAtom: atom.A, Data: "a"}
		words.AppendChild(&html.Node{Type: html.TextNode, Data: cmp.Or(attribute(node, "alt"), source)})
		if remote {
			setAttribute(words, "href", source)
		}
		node.Parent.InsertBefore(words, node)
	}
	node.Parent.RemoveChild(node)
}

func dataURL(media string, data []byte) string {
	return "data:" + media + ";base64," + base64.StdEncoding.EncodeToString(data)
}
