package export

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// converted returns a cell as it stands before its formulas are typeset.
func converted(saved notebook.Cell) *cell {
	doc := &document{path: "n.ipynb", kind: Site, language: "go"}
	doc.add(saved)
	doc.convert()
	resolveLinks([]*document{doc}, nil, &folder{})
	return doc.cells[0]
}

func showing(data map[string]any) notebook.Cell {
	cell := code("", "show()", "")
	cell.SetOutputs([]notebook.Output{{"output_type": "display_data", "data": data}})
	return cell
}

func texts(nodes []*html.Node) (all []string) {
	for _, node := range nodes {
		all = append(all, textOf(node))
	}
	return all
}

func TestTheCasesMakeEveryPageAndWarnByCell(t *testing.T) {
	paths, err := filepath.Glob("testdata/cases/*.ipynb")
	check(t, err)
	out := t.TempDir()
	exportNow(t, Options{Out: out, To: Site}, paths...) // it may say that it fetches MathJax
	warnings := slices.Collect(strings.Lines(exportNow(t, Options{Out: out, To: Site}, paths...)))
	want := []string{
		"attachment-missing.ipynb: cell 1: attachment:lost.png is left out",
		"dropped.ipynb: cell 4: a Mermaid diagram",
		`endless-macro.ipynb: cell 2: the formula $x \in \R$ is shown as it was typed: it nests too deeply`,
		"script-in-text.ipynb: cell 2: <script> is left out",
		"script-in-text.ipynb: cell 2: <style> is left out",
		"script-loader.ipynb: cell 1: <style> is left out",
		"script-loader.ipynb: cell 1: http://127.0.0.1:18731/bg.png is left out",
		"script-loader.ipynb: cell 2: what a script draws with http://127.0.0.1:18731/chart.js is left out",
		`space-in-formula.ipynb: cell 3: the formula $\frac{n}{2$ is shown as it was typed: Missing close brace`,
	}
	if !slices.EqualFunc(warnings, want, strings.Contains) {
		t.Errorf("it warns\n%s\nwant\n%s", warnings, strings.Join(want, "\n"))
	}
	for _, path := range paths {
		if got := len(elements(parse(t, out, stem(path)+".html"), atom.H1)); got != 1 {
			t.Errorf("%s has %d titles", path, got)
		}
	}
}

func TestOutputsAreShownOrWarnedOf(t *testing.T) {
	for _, test := range []struct {
		data         map[string]any
		shows, warns string
	}{
		{map[string]any{"application/json": []any{"<b>"}, "text/plain": "plain"}, "&#34;&lt;b&gt;&#34;", ""},
		{map[string]any{"image/webp": "AAAA", "text/plain": "a plot"}, `src="data:image/webp;base64,AAAA" alt="a plot"`, ""},
		{map[string]any{"image/svg+xml": "<svg/>"}, dataURL("image/svg+xml", []byte(`<svg xmlns="http://www.w3.org/2000/svg"/>`)), ""},
		{map[string]any{"image/png": "not base64!"}, "", "its data is damaged"},
		{map[string]any{"text/markdown": "**$x$**"}, `<strong><span class="formula"`, ""},
		{map[string]any{"text/latex": `a < \[x\]`}, `a &lt; <span class="formula display"`, ""},
		{map[string]any{"text/latex": "$$a\n\nb$$ \\$"}, "b$$</span> $", ""},
		{map[string]any{"text/markdown": "<script>draw()</script>"}, "<script>draw()</script>", ""},
		{map[string]any{"text/html": `<style>@import "https://example.com/f.css";</style>`}, "<style></style>", "f.css is left out"},
		{map[string]any{"text/html": "$x$ and $y$"}, "$x$ and $y$", ""},
		{map[string]any{"text/plain": "$x$ and $y$"}, "$x$ and $y$", ""},
		{map[string]any{"application/pdf": "AAAA"}, "", "application/pdf is left out"},
		{map[string]any{"application/vnd.vegalite.v5+json": map[string]any{}, "text/plain": "Chart"}, "Chart", "vegalite.v5+json is left out"},
		{map[string]any{"application/javascript": `element.append("</script>")`}, `element.append("<\/script>")`, ""},
		{map[string]any{"text/html": `<script type="module">import c from "https://example.com/c.js"</script>`}, "", "example.com/c.js is left out"},
		{map[string]any{"text/html": `<script>require(["plotly"], draw)</script>`}, "", "needs a running Jupyter"},
		{map[string]any{"text/html": `<script>img.src = draw("http://www.w3.org/2000/svg")</script>`}, "img.src", ""},
		{map[string]any{"text/html": `<iframe src="https://example.com/v"></iframe>`}, `<a href="https://example.com/v">`, "loads nothing from the web"},
		{map[string]any{"text/html": `<video><source src="lost.mp4"></video>`}, "<a>lost.mp4</a>", "no such file"},
		{map[string]any{"text/html": `<svg><image href="lost.png"/></svg>`}, "<svg></svg>", "no such file"},
		{map[string]any{"text/html": strings.Repeat("<div>", 1000)}, "&lt;div&gt;", "shown as text"},
	} {
		c := converted(showing(test.data))
		got, warnings := string(innerHTML(c.output)), strings.Join(c.doc.warnings, "\n")
		if !strings.Contains(got, test.shows) || !strings.Contains(warnings, test.warns) || test.warns == "" && warnings != "" {
			t.Errorf("%.100v shows %.200s and warns %q, want %s and %q", test.data, got, warnings, test.shows, test.warns)
		}
	}
}

func TestPrintedTextKeepsItsColoursAndShape(t *testing.T) {
	for printed, want := range map[string]string{
		"\n\ta  <b> $x$\r\n":                       "\n\ta  &lt;b&gt; $x$\n",
		"10%\r20%\rdone\nab\bc":                    "done\nac",
		"\x1b[2K\x1b]0;title\a♛e\u0301\x1b":        "♛e\u0301",
		"\x1b[1;31ma\x1b[22mb\x1b[39mc":            `<span style="color:var(--terminal-1);font-weight:bold;">a</span><span style="color:var(--terminal-1);">b</span>c`,
		"\x1b[38;2;1;2;3ma\x1b[m":                  `<span style="color:#010203;">a</span>`,
		"\x1b[48;5;231ma":                          `<span style="color:#000;background:#ffffff;">a</span>`,
		"\x1b[7ma":                                 `<span style="color:var(--paper);background:var(--ink);">a</span>`,
		"\x1b[" + strings.Repeat("0;", 40) + "0ma": "a",
	} {
		if got := terminalHTML(printed); got != want {
			t.Errorf("%q shows as %q, want %q", printed, got, want)
		}
	}
}

func TestPicturesAreFoundByAnyName(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"100%.png", "é a.JPG"} {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte{0, 0, 0}, 0o644))
	}
	cell := prose("", `![](attachment:a%20b.png) ![](<attachment:a b.png>) <img src="attachment:a b.png"> [file](attachment:a%20b.png) `+
		`![](100%.png) <img src="100%.png"> ![](<é a.JPG>) <span style="background:url('é a.JPG')"></span>`)
	cell["attachments"] = map[string]any{"a b.png": map[string]any{"image/png": []any{"AA\n", "AA"}}}
	if log := exportNow(t, Options{Out: dir, To: Site}, save(t, dir, "n.ipynb", cell)); log != "" {
		t.Errorf("it warns: %s", log)
	}
	if got := strings.Count(read(t, dir, "n.html"), ";base64,AAAA"); got != 8 {
		t.Errorf("%d of the 8 pictures are in the page", got)
	}
}

func TestAuthorsIDsStayAndCanBeLinkedTo(t *testing.T) {
	drawing := `<svg><linearGradient id="Fill"/><rect fill="url(#Fill)"/><use href="#Fill"/></svg>`
	c := converted(prose("", `<div id="My_Box">box</div>`+"\n\n[link](#My_Box) [loose](#my_box) "+drawing+drawing))
	for _, want := range []string{
		`<span id="my-box"></span><div id="My_Box">`, `href="#My_Box">link`, `href="#my-box">loose`,
		`id="Fill"></linearGradient><rect fill="url(#Fill)">`, `id="Fill-1"></linearGradient><rect fill="url(#Fill-1)"></rect><use href="#Fill-1">`,
	} {
		if got := string(innerHTML(c.source)); !strings.Contains(got, want) {
			t.Errorf("%s lacks %s", got, want)
		}
	}
}

func TestNoCellStopsAnExport(t *testing.T) {
	pieces := []string{
		"$", "$$", `\`, `\\(`, `\\)`, `\begin{a}`, `\end{a}`, "{", "}", "`", "```go\n", "\n", "\n\n", "    ", "\t", "> ", "|", "|-|", "é", "\x00", "x", "# ",
		"<svg>", "</svg>", "<pre>", "<style>", "<script>", "<table>", "<a href=", "<img src=x>", "<video>", "<source src=x>", "<object data=x>", " id=A>", "url(", ")",
		"PrunelabFormula7Z", `<span class="formula" role="math">`, "<div>", `\(`, `\)`, "<iframe src=http://x>", "<form>", "<math>", "<mark>", "<!--", "1",
		"\x1b[", "\x1b", "38;", "m", "\r", "\b", "![", "](", "attachment:",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var text strings.Builder
		for range random.IntN(14) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		func() {
			defer func() {
				if fault := recover(); fault != nil {
					t.Fatalf("%q: %v", &text, fault)
				}
			}()
			for _, saved := range []notebook.Cell{prose("", text.String()), code("", text.String(), text.String()), showing(map[string]any{"text/latex": text.String()})} {
				shown := fmt.Sprint(blockOf(converted(saved)))
				if strings.Contains(shown, "PrunelabFormula") && !strings.Contains(text.String(), "PrunelabFormula") {
					t.Fatalf("%q shows a stand-in: %s", &text, shown)
				}
			}
		}()
	}
}
