package export

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// outline writes a slide as "SECTION: first group | second group (notes)".
func outline(t *testing.T, s slide) string {
	t.Helper()
	words := func(markup any) string {
		node, err := parseFragment(strings.ReplaceAll(fmt.Sprint(markup), "<p", " <p"))
		check(t, err)
		return strings.Trim(textOf(node), "[ ]")
	}
	var groups []string
	for _, group := range s.Groups {
		var markup string
		for _, b := range group {
			markup += fmt.Sprint(" ", b.Prose, " ", b.Code, " ", b.Output)
		}
		groups = append(groups, words(markup))
	}
	text := strings.Join(groups, " | ")
	if s.Section != "" {
		text = string(s.Section) + ": " + text
	}
	if len(s.Notes) > 0 {
		text += " (" + words(s.Notes) + ")"
	}
	return text
}

func TestSlideBreaks(t *testing.T) {
	long := strings.TrimSpace(strings.Repeat("word ", 100))
	tests := []struct {
		name  string
		cells []notebook.Cell
		want  []string
	}{
		{"by metadata", []notebook.Cell{
			withNotes(prose("slide", "# T"), "say <b>"), prose("-", "## not a break"), prose("fragment", "later"), prose("-", "with it"),
			prose("skip", "unseen"), prose("notes", "aside"),
			prose("slide", "## U"), code("-", "hidden()", "shown", "hide-code"),
			code("subslide", "seen()", ""),
		}, []string{"T not a break | later with it (say <b> aside)", "U shown", "U: seen()"}},
		{"notes go with the slide that they introduce", []notebook.Cell{
			prose("slide", "# T"), prose("notes", "## U\n\nlook"), code("slide", "f()", ""),
		}, []string{"T", "U: f() (U look)"}},
		{"nothing to show makes no slide and no press", []notebook.Cell{
			withNotes(code("slide", "quiet()", "", "hide-code"), "kept"), prose("slide", "a"), prose("fragment", ""), prose("fragment", "b"),
		}, []string{"a | b (kept)"}},
		{"an answer's heading is no section", []notebook.Cell{
			prose("slide", "## Q"), prose("-", "### It is 92", "answer"), prose("slide", "next"),
		}, []string{"Q It is 92", "Q: next"}},
		{"guessed", []notebook.Cell{
			prose("", "# T\n\nintro\n\n## U\n\none"), code("", "f()", "out"), prose("", "two"), prose("skip", "unseen"),
			prose("", "## V\n\n"+long+"\n\n"+long),
		}, []string{"T intro", "U one f() out", "U: two", "V " + long, "V: " + long}},
	}
	for _, test := range tests {
		sources, err := readSources([]string{save(t, t.TempDir(), "deck.ipynb", test.cells...)}, Options{})
		check(t, err)
		doc := newDocument(sources[0], Slides)
		doc.convert()
		var got []string
		for _, s := range cutSlides(doc) {
			got = append(got, outline(t, s))
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s:\n got %q\nwant %q", test.name, got, test.want)
		}
	}
}
