package notebook

import (
	"slices"
	"strings"
	"testing"
)

func handout(cells ...Cell) (left string, remarks []string) {
	shown, err := withCells(cells...).ForStudents("n.ipynb", NoAnswers)
	if err != nil {
		return err.Error(), nil
	}
	return outline(shown), shown.Remarks
}

func withCells(cells ...Cell) *Notebook {
	nb := New()
	nb.Cells = cells
	return nb
}

// outline gives the source and the printed text of each cell that is left.
func outline(shown *Copy) string {
	var parts []string
	for _, c := range shown.Cells {
		if c == nil {
			continue
		}
		parts = append(parts, c.Source())
		for _, output := range c.Outputs() {
			parts = append(parts, "→"+Text(output["text"]))
		}
	}
	return strings.Join(parts, " | ")
}

func says(source string, tags ...Tag) Cell {
	c := Markdown(source)
	for _, tag := range tags {
		c.AddTag(tag)
	}
	return c
}

func prints(source, text string, tags ...Tag) Cell {
	c := says(source, tags...)
	c["cell_type"] = "code"
	c.SetOutputs([]Output{{"output_type": "stream", "name": "stdout", "text": text}})
	return c
}

func aside(source string) Cell {
	c := says(source)
	c.metadata()["slideshow"] = map[string]any{"slide_type": "notes"}
	return c
}

func TestTaggedGiveawaysAreNotGuessed(t *testing.T) {
	left, remarks := handout(says("How many?"), says("92", TagAnswer), prints("a()", "92"), prints("b()", "x", TagWithAnswers), says("Unfold it.", TagWithAnswers))
	if want := "How many? | a() | →92 | b()"; left != want || remarks != nil {
		t.Errorf("it leaves %q and remarks %q, want %q", left, remarks, want)
	}
}

func TestGiveawaysAreGuessedFromTheAnswerTag(t *testing.T) {
	left, remarks := handout(
		aside("Welcome"), says("## On 64 squares?"), aside("Most say too few"), says("Of 64, 99.45% and 1,820.", TagAnswer),
		prints("first()", "a picture"), says("All 64 again"), says("So 99.452%."), prints("count()", "1820"), prints("other()", "18200"), aside("Pause"),
		says("## Exercises\n\nA model answer follows."), prints("nb.Exercise()", "not yet"), prints("model()", "done", TagAnswer), prints("last()", "1820"))
	want := "## On 64 squares? | first() | All 64 again | count() | other() | →18200 | " +
		"## Exercises\n\nA model answer follows. | nb.Exercise() | →not yet | last() | →1820"
	if left != want {
		t.Errorf("it leaves\n%q, want\n%q", left, want)
	}
	if want := []string{"cell 3: taken", "cell 5: taken", "cell 7: taken", "cell 8: taken", "cell 10: taken", `cell 11: it says "model answer"`}; !slices.EqualFunc(remarks, want, strings.HasPrefix) {
		t.Errorf("it remarks %q, want %q", remarks, want)
	}
}
