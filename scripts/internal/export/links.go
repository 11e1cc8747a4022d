package export

import (
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// A linker makes documents stand alone: no link is dead, and nothing is fetched.
type linker struct {
	folder *folder
	manual []*document
	pages  []*document // grows as pages of the manual are linked to
}

// resolveLinks returns the notebooks, and the pages of the manual that they lead to.
func resolveLinks(notebooks, manual []*document, folder *folder) []*document {
	l := &linker{folder, manual, slices.Clone(notebooks)}
	for done := 0; done != len(l.pages); done++ {
		doc := l.pages[done]
		anchors := nameAnchors(doc)
		separateDrawings(doc)
		for _, c := range doc.cells {
			for _, node := range c.elements() {
				if node.DataAtom == atom.A {
					l.link(c, node, anchors)
				}
				c.embed(node)
			}
		}
	}
	return l.pages
}

// link points a link at its page, or leaves only its words if there is none.
func (l *linker) link(c *cell, node *html.Node, anchors ids) {
	href := attribute(node, "href")
	target := parseAddress(href)
	if name, attached := strings.CutPrefix(href, "attachment:"); attached {
		address, _ := c.load(href)
		setAttribute(node, "href", address)
		setAttribute(node, "download", notebook.Unescaped(name))
		return
	}
	if href == "" || isRemote(target) {
		return
	}
	setAttribute(node, "href", "")
	anchor := slug(target.Fragment)
	if target.Path == "" {
		if anchors[target.Fragment] {
			setAttribute(node, "href", href)
		} else if anchors[anchor] {
			setAttribute(node, "href", "#"+anchor)
		}
		return
	}
	if filepath.Ext(target.Path) == ".ipynb" {
		setAttribute(node, "data-notebook", stem(target.Path))
		setAttribute(node, "data-anchor", anchor)
		l.folder.linkToNotebook(node, c.doc.kind)
	} else if doc := l.manualPage(c.doc.beside(target.Path)); doc != nil {
		setAttribute(node, "href", doc.entry().hrefTo(anchor))
	}
	if attribute(node, "href") != "" {
		return
	}
	if _, err := os.Stat(c.doc.beside(target.Path)); err != nil {
		c.warn("the link to %s is left as plain text, as there is no such file", target.Path)
	} else if c.doc.kind != manual { // the manual's links are not for the lecturer to mend
		c.warn("the link to %s is left as plain text, as that file is not exported", target.Path)
	}
}

// linkToNotebook points a link at the notebook that it names, if the folder has it.
// The name stays in the page, for a later export that adds the notebook.
func (f *folder) linkToNotebook(link *html.Node, from Kind) {
	href := ""
	if e := f.find(attribute(link, "data-notebook"), from, Site, Slides); e != nil {
		href = e.hrefTo(attribute(link, "data-anchor"))
	}
	setAttribute(link, "href", href)
}

func (l *linker) manualPage(path string) *document {
	for _, doc := range l.manual {
		if sameFile(doc.path, path) {
			if !slices.Contains(l.pages, doc) {
				l.pages = append(l.pages, doc)
			}
			return doc
		}
	}
	return nil
}

// parseAddress takes what is no address, such as "100%.png", for a file's name.
func parseAddress(text string) *url.URL {
	if address, err := url.Parse(text); err == nil {
		return address
	}
	return &url.URL{Path: text}
}

func isRemote(target *url.URL) bool {
	return target.Host != "" || target.Scheme != "" && target.Scheme != "file" && target.Scheme != "attachment"
}
