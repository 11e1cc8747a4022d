package notebook

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Prompt stands in for the model answer to a question in words.
const Prompt = "*Double-click here, and write your answer in place of this line.*"

// A Question is one in words: a text cell that asks it, and one tagged [TagWritten] for its answer.
type Question struct {
	Title         string
	Points        float64
	Asks, Answers int // the indexes of those two cells
}

// IsWritten reports whether the cell has [TagWritten].
func (c Cell) IsWritten() bool { return c.HasTag(TagWritten) }

// asksSomething is true of prose, but for hints and answers.
func (c Cell) asksSomething() bool {
	return c.Type() != "code" && !c.IsAnswer() && c.Source() != "" && !hintStart.MatchString(c.Source())
}

// Questions lists the notebook's questions in words. One that is unclear is left out, and gives a fault.
func (nb *Notebook) Questions() (all []Question, faults []string) {
	var titles []string
	for _, e := range nb.exercises() {
		titles = append(titles, e.title)
	}
	for i, c := range nb.Cells {
		if !c.IsWritten() {
			continue
		}
		q := Question{Asks: nb.askedIn(i), Answers: i}
		if c.Type() == "code" || q.Asks < 0 {
			faults = append(faults, fmt.Sprintf(`cell %d: the tag %q is for a text cell, just below one that asks a question and has a line such as "Points: 3"`, i+1, TagWritten))
			continue
		}
		lines := nb.Cells[q.Asks].pointsLines()
		if q.Points = pointsOn(lines[0]); len(lines) > 1 || q.Points > maxPoints {
			faults = append(faults, fmt.Sprintf("cell %d: a question in words has just one line of points, from 0 to %d", q.Asks+1, maxPoints))
			continue
		}
		q.Title = lastHeading(nb.Cells[q.Asks].Source())
		isTaken := func(title string) bool { return strings.EqualFold(title, q.Title) }
		// A spreadsheet would take a title such as "2.1" for a date.
		for n := len(all) + 1; !strings.ContainsFunc(q.Title, unicode.IsLetter) || slices.ContainsFunc(titles, isTaken); n++ {
			q.Title = fmt.Sprint("Question ", n)
		}
		all, titles = append(all, q), append(titles, q.Title)
	}
	return all, faults
}

// askedIn returns the index of the question above a written answer, or -1 if there is none with points.
func (nb *Notebook) askedIn(answer int) int {
	for i, c := range slices.Backward(nb.Cells[:answer]) {
		switch {
		case c.Type() == "code" || c.IsWritten():
			return -1
		case c.IsAnswer() || c.HasTag(TagWithAnswers) || c.isNote():
		case c.pointsLines() != nil:
			return i
		case c.asksSomething():
			return -1
		}
	}
	return -1
}

// pointsOn reads one of a cell's pointsLines.
func pointsOn(line string) float64 {
	match := pointsLine.FindStringSubmatch(line)
	points, _ := strconv.ParseFloat(strings.Replace(match[1]+match[2], ",", ".", 1), 64) // the pattern takes only numbers
	return points
}

var headingLine = regexp.MustCompile(`(?m)^ {0,3}#{1,6} +(.*)`)

func lastHeading(source string) (title string) {
	source = withoutComments(source)
	for _, at := range headingLine.FindAllStringIndex(blankCode(source), -1) {
		title = strings.Trim(source[at[0]:at[1]], "#* \r")
	}
	return title
}

// promptIn returns the cell in which a student writes. It keeps nothing of the master's that could fold or lock it.
func promptIn(written Cell) Cell {
	c := Markdown(Prompt)
	if c.AddTag(TagWritten); written.ID() != "" {
		c["id"] = written.ID()
	}
	return c
}

// lineDigests has one for each line of the cells.
func lineDigests(cells []Cell) (digests []string) {
	for _, c := range cells {
		for line := range strings.Lines(c.Source()) {
			digests = append(digests, lineDigest(line))
		}
	}
	slices.Sort(digests)
	return slices.Compact(digests)
}

func lineDigest(line string) string {
	return fmt.Sprintf("%.4x", sha256.Sum256([]byte(strings.TrimSpace(line))))
}

// GivenLines returns a test of whether a line was in the students' copy: as it is now, or as it was when hers
// was made. So a master can be corrected after it is handed out, and its old wording is not taken for her answer.
func (c *Copy) GivenLines(hers *Notebook) func(line string) bool {
	given := map[string]bool{}
	for _, digest := range append(lineDigests(c.Cells), hers.givenLines()...) {
		given[digest] = true
	}
	return func(line string) bool { return strings.TrimSpace(line) != "" && given[lineDigest(line)] }
}
