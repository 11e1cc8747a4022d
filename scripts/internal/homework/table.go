package homework

import (
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/prunelab/prunelab/scripts/internal/outfile"
)

// FormatPoints writes 2 as "2", and a half as "0.5".
func FormatPoints(points float64) string { return strconv.FormatFloat(points, 'f', -1, 64) }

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
	for _, e := range m.Exercises {
		head = append(head, Printable(e.Title))
	}
	fmt.Fprintln(table, strings.Join(head, "\t")+"\t")
	for _, row := range rows {
		fmt.Fprintf(table, "%s\t%s/%s\t", Printable(row.File), FormatPoints(row.Points), FormatPoints(row.MaxPoints))
		for _, mark := range row.Exercises {
			fmt.Fprintf(table, "%s\t", mark.Verdict)
		}
		fmt.Fprintln(table, Printable(row.Problem))
	}
	return table.Flush()
}

// A CSV holds the marks for a spreadsheet, with two columns for each exercise. It keeps the rows of earlier runs.
type CSV struct {
	table *outfile.Table
	dir   string
}

// PlanCSV sees that the file at path can take the submissions' rows.
func (m *Master) PlanCSV(path string, files []string) (*CSV, error) {
	head, points := []string{"file", "points", "max_points"}, []float64{}
	for _, e := range m.Exercises {
		head, points = append(head, asText(e.Title+": verdict"), asText(e.Title+": points")), append(points, e.Points)
	}
	c := &CSV{dir: filepath.Dir(path)}
	file := outfile.File{Path: path, Origin: outfile.OriginOf(c.dir, m.Path), Flag: "--csv"}
	c.table = outfile.NewTable(file, append(head, "problem"), fmt.Sprint(points))
	var rows []outfile.Row
	for _, file := range files {
		rows = append(rows, outfile.Row{Origin: outfile.OriginOf(c.dir, file)})
	}
	return c, c.table.Check(rows)
}

// Write returns how many rows of earlier runs it kept.
func (c *CSV) Write(rows []Row) (kept int, err error) {
	var records []outfile.Row
	for _, row := range rows {
		cells := []string{asText(row.File), FormatPoints(row.Points), FormatPoints(row.MaxPoints)}
		for _, mark := range row.Exercises {
			cells = append(cells, string(mark.Verdict), FormatPoints(mark.Points))
		}
		records = append(records, outfile.Row{Origin: outfile.OriginOf(c.dir, row.File), Cells: append(cells, row.Problem)})
	}
	return c.table.Write(records)
}

// asText keeps a spreadsheet from taking text for a formula.
func asText(text string) string {
	if strings.IndexAny(strings.TrimSpace(text), "=+-@") == 0 {
		return "'" + text
	}
	return text
}
