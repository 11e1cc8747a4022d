package lessons

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/cell"
	"github.com/prunelab/prunelab/scripts/internal/course"
	"github.com/prunelab/prunelab/scripts/internal/longsuite"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

func notebookNames(t *testing.T) (names []string) {
	t.Helper()
	root, err := course.Find(".")
	must(t, err)
	paths, err := course.Notebooks(root)
	must(t, err)
	for _, path := range paths {
		names = append(names, filepath.Base(path))
	}
	return names
}

// Each of these must show what it showed when the whole notebook was run in order: the exercises, in order,
// with nothing above them run; and then each starter, model answer and try-it cell alone, but for what it says that it needs.
func TestTheExercisesAndEachCellThatAReaderChangesWorkAlone(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	tryIts := 0
	for _, name := range notebookNames(t) {
		l := open(t, name)
		heading := slices.IndexFunc(l.cells, func(c notebook.Cell) bool { return strings.HasPrefix(c.Source(), "## Exercises") })
		if heading < 0 {
			t.Fatalf("%s has no Exercises heading", name)
		}
		var sources []string
		saved := map[int]notebook.Cell{} // by its place among the sources
		add := func(c notebook.Cell) { saved[len(sources)], sources = c, append(sources, c.Source()) }
		for _, c := range l.cells[heading:] {
			if c.Type() == "code" {
				add(c)
			}
		}
		for _, c := range l.cells {
			if c.HasTag(notebook.TagTryIt) {
				tryIts++
			} else if c.Type() != "code" || !c.IsAnswer() && cell.Calls(c.Source(), "Todo") == nil {
				continue
			}
			sources = append(sources, forget+l.needs(c.ID()))
			add(c)
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for i, shown := range open(t, name).run(sources...) {
				if c := saved[i]; c != nil && !c.HasTag(notebook.TagVaries) && !slices.Equal(shown, textOf(c)) {
					t.Errorf("%s, run as cell %d, shows %.500q, but saved %.500q", c.ID(), i+1, shown, textOf(c))
				}
			}
		})
	}
	if tryIts == 0 {
		t.Error("no cell is tagged try-it")
	}
}

// The other tests rest on this.
func TestAKernelForgetsEveryDeclarationAndImport(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	_, err := open(t, pruning).try("import str \"strings\"\nfunc f() {}\nvar v = str.ToUpper", forget, "%%\nf()\n_, _ = v, str.ToLower")
	for _, name := range []string{"f", "v", "str"} {
		if err == nil || !strings.Contains(err.Error(), "undefined: "+name) {
			t.Errorf("%s is remembered: %v", name, err)
		}
	}
}
