package view

import (
	"fmt"
	"strings"
)

// Notef is a [Note] formatted as by fmt.Sprintf.
func Notef(format string, args ...any) View { return Note(fmt.Sprintf(format, args...)) }

// Note is a paragraph of text.
func Note(text string) View {
	return rendered{block("note", "margin:4px 0;max-width:760px", escape(text)), text}
}

// Row sets views side by side, and wraps them on a narrow screen.
func Row(views ...View) View { return row(200, views...) }

// row gives each frame a column of at least narrowest pixels, with its caption below its picture.
func row(narrowest int, views ...View) View {
	var items strings.Builder
	var texts []string
	for _, v := range views {
		style := "margin:0 20px 8px 0;max-width:100%"
		if frame, ok := v.(Frame); ok {
			style += fmt.Sprintf(";width:%dpx", max(narrowest, frame.pictureWidth()))
		}
		fmt.Fprintf(&items, `<div style="%s">%s</div>`, style, v.HTML())
		texts = append(texts, v.Text())
	}
	return rendered{block("row", "display:flex;flex-wrap:wrap;align-items:flex-start", items.String()), strings.Join(texts, "\n\n")}
}

// Stack sets views one above another, as one view.
func Stack(views ...View) View {
	var htmls, texts []string
	for _, v := range views {
		htmls, texts = append(htmls, v.HTML()), append(texts, v.Text())
	}
	return rendered{strings.Join(htmls, ""), joinLines(texts...)}
}

// Log lists short lines in a fixed-width font, numbered from 1, in columns.
func Log(title string, lines []string) View {
	const perColumn = 11
	var columns strings.Builder
	for first := 0; first < len(lines); first += perColumn {
		columns.WriteString(`<div style="font-family:monospace;white-space:pre-wrap;margin:0 32px 8px 0">`)
		for i := first; i < min(first+perColumn, len(lines)); i++ {
			fmt.Fprintf(&columns, "<div>%3d  %s</div>", i+1, escape(lines[i]))
		}
		columns.WriteString("</div>")
	}
	content := heading(title) + `<div style="display:flex;flex-wrap:wrap">` + columns.String() + "</div>"
	return rendered{block("log", "margin:6px 0", content), joinLines(title, strings.Join(lines, "\n"))}
}

// A status is a sentence with a verdict, shown by a sign as well as a colour.
type status int

const (
	good status = iota
	bad
	pending
)

func (s status) note(text string) View {
	look := [...]struct{ sign, colour string }{good: {"✓", "#2e8b57"}, bad: {"✗", "#e0352b"}, pending: {"…", "#c98a00"}}[s]
	style := "margin:2px 0;padding:1px 8px;max-width:760px;border-left:4px solid " + look.colour
	return rendered{block("status", style, "<b>"+look.sign+"</b> "+escape(text)), look.sign + " " + text}
}

// Verdict is a sentence marked with a tick if ok is true, and a cross if not.
func Verdict(ok bool, text string) View {
	if ok {
		return good.note(text)
	}
	return bad.note(text)
}

// Pending is a sentence about something not yet done or not yet known.
func Pending(text string) View { return pending.note(text) }
