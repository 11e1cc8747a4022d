package homework

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestFindSubmissions(t *testing.T) {
	m := readMaster(t, open(t, kingsNb).save(t.TempDir(), "master.ipynb"))
	t.Chdir(filepath.Dir(m.Path))
	for _, name := range []string{"a/hw.ipynb", "b c/hw.ipynb.txt", "b c/essay.pdf", "b c/._hw.ipynb", "__MACOSX/hw.ipynb", "a/.ipynb_checkpoints/hw.ipynb"} {
		write(t, name, "")
	}
	link := filepath.Join(t.TempDir(), "link")
	must(t, os.Symlink(filepath.Dir(m.Path), link))
	files, others, err := m.FindSubmissions([]string{".", "a/hw.ipynb", link})
	must(t, err)
	if !slices.Equal(files, []string{"a/hw.ipynb", "b c/hw.ipynb.txt"}) || !slices.Equal(others, []string{"b c/essay.pdf"}) {
		t.Errorf("found %q, and left out %q", files, others)
	}
	for arg, want := range map[string]string{"missing": "no such file", t.TempDir(): "there is no submission"} {
		_, _, err := m.FindSubmissions([]string{arg})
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
	files, others, err := m.FindSubmissions([]string{"class"})
	must(t, err)
	if !slices.Equal(files, []string{"class/b/cut.txt", "class/b/week1", "class/b/week1.json", "class/late/hw.ipynb"}) ||
		!slices.Equal(others, []string{"class/b/data.json", "class/b/up", "class/late/loop"}) {
		t.Errorf("found %q, and left out %q", files, others)
	}
	feedback, err := m.PlanFeedback("out", files, false)
	must(t, err)
	if page := feedback.pages["class/late/hw.ipynb"].Path; page != "out/late/hw.html" {
		t.Errorf("a linked submission's page is %s", page)
	}
}

func TestAFileThatCannotBeMarkedSaysWhy(t *testing.T) {
	dir, m, sound := t.TempDir(), readMaster(t, kingsNb), contents(t, "testdata/submission-1.ipynb")
	write(t, dir+"/type.ipynb", strings.Replace(sound, `"code"`, `"Code"`, 1))
	write(t, dir+"/all.zip", "PK")
	write(t, dir+"/huge.ipynb", sound)
	must(t, os.Truncate(dir+"/huge.ipynb", maxSubmission+1))
	for path, want := range map[string]string{
		dir + "/type.ipynb": `unknown type "Code"`, dir + "/all.zip": "unpack it", dir + "/huge.ipynb": "64 MiB",
		dir: "not a file", dir + "/gone.ipynb": "no such file", queensNb: "wrong notebook",
	} {
		_, err := m.readSubmission(path)
		contains(t, fmt.Sprint(err), want)
	}
}

func TestNamesStayTextInTheCSVAndTheTable(t *testing.T) {
	m := readMaster(t, kingsNb)
	var rows []Row
	for _, name := range []string{"=1+1.ipynb", "+a", "-a", "@a", " =a", "Zoë, \"Z\"", "a\tb\x1b[2J"} {
		rows = append(rows, Row{File: name, Points: addPoints(0.1, 0.2), MaxPoints: 2.5, Exercises: make([]Mark, 2)})
	}
	path := filepath.Join(t.TempDir(), "marks.csv")
	must(t, writeCSV(m, path, rows...))
	contains(t, contents(t, path), "\ufefffile,", ",'=Neighbours: verdict,", "\n'=1+1.ipynb,0.3,2.5", "\n'+a,", "\n'-a,", "\n'@a,", "\n' =a,", `"Zoë, ""Z"""`)
	var table strings.Builder
	must(t, m.WriteTable(&table, rows))
	contains(t, table.String(), `"a\tb\x1b[2J"`)
}

// The folder in testdata is as mark has stored it. Never change it.
func TestAStoredMarkingFolderOpens(t *testing.T) {
	submission, err := readMaster(t, kingsNb).readSubmission("testdata/submission-1.ipynb")
	must(t, err)
	results, err := store{"testdata/marking-1"}.load(submission.digest)
	must(t, err)
	if len(results) != 2 || results[0].Mark != (Mark{"Touching", Wrong, 0}) || results[1].Mark != (Mark{"=Neighbours", Right, 2}) {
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
