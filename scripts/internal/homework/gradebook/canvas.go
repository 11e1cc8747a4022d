package gradebook

import (
	"regexp"
	"slices"
	"strings"
)

// Canvas's habits are read from lib/content_zipper.rb, lib/gradebook_exporter.rb and lib/gradebook_importer.rb in its source.

var (
	// A file is "name_ID_FILEID_FILE", with LATE before the ID if it was late. Typed text and links have no FILEID.
	// The name is the roster's in small letters, without spaces or signs. A group's file has its name, and one member's ID.
	canvasName = regexp.MustCompile(`^(([\pL\pM\pN_]*?)_((?i:late)_)?(\d+)_(?:\d+_|(?:text|link)\.html$))`)

	canvasAssignment = regexp.MustCompile(`^(.*) \(\d+\)$`)
)

func canvasSender(name string) (Sender, bool) {
	found := canvasName.FindStringSubmatch(name)
	if found == nil || found[2] == "anon" || strings.HasPrefix(found[2], "anon_") || found[2] == "LATE_anon" { // its number is no student's
		return Sender{}, false
	}
	// Canvas gives a file back by the first two numbers in its name.
	return Sender{Student: Student{found[2], found[4]}, Late: found[3] != "", Page: strings.TrimSuffix(found[1], ".html") + "feedback"}, true
}

// readCanvas reads an export of the gradebook. Only a student's row has an ID.
func (r *Roster) readCanvas() bool {
	head, body := r.sheet.headings(), r.sheet.body()
	possible := slices.IndexFunc(body, func(line row) bool { return line.column("Points Possible") >= 0 })
	if possible < 0 {
		return false
	}
	for _, line := range body {
		name := line.cell(head.column("Student"))
		if head.column("LastName") >= 0 {
			name = line.cell(head.column("LastName")) + ", " + line.cell(head.column("FirstName"))
		}
		if id := line.cell(head.column("ID")); id != "" {
			r.members = append(r.members, member{Student: Student{name, id}, row: line})
		}
	}
	assignments := slices.DeleteFunc(slices.Clone(head.cells), func(heading string) bool { return !canvasAssignment.MatchString(heading) })
	r.target = func(heading string) (target, error) {
		fitting := slices.DeleteFunc(slices.Clone(assignments), func(whole string) bool {
			return heading != "" && !strings.EqualFold(whole, heading) && !strings.EqualFold(canvasAssignment.ReplaceAllString(whole, "$1"), heading)
		})
		if len(fitting) != 1 {
			return target{}, r.noColumn(heading, assignments)
		}
		// Canvas reads numbers in the lecturer's language, as it wrote them. It has EX for excused, and N/A for not assigned.
		t := target{column: slices.Index(head.cells, fitting[0]), decimalMark: ".", settled: []string{"EX", "N/A"}}
		if t.maximum = body[possible].cell(t.column); t.maximum == "" {
			t.maximum = "0"
		}
		if r.separator == ";" && !strings.Contains(t.maximum, ".") || strings.Contains(t.maximum, ",") {
			t.decimalMark = ","
		}
		return t, nil
	}
	return true
}
