package outfile

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/prunelab/prunelab/scripts/internal/atomicfile"
)

// Without this mark, Excel garbles accents.
const byteOrderMark = "\ufeff"

// A Table is a CSV file that keeps its earlier rows. It has no room for a stamp, so that lies in a hidden file beside it.
type Table struct {
	file  File
	head  []string
	scale string // rows of two scales cannot be compared, so they never share a table
}

// A Row is a line of a table. It replaces an earlier one of its origin.
type Row struct {
	Origin Origin
	Cells  []string
}

type tableStamp struct {
	Origin Origin `json:"origin"`
	// By the table's digest. The table before is here too, as a run may be killed between the two files.
	Versions map[string]tableVersion `json:"versions"`
}

type tableVersion struct {
	Scale string   `json:"scale"`
	Rows  []Origin `json:"rows"`
}

// NewTable sets the file's StampOf itself. scale is whatever gives the rows their meaning, beside the head.
func NewTable(file File, head []string, scale string) *Table {
	t := &Table{file, head, digest(fmt.Append(nil, head, scale))}
	t.file.StampOf = func(data []byte) (Stamp, bool) {
		stamp := t.stamp()
		_, isAsWritten := stamp.Versions[digest(data)]
		return Stamp{stamp.Origin, !isAsWritten}, stamp.Versions != nil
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

// Check returns an error unless the table can take rows of these origins, and lose nothing.
func (t *Table) Check(rows []Row) error {
	_, _, err := t.merge(rows)
	return err
}

// merge also returns the stamp's entry for the table as it is.
func (t *Table) merge(rows []Row) (all []Row, was map[string]tableVersion, err error) {
	if err := t.file.Check(); err != nil {
		return nil, nil, err
	}
	data, err := os.ReadFile(t.file.Path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(data) == 0 {
		return rows, map[string]tableVersion{}, nil
	} else if err != nil {
		return nil, nil, err
	}
	version := t.stamp().Versions[digest(data)]
	records, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(data, []byte(byteOrderMark)))).ReadAll()
	if err != nil || len(records) != len(version.Rows)+1 {
		return nil, nil, t.file.Refusal(ErrChanged)
	}
	rows = slices.Clone(rows)
	for i, origin := range version.Rows {
		if at := slices.IndexFunc(rows, func(r Row) bool { return r.Origin.Matches(origin) }); at >= 0 {
			all = append(all, rows[at])
			rows = slices.Delete(rows, at, at+1)
		} else if version.Scale == t.scale {
			all = append(all, Row{origin, records[i+1]})
		} else {
			return nil, nil, t.file.Refusal(errors.New("has rows for other exercises or points, which this run would not mark again"))
		}
	}
	return append(all, rows...), map[string]tableVersion{digest(data): version}, nil
}

// Write adds the rows to the table, and returns how many earlier ones it kept.
func (t *Table) Write(rows []Row) (kept int, err error) {
	all, stamped, err := t.merge(rows)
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
	stamped[digest(table.Bytes())] = tableVersion{t.scale, origins}
	stamp, _ := json.Marshal(tableStamp{t.file.Origin, stamped}) // strings cannot fail
	if err := atomicfile.Write(t.stampPath(), stamp, 0o644); err != nil {
		return 0, err
	}
	return len(all) - len(rows), t.file.Write(table.Bytes())
}
