package notebook

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/internal/released"
)

func runs(source string, tags ...Tag) Cell {
	c := says(source, tags...)
	c["cell_type"] = "code"
	return c
}

const starter = "func f() int { return nb.Todo[int]() }\n%%\nnb.Exercise(\"F\", check)"

func TestNearMissesAreObeyedOrRefused(t *testing.T) {
	solution := runs("func g() {}")
	solution.metadata()["nbgrader"] = map[string]any{"solution": true}
	collapsed := runs("// Model answer. Click to unfold.\nfunc g() {}")
	collapsed.metadata()["jupyter"] = map[string]any{"source_hidden": true}
	for _, c := range []struct {
		cell Cell
		want string // what is left of it, or the error
	}{
		{says("x", "Answer"), ""},
		{says("x", "With Answers"), ""},
		{says("x", "solution"), ""},
		{says("x", "remove_cell"), ""},
		{runs("x", "Hidden Tests"), ""},
		{says("x", "anwser"), `cell 2: the tag "anwser" hides nothing`},
		{says("x", "remove-input"), `cell 2: the tag "remove-input" hides nothing`},
		{says("x", "instructor-only"), "cell 2: the tag"},
		{runs("func g() int { return nb.Todo[int]() }", "solution"), "cell 2: the tag"},
		{says("x", "lecture", "hide-input", "remote", "hidden-singles"), "x"},
		{says("x", "hiddentests"), ""},
		{says("x", "RemoveCell"), ""},
		{says("x", "sampleAnswer"), "cell 2: the tag"},

		{runs("a\n// HIDDEN TESTS BEGIN\nx\n// HIDDEN TESTS END\nb"), "a\nb"},
		{runs("a\n/* start of hidden checks */\nx\n// Hidden: end\nb"), "a\nb"},
		{runs("a\n// BEGIN HIDEN TEST\nx\n// END_HIDDEN_TESTS\nb"), "a\nb"},
		{runs("// Hidden tests:\n// BEGIN HIDDEN TESTS (three)\nx\n// END HIDDEN TESTS"), "// Hidden tests:\n"},
		{runs("a() // hidden tests begin\nx"), "cell 2: give BEGIN HIDDEN TESTS and END HIDDEN TESTS each a line"},
		{runs("a\n// BEGIN THE HIDDEN TESTS\nx\n// EndHiddenTests\n// Beginning of private tests\ny\n// Hidden tests end here\nb"), "a\nb"},
		{runs("// Start of hidden tests for f\nx"), "cell 2: give BEGIN"},
		{runs("// HIDDEN TESTS below, do not release\nx"), "cell 2: \"// HIDDEN TESTS below"},
		{runs("// Hidden tests start from larger boards.\ntype T struct {\n\tstart hidden\n}"), "// Hidden tests start from larger boards.\ntype T struct {\n\tstart hidden\n}"},
		{says("Write `// BEGIN HIDDEN TESTS` there."), "Write `// BEGIN HIDDEN TESTS` there."},
		{runs("// hidden tests\nx"), `cell 2: "// hidden tests" hides nothing`},
		{runs("// Hidden tests try more.\nhidden = end"), "// Hidden tests try more.\nhidden = end"},
		{says("## Hidden tests\n\nThere are some."), "## Hidden tests\n\nThere are some."},

		{runs("// solution begin\nx\n// end solution here"), "cell 2: // solution begin hides nothing"},
		{says("## Start solution"), "## Start solution"},
		{runs("// Start of answer\nreturn nb.Todo[int]()\n// End of answer"), "// Start of answer\nreturn nb.Todo[int]()\n// End of answer"},
		{says("=== BEGIN MARK SCHEME ===\nx"), "cell 2: BEGIN MARK SCHEME hides nothing"},
		{solution, `cell 2: nbgrader's "solution"`},
		{runs("func modelF() int { return 1 }"), "cell 2: modelF is a model answer"},
		{runs("func g() {}\n%%\nnb.ModelAnswer(\"F\", g)"), ""},
		{collapsed, ""},

		{says("<details><summary>Answer</summary>x</details>"), ""},
		{says("Q <DETAILS open>\n<summary><b>Show the solution</b></summary>x<details>y</details>z</DETAILS>."), "Q ."},
		{says("<details><summary>Answer (no peeking)</summary>x</details><details><summary>Hint and answer</summary>x</details>"), ""},
		{says("<details><summary>Hint 2: one solution is enough</summary>h</details>"), "<details><summary>Hint 2: one solution is enough</summary>h</details>"},
		{says("<details><summary>Q1: suggested solution</summary>x</details>"), ""},
		{says("<details><summary>Answer format</summary>f</details> <!-- opens a comment"), "<details><summary>Answer format</summary>f</details> <!-- opens a comment"},
		{says("Q <details><summary>Answer 1</summary>never closed"), "Q "},
		{says("<details><summary>Hint: count the solutions</summary>h</details>"), "<details><summary>Hint: count the solutions</summary>h</details>"},
		{says("`<details><summary>Answer` <!-- x --> `<!-- y -->`"), "`<details><summary>Answer`  `<!-- y -->`"},
	} {
		left, _ := handout(runs(starter), c.cell)
		if fault, refused := strings.CutPrefix(left, "n.ipynb: "); refused && strings.HasPrefix(c.want, "cell 2") && strings.HasPrefix(fault, c.want) {
			continue
		}
		if want := strings.TrimSuffix(starter+" | "+c.want, " | "); left != want {
			t.Errorf("%q %v leaves %q, want %q", c.cell.Source(), c.cell["metadata"], strings.TrimPrefix(left, starter), c.want)
		}
	}
}

func TestPointsMustBelongToAnExercise(t *testing.T) {
	three := runs("// Points: 3\n" + starter)
	for stray, cells := range map[string][]Cell{
		"":                       {says("(4 points)"), says("**Points:** 3"), says("Hint: a loop"), three, runs(starter + " // 4 points"), runs("// Points: 3", TagAnswer), says("Points: (1, 2) and (3, 4)")},
		`"// Points: 5 (for f)"`: {runs("// Points: 5 (for f)"), runs(starter)},
		`"Points: 2"`:            {says("Points: 2"), three},
		`"Points: 3"`:            {says("Why?\nPoints: 3"), says("Write f."), three},
		`"// Points: 4"`:         {runs("// Points: 3\n// Points: 4\n" + starter)},
		`"// Points: 3"`:         {runs("// Points: 3", TagAnswer), runs(starter)},
		`"// 2 marks"`:           {three, runs("// 2 marks")},
		`"// Points 3"`:          {runs("// Points 3\n" + starter)},
		`"/* Points: 3 */"`:      {runs("var x = 1 /* Points: 3 */\n" + starter)},
		`"(0.5 points)" bel`:     {three, says("(0.5 points)")},
	} {
		if _, err := withCells(cells...).ForStudents("n.ipynb", WithAnswers); (err == nil) != (stray == "") || !strings.Contains(fmt.Sprint(err), stray) {
			t.Errorf("got %v, want %s named", err, stray)
		}
	}
}

func TestOutputsGoWithTheCodeThatMadeThem(t *testing.T) {
	const hidden = "// BEGIN HIDDEN TESTS\n%s\n// END HIDDEN TESTS"
	nb := withCells(
		runs("type T int\n"+fmt.Sprintf(hidden, "func (T) String() string { return \"\" }\nfunc cases() {}")),
		runs("func check() { cases() }\nfunc plain() {}"), runs("func modelG() {}\nfunc plain() {}", TagAnswer),
		prints("%%\ncheck()", "1"), prints("%%\nfmt.Print(T(1))", "2"), prints("%%\nmodelG()", "3"), prints("%%\nplain()", "4"),
		runs(fmt.Sprintf(hidden, "func init() {}")), prints("%%\nplain()", "5"))
	for answers, want := range map[Answers]string{WithAnswers: "34", NoAnswers: "4"} {
		shown, err := nb.ForStudents("n.ipynb", answers)
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, c := range shown.Cells {
			for _, output := range c.Outputs() {
				got += Text(output["text"])
			}
		}
		if got != want {
			t.Errorf("the outputs %s are left, want %s", got, want)
		}
	}
}

func TestOnlyTheCoursesOwnAnswersArePublic(t *testing.T) {
	const queens = "../../../notebooks/01-pruning-queens.ipynb"
	isWithheld := func(path, as string, added ...Cell) bool {
		t.Helper()
		nb, err := Read(path)
		if err != nil {
			t.Fatal(err)
		}
		nb.Cells = append(nb.Cells, added...)
		for _, c := range nb.Cells {
			if c.isNote() && !c.IsAnswer() && !c.HasTag(TagWithAnswers) {
				t.Errorf("%s: students would lose cell %s. Add %s to lessonDigests.", path, c.ID(), lessonDigest(c))
			}
		}
		shown, _ := nb.ForStudents(as, UnlessHomework)
		return shown.Withheld
	}
	for what, withheld := range map[string]bool{
		"under another name": isWithheld(queens, "week1.ipynb"),
		"with her exercise":  isWithheld(queens, queens, runs(starter)),
		"with her starter":   isWithheld(queens, queens, runs("func f() int { return nb.Todo[int]() }")),
		"with points":        isWithheld(queens, queens, runs("// Points: 2")),
		"with hidden checks": isWithheld(queens, queens, runs("// BEGIN HIDDEN TESTS\n// END HIDDEN TESTS")),
	} {
		if !withheld {
			t.Errorf("%s, it is published with its answers", what)
		}
	}
	ours, _ := filepath.Glob("../../../notebooks/0*.ipynb")
	for _, commit := range []string{released.First, released.Latest} {
		older, _ := filepath.Glob(released.Unpack(t, commit) + "/notebooks/*.ipynb")
		ours = slices.Concat(ours, older)
	}
	for _, path := range ours {
		if isWithheld(path, path, says("A remark of hers.")) {
			t.Errorf("%s is taken for homework: add its exercises to publicExercises", path)
		}
	}
}

func TestLocalPicturesTravelInsideTheFile(t *testing.T) {
	dir := t.TempDir()
	for name, data := range map[string]string{"a (1).png": "PNG", "b.svg": "<svg/>", "notes.txt": "private"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(data), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	c := says("![a](a%20(1).png?raw=true 'title') ![a](<a (1).png>) <img width=9 src=\"b.svg\"> ![a][r] ![p](attachment:my%20p.png)\n\n[r]: <a (1).png>\n" +
		"`![code](gone.png)` ![web](https://example.com/a.png)")
	c["attachments"] = map[string]any{"my p.png": map[string]any{"image/png": "used"}, "p.png": map[string]any{"image/png": "unused"}}
	shown, err := withCells(c, says("![](lost.png) ![](notes.txt)")).ForStudents(filepath.Join(dir, "n.ipynb"), NoAnswers)
	if err != nil {
		t.Fatal(err)
	}
	nb, err := shown.File(t.TempDir())
	if got := fmt.Sprint(err); !strings.Contains(got, "cell 2: the picture lost.png") || !strings.Contains(got, "cell 2: notes.txt") || strings.Contains(got, "cell 1") {
		t.Errorf("it says %v", err)
	}
	source, attached := nb.Cells[0].Source(), fmt.Sprint(nb.Cells[0]["attachments"])
	if strings.Count(source, "attachment:") != 4 || strings.Contains(source, "(1)") || !strings.Contains(source, `src="data:image/svg+xml;base64,PHN2Zy8+"`) {
		t.Errorf("the text is %s", source)
	}
	if strings.Count(attached, "image/png") != 2 || !strings.Contains(attached, ":UE5H]") || !strings.Contains(attached, ":used]") {
		t.Errorf("the attachments are %s", attached)
	}
}
