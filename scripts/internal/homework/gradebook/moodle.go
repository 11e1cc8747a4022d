package gradebook

import (
	"regexp"
	"slices"
)

// Moodle's habits are read from mod/assign in its source: classes/downloader.php, gradingtable.php,
// feedback/offline and feedback/file/importziplib.php.

var (
	// A folder is "Full Name_ID_assignsubmission_file", and a flat zip adds "_FILE". Moodle takes underscores out of
	// the name. A group's files have the group's name and number, and those of "the default group" have no number.
	moodleName = regexp.MustCompile(`^([^_]+)(?:_(\d+))?_assignsubmission_[a-z]+(?:_|$)`)

	// "Participant 17", in the site's language. With anonymous marking, that word is the name of every file.
	moodleIdentifier = regexp.MustCompile(`^(\D+?)\s*(\d+)$`)
	moodleMaximum    = regexp.MustCompile(`^\d+[.,]\d\d$`)
)

func moodleSender(name string) (Sender, bool) {
	found := moodleName.FindStringSubmatch(name)
	if found == nil {
		return Sender{}, false
	}
	return Sender{Student: Student{found[1], found[2]}, Page: found[1] + "_" + found[2] + "_assignsubmission_file_/feedback"}, true
}

// isMoodleHead goes by the number of headings, as they are in the site's language. A worksheet has at least these five:
// identifier, status, grade, maximum grade, and when the grade was changed.
func isMoodleHead(r row) bool { return len(r.cells) >= 5 && r.cell(4) != "" }

// moodleColumns finds a worksheet's columns, which are -1 where it has none.
func moodleColumns(head row, body []row) (identifier, name, grade, maximum int) {
	if head.column("Identifier") >= 0 {
		return head.column("Identifier"), head.column("Full name"), head.column("Grade"), head.column("Maximum grade")
	}
	// In any language, the name follows the identifier, and the maximum follows the grade. A date comes later.
	values := func(column int) int {
		seen := map[string]bool{}
		for _, line := range body {
			seen[line.cell(column)] = true
		}
		return len(seen)
	}
	name, maximum = 1, -1
	if 2*values(name) <= len(body) { // with anonymous marking that is the status
		name = -1
	}
	for column := 3; column < len(head.cells)-1; column++ {
		if values(column) == 1 && moodleMaximum.MatchString(body[0].cell(column)) {
			maximum = column
		}
	}
	return 0, name, maximum - 1, maximum
}

// readMoodle reads a grading worksheet.
func (r *Roster) readMoodle() bool {
	head, body := r.sheet.headings(), r.sheet.body()
	identifier, name, grade, maximum := moodleColumns(head, body)
	body = slices.DeleteFunc(body, func(line row) bool { return !moodleIdentifier.MatchString(line.cell(identifier)) })
	if grade < 0 || len(body) == 0 {
		return false
	}
	for _, line := range body {
		found := moodleIdentifier.FindStringSubmatch(line.cell(identifier))
		r.members = append(r.members, member{Student: Student{line.cell(name), found[2]}, alias: found[1], row: line})
	}
	// Moodle imports only commas, and no ragged row. It reads a decimal point in every language.
	r.separator, r.width = ",", len(head.cells)
	r.target = func(heading string) (target, error) {
		t := target{column: grade, decimalMark: "."}
		if heading != "" {
			t.column = head.column(heading)
		}
		if t.column < 0 {
			return t, r.noColumn(heading, head.cells)
		} else if maximum < 0 {
			return t, r.sheet.refusal(head, t.column+1, "there is no maximum grade. Set the assignment to be graded in points")
		}
		t.maximum = body[0].cell(maximum)
		return t, nil
	}
	return true
}
