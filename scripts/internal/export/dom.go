package export

import (
	"bytes"
	"html/template"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var headings = []atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}

// parseFragment returns a div that holds the parsed HTML.
func parseFragment(source []byte) (*html.Node, error) {
	holder := &html.Node{Type: html.ElementNode, DataAtom: atom.Div, Data: "div"}
	nodes, err := html.ParseFragment(bytes.NewReader(bytes.TrimSpace(source)), holder)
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

// textOf is the text below root, on one line.
func textOf(root *html.Node) string {
	var text strings.Builder
	for node := range root.Descendants() {
		if node.Type == html.TextNode {
			text.WriteString(node.Data)
		}
	}
	return strings.Join(strings.Fields(text.String()), " ")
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
	node.Attr = slices.DeleteFunc(node.Attr, func(a html.Attribute) bool { return a.Key == key })
	if value != "" {
		node.Attr = append(node.Attr, html.Attribute{Key: key, Val: value})
	}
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
