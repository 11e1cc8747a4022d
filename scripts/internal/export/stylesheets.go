package export

import (
	"fmt"
	"slices"
	"strings"

	cssinput "github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// confineStyleSheets makes a style sheet in an inline SVG act on that drawing alone.
// A browser would apply it to the whole page.
func (c *cell) confineStyleSheets(root *html.Node) {
	for i, svg := range elements(root, atom.Svg) {
		sheets := elements(svg, atom.Style)
		if len(sheets) == 0 || isInDrawing(svg) {
			continue
		}
		// The scope is a holder around the drawing, since a selector such as "svg text" matches only below the scope.
		holder, name := newElement(atom.Span), fmt.Sprintf("drawing-%d-%d", c.number, i)
		setAttribute(holder, "class", "styled-drawing")
		setAttribute(holder, "data-scope", name)
		replace(svg, holder)
		holder.AppendChild(svg)
		for _, sheet := range sheets {
			c.confine(sheet, "[data-scope="+name+"]")
		}
	}
}

func (c *cell) confine(sheet *html.Node, scope string) {
	var text strings.Builder
	for _, child := range slices.Collect(sheet.ChildNodes()) {
		if child.Type == html.TextNode {
			text.WriteString(child.Data)
		}
		sheet.RemoveChild(child)
	}
	// Embedding rewrites the rules, so it comes before the check.
	rules := c.embedInCSS(strings.ReplaceAll(text.String(), ":root", ":scope"))
	if !staysInScope(rules) {
		c.warn("a drawing's style sheet is left out, as it has unmatched brackets or a rule for the whole page")
		return
	}
	sheet.AppendChild(newText("@scope (" + scope + ") {\n" + rules + "\n}"))
}

func isInDrawing(node *html.Node) bool {
	return isInside(node, func(holder *html.Node) bool { return holder.DataAtom == atom.Svg })
}

var (
	// Fonts and key frames do nothing until a rule names them.
	allowedAtRules  = []string{"@media", "@supports", "@container", "@keyframes", "@-webkit-keyframes", "@font-face"}
	closingBrackets = map[css.TokenType]css.TokenType{
		css.LeftBraceToken: css.RightBraceToken, css.LeftBracketToken: css.RightBracketToken,
		css.LeftParenthesisToken: css.RightParenthesisToken, css.FunctionToken: css.RightParenthesisToken,
	}
)

// staysInScope reports whether rules can stand inside @scope {…}, with no way to close it early or reach past it.
func staysInScope(rules string) bool {
	var awaited []css.TokenType
	for lexer := css.NewLexer(cssinput.NewInputString(rules)); ; {
		token, text := lexer.Next()
		if token == css.FunctionToken && slices.Contains(text, '\\') {
			return false // to a browser it may spell url(, inside which quotes and comments do not count
		}
		switch token {
		case css.ErrorToken: // the end
			return len(awaited) == 0
		case css.BadStringToken, css.BadURLToken:
			return false
		case css.AtKeywordToken:
			if !slices.Contains(allowedAtRules, strings.ToLower(string(text))) {
				return false
			}
		case css.RightBraceToken, css.RightBracketToken, css.RightParenthesisToken:
			if len(awaited) == 0 || awaited[len(awaited)-1] != token {
				return false
			}
			awaited = awaited[:len(awaited)-1]
		default:
			if closing, opens := closingBrackets[token]; opens {
				awaited = append(awaited, closing)
			}
		}
	}
}
