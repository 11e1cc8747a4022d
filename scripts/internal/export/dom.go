package export

import (
	"html/template"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var headings = []atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}

func newElement(sort atom.Atom) *html.Node {
	return &html.Node{Type: html.ElementNode, DataAtom: sort, Data: sort.String()}
}

func newText(text string) *html.Node { return &html.Node{Type: html.TextNode, Data: text} }

// replace moves a node, from wherever it is, to the place of old.
func replace(old, node *html.Node) {
	if node.Parent != nil {
		node.Parent.RemoveChild(node)
	}
	old.Parent.InsertBefore(node, old)
	old.Parent.RemoveChild(old)
}

// unwrap puts an element's children in its place.
func unwrap(node *html.Node) {
	for _, child := range slices.Collect(node.ChildNodes()) {
		node.RemoveChild(child)
		node.Parent.InsertBefore(child, node)
	}
	node.Parent.RemoveChild(node)
}

// parseFragment returns a div that holds the parsed HTML.
func parseFragment(source string) (*html.Node, error) {
	holder := newElement(atom.Div)
	nodes, err := html.ParseFragment(strings.NewReader(strings.TrimSpace(source)), holder)
	for _, node := range nodes {
		holder.AppendChild(node)
	}
	return holder, err
}

// elements lists the elements below root that are of the given sorts, or all if none is given.
func elements(root *html.Node, sorts ...atom.Atom) []*html.Node {
	var found []*html.Node
	for node := range root.Descendants() {
		if node.Type == html.ElementNode && (len(sorts) == 0 || slices.Contains(sorts, node.DataAtom)) {
			found = append(found, node)
		}
	}
	return found
}

// textOf is the text below root, on one line, with each formula in TeX.
func textOf(root *html.Node) string {
	return oneLine(root, func(text string) string { return text }, texOf)
}

// labelOf is textOf with the formulas typeset. It has no other markup, so it can stand in a link.
func labelOf(root *html.Node) template.HTML {
	return template.HTML(oneLine(root, html.EscapeString, quoteFormula))
}

// quoteFormula copies a formula without its anchors and links, which mean nothing on another page.
func quoteFormula(formula *html.Node) string {
	quoted, _ := parseFragment(string(outerHTML(formula))) // it has been parsed before
	for _, node := range elements(quoted) {
		setAttribute(node, "id", "")
		if node.DataAtom == atom.A {
			unwrap(node)
		}
	}
	return string(innerHTML(quoted))
}

func oneLine(root *html.Node, words func(string) string, formula func(*html.Node) string) string {
	var out strings.Builder
	var visit func(*html.Node)
	visit = func(node *html.Node) {
		switch {
		case node.Type == html.TextNode:
			out.WriteString(words(node.Data))
		case isFormula(node):
			out.WriteString(formula(node))
		case node.DataAtom != atom.Style && node.DataAtom != atom.Script:
			for child := range node.ChildNodes() {
				visit(child)
			}
		}
	}
	visit(root)
	return strings.Join(strings.Fields(out.String()), " ")
}

func attribute(node *html.Node, key string) string {
	for _, a := range node.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

// setAttribute removes the attribute if value is empty.
func setAttribute(node *html.Node, key, value string) {
	at := slices.IndexFunc(node.Attr, func(a html.Attribute) bool { return a.Key == key })
	switch {
	case at >= 0 && value != "":
		node.Attr[at].Val = value
	case at >= 0:
		node.Attr = slices.Delete(node.Attr, at, at+1)
	case value != "":
		node.Attr = append(node.Attr, html.Attribute{Key: key, Val: value})
	}
}

func hasClass(node *html.Node, class string) bool {
	return slices.Contains(strings.Fields(attribute(node, "class")), class)
}

func isInside(node *html.Node, is func(ancestor *html.Node) bool) bool {
	return slices.ContainsFunc(slices.Collect(node.Ancestors()), is)
}

func addClass(node *html.Node, class string) {
	setAttribute(node, "class", strings.TrimSpace(attribute(node, "class")+" "+class))
}

func outerHTML(node *html.Node) template.HTML {
	var out strings.Builder
	_ = html.Render(&out, node) // a parsed tree renders, and a Builder takes every write
	return template.HTML(out.String())
}

func innerHTML(node *html.Node) (all template.HTML) {
	for child := range node.ChildNodes() {
		all += outerHTML(child)
	}
	return all
}
