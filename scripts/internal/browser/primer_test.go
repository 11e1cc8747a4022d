package browser

import (
	"regexp"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

const primerNotebook = "00-go-for-python"

// A slip is a cell with a Python habit in it, and part of what the primer says that the kernel shows.
type slip struct{ source, shown string }

var errorRow = regexp.MustCompile("^\\| `([^`]+)`( above `%%`)? \\| `([^`]+)` \\|")

// primerSlips puts each row of the primer's tables of errors into its cell for trying them.
func primerSlips(t *testing.T) (slips []slip) {
	t.Helper()
	const blank = "// Try a line here."
	var tables, scaffold string
	for _, c := range readCourseNotebook(t, primerNotebook).Cells {
		if _, rows, ok := strings.Cut(c.Source(), "| Go says | What to do |\n|:--|:--|:--|\n"); ok {
			tables += rows + "\n"
		} else if strings.Contains(c.Source(), blank) {
			scaffold = c.Source()
		}
	}
	if tables == "" || scaffold == "" {
		t.Fatal("the primer has no tables of errors, or no cell to try them in")
	}
	for row := range strings.Lines(tables) {
		match := errorRow.FindStringSubmatch(row)
		if match == nil {
			t.Fatalf("this row does not give a line and its message: %s", row)
		}
		typed, above, shown := match[1], match[2] != "", match[3]
		if strings.HasSuffix(typed, "{") {
			typed += "\n}"
		}
		source := strings.Replace(scaffold, blank, typed, 1)
		if above {
			source = typed + "\n" + scaffold
		}
		slips = append(slips, slip{source, shown})
	}
	// The notebook cannot check this habit itself, as print writes to standard error.
	return append(slips, slip{strings.Replace(scaffold, blank, `print("path", path)`, 1), "]0x"})
}

func TestLabGivesTheErrorsThatThePrimerQuotes(t *testing.T) {
	needLongSuite(t)
	cell := openInLab(t, notebook.New("")).cellAt(0)
	for _, s := range primerSlips(t) {
		cell.start(s.source)
		cell.wantShown(s.source, s.shown)
	}
}

func TestLiteGivesTheErrorsThatThePrimerQuotes(t *testing.T) {
	page := courseHost(t).openLite(t, blankNotebook)
	for _, s := range primerSlips(t) {
		wantIn(t, page.runCell(s.source), s.shown)
	}
}
