package export

import (
	"strings"
	"testing"

	"golang.org/x/net/html/atom"
)

// waysToAct each try to get the word "acts" into a script, an address or a style sheet.
var waysToAct = []string{
	`<script>acts()</script>`,
	`<style>acts { display: none }</style>`,
	`<link rel="stylesheet" href="data:text/css,acts">`,
	`<b ONCLICK="acts()">x</b> <img src="data:," onerror="acts()">`,
	`[x](javascript:acts())`,
	`<a href=" &#1;Java&#10;Script:acts()">x</a>`,
	`<a href="data:text/html,acts">x</a>`,
	`<img alt="x" src="javascript:acts()">`,
	`<iframe srcdoc="acts">acts</iframe> <iframe src="javascript:acts()"></iframe>`,
	`<object data="data:text/html,acts"></object> <embed src="data:text/html,acts">`,
	`<meta http-equiv="refresh" content="0;url=acts"> <base href="https://example.com/acts/">`,
	`<form action="javascript:acts()"><button formaction="javascript:acts()">x</button><script>acts()</script></form>`,
	`<svg onload="acts()"><script>acts()</script></svg>`,
	`<svg><a href="https://example.com" xlink:href="javascript:acts()"/><use href="data:image/svg+xml,acts"/></svg>`,
	`<svg><a><animate attributeName="href" values="javascript:acts()"/><set attributeName="xlink:href" to="javascript:acts()"/></a></svg>`,
	`<svg><foreignObject><iframe srcdoc="acts"></iframe><style>acts {}</style></foreignObject></svg>`,
	`<svg><style>} acts { display: none } a {</style></svg>`,
	`<svg><style>a { content: "{" } } acts { display: none }</style></svg>`,
	`<svg><style>a { b: \75rl(")} } acts { display: none } a { b: ") }</style></svg>`,
	`<svg><style>@page { size: acts }</style></svg>`,
	`<math href="javascript:acts()"><mtext><table><mglyph><style><img src onerror=acts()></style></mglyph></table></mtext></math>`,
	`<noscript><p title="</noscript><img src onerror=acts()>"></noscript>`,
	`<template shadowrootmode="open"><script>acts()</script></template>`,
	`<b class="fragment" data-notes="<img src onerror=acts()>" data-preview-link="acts">x</b>`,
	`<img name="acts" src="data:,">`,
}

func TestNothingInATextCellActs(t *testing.T) {
	for _, source := range waysToAct {
		raw := prose("", source)
		raw["cell_type"], raw["metadata"] = "raw", map[string]any{"format": "text/html"}
		if got := string(innerHTML(converted(prose("", source)).source)); strings.Contains(got, "acts") {
			t.Errorf("%s becomes %s", source, got)
		}
		if got := string(innerHTML(converted(raw).source)); source[0] == '<' && strings.Contains(got, "acts") {
			t.Errorf("in a raw cell, %s becomes %s", source, got)
		}
	}
}

func TestNothingActsInTitlesNotesOrFormulas(t *testing.T) {
	const tries = `<b onclick="acts()">x</b><script>acts()</script> $\href{javascript:acts()}{y}$ ` +
		`$\class{" onclick="acts()}{y} \text{<script>acts()</script>}$ $\mmlToken{mi}[onclick="acts()"]{y}$`
	dir := t.TempDir()
	path := save(t, dir, "n.ipynb", prose("slide", "# "+tries+"\n\nA "+tries), prose("notes", "A "+tries), withNotes(prose("slide", "B"), tries))
	for _, kind := range []Kind{Site, Slides} {
		log := exportNow(t, Options{Out: dir, To: kind}, path)
		for _, want := range []string{"cell 1: onclick is left out", "cell 2: <script> is left out", "cell 2: an address that starts with javascript: is left out"} {
			if !strings.Contains(log, want) {
				t.Errorf("no warning says %q:\n%s", want, log)
			}
		}
	}
	for _, file := range []string{"n.html", "n.slides.html", indexFile} {
		for _, node := range elements(parse(t, dir, file)) {
			code := attribute(node, "onclick") + attribute(node, "href")
			if node.DataAtom == atom.Script && node.FirstChild != nil {
				code += node.FirstChild.Data
			}
			if strings.Contains(code, "acts()") {
				t.Errorf("%s holds %s", file, outerHTML(node))
			}
		}
	}
}

func TestHarmlessMarkupStaysAsItIs(t *testing.T) {
	for _, source := range []string{
		`<details open=""><summary>Hint</summary><kbd title="key">Tab</kbd></details>`,
		`<div class="alert alert-info" style="float: right" align="center" aria-label="note"><a href="mailto:a@example.com">Write</a></div>`,
		`<table border="1"><tbody><tr><td colspan="2"><input checked="" disabled="" type="checkbox"/></td></tr></tbody></table>`,
		`<div><video controls="" poster="data:,"><source src="data:," type="video/mp4"/></video></div>`,
		`<div><svg viewBox="0 0 9 9"><marker id="m" refX="1"></marker><path d="M0 0h9" marker-end="url(#m)"></path><use xlink:href="#m"></use></svg></div>`,
		`<div><svg><circle r="1"><animate attributeName="r" to="9" dur="1s"></animate></circle><image href="data:,"></image></svg></div>`,
		`<div><svg><foreignObject width="9"><b>label</b></foreignObject></svg><math><mi>x</mi></math></div>`,
		`<div style="background: rgba(128, 128, 128, 0.1)"><span style="color: orange">Legible in the dark already</span></div>`,
	} {
		c := converted(prose("", source))
		if got := string(innerHTML(c.source)); got != source || len(c.doc.warnings) > 0 {
			t.Errorf("%s becomes %s, and warns %q", source, got, c.doc.warnings)
		}
	}
}

func TestWhatIsLeftOutLeavesItsWords(t *testing.T) {
	for source, want := range map[string]string{
		`A Stack<T> of <b>moves</b>`:                    `<p>A Stack of <b>moves</b></p>`,
		`<iframe src="https://example.com/v"></iframe>`: `<a href="https://example.com/v">https://example.com/v</a>`,
	} {
		c := converted(prose("", source))
		if got := string(innerHTML(c.source)); got != want || len(c.doc.warnings) != 1 {
			t.Errorf("%s becomes %s, and warns %q, want %s and one warning", source, got, c.doc.warnings, want)
		}
	}
}
