package homework

import (
	"fmt"
	"strings"

	"github.com/prunelab/prunelab/internal/digits"
	"github.com/prunelab/prunelab/scripts/internal/homework/gradebook"
	"github.com/prunelab/prunelab/scripts/internal/outfile"
)

// An Upload is the file that takes the totals back to the course website.
type Upload struct {
	roster *gradebook.Upload
	file   outfile.File
}

// PlanUpload sees that the roster's column is out of the master's points, and that the file at path may be written.
func (c *Class) PlanUpload(path string, roster *gradebook.Roster, column string) (*Upload, error) {
	filled, err := roster.PlanUpload(column, c.master.MaxPoints())
	if err != nil {
		return nil, err
	}
	file := outfile.StampedBeside(c.fileAt(path, "--upload"))
	return &Upload{filled, file}, file.Check()
}

// Write returns what the lecturer should know before she uploads it.
func (u *Upload) Write(rows []Row) (remarks []string, err error) {
	totals, waiting := map[string]float64{}, 0
	for _, row := range rows {
		switch {
		case row.entry.isSpare:
		case row.entry.doubt == nil && !row.lacksMark:
			totals[row.ID] = row.Points
		case strings.HasPrefix(row.Problem, lacksMarkByHand): // at first that is everybody, and would bury the rest
			waiting++
		default:
			remarks = append(remarks, fmt.Sprintf("Not uploaded, for %s: %s", row.name(), row.Problem))
		}
	}
	if waiting > 0 {
		remarks = append(remarks, fmt.Sprintf("Not uploaded, for want of a mark by hand: %s.", digits.Count(waiting, "total")))
	}
	data, filled, replaced := u.roster.Fill(totals)
	if err := outfile.WriteStampedBeside(u.file, data); err != nil {
		return nil, err
	}
	return append(append(remarks, replaced...), fmt.Sprintf("%s has %s.", u.file.Path, digits.Count(filled, "total"))), nil
}
