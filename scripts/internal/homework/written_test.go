package homework

import (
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
	for name, c := range map[string]struct {
		edit func(d draft)
		want string
	}{
		"untouched":       {func(draft) {}, "|"},
		"in its cell":     {func(d draft) { d.Cells[first].SetSource("One.\r\nMore."); d.Cells[second].SetSource("Two.") }, "One.\nMore.|Two."},
		"by the prompt":   {func(d draft) { d.Cells[second].SetSource(notebook.Prompt + "\n\nTwo.") }, "|Two."},
		"in a new cell":   {func(d draft) { insert(d, first+1, notebook.Markdown("One.")) }, "One.|"},
		"in both":         {func(d draft) { insert(d.writes("One."), first+1, notebook.Markdown("More.")) }, "One.\n\nMore.|"},
		"above the hint":  {func(d draft) { insert(d, second-1, notebook.Markdown("Two.")) }, "|Two."},
		"in the question": {func(d draft) { d.Cells[first-1].SetSource(d.Cells[first-1].Source() + "\nOne.") }, "One.|"},
		"as a comment":    {func(d draft) { insert(d, first+1, notebook.Cell{"cell_type": "code", "source": "// One."}) }, "// One.|"},
		"beside code":     {func(d draft) { insert(d.writes("One."), first+1, notebook.Cell{"cell_type": "code", "source": "%%"}) }, "One.|"},
		"made code":       {func(d draft) { d.writes("One.").Cells[first]["cell_type"] = "code" }, "One.|"},
		"in its place":    {func(d draft) { d.Cells[first] = notebook.Markdown("One.") }, "One.|"},
		"question gone":   {func(d draft) { d.Cells = slices.Delete(d.writes("One.").Cells, first-1, first) }, "One.|"},
		"at the end":      {func(d draft) { d.writes("One.").addText("Two.") }, "One.|(From elsewhere in the notebook.) Two."},
	} {
		for _, keepsMetadata := range []bool{true, false} {
			d := handoutOf(t, master)
			if strings.Contains(d.bytes(), modelWords) || !d.Cells[first].IsWritten() || d.Cells[second].Source() != notebook.Prompt {
				t.Fatalf("the students' copy is\n%s", d.bytes())
			}
			c.edit(d)
			want := c.want
			if !keepsMetadata {
				for _, cell := range d.Cells {
					delete(cell, "id")
					delete(cell, "metadata")
				}
				if name == "question gone" { // nothing tells her cell from any other now
					want = "(From elsewhere in the notebook.) One.|(From elsewhere in the notebook.) One."
				}
			}
			if got := strings.Join(m.writtenAnswers(d.Notebook), "|"); got != want {
				t.Errorf("%s, with ids and tags: %v: got %q, want %q", name, keepsMetadata, got, want)
			}
		}
	}
}
