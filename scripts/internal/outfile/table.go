package outfile

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/prunelab/prunelab/scripts/internal/atomicfile"
)

// Without this mark, Excel garbles accents.
const byteOrderMark = "\ufeff"

// A Table is a CSV file that keeps its earlier rows. It has no room for a stamp, so that lies in a hidden file beside it.
type Table struct{ file File }

// A Row is a line of a table. It replaces an earlier one of its origin.
type Row struct {
	Origin Origin
	Cells  []string
}

type tableStamp struct {
	Origin Origin `json:"origin"`
	// The origins of the rows, by the table's digest. The table before is here too, as a run may be killed between the two files.
	Rows map[string][]Origin `json:"rows"`
}

// NewTable takes a File's fields.
func NewTable(path string, origin Origin, flag string) *Table {
	t := &Table{File{Path: path, Origin: origin, Flag: flag}}
	t.file.StampOf = func(data []byte) (Stamp, bool) {
		stamp := t.stamp()
		_, isAsWritten := stamp.Rows[digest(data)]
		return Stamp{stamp.Origin, !isAsWritten}, stamp.Rows != nil
	}
	return t
}

func (t *Table) stampPath() string {
	return filepath.Join(filepath.Dir(t.file.Path), "."+filepath.Base(t.file.Path)+".prunelab")
}

// stamp is empty if it is missing or damaged, and the table is then taken for somebody else's.
func (t *Table) stamp() (stamp tableStamp) {
	data, _ := os.ReadFile(t.stampPath())
	_ = json.Unmarshal(data, &stamp)
	return stamp
}

// Check returns an error unless the table can take rows of these origins under this head, and lose nothing.
func (t *Table) Check(head []string, rows []Row) error {
	_, _, err := t.merge(head, rows)
	return err
}

// merge also returns the stamp's entry for the table as it is.
func (t *Table) merge(head []string, rows []Row) (all []Row, was map[string][]Origin, err error) {
	if err := t.file.Check(); err != nil {
		return nil, nil, err
	}
	data, err := os.ReadFile(t.file.Path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(data) == 0 {
		return rows, map[string][]Origin{}, nil
	} else if err != nil {
		return nil, nil, err
	}
	origins := t.stamp().Rows[digest(data)]
	records, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(data, []byte(byteOrderMark)))).ReadAll()
	if err != nil || len(records) != len(origins)+1 {
		return nil, nil, t.file.Refusal(ErrChanged)
	}
	rows = slices.Clone(rows)
	for i, origin := range origins {
		if at := slices.IndexFunc(rows, func(r Row) bool { return r.Origin.Matches(origin) }); at >= 0 {
			all = append(all, rows[at])
			rows = slices.Delete(rows, at, at+1)
		} else if slices.Equal(records[0], head) {
			all = append(all, Row{origin, records[i+1]})
		} else {
			return nil, nil, t.file.Refusal(errors.New("has other columns, and rows that this run would not write again"))
		}
	}
	return append(all, rows...), map[string][]Origin{digest(data): origins}, nil
}

// Write adds the rows to the table, and returns how many earlier ones it kept.
func (t *Table) Write(head []string, rows []Row) (kept int, err error) {
	all, stamped, err := t.merge(head, rows)
	if err != nil {
		return 0, err
	}
	records, origins := [][]string{head}, []Origin{}
	for _, row := range all {
		records, origins = append(records, row.Cells), append(origins, row.Origin)
	}
	table := bytes.NewBufferString(byteOrderMark)
	if err := csv.NewWriter(table).WriteAll(records); err != nil {
		return 0, err
	}
	stamped[digest(table.Bytes())] = origins
	stamp, _ := json.Marshal(tableStamp{t.file.Origin, stamped}) // strings cannot fail
	if err := atomicfile.Write(t.stampPath(), stamp, 0o644); err != nil {
		return 0, err
	}
	return len(all) - len(rows), t.file.Write(table.Bytes())
}
