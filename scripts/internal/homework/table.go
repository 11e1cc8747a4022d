package homework

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/prunelab/prunelab/scripts/internal/homework/gradebook"
	"github.com/prunelab/prunelab/scripts/internal/outfile"
)

// Printable quotes a name that would upset a terminal or a table.
func Printable(name string) string {
	if strings.ContainsFunc(name, unicode.IsControl) {
		return strconv.Quote(name)
	}
	return name
}

// WriteTable writes the marks for a terminal.
func (m *Master) WriteTable(w io.Writer, rows []Row) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	head := []string{"submission", "points"}
	for _, q := range m.Questions() {
		head = append(head, Printable(q.Title))
	}
	fmt.Fprintln(table, strings.Join(head, "\t")+"\t")
	for _, row := range rows {
		fmt.Fprintf(table, "%s\t%s/%s\t", Printable(row.name()), gradebook.FormatPoints(row.Points), gradebook.FormatPoints(row.MaxPoints))
		for _, mark := range row.Exercises {
			fmt.Fprintf(table, "%s\t", mark.Verdict)
		}
		fmt.Fprintln(table, Printable(row.Problem))
	}
	return table.Flush()
}

// A CSV holds the marks for a spreadsheet, with two columns for each question. It keeps the rows of earlier runs.
type CSV struct {
	table     *outfile.Table
	dir       string
	exercises int
}

// PlanCSV sees that the file at path can take the class's rows.
func (c *Class) PlanCSV(path string) (*CSV, error) {
	csv := &CSV{dir: filepath.Dir(path), exercises: len(c.master.Exercises)}
	var marks []string
	var points []float64
	for _, q := range c.master.Questions() {
		marks, points = append(marks, gradebook.AsText(q.Title+": verdict"), gradebook.AsText(q.Title+": points")), append(points, q.Points)
	}
	csv.table = outfile.NewTable(c.fileAt(path, "--csv"), csv.inOrder([]string{"file", "points", "max_points"}, marks, "problem", "student", "id"), fmt.Sprint(points))
	var rows []outfile.Row
	for _, e := range c.entries {
		rows = append(rows, outfile.Row{Origin: e.origin(csv.dir)})
	}
	return csv, csv.table.Check(rows)
}

// inOrder puts the questions in words last. Lecturers' scripts may count the columns up to "problem".
func (c *CSV) inOrder(totals, marks []string, about ...string) []string {
	return slices.Concat(totals, marks[:2*c.exercises], about, marks[2*c.exercises:])
}

// Write returns how many rows of earlier runs it kept.
func (c *CSV) Write(rows []Row) (kept int, err error) {
	var records []outfile.Row
	for _, row := range rows {
		var marks []string
		for _, mark := range row.Exercises {
			marks = append(marks, string(mark.Verdict), gradebook.FormatPoints(mark.Points))
		}
		cells := c.inOrder([]string{row.File, gradebook.FormatPoints(row.Points), gradebook.FormatPoints(row.MaxPoints)}, marks, row.Problem, row.Student, row.ID)
		for i, cell := range cells {
			cells[i] = gradebook.AsText(cell)
		}
		records = append(records, outfile.Row{Origin: row.entry.origin(c.dir), Cells: cells})
	}
	return c.table.Write(records)
}
