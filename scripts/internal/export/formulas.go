package export

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A formula is TeX that was found in some text.
type formula struct {
	typed, tex string // with its delimiters, and without
	display    bool   // on a line of its own
}

type delimiter struct {
	open, close string
	display     bool
}

// These are JupyterLab's. In Markdown, \( is only an escaped bracket, so the backslash is doubled.
var (
	dollars            = []delimiter{{"$$", "$$", true}, {"$", "$", false}}
	brackets           = []delimiter{{`\[`, `\]`, true}, {`\(`, `\)`, false}}
	latexDelimiters    = slices.Concat(dollars, brackets)
	markdownDelimiters = slices.Concat(dollars, []delimiter{{`\\[`, `\\]`, true}, {`\\(`, `\\)`, false}})
)

// barrier marks a place that no formula may run through.
const barrier = '\x00'

var (
	environmentStart = regexp.MustCompile(`^\\begin *(\{[A-Za-z]+\*?\})`)
	reference        = regexp.MustCompile(`^\\(eq)?ref *\{[^{}\x00]+\}`)
	quotedLineStart  = regexp.MustCompile(`\n( *>)+`)
	standIn          = regexp.MustCompile(`PrunelabFormula(\d+)Z`)
)

// setFormulasAside puts a stand-in in each formula's place. It searches visible,
// which is text with some parts overwritten.
func setFormulasAside(text, visible string, delimiters []delimiter) (string, []formula) {
	var out strings.Builder
	var formulas []formula
	for at := 0; at < len(text); {
		length := 1
		if d, end := formulaAt(visible[at:], delimiters); end > 0 {
			typed := text[at : at+end]
			f := formula{typed, typed[len(d.open) : end-len(d.close)], d.display}
			if line := text[strings.LastIndexByte(text[:at], '\n')+1:]; strings.HasPrefix(strings.TrimLeft(line, " "), ">") {
				f.tex = quotedLineStart.ReplaceAllString(f.tex, "\n")
			}
			fmt.Fprintf(&out, "PrunelabFormula%dZ", len(formulas))
			formulas, at = append(formulas, f), at+end
			continue
		}
		if strings.HasPrefix(visible[at:], `\\$`) {
			length = len(`\\$`) // this is how JupyterLab's Markdown writes a plain dollar sign
		} else if visible[at] == '\\' || strings.HasPrefix(visible[at:], "$$") {
			length = min(2, len(text)-at)
		}
		out.WriteString(text[at : at+length])
		at += length
	}
	return out.String(), formulas
}

// formulaAt measures the formula that text starts with, or returns 0.
// A reference and an environment are TeX from end to end, so their delimiter is empty.
func formulaAt(text string, delimiters []delimiter) (d delimiter, end int) {
	if text[0] != '$' && text[0] != '\\' {
		return delimiter{}, 0
	}
	if typed := reference.FindString(text); typed != "" {
		return delimiter{}, len(typed)
	}
	if start := environmentStart.FindStringSubmatch(text); start != nil {
		return delimiter{display: true}, endOfFormula(text, delimiter{open: start[0], close: `\end` + start[1]})
	}
	for _, d := range delimiters {
		if end := endOfFormula(text, d); end > 0 {
			return d, end
		}
	}
	return delimiter{}, 0
}

// endOfFormula returns 0 unless text opens with d, and closes it before any barrier.
// A formula closes outside all braces. If a brace is left open, it closes
// at the first chance instead, so that MathJax can name the mistake.
func endOfFormula(text string, d delimiter) int {
	if !strings.HasPrefix(text, d.open) || strings.HasPrefix(text, d.open+d.close) {
		return 0
	}
	firstChance := 0
	for at, depth := len(d.open), 0; at < len(text) && text[at] != barrier; at++ {
		switch rest := text[at:]; {
		case strings.HasPrefix(rest, d.close):
			if depth == 0 {
				return at + len(d.close)
			}
			firstChance = cmp.Or(firstChance, at+len(d.close))
		case rest[0] == '\\' && len(rest) > 1 && rest[1] != barrier:
			at++
		case rest[0] == '{':
			depth++
		case rest[0] == '}' && depth > 0:
			depth--
		}
	}
	return firstChance
}

// putFormulasBack turns each stand-in into an element for the typesetter to fill.
// Where no element can stand, as in a picture's alt text, the formula returns as it was typed.
func putFormulasBack(root *html.Node, formulas []formula) {
	asTyped := func(name string) string { return formulaFor(name, formulas).typed }
	for _, node := range slices.Collect(root.Descendants()) {
		for i, a := range node.Attr {
			node.Attr[i].Val = standIn.ReplaceAllStringFunc(a.Val, asTyped)
		}
		if canHoldFormulas(node) {
			splitAtStandIns(node, formulas)
		} else {
			node.Data = standIn.ReplaceAllStringFunc(node.Data, asTyped)
		}
	}
}

// findFormulas searches text that is no longer Markdown, or never was.
func findFormulas(text *html.Node, delimiters []delimiter) {
	rest, formulas := setFormulasAside(text.Data, text.Data, delimiters)
	text.Data = strings.ReplaceAll(rest, `\$`, "$")
	splitAtStandIns(text, formulas)
}

func splitAtStandIns(text *html.Node, formulas []formula) {
	between := standIn.Split(text.Data, -1)
	for i, name := range standIn.FindAllString(text.Data, -1) {
		text.Parent.InsertBefore(newText(between[i]), text)
		text.Parent.InsertBefore(formulaFor(name, formulas).element(), text)
		text.Data = between[i+1]
	}
}

func formulaFor(name string, formulas []formula) formula {
	if number, err := strconv.Atoi(standIn.FindStringSubmatch(name)[1]); err == nil && number < len(formulas) {
		return formulas[number]
	}
	return formula{typed: name, tex: name}
}

var holdersOfPlainText = []atom.Atom{atom.Code, atom.Pre, atom.Script, atom.Style, atom.Textarea, atom.Option}

// canHoldFormulas reports whether node is text that is neither code, nor part of a drawing or a formula.
func canHoldFormulas(node *html.Node) bool {
	for holder := range node.Ancestors() {
		if slices.Contains(holdersOfPlainText, holder.DataAtom) || isFormula(holder) {
			return false
		}
	}
	return node.Type == html.TextNode && node.Parent.Namespace == ""
}

func (f formula) element() *html.Node {
	node := newElement(atom.Span)
	setAttribute(node, "class", "formula")
	if f.display {
		setAttribute(node, "class", "formula display")
	}
	setAttribute(node, "role", "math")
	setAttribute(node, "aria-label", strings.TrimSpace(f.tex))
	node.AppendChild(newText(f.typed))
	return node
}

func isFormula(node *html.Node) bool {
	return node.FirstChild != nil && attribute(node, "role") == "math" && strings.HasPrefix(attribute(node, "class"), "formula")
}

func isDisplayed(node *html.Node) bool { return attribute(node, "class") == "formula display" }

func texOf(formula *html.Node) string { return attribute(formula, "aria-label") }

func formulasIn(root *html.Node) []*html.Node {
	return slices.DeleteFunc(elements(root, atom.Span), func(node *html.Node) bool { return !isFormula(node) })
}
