package lessons

import (
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/check"
	"github.com/prunelab/prunelab/scripts/internal/course"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A lesson is one of the course's notebooks.
type lesson struct {
	t     *testing.T
	root  string
	cells []notebook.Cell
}

func open(t *testing.T, name string) lesson {
	t.Helper()
	root, err := course.Find(".")
	must(t, err)
	nb, err := notebook.Read(filepath.Join(root, "notebooks", name))
	must(t, err)
	return lesson{t, root, nb.Cells}
}

func (l lesson) cell(id string) notebook.Cell {
	l.t.Helper()
	for _, c := range l.cells {
		if c.ID() == id {
			return c
		}
	}
	l.t.Fatalf("no cell has the id %q", id)
	return nil
}

// edit returns a cell's code after some replacements, given as pairs of old and new text.
func (l lesson) edit(id string, pairs ...string) string {
	l.t.Helper()
	source := l.cell(id).Source()
	for i := 0; i < len(pairs); i += 2 {
		if !strings.Contains(source, pairs[i]) {
			l.t.Fatalf("cell %s no longer holds %q", id, pairs[i])
		}
		source = strings.Replace(source, pairs[i], pairs[i+1], 1)
	}
	return source
}

// paste returns a cell's code with other text between its backquotes.
func (l lesson) paste(id, text string) string {
	l.t.Helper()
	parts := strings.Split(l.cell(id).Source(), "`")
	if len(parts) != 3 {
		l.t.Fatalf("cell %s does not have one pair of backquotes", id)
	}
	return parts[0] + "`" + text + "`" + parts[2]
}

// needs joins the cells that these say they depend on, so that they compile in one go.
func (l lesson) needs(ids ...string) string {
	var wanted []string
	for _, id := range ids {
		wanted = append(wanted, l.cell(id).Needs()...)
	}
	var declarations []string
	for _, c := range l.cells {
		if slices.Contains(wanted, c.ID()) {
			declarations = append(declarations, c.Source())
		}
	}
	return strings.Join(declarations, "\n\n")
}

// forget makes a kernel as good as a fresh one, which would take longer to start than most cells take to run.
const forget = "%reset\n"

// try runs cells in a fresh kernel. It returns the text of each cell's displays, or the first failure.
func (l lesson) try(sources ...string) ([][]string, error) {
	l.t.Helper()
	env, err := tools.Jupyter(l.t.Context(), l.root, io.Discard)
	must(l.t, err)
	path := filepath.Join(l.t.TempDir(), "edited.ipynb")
	must(l.t, notebook.New(sources...).Write(path))
	if _, err := check.File(l.t.Context(), env, path, check.Options{Update: true}); err != nil {
		return nil, err
	}
	ran, err := notebook.Read(path)
	must(l.t, err)
	var shown [][]string
	for _, c := range ran.Cells {
		shown = append(shown, textOf(c))
	}
	return shown, nil
}

func textOf(c notebook.Cell) (shown []string) {
	for _, output := range c.Outputs() {
		shown = append(shown, notebook.Text(output.Data()["text/plain"]))
	}
	return shown
}

// run is try for cells that must all pass.
func (l lesson) run(sources ...string) [][]string {
	l.t.Helper()
	shown, err := l.try(sources...)
	must(l.t, err)
	return shown
}

// expect requires some texts among a cell's displays, and forbids those that begin with "!".
func expect(t *testing.T, what string, shown []string, texts ...string) {
	t.Helper()
	all := strings.Join(shown, "\n")
	for _, text := range texts {
		if text, forbidden := strings.CutPrefix(text, "!"); strings.Contains(all, text) == forbidden {
			t.Errorf("%s: want %q to be shown: %t, in\n%.2000s", what, text, !forbidden, all)
		}
	}
}
