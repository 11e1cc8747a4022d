package gradebook

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// A Roster is the class list.
type Roster struct {
	sheet   *sheet
	members []member

	// These say how its website takes it back.
	separator string
	width     int
	target    func(heading string) (target, error)
}

type member struct {
	Student
	alias string // the name of her files under anonymous marking
	row   row
}

// A target is the column for the totals.
type target struct {
	column      int
	maximum     string // as the roster has it, or "" if it has none
	decimalMark string
	settled     []string // a cell with one of these takes no total
}

// ReadRoster reads Moodle's grading worksheet, Canvas's export of its gradebook, or a CSV with a column "id".
func ReadRoster(path string) (*Roster, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s, err := parseSheet(path, string(data), func(r row) bool { return r.column("id") >= 0 || isMoodleHead(r) })
	unknown := fmt.Errorf("%s is not Moodle's grading worksheet or Canvas's gradebook, and it has no column \"id\"", path)
	if errors.Is(err, errNoHeadings) {
		return nil, unknown
	} else if err != nil {
		return nil, err
	}
	r := &Roster{sheet: s, separator: s.separator}
	if !r.readCanvas() && !r.readMoodle() && !r.readPlain() { // in German, Moodle too has a column "ID"
		return nil, unknown
	}
	for i, m := range r.members {
		if first := r.indexOf(m.ID); first < i {
			return nil, fmt.Errorf("%s: rows %d and %d have the same id, %q", path, r.members[first].row.number, m.row.number, m.ID)
		}
	}
	return r, nil
}

func (r *Roster) readPlain() bool {
	head := r.sheet.headings()
	if head.column("id") < 0 {
		return false
	}
	for _, line := range r.sheet.body() {
		parts := line.cell(head.column("first name", "firstname")) + " " + line.cell(head.column("last name", "lastname", "surname"))
		name := cmp.Or(line.cell(head.column("name", "full name", "student")), strings.TrimSpace(parts))
		if id := line.cell(head.column("id")); id != "" {
			r.members = append(r.members, member{Student: Student{name, id}, row: line})
		}
	}
	r.target = func(heading string) (target, error) {
		heading = cmp.Or(heading, "points")
		t := target{column: head.column(heading), decimalMark: "."}
		if r.separator == ";" { // spreadsheets use that where numbers have commas
			t.decimalMark = ","
		}
		if t.column < 0 {
			for _, line := range r.sheet.rows {
				t.column = max(t.column, len(line.cells))
			}
			r.sheet.rows[r.sheet.head].set(t.column, heading)
			r.width = t.column + 1
		}
		return t, nil
	}
	return true
}

func (r *Roster) noColumn(heading string, choices []string) error {
	what := "the column for the totals is not clear"
	if heading != "" {
		what = fmt.Sprintf("%q is not the name of just one column for totals", heading)
	}
	return fmt.Errorf("%s: %s. Give --column one of %q", r.sheet.path, what, choices)
}

func (r *Roster) indexOf(id string) int {
	return slices.IndexFunc(r.members, func(m member) bool { return strings.EqualFold(m.ID, id) })
}

// Students lists the class in the roster's order.
func (r *Roster) Students() (all []Student) {
	for _, m := range r.members {
		all = append(all, m.Student)
	}
	return all
}

// Identify returns the sender of a file as the roster spells her. Its error says why she cannot be told.
func (r *Roster) Identify(sender Student) (Student, error) {
	i := r.indexOf(sender.ID)
	if i < 0 {
		return sender, fmt.Errorf("%s is not on the roster", sender)
	}
	m := r.members[i]
	names := slices.DeleteFunc([]string{m.Name, m.alias}, func(name string) bool { return name == "" })
	if len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return sameName(sender.Name, name) }) {
		return sender, fmt.Errorf("the name and the id disagree, as they do for a group's file: it is from %q, and the roster's %s is %q",
			sender.Name, m.ID, names[0])
	}
	return Student{cmp.Or(m.Name, sender.Name), m.ID}, nil
}

// Owner returns the student whose id is one of a file's names: that of a folder above it, or its own without the extension.
func (r *Roster) Owner(names []string) (Student, error) {
	var owners []Student
	for _, m := range r.members {
		if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, m.ID) }) {
			owners = append(owners, m.Student)
		}
	}
	switch len(owners) {
	case 0:
		return Student{}, errors.New("it belongs to nobody on the roster: neither it nor a folder above it is named by an id")
	case 1:
		return owners[0], nil
	}
	return Student{}, fmt.Errorf("its path has the ids of both %s and %s", owners[0], owners[1])
}

// An Upload is the roster, ready to take the totals.
type Upload struct {
	roster *Roster
	target
}

// PlanUpload finds the column with the heading, or the website's usual one, and sees that it is out of maxPoints.
func (r *Roster) PlanUpload(heading string, maxPoints float64) (*Upload, error) {
	t, err := r.target(heading)
	if err != nil {
		return nil, err
	}
	if theirs, ok := parsePoints(t.maximum); t.maximum != "" && (!ok || theirs != maxPoints) {
		return nil, fmt.Errorf("%s: %q is out of %s, and the master is out of %s. Nothing is scaled, so change one of them",
			r.sheet.path, r.sheet.headings().cell(t.column), t.maximum, FormatPoints(maxPoints))
	}
	for _, m := range r.members { // lest a slip in --column overwrite the names
		if cell := m.row.cell(t.column); cell != "" && (cell == m.ID && r.sheet.headings().column("id") == t.column || cell == m.Name) {
			return nil, r.sheet.refusal(m.row, t.column, "it says who the student is, so it cannot take her total")
		}
	}
	return &Upload{r, t}, nil
}

// Fill returns the roster's file with the totals, which are by id, and how many it took. The remarks are on cells that held something else.
func (u *Upload) Fill(totals map[string]float64) (data []byte, filled int, remarks []string) {
	s := u.roster.sheet
	for _, m := range u.roster.members {
		total, ok := totals[m.ID]
		held := m.row.cell(u.column)
		if !ok {
			continue
		} else if slices.Contains(u.settled, held) {
			remarks = append(remarks, fmt.Sprintf("%s keeps the roster's %s, in place of a total of %s.", m, held, FormatPoints(total)))
			continue
		}
		filled++
		if earlier, isNumber := parsePoints(held); isNumber && earlier == total {
			continue
		} else if held != "" {
			remarks = append(remarks, fmt.Sprintf("%s gets %s in place of the roster's %s.", m, FormatPoints(total), held))
		}
		at := slices.IndexFunc(s.rows, func(r row) bool { return r.number == m.row.number })
		s.rows[at].set(u.column, strings.Replace(FormatPoints(total), ".", u.decimalMark, 1))
	}
	return []byte(s.text(u.roster.separator, u.roster.width)), filled, remarks
}
