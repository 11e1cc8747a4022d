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

const bishops = `for row, c := range path {
		if max(c-col, col-c) == len(path)-row {
			return false
		}
	}
	return true`

// Answers to the manual's question.
const (
	pruned = `if !ok(path) {
		return 0
	}
	ways := 0
	for col := 0; col < n && len(path) < n; col++ {
		ways += count(n, ok, append(path, col))
	}
	return max(ways, len(path)/n)`
	unpruned = `if len(path) == n && ok(path) {
		return 1
	}
	ways := 0
	for col := 0; col < n && len(path) < n; col++ {
		ways += count(n, ok, append(path, col))
	}
	return ways`
	lucky       = "return 92"
	visibleOnly = "return map[int]int{4: 2, 8: 92}[n]"
)

func TestFromTheManualToACSV(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	master, work := unmarked(t, manualMaster(t), "week1.ipynb"), t.TempDir()
	handout, log := exits(t, 0, "assign", "--out", work, master)
	handout = strings.TrimSpace(handout)
	contains(t, log, "Pruning: 3 of 13 points", "Why it is safe: 3 of 13 points")
	for name, body := range map[string]string{"a": pruned, "b": unpruned, "c": lucky, "d": visibleOnly} {
		open(t, handout).answer("count", body).save(work, "class", name+".ipynb")
	}
	exits(t, 0, "check", work+"/class/d.ipynb") // each check works in her own copy, and only a hidden one catches this
	out, _ := exits(t, 0, "mark", master, work+"/class", "--csv", work+"/marks.csv")
	contains(t, out, "Small cases", "10/13   right", "0/13    wrong")
	contains(t, contents(t, work+"/marks.csv"),
		"Pruning: points,problem,student,id,Why it is safe: verdict,Why it is safe: points\n",
		"a.ipynb,10,13,right,4,right,3,right,3,,,,not attempted,0\n", "b.ipynb,7,13,right,4,right,3,wrong,0,",
		"c.ipynb,0,13,wrong,0,blocked,0,blocked,0,", "d.ipynb,0,13,wrong,0,blocked,0,blocked,0,")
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
		`the model answer to "Bishops" is marked "wrong"`: bishopsMaster(t).replace("col == c+gap", "col == c+gap+1"),
		`the starter of "Bishops" is marked "right"`:      bishopsMaster(t).replace("bishopSafe(path, col), right", "right, right"),
		"undefined: modelBishopSafe":                      bishopsMaster(t).replace("2, true)", "2, modelBishopSafe([]int{2}, 2))"),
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
	master := unmarked(t, bishopsMaster(t).replace("try([]int{2}, 3, false)", "try([]int{2}, 3, wrong)"), "week1.ipynb")
	out, log := exits(t, 1, "mark", master, bishopsMaster(t).answer("bishopSafe", bishops).save(t.TempDir(), "a.ipynb"))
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
	for student, body := range map[string]string{"right": pruned, "hidden": visibleOnly, "exit": "os.Exit(0)\n\treturn 0"} {
		open(t, handout).answer("count", body).writes("It stays "+student).save(dir, "submitted", student, "ps1", "week1.ipynb")
	}
	open(t, handout).save(dir, "submitted", "untouched", "ps1", "week1.ipynb")
	hers := open(t, dir+"/release/ps1/plain.ipynb").add("const hers = 0")
	hers.Cells[0], hers.Cells[1] = hers.Cells[1], hers.Cells[0]
	hers.save(dir, "submitted", "right", "ps1", "plain.ipynb")
	nbgrader("autograde", "ps1")
	nbgrader("export")
	contains(t, contents(t, dir+"/grades.csv"),
		",right,,,,20.0,0.0,20.0,23.0", ",hidden,,,,0.0,0.0,0.0,23.0", ",exit,,,,0.0,0.0,0.0,23.0", ",untouched,,,,0.0,0.0,0.0,23.0")
	judged := contents(t, dir+"/autograded/hidden/ps1/week1.ipynb")
	if contains(t, judged, "A hidden check failed", `"grade_id": "written-1"`, "It stays hidden"); strings.Contains(judged, "for 1 queens") {
		t.Error("nbgrader's feedback would show the hidden case")
	}
}
