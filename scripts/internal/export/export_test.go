package export

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/prunelab/prunelab/scripts/internal/course"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func courseRoot(t *testing.T) string {
	t.Helper()
	root, err := course.Find(".")
	check(t, err)
	return root
}

func prose(slideType, source string, tags ...any) notebook.Cell {
	cell := notebook.Markdown(source)
	cell["metadata"] = map[string]any{"tags": tags, "slideshow": map[string]any{"slide_type": slideType}}
	return cell
}

func code(slideType, source, printed string, tags ...any) notebook.Cell {
	cell := prose(slideType, source, tags...)
	cell["cell_type"] = "code"
	if printed != "" {
		cell.SetOutputs([]notebook.Output{{"output_type": "stream", "name": "stdout", "text": printed}})
	}
	return cell
}

func withNotes(cell notebook.Cell, notes string) notebook.Cell {
	cell["metadata"].(map[string]any)["prunelab"] = map[string]any{"notes": notes}
	return cell
}

func save(t *testing.T, dir, name string, cells ...notebook.Cell) string {
	t.Helper()
	nb, path := notebook.New(), filepath.Join(dir, name)
	nb.Cells = cells
	check(t, nb.Write(path))
	return path
}

// exportNow returns the export's warnings.
func exportNow(t *testing.T, opts Options, paths ...string) string {
	t.Helper()
	job, err := Plan(paths, opts)
	check(t, err)
	var log strings.Builder
	_, err = job.Run(t.Context(), courseRoot(t), &log)
	check(t, err)
	return log.String()
}

func read(t *testing.T, dir, file string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, file))
	check(t, err)
	return string(data)
}

func parse(t *testing.T, dir, file string) *html.Node {
	t.Helper()
	root, err := html.Parse(strings.NewReader(read(t, dir, file)))
	check(t, err)
	return root
}

// wantLinks holds the links with the given words to their targets. An empty target means plain words.
func wantLinks(t *testing.T, dir, file string, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	for _, a := range elements(parse(t, dir, file), atom.A) {
		got[textOf(a)] = attribute(a, "href")
	}
	for words, target := range want {
		if href, ok := got[words]; !ok || href != target {
			t.Errorf("%s: %q leads to %q (found: %v), want %q", file, words, href, ok, target)
		}
	}
}

func TestSiteAndDecksShareAFolderWithNoDeadLink(t *testing.T) {
	dir, out := t.TempDir(), t.TempDir()
	manual, err := filepath.EvalSymlinks(dir)
	check(t, err)
	manual, err = filepath.Rel(manual, filepath.Join(courseRoot(t), "docs", "export.md"))
	check(t, err)
	one := save(t, dir, "1.ipynb", prose("", "# One & `<only>`\n\nIt *opens* so.\n\n## The Rook's Move\n\n"+
		"[two](2%20é%23.ipynb#Last-Part) [three](3.ipynb) [here](#The-Rook's-Move) [nowhere](#gone) "+
		"[source](../main.go) [web](https://example.com/a.ipynb) [manual](<"+manual+">)"))
	two := save(t, dir, "2 é#.ipynb", prose("", "No title.\n\n## Last Part"))
	save(t, dir, "3.ipynb", prose("", "# Three"))

	if log := exportNow(t, Options{Out: out, To: Site}, one, two, one); !strings.Contains(log, "../main.go is left as plain text") || !strings.Contains(log, "cell 1: the link to 3.ipynb") {
		t.Errorf("want a warning of the missing file, and of the notebook that was not asked for:\n%s", log)
	}
	links := map[string]string{
		"two": "2%20%C3%A9%23.html#last-part", "three": "", "here": "#the-rooks-move", "nowhere": "",
		"source": "", "web": "https://example.com/a.ipynb", "manual": "export.docs.html",
	}
	wantLinks(t, out, "1.html", links)
	wantLinks(t, out, "2 é#.html", map[string]string{"← Previous One & <only>": "1.html"})
	if page := read(t, out, "export.docs.html"); !strings.Contains(page, "--no-answers") {
		t.Error("the manual's page is not docs/export.md")
	}

	// The second notebook has no deck, so the first one's deck leads to its page.
	exportNow(t, Options{Out: out, To: Slides}, one)
	wantLinks(t, out, "1.slides.html", links)
	wantLinks(t, out, indexFile, map[string]string{"One & <only>": "1.html", "Slides": "1.slides.html", "2 é#": "2%20%C3%A9%23.html"})
	if text := textOf(parse(t, out, indexFile)); !strings.Contains(text, "It opens so.") || strings.Contains(text, "Three") {
		t.Errorf("the index reads: %s", text)
	}
}

func TestNoAnswersLeavesThemOutOfTheFiles(t *testing.T) {
	out := t.TempDir()
	path := save(t, t.TempDir(), "quiz.ipynb",
		prose("slide", "# Quiz\n\n<details><summary>Hint</summary>\n\nA nudge.\n\n</details>"),
		withNotes(prose("slide", "<details><summary>Answer</summary>\n\nSECRET1\n\n</details>", "answer"), "SECRET2"),
		prose("-", "Afterwards"),
		code("-", "SECRET3()", "SECRET4", "answer"),
		prose("notes", "SECRET5", "answer"))
	secrets := func(file string) int {
		return len(regexp.MustCompile(`SECRET\d`).FindAllString(read(t, out, file), -1))
	}

	exportNow(t, Options{Out: out, To: Slides}, path)
	if got := secrets("quiz.slides.html"); got != 5 {
		t.Errorf("the full deck has %d of the 5 answers", got)
	}
	exportNow(t, Options{Out: out, To: Site, Answers: notebook.NoAnswers}, path)
	for _, file := range []string{"quiz.html", "quiz.slides.html", indexFile} {
		if secrets(file) > 0 || file != indexFile && !strings.Contains(read(t, out, file), "A nudge.") {
			t.Errorf("%s has an answer, or lacks the hint", file)
		}
	}
	if got := len(elements(parse(t, out, "quiz.slides.html"), atom.Section)); got != 2 {
		t.Errorf("%d slides, want 2: the break on an answer should stay", got)
	}
}

func TestAnAnswerIsFoldedWhateverItHolds(t *testing.T) {
	const fold = "<details><summary>Why</summary>\n\nBecause.\n\n</details>"
	for source, want := range map[string]string{
		fold: "", fold + "\n\n<!-- unseen -->\n\n" + fold: "",
		"It is 92.": "Answer", "It is 92.\n\n" + fold: "Answer", fold + " It is 92.": "Answer", "<details open>It is 92.</details>": "Answer",
	} {
		if got := blockOf(converted(prose("", source, "answer"))).Fold; got != want {
			t.Errorf("%q is folded behind %q, want %q", source, got, want)
		}
	}
}

func TestTagsSayWhatAPageAndADeckShow(t *testing.T) {
	path := save(t, t.TempDir(), "tags.ipynb", withNotes(prose("slide", "# Tags"), "ASIDE"), prose("-", "LIVE", "live-only"),
		code("-", "PLUMBING()", "FIGURE", "hide-code"), prose("notes", "NARRATIVE"),
		prose("-", "POINTER", "with-answers"), code("-", "TELLING()", "TOLD", "with-answers"))
	words := regexp.MustCompile(`ASIDE|LIVE|PLUMBING|FIGURE|NARRATIVE|POINTER|TELLING|TOLD`)
	for opts, want := range map[Options]string{
		{To: Site}:                                "PLUMBING FIGURE NARRATIVE POINTER TELLING TOLD",
		{To: Slides}:                              "FIGURE POINTER TELLING TOLD ASIDE NARRATIVE",
		{To: Site, Answers: notebook.NoAnswers}:   "PLUMBING FIGURE",
		{To: Slides, Answers: notebook.NoAnswers}: "FIGURE",
	} {
		opts.Out = t.TempDir()
		exportNow(t, opts, path)
		page := parse(t, opts.Out, fileName("tags", opts.To))
		if got := strings.Join(words.FindAllString(textOf(page), -1), " "); got != want {
			t.Errorf("%+v shows %s, want %s", opts, got, want)
		}
		if folds := elements(page, atom.Details); opts.To == Site && (len(folds) != 1 || textOf(folds[0]) != "CodePLUMBING()") {
			t.Errorf("%+v: the code of the hide-code cell, and that alone, should be folded", opts)
		}
	}
}

func TestAnyNotebookMakesAPageThatStandsAlone(t *testing.T) {
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "my pic.svg"), []byte("<svg/>"), 0o644))
	attached := prose("", "![pasted](attachment:a.png)")
	attached["attachments"] = map[string]any{"a.png": map[string]any{"image/png": "AAAA"}}
	rich := code("", "x := a<b", "")
	rich.SetOutputs([]notebook.Output{
		{"output_type": "stream", "name": "stdout", "text": "<i>printed</i> &amp;"},
		{"output_type": "execute_result", "execution_count": 1, "metadata": map[string]any{}, "data": map[string]any{"text/plain": "<i>result</i>"}},
		{"output_type": "error", "ename": "E", "evalue": "v", "traceback": []any{"\x1b[31m<i>failed</i>\x1b[0m"}},
		{"output_type": "display_data", "metadata": map[string]any{}, "data": map[string]any{"image/png": "BBBB\n"}},
		{"output_type": "display_data", "metadata": map[string]any{}, "data": map[string]any{"text/html": `<script src="https://example.com/x.js"></script>`}},
	})
	log := exportNow(t, Options{Out: dir, To: Site},
		save(t, dir, "index.ipynb", prose("", "![local](my%20pic.svg) ![far](https://example.com/p.png) ![lost](lost.png)"), attached,
			prose("", "<details><table><tr><td>left open"), prose("", "</div></main> closed twice"), rich,
			notebook.Cell{"cell_type": "raw", "source": "raw"}),
		save(t, dir, "unrun.ipynb", code("", "%%\nrun()", "")),
		save(t, dir, "empty.ipynb"))
	for _, want := range []string{"example.com/p.png is left out", "example.com/x.js is left out", "lost.png is left out", "unrun.ipynb has no saved outputs"} {
		if !strings.Contains(log, want) || strings.Count(log, "\n") != 4 {
			t.Errorf("want four warnings, with %q among them:\n%s", want, log)
		}
	}

	main := elements(parse(t, dir, "index.notebook.html"), atom.Main)[0]
	var sources []string
	for _, node := range elements(main, atom.Img, atom.Script) {
		sources = append(sources, strings.TrimSpace(attribute(node, "src")))
	}
	if want := []string{"data:image/svg+xml;base64,PHN2Zy8+", "data:image/png;base64,AAAA", "data:image/png;base64,BBBB"}; !slices.Equal(sources, want) {
		t.Errorf("it loads %q, want %q", sources, want)
	}
	for _, want := range []string{"x := a<b", "<i>printed</i> &amp;", "<i>result</i>", "<i>failed</i>", "closed twice"} {
		if !strings.Contains(textOf(main), want) || strings.Contains(textOf(elements(main, atom.Details)[0]), want) {
			t.Errorf("%q is missing, or folded away: %s", want, textOf(main))
		}
	}
}
