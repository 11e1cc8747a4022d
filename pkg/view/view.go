// Package view turns values into HTML and plain text: boards, counters,
// tables, charts, search trees and a stepper. It does no I/O; package nb shows
// a view in a notebook.
//
// The HTML reads well even in an untrusted notebook, where JupyterLab keeps
// little more than tables, inline styles and images. Text takes its colour
// from the page, and pictures bring their own background, so both suit light
// and dark themes. Every string that a view is given is shown as text.
package view

import (
	"fmt"
	"html"
	"strings"
)

// A View is something to show, with a plain-text twin for where HTML cannot go.
type View interface {
	HTML() string
	Text() string
}

// rendered is a view whose two forms are already made.
type rendered struct{ html, text string }

func (r rendered) HTML() string { return r.html }
func (r rendered) Text() string { return r.text }

// MathJax does not match a delimiter across elements, so these spans keep
// $…$ and \(…\) from being typeset even where its ignore class has no effect.
var mathBreaker = strings.NewReplacer("$", "<span>$</span>", `\`, `<span>\</span>`, "\n", "<br>")

// escape makes text safe as the content of an HTML element.
func escape(text string) string { return mathBreaker.Replace(escapeXML(text)) }

// escapeXML makes text safe in an attribute or in SVG, where a single control
// character would blank the whole image.
func escapeXML(text string) string {
	return html.EscapeString(strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' && r != '\t' || r == 0xFFFE || r == 0xFFFF {
			return '\uFFFD'
		}
		return r
	}, text))
}

// block wraps the content of a view. Its class is prunelab-KIND.
func block(kind, style, content string) string {
	return fmt.Sprintf(`<div class="prunelab-%s mathjax_ignore tex2jax_ignore" style="%s">%s</div>`, kind, style, content)
}

func heading(title string) string {
	if title == "" {
		return ""
	}
	return `<div style="font-weight:bold;margin:0 0 4px 0">` + escape(title) + `</div>`
}

// joinLines joins the parts that are not empty.
func joinLines(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, "\n")
}
