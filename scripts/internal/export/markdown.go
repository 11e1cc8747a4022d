package export

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	markdownhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// JupyterLab reads GitHub's dialect, and lets HTML through.
var githubMarkdown = goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(markdownhtml.WithUnsafe()))

// markdown renders as JupyterLab does. The formulas are set aside first, so
// that their bars, stars and backslashes mean nothing to Markdown.
func (c *cell) markdown(source string) *html.Node {
	source = strings.ReplaceAll(source, "\r\n", "\n")
	source, formulas := setFormulasAside(source, markParagraphs(blankCode(source)), markdownDelimiters)
	var out strings.Builder
	_ = githubMarkdown.Convert([]byte(source), &out) // a Builder takes every write
	root := c.parse(out.String())
	putFormulasBack(root, formulas)
	c.warnOfPrices(root)
	// JupyterLab searches again in what Markdown leaves. That finds \(…\) in a block of HTML.
	for _, node := range slices.Collect(root.Descendants()) {
		if canHoldFormulas(node) {
			c.warnOfEscapedDollars(node)
			findFormulas(node, brackets)
		}
	}
	for _, code := range elements(root, atom.Code) {
		language, named := strings.CutPrefix(attribute(code, "class"), "language-")
		if !named || code.Parent.DataAtom != atom.Pre || code.FirstChild == nil || code.FirstChild != code.LastChild {
			continue
		}
		if language == "mermaid" {
			c.warn("a Mermaid diagram is shown as its source. Paste a picture of it instead")
		}
		replace(code.Parent, c.parse(highlight(code.FirstChild.Data, language)).FirstChild)
	}
	return root
}

// price is a figure and some words between dollar signs, with no sign of TeX.
var price = regexp.MustCompile(`^\$\d[^$\\^_{=]*\$$`)

// looksLikePrices is for "$5 or $10" and "$5 for $n$", where the closing sign was meant to open something.
func looksLikePrices(typed, after string) bool {
	next, _ := utf8.DecodeRuneInString(after)
	return price.MatchString(typed) && (unicode.IsDigit(next) || unicode.IsLetter(next) && strings.HasSuffix(typed, " $"))
}

func (c *cell) warnOfPrices(root *html.Node) {
	for _, formula := range formulasIn(root) {
		typed, after := formula.FirstChild.Data, formula.NextSibling
		if after != nil && looksLikePrices(typed, after.Data) {
			c.warn(`"%s" is a formula, as in JupyterLab. For a dollar sign, write \\$`, excerpt(typed))
		}
	}
}

// warnOfEscapedDollars is for \$, whose backslash Markdown has taken. JupyterLab then pairs the bare signs.
func (c *cell) warnOfEscapedDollars(text *html.Node) {
	words := text.Data
	if next := text.NextSibling; next != nil && isFormula(next) && strings.HasPrefix(next.FirstChild.Data, "$") {
		words += "$" // the sign that opens it can close a pair too
	}
	if _, formulas := setFormulasAside(words, words, dollars); len(formulas) > 0 && formulas[0].typed[0] == '$' {
		c.warn(`"%s" is text on the page, but a formula in JupyterLab. For a dollar sign in both, write \\$`, excerpt(formulas[0].typed))
	}
}

var emptyLine = regexp.MustCompile(`\n[ \t]*\n`)

// markParagraphs puts a barrier after each paragraph, and keeps every offset.
func markParagraphs(source string) string {
	return emptyLine.ReplaceAllStringFunc(source, func(gap string) string { return string(barrier) + gap[1:] })
}

// blankCode overwrites signs in the code of Markdown, so that no formula starts or ends in it. It keeps every offset.
func blankCode(source string) string {
	blanked := []byte(source)
	blank := func(s text.Segment) { copy(blanked[s.Start:], codeSigns.Replace(source[s.Start:s.Stop])) }
	// This parser knows no tables, whose bars it could not yet tell from a formula's.
	root := goldmark.DefaultParser().Parse(text.NewReader([]byte(source)))
	_ = ast.Walk(root, func(node ast.Node, _ bool) (ast.WalkStatus, error) {
		if words, ok := node.(*ast.Text); ok && node.Parent().Kind() == ast.KindCodeSpan {
			blank(words.Segment)
		} else if node.Kind() == ast.KindCodeBlock || node.Kind() == ast.KindFencedCodeBlock {
			for line := range node.Lines().Len() {
				blank(node.Lines().At(line))
			}
		}
		return ast.WalkContinue, nil
	})
	return htmlCode.ReplaceAllStringFunc(string(blanked), codeSigns.Replace)
}

// codeSigns are those that could open or close a formula, or a tag.
var codeSigns = strings.NewReplacer("$", "x", `\`, "x", "<", "x")

var htmlCode = regexp.MustCompile(`(?is)<(script|style|pre|code)\b.*?</(script|style|pre|code)>`)
