package outfile

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
)

// Without this mark, Excel garbles accents.
const byteOrderMark = "\ufeff"

// A Table is a CSV file that keeps its earlier rows.
type Table struct {
	file  File
	head  []string
	scale string // rows of two scales cannot be compared, so they never share a table
}

// A Row is a line of a table. It replaces the earlier ones of its origin.
type Row struct {
	Origin Origin
	Cells  []string
}

// NewTable sets the file's StampOf itself. scale is whatever gives the rows their meaning, beside the head.
func NewTable(file File, head []string, scale string) *Table {
	return &Table{StampedBeside(file), head, digest(fmt.Append(nil, head, scale))}
}

// Check returns an error unless the table can take rows of these origins, and lose nothing.
func (t *Table) Check(rows []Row) error {
	_, err := t.merge(rows)
	return err
}

func (t *Table) merge(fresh []Row) (all []Row, err error) {
	if err := t.file.Check(); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(t.file.Path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(data) == 0 {
		return fresh, nil
	} else if err != nil {
		return nil, err
	}
	was := readBeside(t.file.Path).Versions[digest(data)]
	records, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(data, []byte(byteOrderMark)))).ReadAll()
	if err != nil || len(records) != len(was.Rows)+1 {
		return nil, t.file.Refusal(ErrChanged)
	}
	rows := slices.Clone(fresh)
	for i, origin := range was.Rows {
		replaces := func(r Row) bool { return r.Origin.Matches(origin) }
		switch at := slices.IndexFunc(rows, replaces); {
		case at >= 0:
			all = append(all, rows[at])
			rows = slices.Delete(rows, at, at+1)
		case slices.ContainsFunc(fresh, replaces): // this origin had more rows before
		case was.Scale == t.scale:
			all = append(all, Row{origin, records[i+1]})
		default:
			return nil, t.file.Refusal(errors.New("has rows for other exercises or points, which this run would not mark again"))
		}
	}
	return append(all, rows...), nil
}

// Write adds the rows to the table, and returns how many earlier ones it kept.
func (t *Table) Write(rows []Row) (kept int, err error) {
	all, err := t.merge(rows)
	if err != nil {
		return 0, err
	}
	records, origins := [][]string{t.head}, []Origin{}
	for _, row := range all {
		records, origins = append(records, row.Cells), append(origins, row.Origin)
	}
	table := bytes.NewBufferString(byteOrderMark)
	if err := csv.NewWriter(table).WriteAll(records); err != nil {
		return 0, err
	}
	return len(all) - len(rows), writeBeside(t.file, table.Bytes(), version{t.scale, origins})
}
