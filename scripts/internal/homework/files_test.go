package homework

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// found returns the class's notebooks, and the files that were left out.
func found(c *Class) (files, others []string) {
	for _, e := range c.entries {
		files = append(files, e.path)
	}
	for _, remark := range c.Remarks {
		others = append(others, strings.TrimPrefix(remark, "Left out, as it is not a notebook: "))
	}
	return files, others
}

func TestFindSubmissions(t *testing.T) {
	m := readMaster(t, open(t, kingsNb).save(t.TempDir(), "master.ipynb"))
	t.Chdir(filepath.Dir(m.Path))
	for _, name := range []string{"a/hw.ipynb", "b c/hw.ipynb.txt", "b c/essay.pdf", "b c/._hw.ipynb", "__MACOSX/hw.ipynb", "a/.ipynb_checkpoints/hw.ipynb"} {
		write(t, name, "")
	}
	link := filepath.Join(t.TempDir(), "link")
	must(t, os.Symlink(filepath.Dir(m.Path), link))
	files, others := found(readClass(t, m, ".", "a/hw.ipynb", link))
	if !slices.Equal(files, []string{"a/hw.ipynb", "b c/hw.ipynb.txt"}) || !slices.Equal(others, []string{"b c/essay.pdf"}) {
		t.Errorf("found %q, and left out %q", files, others)
	}
	for arg, want := range map[string]string{"missing": "no such file", t.TempDir(): "there is no submission"} {
		_, err := m.ReadClass(t.Context(), []string{arg}, nil)
		contains(t, fmt.Sprint(err), want)
	}
}

func TestANotebookIsFoundWhateverItsNameAndThroughLinks(t *testing.T) {
	m, sound, elsewhere := readMaster(t, kingsNb), contents(t, "testdata/submission-1.ipynb"), t.TempDir()
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"class/b/week1.json": sound, "class/b/week1": "\ufeff" + sound, "class/b/cut.txt": sound[:40],
		"class/b/data.json": `{"rows": []}`, "beside.ipynb": sound, elsewhere + "/hw.ipynb": sound} {
		write(t, name, text)
	}
	for link, target := range map[string]string{"class/a": "b", "class/late": elsewhere, "class/b/up": "../..", elsewhere + "/loop": elsewhere} {
		must(t, os.Symlink(target, link))
	}
	class := readClass(t, m, "class")
	files, others := found(class)
	if !slices.Equal(files, []string{"class/b/cut.txt", "class/b/week1", "class/b/week1.json", "class/late/hw.ipynb"}) ||
		!slices.Equal(others, []string{"class/b/data.json", "class/b/up", "class/late/loop"}) {
		t.Errorf("found %q, and left out %q", files, others)
	}
	feedback, err := class.PlanFeedback("out", false)
	must(t, err)
	if page := feedback.pages[class.entries[3]].Path; page != "out/late/hw.html" {
		t.Errorf("a linked submission's page is %s", page)
	}
}

func TestAFileThatCannotBeMarkedSaysWhy(t *testing.T) {
	dir, m, sound := t.TempDir(), readMaster(t, kingsNb), contents(t, "testdata/submission-1.ipynb")
	write(t, dir+"/type.ipynb", strings.Replace(sound, `"code"`, `"Code"`, 1))
	write(t, dir+"/huge.ipynb", sound)
	must(t, os.Truncate(dir+"/huge.ipynb", maxSubmission+1))
	for path, want := range map[string]string{
		dir + "/type.ipynb": `unknown type "Code"`, dir + "/huge.ipynb": "64 MiB",
		dir: "not a file", dir + "/gone.ipynb": "no such file", queensNb: "wrong notebook",
	} {
		contains(t, fmt.Sprint(m.read(&entry{file: onDisk(path)})), want)
	}
}

func TestNamesStayTextInTheCSVAndTheTable(t *testing.T) {
	m := readMaster(t, kingsNb)
	var rows []Row
	for _, name := range []string{"=1+1.ipynb", "+a", "-a", "@a", " =a", "Zoë, \"Z\"", "a\tb\x1b[2J", "a;=1"} {
		rows = append(rows, Row{File: name, entry: &entry{file: onDisk(name)}, Points: addPoints(0.1, 0.2), MaxPoints: 2.5, Exercises: make([]Mark, 2)})
	}
	path := filepath.Join(t.TempDir(), "marks.csv")
	must(t, writeCSV(m, path, rows...))
	contains(t, contents(t, path), "\ufefffile,", ",'=Neighbours: verdict,", "\n'=1+1.ipynb,0.3,2.5", "\n'+a,", "\n'-a,", "\n'@a,", "\n' =a,", "\na;'=1,", `"Zoë, ""Z"""`)
	var table strings.Builder
	must(t, m.WriteTable(&table, rows))
	contains(t, table.String(), `"a\tb\x1b[2J"`)
}

// The folder in testdata is as mark has stored it. Never change it.
func TestAStoredMarkingFolderOpens(t *testing.T) {
	submission := readClass(t, readMaster(t, kingsNb), "testdata/submission-1.ipynb").entries[0].work
	results, err := store{"testdata/marking-1"}.load(submission.digest)
	must(t, err)
	if len(results) != 2 || results[0].Mark != (Mark{Title: "Touching", Verdict: Wrong}) || results[1].Mark != (Mark{Title: "=Neighbours", Verdict: Right, Points: 2}) {
		t.Fatalf("it holds %+v", results)
	}
	contains(t, results[0].Shown[0].HTML, "Your code answered")
	contains(t, results[0].Code[0].Text, "return true")

	folder := store{t.TempDir()}
	write(t, folder.path(submission.digest), `{"format": 1, "exerc`)
	if results, err := folder.load(submission.digest); results != nil || err != nil {
		t.Errorf("a damaged result should be marked again: got %v, %v", results, err)
	}
	write(t, folder.path(submission.digest), `{"format": 2}`)
	_, err = folder.load(submission.digest)
	contains(t, fmt.Sprint(err), "format 2")
}
