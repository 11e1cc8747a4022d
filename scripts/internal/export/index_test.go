package export

import (
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html/atom"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

func textsIn(t *testing.T, out string, sort atom.Atom) (texts []string) {
	t.Helper()
	for _, node := range elements(parse(t, out, indexFile), sort) {
		texts = append(texts, textOf(node))
	}
	return texts
}

func wantTexts(t *testing.T, out string, sort atom.Atom, want ...string) {
	t.Helper()
	if got := textsIn(t, out, sort); len(got) < len(want) || !slices.Equal(got[:len(want)], want) {
		t.Errorf("the index has the %s elements %q, want them to start %q", sort, got, want)
	}
}

func TestTheIndexSaysWhatTheCourseIsAndWhereToStart(t *testing.T) {
	dir, out := t.TempDir(), t.TempDir()
	for _, name := range []string{"10-hers", "02-covering-chessboards", "01b-write-it-yourself", primer, "01-pruning-queens", "2026-05-04 notes"} {
		exportNow(t, Options{Out: out, To: Site}, save(t, dir, name+".ipynb"))
	}
	wantTexts(t, out, atom.H1, "Prunelab")
	if got := textsIn(t, out, atom.Small); !slices.Equal(got, []string{"Notebook 0", "Notebook 1", "Notebook 1b", "Notebook 2", "Notebook 10"}) {
		t.Errorf("the index numbers them %q", got)
	}
	wantLinks(t, out, indexFile, map[string]string{"Start with notebook 1 →": "01-pruning-queens.html", "notebook 0": primer + ".html"})
	wantLinks(t, out, "10-hers.html", map[string]string{"Prunelab: all notebooks": indexFile})
	if first := textsIn(t, out, atom.P)[0]; !strings.HasPrefix(first, "This is a course on backtracking") {
		t.Errorf("it opens with %q", first)
	}
}

func TestASiteOfHerOwnNotebooksIsNotCalledOurs(t *testing.T) {
	dir, out := t.TempDir(), t.TempDir()
	exportNow(t, Options{Out: out, To: Site}, save(t, dir, "week 10.ipynb"), save(t, dir, "week 2.ipynb"))
	wantTexts(t, out, atom.H1, "Notebooks")
	wantLinks(t, out, indexFile, map[string]string{"Start with the first notebook →": "week%202.html"})
	for _, file := range []string{indexFile, "week 2.html"} {
		if text := textOf(parse(t, out, file)); strings.Contains(text, "Prunelab") || strings.Contains(text, "course") {
			t.Errorf("%s reads: %s", file, text)
		}
	}
}

func TestHerTitleAndIntroductionStayTextAndOutliveLaterExports(t *testing.T) {
	const title, first, second = `CS 214 <b>&amp;</b> "Search"`, "<script>alert(1)</script> *costs* $5 -->", "See you."
	dir, out := t.TempDir(), t.TempDir()
	check(t, os.CopyFS(out, os.DirFS("testdata/format-1")))
	lesson := save(t, dir, "01-pruning-queens.ipynb")
	exportNow(t, Options{Out: out, To: Lab, Title: new(title)}, lesson)
	exportNow(t, Options{Out: out, To: Site, Intro: new(first + "\r\n\r\n" + second + "\n")}, lesson)
	exportNow(t, Options{Out: out, To: Site}, save(t, dir, "b.ipynb"))
	addLab(t, out, lesson)
	wantTexts(t, out, atom.H1, title)
	wantTexts(t, out, atom.Title, title)
	wantTexts(t, out, atom.P, first, second, "Start with notebook 1 →")
	for _, file := range []string{"a.html", "b.html"} {
		wantLinks(t, out, file, map[string]string{title + ": all notebooks": indexFile})
	}

	exportNow(t, Options{Out: out, To: Site, Title: new("")}, lesson)
	wantTexts(t, out, atom.H1, "Prunelab")
	wantTexts(t, out, atom.P, first)

	check(t, os.WriteFile(out+"/"+indexFile, []byte("mine"), 0o644))
	wantRefusal(t, Options{Out: out, To: Lab, Title: new(title)}, "was not written by", lesson)
}

// illustrated is a cell whose output is markup, in which each @name is a picture.
func illustrated(slideType, markup string, tags ...any) notebook.Cell {
	words := strings.Fields(markup)
	for i, word := range words {
		if name, ok := strings.CutPrefix(word, "@"); ok {
			words[i] = `<img src="data:image/png;base64,` + name + `">`
		}
	}
	cell := code(slideType, "draw()", "", tags...)
	cell.SetOutputs([]notebook.Output{{"output_type": "display_data", "data": map[string]any{"text/html": strings.Join(words, " ")}}})
	return cell
}

func TestEachNotebooksPictureIsOneThatGivesNothingAway(t *testing.T) {
	dir := t.TempDir()
	const stepper = `<div class="prunelab-filmstrip"> @FIRST @LAST </div>`
	paths := []string{
		save(t, dir, "a.ipynb", illustrated("", "@REMOVED", "remove-cell"), illustrated("", "@ANSWER", "answer"), illustrated("", "@SPOILER", "with-answers"),
			illustrated("notes", "@NOTE"), illustrated("", "<details> @FOLDED </details>"), illustrated("", "@"+strings.Repeat("A", maxThumbnail)),
			illustrated("", `<img src="https://example.com/a.png">`), illustrated("", stepper), illustrated("", "@OPEN @LATER")),
		save(t, dir, "b.ipynb", prose("", "No picture.")),
		save(t, dir, "c.ipynb", illustrated("", stepper), illustrated("", strings.Replace(stepper, "LAST", "OTHER", 1))),
	}
	for name, export := range map[string]func(out string){
		"with answers": func(out string) { exportNow(t, Options{Out: out, To: Site, Answers: notebook.WithAnswers}, paths...) },
		"without":      func(out string) { exportNow(t, Options{Out: out, To: Site, Answers: notebook.NoAnswers}, paths...) },
		"lab":          func(out string) { addLab(t, out, paths...) },
	} {
		out := t.TempDir()
		export(out)
		exportNow(t, Options{Out: out, To: Site}, save(t, dir, "d.ipynb")) // the others are now read from the folder
		var got []string
		for _, article := range elements(parse(t, out, indexFile), atom.Article) {
			var pictures string
			for _, img := range elements(article, atom.Img) {
				pictures += strings.TrimPrefix(attribute(img, "src"), "data:image/png;base64,")
			}
			got = append(got, pictures)
		}
		if !slices.Equal(got, []string{"OPEN", "", "LAST", ""}) {
			t.Errorf("%s: the pictures are %.20q", name, got)
		}
	}
}
