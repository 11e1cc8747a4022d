// Package gradebook reads and writes what a lecturer exchanges with her course website and her spreadsheet.
// It knows nothing of notebooks.
//
//	student.go            who somebody is, and when two names are one
//	moodle.go, canvas.go  each website's habits
//	roster.go             the class list, and the copy of it that is uploaded
//	byhand.go             the lecturer's own marks
//	sheet.go              CSV as spreadsheets save it
package gradebook

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Without this mark, Excel garbles accents.
const byteOrderMark = "\ufeff"

// A sheet is a CSV file. It keeps each cell as it was saved, so that a copy differs only where it is changed.
type sheet struct {
	path      string
	mark      string // a byte-order mark, or ""
	separator string
	rows      []row
	head      int // the index of the row of headings
}

type row struct {
	number        int // as a spreadsheet shows it
	cells         []string
	saved         []string // the cells with their quotes
	before, after string   // empty lines, and the line end
}

var errNoHeadings = errors.New("no row has the headings")

// parseSheet tries each separator that spreadsheets use, and takes the one by which the headings come first.
func parseSheet(path, text string, isHead func(row) bool) (*sheet, error) {
	body := strings.TrimPrefix(text, byteOrderMark)
	var best *sheet
	var fault error
	for _, separator := range []string{",", ";", "\t"} {
		s := &sheet{path: path, mark: text[:len(text)-len(body)], separator: separator}
		err := s.split(body)
		if s.head = slices.IndexFunc(s.rows, isHead); s.head >= 0 && (best == nil || s.head < best.head) {
			best, fault = s, err
		}
	}
	const remedy = `save the file again as "CSV UTF-8"`
	switch {
	case strings.Contains(text, "\r") && !strings.Contains(text, "\n"):
		return nil, fmt.Errorf("%s has the line ends of an old Macintosh: %s", path, remedy)
	case best == nil && !utf8.ValidString(text):
		return nil, fmt.Errorf("%s is not a CSV file in UTF-8: %s", path, remedy)
	case best == nil:
		return nil, errNoHeadings
	}
	for _, r := range best.rows {
		if column := slices.IndexFunc(r.cells, func(cell string) bool { return !utf8.ValidString(cell) }); column >= 0 {
			return nil, best.refusal(r, column, "it is not UTF-8: %s", remedy)
		}
	}
	return best, fault
}

// split reads rows up to the first that is malformed.
func (s *sheet) split(text string) error {
	lineStarts := []int{0}
	for line := range strings.Lines(text) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = rune(s.separator[0]), -1
	for number := 0; ; {
		start := int(reader.InputOffset())
		cells, err := reader.Read()
		whole := text[start:reader.InputOffset()]
		r := row{cells: cells, before: whole[:len(whole)-len(strings.TrimLeft(whole, "\r\n"))], after: whole[len(strings.TrimRight(whole, "\r\n")):]}
		number += 1 + strings.Count(r.before, "\n")
		if r.number = number; errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return s.refusal(r, len(cells), `its quotes do not match. Put the whole cell in quotes, and write "" for each quote inside it`)
		}
		end := start + len(whole) - len(r.after)
		r.saved = make([]string, len(cells))
		for i := range slices.Backward(cells) {
			line, column := reader.FieldPos(i)
			from := lineStarts[line-1] + column - 1
			r.saved[i], end = text[from:end], from-len(s.separator)
		}
		s.rows = append(s.rows, r)
	}
}

func (s *sheet) headings() row { return s.rows[s.head] }

// body lists the rows below the headings, but for empty ones.
func (s *sheet) body() []row {
	return slices.DeleteFunc(slices.Clone(s.rows[s.head+1:]), func(r row) bool { return strings.TrimSpace(strings.Join(r.cells, "")) == "" })
}

func (s *sheet) lineEnd() string { return cmp.Or(s.headings().after, "\n") }

// refusal names a cell as a spreadsheet does.
func (s *sheet) refusal(r row, column int, format string, args ...any) error {
	letters := ""
	for n := column + 1; n > 0; n = (n - 1) / 26 {
		letters = string(rune('A'+(n-1)%26)) + letters
	}
	return fmt.Errorf("%s, row %d, column %s: %s", s.path, r.number, letters, fmt.Sprintf(format, args...))
}

// text returns the file, with the given separator and no row shorter than width.
func (s *sheet) text(separator string, width int) string {
	var text strings.Builder
	text.WriteString(s.mark)
	for _, r := range s.rows {
		saved := append(slices.Clone(r.saved), make([]string, max(0, width-len(r.saved)))...)
		for i, cell := range r.cells {
			if strings.Contains(cell, separator) && !strings.HasPrefix(saved[i], `"`) {
				saved[i] = quoted(cell)
			}
		}
		text.WriteString(r.before + strings.Join(saved, separator) + r.after)
	}
	return text.String()
}

// cell is "" beyond the row's end, and for the column -1.
func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(r.cells[column])
}

func (r *row) set(column int, text string) {
	for len(r.cells) <= column {
		r.cells, r.saved = append(r.cells, ""), append(r.saved, "")
	}
	if r.cells[column], r.saved[column] = text, text; strings.ContainsAny(text, "\"\n") {
		r.saved[column] = quoted(text)
	}
}

// column returns the first that has one of the headings, or -1.
func (r row) column(headings ...string) int {
	return slices.IndexFunc(r.cells, func(cell string) bool {
		return slices.ContainsFunc(headings, func(heading string) bool { return strings.EqualFold(strings.TrimSpace(cell), heading) })
	})
}

func quoted(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }

// Some spreadsheets start a new cell at a semicolon or a tab, even in a file with commas.
var formulaStart = regexp.MustCompile(`(^|[;\t])(\s*[=+\-@])`)

// AsText keeps a spreadsheet from taking text for a formula.
func AsText(text string) string { return formulaStart.ReplaceAllString(text, "$1'$2") }

var decimal = regexp.MustCompile(`^(\d+[.,]?\d*|[.,]\d+)$`)

// parsePoints takes a decimal point or a decimal comma.
func parsePoints(text string) (points float64, ok bool) {
	points, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return points, err == nil && decimal.MatchString(text)
}

// FormatPoints writes 2 as "2", and a half as "0.5".
func FormatPoints(points float64) string { return strconv.FormatFloat(points, 'f', -1, 64) }
