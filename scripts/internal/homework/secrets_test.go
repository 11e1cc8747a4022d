package homework

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/longsuite"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// A plantedMaster has one of these words in each secret place. Twelve letters are the same in base64 wherever they are.
const (
	answerWord = "PLANTEDMODEL" // only --with-answers may publish it
	hiddenWord = "PLANTEDCHECK" // nothing may
	publicWord = "PLANTEDPROSE" // everything must
)

func encoded(word string) string { return base64.StdEncoding.EncodeToString([]byte(word)) }

// plantedMaster writes a master in one of the ways that a lecturer might.
func plantedMaster(t *testing.T, seed uint64) draft {
	random := rand.New(rand.NewPCG(seed, 0))
	oneOf := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	hide := func(open, shut, lines string) string {
		markers := strings.Split(oneOf("BEGIN HIDDEN TESTS|END HIDDEN TESTS", "HIDDEN TESTS BEGIN|HIDDEN TESTS END", "start hidden checks|end hidden"), "|")
		return fmt.Sprintf("\n%s%s%s\n%s\n%[1]s%[5]s%[3]s\n", open, markers[0], shut, lines, markers[1])
	}
	// cell has the word in every place beside its text.
	cell := func(kind, word, source string, tags ...string) notebook.Cell {
		c := notebook.Markdown(source)
		c["cell_type"] = kind
		c["metadata"] = map[string]any{"editor": word, "prunelab": map[string]any{"notes": word}}
		if kind == "code" {
			c["execution_count"] = 1
			c.SetOutputs([]notebook.Output{
				{"output_type": "stream", "name": "stdout", "text": word},
				{"output_type": "display_data", "metadata": map[string]any{"title": word}, "data": map[string]any{"image/png": encoded(word)}}})
		} else {
			c["attachments"] = map[string]any{"pasted.png": map[string]any{"image/png": encoded(word)}}
		}
		for _, tag := range tags {
			c.AddTag(notebook.Tag(tag))
		}
		return c
	}
	answerTag := func() string { return oneOf("answer", "Answer", "solution", "Model answer", "with-answers") }
	note := cell("markdown", answerWord, answerWord)
	note["metadata"].(map[string]any)["slideshow"] = map[string]any{"slide_type": "notes"}
	const pasted = " ![](attachment:pasted.png) "
	loose := []notebook.Cell{
		note,
		cell("markdown", answerWord, "# "+answerWord+pasted, answerTag()),
		cell("raw", answerWord, answerWord, answerTag()),
		cell("markdown", answerWord, "Why?\n\n<details><summary>"+oneOf("Answer", "<b>Solution</b>")+"</summary>\n\n"+answerWord+pasted+"\n\n</details>"),
		cell("markdown", answerWord, "Go on. <!-- "+answerWord+pasted+" -->"),
		cell("markdown", hiddenWord, "Draw it."+hide("<!-- ", " -->", hiddenWord+pasted)),
		cell("markdown", hiddenWord, hiddenWord+pasted, oneOf("remove-cell", "Hidden")),
		notebook.Markdown("Write it. " + publicWord),
	}
	random.Shuffle(len(loose), func(i, j int) { loose[i], loose[j] = loose[j], loose[i] })
	loose = append(loose, notebook.Markdown("Say why.\n\nPoints: 2"), cell("markdown", answerWord, answerWord+pasted, oneOf("written", "Written")))
	nb := notebook.New()
	nb.Metadata["widgets"] = map[string]any{"state": hiddenWord}
	caller := cell("code", hiddenWord, "%%\nnb.Exercise(\"Double\", func() { check(double) })")
	caller["metadata"] = map[string]any{}
	nb.Cells = slices.Insert(loose, random.IntN(len(loose)-1),
		cell("code", answerWord, `import "github.com/prunelab/prunelab/pkg/nb"`+hide("// ", "", `const label = "`+hiddenWord+`"`)),
		cell("code", answerWord, "// "+answerWord+"\nfunc modelDouble(n int) int { return 2 * n }"+hide("// ", "", "// "+hiddenWord), oneOf("answer", "ANSWER")),
		cell("code", hiddenWord, "func check(f func(int) int) {\n\tnb.CheckAnswer(\""+publicWord+"\", f(2), 4)"+
			hide("// ", "", "\tnb.Check(label, 1, 1)\n\tnb.CheckAnswer(label, f(len(label)*1001), modelDouble(12012))")+"}"),
		notebook.New(oneOf("", "// Points: 1\n") + "func double(n int) int {\n\treturn nb.Todo[int]()\n}").Cells[0],
		caller)
	for i, c := range nb.Cells {
		c["id"] = fmt.Sprint("cell-", i)
	}
	return draft{t, nb}
}

// filesWith searches every byte below dir.
func filesWith(t *testing.T, dir, word string) (files []string) {
	t.Helper()
	must(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		if bytes.Contains(data, []byte(word)) || bytes.Contains(data, []byte(encoded(word))) {
			files = append(files, strings.TrimPrefix(path, dir+"/"))
		}
		return err
	}))
	return files
}

func wantNone(t *testing.T, dir string, words ...string) {
	t.Helper()
	for _, word := range words {
		if files := filesWith(t, dir, word); files != nil {
			t.Errorf("%s is in %q", word, files)
		}
	}
}

const plantedMasters = 20

func writePlantedMasters(t *testing.T) (dir string) {
	dir = t.TempDir()
	for seed := range uint64(plantedMasters) {
		plantedMaster(t, seed).save(dir, fmt.Sprintf("week%d.ipynb", seed))
	}
	return dir
}

// expectIn holds each master's files of the given endings to having the word.
func expectIn(t *testing.T, dir, word string, endings ...string) {
	t.Helper()
	files := filesWith(t, dir, word)
	for seed := range plantedMasters {
		for _, ending := range endings {
			if name := fmt.Sprint("week", seed, ending); !slices.ContainsFunc(files, func(file string) bool { return filepath.Base(file) == name }) {
				t.Errorf("%s lacks %s", name, word)
			}
		}
	}
}

func TestNoPlantedSecretIsInAPageADeckOrACopy(t *testing.T) {
	t.Parallel()
	masters, site := writePlantedMasters(t), t.TempDir()
	for _, to := range []string{"html", "slides"} {
		_, log := exits(t, 0, "export", "--out", site, "--to", to, "--with-answers", masters)
		contains(t, log, "week7.ipynb: published with its answers and speaker notes, and without its hidden checks.")
	}
	expectIn(t, site, answerWord, ".html", ".slides.html")
	wantNone(t, site, hiddenWord)

	// A killed run has left a draft, and she now thinks better of the answers.
	write(t, site+"/.prunelab-draft-1", answerWord)
	_, log := exits(t, 0, "export", "--out", site, masters)
	contains(t, log, "week7.ipynb: published without its answers or speaker notes or hidden checks. It is homework")
	for seed := range plantedMasters {
		name := fmt.Sprintf("week%d.ipynb", seed)
		handoutOf(t, filepath.Join(masters, name)).save(site, "handout", name)
	}
	expectIn(t, site, publicWord, ".html", ".slides.html", ".ipynb")
	wantNone(t, site, answerWord, hiddenWord)
}

func TestNoPlantedSecretIsInTheLab(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	masters, site := writePlantedMasters(t), t.TempDir()
	exits(t, 0, "export", "--out", site, "--to", "lite", "--with-answers", masters)
	expectIn(t, site, answerWord, ".ipynb")
	wantNone(t, site, hiddenWord)

	exits(t, 0, "export", "--out", site, "--no-answers", masters)
	// The students' copy is the same notebook as its master, so it may take that one's place.
	handout, _ := exits(t, 0, "assign", "--out", site+"/handout", masters+"/week0.ipynb")
	exits(t, 0, "export", "--out", site, "--to", "lite", strings.TrimSpace(handout))
	expectIn(t, site+"/lite", publicWord, ".ipynb")
	wantNone(t, site, answerWord, hiddenWord)
}

func TestFeedbackShowsAHiddenCaseOnlyWhenAsked(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	master, class, pages := unmarked(t, plantedMaster(t, 0), "hw.ipynb"), t.TempDir(), t.TempDir()
	want := map[string]string{}
	for name, c := range map[string]struct{ body, says string }{
		"right":       {"return 2 * n", "right, 1 of 1"},
		"visible":     {"return n", publicWord + ". Your code answered 2"},
		"typo":        {"return m", "undefined: m"},
		"hidden":      {"return 4", hiddenFailed},
		"panics":      {"return []int{0, 2, 4}[n]", hiddenFailed},
		"prints":      {"if n != 2 {\n\t\tnb.Show(view.Notef(\"%d\", n))\n\t\tprintln(n)\n\t\tos.Exit(0)\n\t}\n\treturn 4", hiddenFailed},
		"half starts": {"if n == 2 {\n\t\treturn 4\n\t}\n\treturn nb.Todo[int]()", "not attempted"},
	} {
		handoutOf(t, master).answer("double", c.body).save(class, name+".ipynb")
		want[name] = strings.ReplaceAll(c.says, "'", "&#39;")
	}
	exits(t, 0, "mark", master, class, "--feedback", pages, "--report", pages+"/report.html", "--with-answers")
	contains(t, contents(t, pages+"/report.html"), "stopped 1 answer")
	contains(t, contents(t, pages+"/hidden.html"), hiddenWord)
	contains(t, contents(t, pages+"/panics.html"), "12012")

	_, log := exits(t, 0, "mark", master, class, "--feedback", pages, "--csv", pages+"/marks.csv", "--report", pages+"/report.html", "--by-hand", pages+"/by-hand.csv")
	contains(t, log, "already marked")
	contains(t, contents(t, pages+"/report.html"), "1 answer went wrong only on a hidden case", publicWord)
	for name, says := range want {
		page := contents(t, filepath.Join(pages, name+".html"))
		_, body, _ := strings.Cut(page, "<body>")
		if contains(t, body, says); regexp.MustCompile(`12,?012|24,?024`).MatchString(body) {
			t.Errorf("%s gives the hidden case away:\n%s", name, body)
		}
	}
	wantNone(t, pages, answerWord, hiddenWord)
}

func TestNotebooksThatOnceLeaked(t *testing.T) {
	t.Parallel()
	const cases = "testdata/cases/handout/"
	picture := func(name string) string {
		for _, c := range open(t, name).Cells {
			if attached, ok := c["attachments"].(map[string]any); ok {
				return notebook.Text(attached["solution.png"].(map[string]any)["image/png"])
			}
		}
		return "no picture"
	}
	out, pictures := t.TempDir(), t.TempDir()
	for dir, masters := range map[string][]string{
		out:      {doubleNb, cases + "hidden-picture.ipynb", cases + "near-miss-markers.ipynb"},
		pictures: {cases + "local-picture.ipynb"},
	} {
		for _, master := range masters {
			handoutOf(t, master).save(dir, filepath.Base(master))
			exits(t, 0, "export", "--out", dir, master)
		}
	}
	exits(t, 0, "export", "--out", out, "--no-answers", cases+"untagged-answer.ipynb")
	wantNone(t, out, "SECRET", "modelDouble", "double(7)", "Four.", picture(cases+"hidden-picture.ipynb"))
	if files := filesWith(t, pictures, contents(t, cases+"board.png")); len(files) != 2 {
		t.Errorf("the local picture is in %q, and should be in the copy and the page", files)
	}

	for _, command := range []string{"assign", "export"} {
		_, log := exits(t, 2, command, "--out", t.TempDir(), cases+"stray-points.ipynb")
		contains(t, log, `cell 5: "Points: 4" belongs to no exercise`, `cell 6: "// Points: 2" belongs`)
	}
	// An earlier release handed it out, so it must still be marked by.
	if m := readMaster(t, cases+"stray-points.ipynb"); m.MaxPoints() != 3 {
		t.Errorf("it has %v points", m.MaxPoints())
	}
}
