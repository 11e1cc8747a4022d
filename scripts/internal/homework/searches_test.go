package homework

import (
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/longsuite"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// The check has to end these answers before the marker's limits do, as only it knows the case.
func TestASearchThatCannotFinishIsToldWhy(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	const imports = "import (\n\"github.com/prunelab/prunelab/notebooks/exercises\"\n\"github.com/prunelab/prunelab/pkg/nb\"\n)"
	const model = `func modelArrangements(letters string) (all []string) {
	if letters == "" {
		return []string{""}
	}
	for i, letter := range letters {
		if strings.IndexRune(letters, letter) == i {
			for _, rest := range modelArrangements(letters[:i] + letters[i+1:]) {
				all = append(all, string(letter)+rest)
			}
		}
	}
	return all
}`
	answering := func(body string) string {
		return "func arrangements(letters string) []string {\n" + body + "\n}\n\n%%\nnb.Exercise(\"Arrangements\", func() { exercises.Arrangements(arrangements) })"
	}
	master := draft{t, notebook.New(imports, answering("return nb.Todo[[]string]()"), model)}
	master.Cells[2].AddTag(notebook.TagAnswer)
	k := newMarker(t, master.save(t.TempDir(), "master.ipynb"), root, Options{})

	for body, says := range map[string]string{
		`return append(arrangements(letters), "")`: `arrangements of ""? Your recursion does not end`,
		`var all []string
		var extend func(word, left string)
		extend = func(word, left string) {
			if left == "" {
				all = append(all, word)
			}
			for i, letter := range left {
				extend(word+string(letter), left[:i]+left[i+1:])
			}
		}
		extend("", letters)
		slices.Sort(all)
		return slices.Compact(all)`: "Does it make every order, and filter them afterwards? Prune",
	} {
		got := k.grade(t.Context(), k.master.submissionOf(notebook.New(imports, answering(body))))[0]
		if got.Verdict != Wrong || len(got.Shown) != 1 {
			t.Fatalf("%s\ngot %+v", body, got)
		}
		contains(t, got.Shown[0].Text, says)
	}
}
