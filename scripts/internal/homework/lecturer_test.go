package homework

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/course"
	"github.com/prunelab/prunelab/scripts/internal/longsuite"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

const (
	bishops = `for row, c := range path {
		if max(c-col, col-c) == len(path)-row {
			return false
		}
	}
	return true`
	visibleBishopsOnly = "return col == 2"
)

func TestFromTheManualToACSV(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	master, work := unmarked(t, manualMaster(t), "week1.ipynb"), t.TempDir()
	handout, _ := exits(t, 0, "assign", "--out", work, master)
	handout = strings.TrimSpace(handout)
	right := open(t, handout).answer("bishopSafe", bishops).save(work, "class", "a.ipynb")
	wrong := open(t, handout).answer("bishopSafe", visibleBishopsOnly).save(work, "class", "b.ipynb")
	exits(t, 0, "check", wrong) // only a hidden check catches it
	out, _ := exits(t, 0, "mark", master, right, wrong, "--csv", work+"/marks.csv")
	contains(t, out, "Bishops", "3/3     right", "0/3     wrong")
	contains(t, contents(t, work+"/marks.csv"), "a.ipynb,3,3,right,3,\n", "b.ipynb,0,3,wrong,0,\n")
}

func TestAssignTakesAnAccentedName(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	handout, _ := exits(t, 0, "assign", "--out", t.TempDir(), "testdata/cases/accented-name.ipynb")
	open(t, strings.TrimSpace(handout)).find("func écart(")
}

func TestAssignRefusesAFaultyMaster(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	for want, master := range map[string]draft{
		`the model answer to "Bishops" is marked "wrong"`: manualMaster(t).replace("col == c+gap", "col == c+gap+1"),
		`the starter of "Bishops" is marked "right"`:      manualMaster(t).replace("bishopSafe(path, col), right", "right, right"),
		"undefined: modelBishopSafe":                      manualMaster(t).replace("2, true)", "2, modelBishopSafe([]int{2}, 2))"),
	} {
		out := filepath.Join(t.TempDir(), "out")
		_, log := exits(t, 1, "assign", "--out", out, master.save(t.TempDir(), "week1.ipynb"))
		contains(t, log, want)
		if _, err := os.Stat(out); err == nil {
			t.Errorf("%s, and a copy was written", want)
		}
	}
}

func TestMarkBlamesNoStudentForAFaultyMaster(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	master := unmarked(t, manualMaster(t).replace("try([]int{2}, 3, false)", "try([]int{2}, 3, wrong)"), "week1.ipynb")
	out, log := exits(t, 1, "mark", master, manualMaster(t).answer("bishopSafe", bishops).save(t.TempDir(), "a.ipynb"))
	if contains(t, log, "the model answer", "the master's cell 3, line 18: undefined: wrong"); out != "" {
		t.Errorf("it printed marks:\n%s", out)
	}
}

// Marking a master as a submission tries its starters. Its model answers are always tried.
func TestEveryCourseNotebookIsAMaster(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	paths, err := course.Notebooks(root)
	must(t, err)
	for _, path := range paths {
		path, err := filepath.Abs(path)
		must(t, err)
		out, _ := exits(t, 0, "mark", unmarked(t, open(t, path), "hw.ipynb"), path, "--json")
		n := strings.Count(strings.Join(open(t, path).Code(), "\n"), "\nnb.Exercise(")
		verdicts := strings.TrimPrefix(strings.Repeat(", not attempted", n), ", ")
		parseReport(t, out).expect(t, filepath.Dir(path), map[string]string{filepath.Base(path): fmt.Sprintf("%s: 0/%d", verdicts, n)})
	}
}

// The masters and the handout in testdata are as lecturers have stored them. Never change them.
func TestStoredMastersStillMark(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	const released = "testdata/master-released.ipynb"
	class := t.TempDir()
	open(t, released).answer("rookSafe", rooks).answer("amazonSafe", amazonsBySafe).remove("func referee(").save(class, "right.ipynb")
	open(t, released).answer("rookSafe", "return true").answer("amazonSafe", "return modelAmazonSafe(path, col)").
		add("func referee(int, board.Piece, func([]int, int) bool) {}").save(class, "redefined.ipynb")
	out, _ := exits(t, 0, "mark", unmarked(t, open(t, released), "hw.ipynb"), class, "--json")
	parseReport(t, out).expect(t, class, map[string]string{"right.ipynb": "right, right: 2/2", "redefined.ipynb": "wrong, error: 0/2"})

	class = t.TempDir()
	const neighbours = "return squares(s.Row, side)*squares(s.Col, side) - 1"
	const squares = "func squares(at, side int) int { return min(at+1, side-1) - max(at-1, 0) + 1 }" // a hidden helper has that name too
	kings := func(touches string) draft {
		return open(t, "testdata/handout-1.ipynb").answer("touches", touches).answer("neighbours", neighbours).add(squares)
	}
	kings("return s != t && distance(s.Row, t.Row) < 2 && distance(s.Col, t.Col) < 2").save(class, "right.ipynb")
	kings("return s.modelTouches(t)").save(class, "model.ipynb")
	// If the check used her distance, its model would agree with her.
	kings("return max(distance(s.Row, t.Row), distance(s.Col, t.Col)) == 1").replace("return max(a-b, b-a)", "return 1").save(class, "lesson.ipynb")
	out, _ = exits(t, 0, "mark", unmarked(t, open(t, kingsNb), "hw.ipynb"), class, "--json")
	parseReport(t, out).expect(t, class, map[string]string{
		"right.ipynb": "right, right: 2.5/2.5", "model.ipynb": "error, right: 2/2.5", "lesson.ipynb": "wrong, right: 2/2.5"})
}

// Conda installs only what is listed here: nbgrader's own list adds pandoc, JupyterLab and Notebook, which grading never starts.
var nbgraderPackage = tools.Extra{Name: "nbgrader", Version: "0.9.5", Module: "nbgrader.apps", Needs: []string{
	"alembic", "ipython", "jupyter_client<9", "jupyter_server", "python-dateutil", "pyyaml", "rapidfuzz", "requests", "setuptools", "sqlalchemy<3"}}

func TestALecturersOwnNbgrader(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	must(t, build())
	checkout, err := course.Find(".")
	must(t, err)
	_, err = tools.Jupyter(t.Context(), checkout, io.Discard) // for the kernel
	must(t, err)
	python, err := nbgraderPackage.Install(t.Context(), checkout, io.Discard)
	must(t, err)
	dir, bin := t.TempDir(), t.TempDir()
	nbgrader := func(args ...string) {
		t.Helper()
		cmd, err := python.Command(t.Context(), "nbgrader", args...)
		must(t, err)
		defer cmd.Close()
		// nbgrader runs alembic, whose installed script has the environment's first path in it.
		must(t, os.WriteFile(bin+"/alembic", fmt.Appendf(nil, "#!/bin/sh\nexec '%s' -I -m alembic \"$@\"\n", cmd.Path), 0o700))
		cmd.Dir, cmd.Env = dir, append(cmd.Env, "PATH="+binDir+":"+bin+":"+os.Getenv("PATH"))
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("nbgrader %q: %v\n%s", args, err, out)
		}
	}
	write(t, dir+"/nbgrader_config.py", "c = get_config()\nc.CourseDirectory.course_id = 'search'\n"+fromManual(t, "python")[0])
	manualMaster(t).save(dir, "source", "ps1", "week1.ipynb")
	// Beside it is a notebook that is not a master, and that nbgrader grades in its own way.
	plain := draft{t, notebook.New("%%\n// BEGIN HIDDEN TESTS\nos.Exit(hers)\n// END HIDDEN TESTS")}
	plain.UseKernel()
	plain.Cells[0].SetGrade("plain", 10)
	plain.save(dir, "source", "ps1", "plain.ipynb")

	nbgrader("generate_assignment", "ps1")
	handout := dir + "/release/ps1/week1.ipynb"
	if got, want := open(t, handout).Digest(), handoutOf(t, dir+"/source/ps1/week1.ipynb").Digest(); got != want {
		t.Errorf("it released another copy than assign writes:\n%s", contents(t, handout))
	}
	for student, body := range map[string]string{"right": bishops, "hidden": visibleBishopsOnly, "exit": "os.Exit(0)\n\treturn true"} {
		open(t, handout).answer("bishopSafe", body).save(dir, "submitted", student, "ps1", "week1.ipynb")
	}
	open(t, handout).save(dir, "submitted", "untouched", "ps1", "week1.ipynb")
	hers := open(t, dir+"/release/ps1/plain.ipynb").add("const hers = 0")
	hers.Cells[0], hers.Cells[1] = hers.Cells[1], hers.Cells[0]
	hers.save(dir, "submitted", "right", "ps1", "plain.ipynb")
	nbgrader("autograde", "ps1")
	nbgrader("export")
	contains(t, contents(t, dir+"/grades.csv"),
		",right,,,,13.0,0.0,13.0,13.0", ",hidden,,,,0.0,0.0,0.0,13.0", ",exit,,,,0.0,0.0,0.0,13.0", ",untouched,,,,0.0,0.0,0.0,13.0")
	judged := contents(t, dir+"/autograded/hidden/ps1/week1.ipynb")
	if contains(t, judged, "A hidden check failed"); strings.Contains(judged, "[2 2 5]") {
		t.Error("nbgrader's feedback would show the hidden case")
	}
}
