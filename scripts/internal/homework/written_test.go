package homework

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

func TestAWrittenAnswerIsFoundWhereverSheTypedIt(t *testing.T) {
	master := manualMaster(t).addText("And the second?\n\n**2 points**").addText("Hint: think.").addText("A model.", notebook.TagWritten).
		addText("That is all.").save(t.TempDir(), "week1.ipynb")
	m := readMaster(t, master)
	if q := m.Questions()[4]; q.Title != "Question 2" || m.MaxPoints() != 15 {
		t.Fatalf("the second question is %+v, and the whole is out of %v", q, m.MaxPoints())
	}
	const first, second = 5, 8 // her cells for the answers
	insert := func(d draft, at int, c notebook.Cell) { d.Cells = slices.Insert(d.Cells, at, c) }
	code := func(source string) notebook.Cell { return notebook.Cell{"cell_type": "code", "source": source} }
	addTo := func(c notebook.Cell, text string) { c.SetSource(c.Source() + "\n" + text) }
	brief := strings.NewReplacer("(From elsewhere in the notebook.) ", "E:", "(From another question.) ", "Q:", "(From comments in the code.) ", "C:", "\n\n", "+")
	// The lecturer rewords a question and the last cell, after handing them out.
	reworded := open(t, master)
	reworded.Cells[first].SetSource("### Why it is safe\n\nIs it?\n\nPoints: 3")
	reworded.Cells[len(reworded.Cells)-1].SetSource("The end.")
	corrected := readMaster(t, reworded.save(t.TempDir(), "week1.ipynb"))

	for name, c := range map[string]struct {
		edit       func(d draft)
		want, bare string // bare is for when ids and tags are lost, if that differs
	}{
		"untouched":       {edit: func(draft) {}, want: "|"},
		"only code":       {edit: func(d draft) { d.answer("count", pruned) }, want: "|"},
		"in its cell":     {edit: func(d draft) { d.writes("One.\r\nMore.").Cells[second].SetSource("Two.") }, want: "One.\nMore.|Two."},
		"by the prompt":   {edit: func(d draft) { addTo(d.Cells[second], "Two.") }, want: "Q:Two.|Two."},
		"in a new cell":   {edit: func(d draft) { insert(d, first+1, notebook.Markdown("One.")) }, want: "One.|Q:One."},
		"in both":         {edit: func(d draft) { insert(d.writes("One."), first+1, notebook.Markdown("More.")) }, want: "One.+More.|Q:One.+More."},
		"above the hint":  {edit: func(d draft) { insert(d, second-1, notebook.Markdown("Two.")) }, want: "Q:Two.|Two."},
		"in the question": {edit: func(d draft) { addTo(d.Cells[first-1], "One.") }, want: "One.|Q:One."},
		"in its place":    {edit: func(d draft) { d.Cells[first] = notebook.Markdown("One.") }, want: "One.|Q:One."},
		"made code":       {edit: func(d draft) { d.writes("One.").Cells[first]["cell_type"] = "code" }, want: "One.|Q:One."},
		"in her function": {edit: func(d draft) { d.answer("count", "// One.\n"+pruned) }, want: "C:One.|C:One."},
		"as code, and signed": {edit: func(d draft) { d.Cells = slices.Insert(d.Cells, first+1, code("// One."), notebook.Markdown("Bye.")) },
			want: "Bye.+// One.|Q:Bye.+// One."},
		"above, and signed": {edit: func(d draft) { insert(d, first+1, notebook.Markdown("Bye.")); insert(d, 0, notebook.Markdown("One.")) },
			want: "Bye.+E:One.|E:One."},
		"beside scratch code": {func(d draft) { insert(d.writes("One."), first+1, code("x")) }, "One.|Q:One.+x", "One.+x|Q:One.+x"},
		"question gone":       {func(d draft) { d.Cells = slices.Delete(d.writes("One.").Cells, first-1, first) }, "One.|Q:One.", "E:One.|E:One."},
		"at the end":          {func(d draft) { d.writes("One.").addText("Two.") }, "One.|E:Two.", "One.+E:Two.|E:Two."},
		"in the last cell":    {func(d draft) { addTo(d.Cells[second+1], "Two.") }, "E:Two.|E:Two.", "Q:That is all.\nTwo.|That is all.\nTwo."},
	} {
		d := handoutOf(t, master)
		if strings.Contains(d.bytes(), modelWords) || !d.Cells[first].IsWritten() || d.Cells[second].Source() != notebook.Prompt {
			t.Fatalf("the students' copy is\n%s", d.bytes())
		}
		c.edit(d)
		expect := func(m *Master, how, want string) {
			if got := brief.Replace(strings.Join(m.writtenAnswers(d.Notebook), "|")); got != want {
				t.Errorf("%s, %s: got %q, want %q", name, how, got, want)
			}
		}
		expect(m, "as handed out", c.want)
		expect(corrected, "by a corrected master", c.want)
		for _, cell := range d.Cells {
			delete(cell, "id")
			delete(cell, "metadata")
		}
		expect(m, "with no ids or tags", cmp.Or(c.bare, c.want))
	}
}

func TestAQuestionInWordsAloneMakesANotebookHomework(t *testing.T) {
	words := draft{t, notebook.New()}.addText("Why?\n\nPoints: 3").addText(modelWords, notebook.TagWritten)
	for answers, want := range map[notebook.Answers]string{notebook.UnlessHomework: notebook.Prompt, notebook.WithAnswers: modelWords} {
		shown, err := words.ForStudents("essay.ipynb", answers)
		must(t, err)
		contains(t, shown.Cells[1].Source(), want)
	}
}
