package browser

import (
	"regexp"
	"testing"
)

// A browser cannot interrupt these answers, as they have only range loops. Yet each is told its case.
func TestLiteEndsASearchThatCannotFinish(t *testing.T) {
	page := courseHost(t).openLite(t, blankNotebook)
	page.runCell(`import "github.com/prunelab/prunelab/notebooks/exercises"

func arrange(prunes bool, taken int) func(string) []string {
	return func(letters string) []string {
		seen := map[string]bool{}
		var extend func(word, left string)
		extend = func(word, left string) {
			if left == "" {
				seen[word] = true
			}
			for i, letter := range left {
				if !prunes || strings.IndexRune(left, letter) == i {
					extend(word+string(letter), left[:i]+left[i+taken:])
				}
			}
		}
		extend("", letters)
		return slices.Collect(maps.Keys(seen))
	}
}`)
	for _, c := range []struct{ answer, want string }{
		{"arrange(true, 0)", `It was asked: What are the arrangements of "a"\?\n(?s:.*)Does a recursion never stop\?`},
		{"arrange(false, 1)", `"a+b"\? The right answer has only \d+ results, but your code .* Prune instead`},
		{"arrange(true, 1)", `^✓ Ex: done.\n?$`},
	} {
		got := page.runCell("%%\nnb.Exercise(\"Ex\", func() { exercises.Arrangements(" + c.answer + ") })")
		if !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%s should match %s, and shows:\n%s", c.answer, c.want, got)
		}
	}
	if outputs := eval[int](page, `lab.active.model.outputs.length`); outputs != 1 {
		t.Errorf("a right answer has %d outputs, and GoNB gives it one", outputs)
	}
}
