package homework

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/cell"
	"github.com/prunelab/prunelab/scripts/internal/course"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

func readMaster(t testing.TB, path string) *Master {
	t.Helper()
	m, err := ReadMaster(path)
	must(t, err)
	return m
}

// handoutOf returns the students' copy, as they would read it from its file.
func handoutOf(t testing.TB, path string) draft {
	t.Helper()
	nb, err := readMaster(t, path).Handout(t.TempDir())
	must(t, err)
	return open(t, draft{t, nb}.save(t.TempDir(), "handout.ipynb"))
}

func TestExercisesAndPoints(t *testing.T) {
	for path, want := range map[string]string{
		"testdata/cases/accented-name.ipynb":          "Écart 1 [écart]; ",
		kingsNb:                                       "Touching 0.5 [Square.touches]; =Neighbours 2 [neighbours]; ",
		"testdata/master-released.ipynb":              "Rooks 1 [rookSafe]; Amazons 1 [amazonSafe]; ",
		bishopsMaster(t).save(t.TempDir(), "a.ipynb"): "Bishops 3 [bishopSafe]; ",
		manualMaster(t).save(t.TempDir(), "c.ipynb"):  "Small cases 4 [count]; Large cases 3 [count]; Pruning 3 [count]; ",
		// A later check finds its starter through a helper, and not the nearest one.
		open(t, kingsNb).add("func once() bool { return Square{}.touches(Square{}) }\n%%\nnb.Exercise(\"Again\", func() { once() })").
			save(t.TempDir(), "d.ipynb"): "Touching 0.5 [Square.touches]; =Neighbours 2 [neighbours]; Again 1 [Square.touches]; ",
		open(t, "testdata/master-released.ipynb").replace("func modelRookSafe", "func mine").replace("modelRookSafe", "mine").
			save(t.TempDir(), "b.ipynb"): "Rooks 1 [rookSafe]; Amazons 1 [amazonSafe]; ",
	} {
		got := ""
		for _, e := range readMaster(t, path).Exercises {
			got += fmt.Sprintf("%s %v %v; ", e.Title, e.Points, e.check.Answers)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestANeedWithNoColonCountsIfItIsATitle(t *testing.T) {
	m := readMaster(t, manualMaster(t).replace("Needs: Small cases", "needs small cases").replace("Needs: Small cases", "Needs some thought").save(t.TempDir(), "a.ipynb"))
	if got := fmt.Sprint(m.Exercises[1].needs, m.Exercises[2].needs, m.Unclear); got != "[0] [] <nil>" {
		t.Error(got)
	}
}

func TestAFaultyMasterNamesItsFault(t *testing.T) {
	untagged, future := bishopsMaster(t), bishopsMaster(t)
	delete(untagged.Cells[1], "metadata")
	future.Metadata["prunelab"] = map[string]any{"master_format": json.Number("2")}
	edit := func(old, with string) draft { return bishopsMaster(t).replace(old, with) }
	for want, master := range map[string]draft{
		"named modelBishopSafe, in a cell tagged":  untagged,
		`"Small" is not the title of an earlier`:   manualMaster(t).replace("Needs: Small cases", "Needs: Small"),
		`"Pruning" is not the title of an earlier`: manualMaster(t).replace("Needs: Small cases", "Needs: Pruning"),
		`cell 8: the tag "written" is for`:         manualMaster(t).addText("A second answer.", notebook.TagWritten),
		"just one line of points":                  bishopsMaster(t).addText("(a) Why?\n\nPoints: 3\n\n(b) How?\n\nPoints: 3").addText("So.", notebook.TagWritten),
		`the tag "writtten" hides nothing`:         bishopsMaster(t).addText("Why?").addText("Because.", "writtten"),
		`"Points: 2" belongs to no exercise`:       bishopsMaster(t).addText("Why?\n\nPoints: 2"),
		"solved has a model answer": manualMaster(t).replace("func modelCount", "func modelSolved() {}\nfunc modelCount").
			add("func solved() {}\n%%\nnb.Exercise(\"More\", func() { solved(); count(1, peaceful, nil) })"),
		"format 2":                         future,
		"it is a students' copy":           handoutOf(t, kingsNb),
		"it has no exercise":               bishopsMaster(t).remove("nb.Exercise"),
		"must call nb.Todo":                edit("nb.Todo[bool]()", "false"),
		`not "1,5"`:                        edit("Points: 3", "Points: 1,5"),
		`not "NaN"`:                        edit("Points: 3", "Points: NaN"),
		"cell 3: BEGIN HIDDEN TESTS has":   edit("// END HIDDEN TESTS", ""),
		"must come in pairs":               edit("// BEGIN HIDDEN TESTS", ""),
		"a line of its own":                edit("false)\n\t// BEGIN", "false) // BEGIN"),
		"BEGIN SOLUTION hides nothing":     edit("return nb.Todo", "// BEGIN SOLUTION\nreturn nb.Todo"),
		"cell 3, line 4":                   edit("Todo[bool]()", "Todo[bool](}"),
		"as a plain string":                edit(`"Bishops"`, `title`),
		"a cell of its own":                edit("nb.Exercise(", "nb.Exercise(\"More\", nil)\nnb.Exercise("),
		`another exercise has the title "`: bishopsMaster(t).add("%%\nnb.Exercise(\"Bishops\", nil)"),
	} {
		m, err := ReadMaster(master.save(t.TempDir(), "week1.ipynb"))
		if err == nil {
			_, err = m.Handout(t.TempDir())
		}
		contains(t, fmt.Sprint(err), "week1.ipynb: ", want)
	}
}

func TestTheStudentsCopyGivesNothingAway(t *testing.T) {
	paths, err := course.Notebooks(root)
	must(t, err)
	sloppy := open(t, kingsNb).replace("// BEGIN HIDDEN TESTS", "//begin hidden checks").replace("// END HIDDEN TESTS", "// End hidden")
	for _, path := range append(paths, kingsNb, sloppy.save(t.TempDir(), "sloppy.ipynb")) {
		master, handout := readMaster(t, path), handoutOf(t, path)
		text := contents(t, handout.save(t.TempDir(), "copy.ipynb"))
		secrets := []string{"SECRET", "HIDDEN", "ModelAnswer", `"notes": `, "output_type"}
		for _, model := range master.models {
			_, name := cell.SplitMethod(model.Name())
			secrets = append(secrets, name)
		}
		for _, secret := range secrets {
			if strings.Contains(text, secret) {
				t.Errorf("the copy of %s has %q", path, secret)
			}
		}
		contains(t, text, "Hint", "nb.Todo", `"name": "prunelab"`)
		for _, e := range master.Exercises {
			handout.find(fmt.Sprintf("nb.Exercise(%q", e.Title))
		}
	}
}

func TestAMasterSavedOnWindowsGivesTheSameCopy(t *testing.T) {
	windows := open(t, kingsNb)
	for _, cell := range windows.Cells {
		cell["source"] = strings.ReplaceAll(cell.Source(), "\n", "\r\n")
	}
	path := windows.save(t.TempDir(), "windows.ipynb")
	if points := readMaster(t, path).MaxPoints(); points != 2.5 {
		t.Errorf("it has %v points, want 2.5", points)
	}
	if got, want := handoutOf(t, path).Code(), handoutOf(t, kingsNb).Code(); !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}
