package export

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/course"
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

func slidesOf(t *testing.T, path string, answers notebook.Answers) []slide {
	t.Helper()
	sources, err := readSources([]string{path}, Options{Answers: answers})
	check(t, err)
	doc := newDocument(sources[0], Slides)
	doc.convert()
	return cutSlides(doc)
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
		var got []string
		for _, s := range slidesOf(t, save(t, t.TempDir(), "deck.ipynb", test.cells...), notebook.UnlessHomework) {
			got = append(got, outline(t, s))
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s:\n got %q\nwant %q", test.name, got, test.want)
		}
	}
}

// headingsOver gives the headings that each block of a deck stands under: more than one, if the block is repeated.
func headingsOver(t *testing.T, slides []slide) map[block][]string {
	t.Helper()
	over := map[block][]string{}
	for _, s := range slides {
		heading := string(s.Section)
		for _, b := range slices.Concat(s.Groups...) {
			prose, err := parseFragment(string(b.Prose))
			check(t, err)
			if own := elements(prose, headings...); own != nil && !b.Answer {
				heading = string(labelOf(own[len(own)-1]))
			}
			if b.Code != "" {
				b.Output = "" // it may go with the answers
			}
			over[b] = append(over[b], heading)
		}
	}
	return over
}

func TestTheCoursesSlidesKeepTheirHeadingsWithoutAnswers(t *testing.T) {
	paths, err := course.Notebooks(courseRoot(t))
	check(t, err)
	for _, path := range paths {
		with, without := headingsOver(t, slidesOf(t, path, notebook.WithAnswers)), slidesOf(t, path, notebook.NoAnswers)
		if len(without) == 0 {
			t.Errorf("%s has no slides", stem(path))
		}
		for i, s := range without {
			if s.Notes != nil {
				t.Errorf("%s, slide %d: it has speaker notes", stem(path), i+1)
			}
			for b, got := range headingsOver(t, []slide{s}) {
				if !slices.Contains(with[b], got[0]) {
					t.Errorf("%s, slide %d: it stands under %q, and with the answers under %q", stem(path), i+1, got[0], with[b])
				}
			}
		}
	}
}

func TestAPrivateHeadingLeavesNoWrongOneInItsPlace(t *testing.T) {
	for _, private := range []notebook.Cell{
		prose("notes", "## It is 92\n\nLet them guess."), prose("notes", "It is 92\n---"), prose("notes", "<H2>It is 92</H2>"),
		prose("slide", "## It is 92", "with-answers"),
	} {
		path := save(t, t.TempDir(), "deck.ipynb",
			prose("slide", "## A"), prose("notes", "```sh\n# no heading\n```\n\n---"), prose("slide", "a"),
			private, prose("slide", "b"), prose("skip", "## C"), prose("slide", "c"))
		var got []string
		for _, s := range slidesOf(t, path, notebook.NoAnswers) {
			got = append(got, outline(t, s))
		}
		if want := []string{"A", "A: a", "b", "C: c"}; !slices.Equal(got, want) {
			t.Errorf("%q:\n got %q\nwant %q", private.Source(), got, want)
		}
		job, err := Plan([]string{path}, Options{Out: t.TempDir(), To: Slides, Answers: notebook.NoAnswers})
		check(t, err)
		said := strings.Join(job.Published(), "\n")
		if strings.Contains(said, "cell 4: its heading is left out") != (private.SlideType() == notebook.SpeakerNotes) || strings.Contains(said, "cell 2") {
			t.Errorf("%q: export says %s", private.Source(), said)
		}
	}
}
