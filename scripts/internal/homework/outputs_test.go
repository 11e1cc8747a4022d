package homework

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// classOf has files that need not exist.
func classOf(m *Master, files ...string) *Class {
	class := &Class{master: m}
	for _, file := range files {
		class.entries = append(class.entries, &entry{file: onDisk(file)})
	}
	return class
}

func writeCSV(m *Master, path string, rows ...Row) error {
	class := &Class{master: m}
	for _, row := range rows {
		class.entries = append(class.entries, row.entry)
	}
	csv, err := class.PlanCSV(path)
	if err == nil {
		_, err = csv.Write(rows)
	}
	return err
}

func TestTheCSVKeepsTheClassAndWhatSheTyped(t *testing.T) {
	m := readMaster(t, open(t, doubleNb).save(t.TempDir(), "week1.ipynb"))
	other, retitled := readMaster(t, open(t, doubleNb).save(t.TempDir(), "week2.ipynb")), open(t, doubleNb).replace(`"Double"`, `"Twice"`)
	t.Chdir(t.TempDir())
	row := func(file string, points float64) Row {
		return Row{File: file, entry: &entry{file: onDisk(file)}, Points: points, Exercises: make([]Mark, 1)}
	}
	must(t, writeCSV(m, "marks.csv", row("class/a.ipynb", 1), row("class/b.ipynb", 2)))
	must(t, writeCSV(m, "marks.csv", row("late/c.ipynb", 3)))
	must(t, os.Mkdir("class", 0o755))
	t.Chdir("class")
	must(t, writeCSV(m, "../marks.csv", row("a.ipynb", 0))) // she has handed in again
	t.Chdir("..")
	table := contents(t, "marks.csv")
	if _, rows, _ := strings.Cut(table, "\n"); rows != "a.ipynb,0,0,,0,,,\nclass/b.ipynb,2,0,,0,,,\nlate/c.ipynb,3,0,,0,,,\n" {
		t.Errorf("the rows are\n%s", rows)
	}

	refuses := func(m *Master, path, why string) {
		t.Helper()
		before := contents(t, path)
		if contains(t, fmt.Sprint(writeCSV(m, path, row("late/d.ipynb", 1))), path+" "+why); contents(t, path) != before {
			t.Errorf("%s was changed", path)
		}
	}
	refuses(other, "marks.csv", "was made of another notebook")
	refuses(readMaster(t, retitled.save(m.Path)), "marks.csv", "has rows for other exercises or points")
	refuses(readMaster(t, open(t, m.Path).replace(`"Twice"`, `"Double"`).replace("Points: 3", "Points: 5").save(m.Path)), "marks.csv", "has rows for other")
	write(t, "gradebook.csv", table)
	refuses(m, "gradebook.csv", "was not written by")
	write(t, "marks.csv", strings.Replace(table, "b.ipynb,2", "b.ipynb,2.5", 1))
	refuses(m, "marks.csv", "has been changed since")
}

// writePages marks each file with as many points as its name has letters, and returns the pages below out.
func writePages(t *testing.T, m *Master, out string, result Result, files ...string) (pages []string) {
	t.Helper()
	class := classOf(m, files...)
	feedback, err := class.PlanFeedback(out, false)
	must(t, err)
	for _, e := range class.entries {
		marked := m.addUp(e, slices.Repeat([]Result{result}, len(m.Exercises)))
		marked.Points = float64(len(e.path))
		page, err := feedback.Write(marked)
		must(t, err)
		contains(t, contents(t, page), fmt.Sprint(": ", len(e.path), " of "))
		pages = append(pages, strings.TrimPrefix(page, out+"/"))
	}
	return pages
}

func TestEachSubmissionGetsItsOwnPage(t *testing.T) {
	m, out := readMaster(t, kingsNb), t.TempDir()
	shown := Display{HTML: `<b>kept<script>alert(1)</script><meta http-equiv="refresh" content="0"></div></section>`}
	expect := func(m *Master, want string, files ...string) {
		t.Helper()
		if got := strings.Join(writePages(t, m, out, Result{Shown: []Display{shown}, Message: "<u>"}, files...), ", "); got != want {
			t.Errorf("%q got the pages %s, want %s", files, got, want)
		}
	}
	for range 2 {
		expect(m, "a/hw.html, b/hw.html, b/HW (2).html, <i>.html", "/class/a/hw.ipynb", "/class/b/hw.ipynb", "/class/b/HW.ipynb.txt", "/class/<i>.ipynb")
		expect(m, "hw.html", "/late/ann/hw.ipynb")
		expect(m, "hw (2).html", "/late/bo/hw.ipynb")
		expect(m, "a/hw.html", "/class/a/hw.ipynb")
		expect(readMaster(t, doubleNb), "hw (3).html", "/late/ann/hw.ipynb")
	}
	contains(t, contents(t, out+"/hw (2).html"), "Feedback on <b>bo/hw.ipynb</b>", "<div><b>kept</b></div>", "&lt;u&gt;")
	if strings.Contains(contents(t, out+"/<i>.html"), "<i>") {
		t.Error("a file's name became markup")
	}

	for why, text := range map[string]string{"was not written by": "her own", "has been changed": contents(t, out+"/hw.html") + "Well done!"} {
		write(t, out+"/hw.html", text)
		_, err := classOf(m, "/late/ann/hw.ipynb").PlanFeedback(out, false)
		contains(t, fmt.Sprint(err), "hw.html "+why)
	}
}

func TestAssignReplacesOnlyAnUntouchedCopyOfItsMaster(t *testing.T) {
	dir := t.TempDir()
	write(t, dir+"/notes.ipynb", "my notes")
	ran := handoutOf(t, kingsNb)
	ran.Cells[ran.find("nb.Exercise")]["execution_count"] = 1
	for path, why := range map[string]string{
		dir + "/new.ipynb":          "<nil>",
		ran.save(dir, "copy.ipynb"): "<nil>",
		"testdata/handout-1.ipynb":  "<nil>",
		handoutOf(t, kingsNb).answer("neighbours", "return 8").save(dir, "answered.ipynb"): "has been changed",
		handoutOf(t, doubleNb).save(dir, "last week.ipynb"):                                "was made of another notebook",
		kingsNb: "would replace the master", doubleNb: "was not written by", filepath.Join(dir, "notes.ipynb"): "was not written by", dir: "is not a file",
	} {
		_, err := readMaster(t, kingsNb).PlanHandout(path)
		contains(t, path+": "+fmt.Sprint(err), why)
	}
}
