package notebook

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/cell"
)

var (
	pointsComment = regexp.MustCompile(`(?i)^\s*(?:(?:points?|marks?)\s*[:=](.*)|([\d.,]+) (?:points?|marks?)\.?\s*)$`)
	needsComment  = regexp.MustCompile(`(?i)^\s*needs?\b\s*([:=]?)(.*)`)
	// This is wider, as it finds the lines that were meant to give points.
	pointsLine = regexp.MustCompile(`(?i)^\W*(?:(?:points?|marks?|pts)\W+(\d+(?:[.,]\d+)?)(?: \(.*| for .*)?|(\d+(?:[.,]\d+)?) ?(?:points?|marks?|pts))\W*$`)
	hintStart  = regexp.MustCompile(`(?i)^\W*(details|hint)`)
)

// maxPoints keeps a slip of the keyboard out of the table.
const maxPoints = 1000

// An exercise is the cells from its first starter to its check, counted from 0.
type exercise struct {
	first, last int
	title       string
}

func (nb *Notebook) exercises() (all []exercise) {
	first := -1
	for i, source := range nb.Code() {
		if nb.Cells[i].IsAnswer() {
			continue
		}
		if first < 0 && (calls(source, "Todo") || calls(source, "Exercise")) {
			first = i
		}
		for _, check := range cell.Calls(source, "Exercise") {
			all = append(all, exercise{first, i, check.Title})
		}
		if calls(source, "Exercise") {
			first = -1
		}
	}
	if first >= 0 { // she has yet to write its check
		all = append(all, exercise{first, first, ""})
	}
	return all
}

// Points returns what the exercise whose check is in the cell at index is worth.
// That is the "// Points: 3" in the last of its cells that has one, or else 1.
func (nb *Notebook) Points(index int) (float64, error) { return pointsIn(nb.codeOfExercise(index)) }

// A Need is what follows "// Needs:".
type Need struct {
	Title    string
	HasColon bool // without one, the comment may be prose
}

// NeedsOf lists those in the cells of the exercise whose check is at index.
func (nb *Notebook) NeedsOf(index int) (needs []Need) {
	for _, source := range nb.codeOfExercise(index) {
		for _, comment := range cell.LineComments(source) {
			if match := needsComment.FindStringSubmatch(comment); match != nil {
				needs = append(needs, Need{strings.TrimSpace(match[2]), match[1] != ""})
			}
		}
	}
	return needs
}

func (nb *Notebook) codeOfExercise(index int) []string {
	first := index
	for _, e := range nb.exercises() {
		if e.last == index {
			first = e.first
		}
	}
	return nb.Code()[first : index+1]
}

func pointsIn(sources []string) (float64, error) {
	for _, source := range slices.Backward(sources) {
		for _, comment := range cell.LineComments(source) {
			if match := pointsComment.FindStringSubmatch(comment); match != nil {
				text := strings.TrimSpace(match[1] + match[2])
				points, err := strconv.ParseFloat(text, 64)
				if inRange := points >= 0 && points <= maxPoints; err != nil || !inRange {
					return 0, fmt.Errorf("the points must be a number from 0 to %d, such as 2 or 0.5, not %q", maxPoints, text)
				}
				return points, nil
			}
		}
	}
	return 1, nil
}

// pointsLines lists the cell's comments, or lines of text, that speak only of points.
func (c Cell) pointsLines() (lines []string) {
	for line := range strings.Lines(c.Source()) {
		line = strings.TrimSpace(line)
		text := line
		if c.Type() == "code" {
			text = commentIn(line)
		}
		// After code, "// 4 points" is more likely to count a polygon's.
		if match := pointsLine.FindStringSubmatch(text); match != nil && (match[1] != "" || text == line) {
			lines = append(lines, text)
		}
	}
	return lines
}

// strayPoints names each line of points that marking would not give. One may repeat what an exercise
// is worth: in that exercise's cells, in the text that asks it, or in a model answer. The top may give the total.
// A question in words has its points in the text that asks it.
func (nb *Notebook) strayPoints() (faults []string) {
	exercises := nb.exercises()
	if exercises == nil {
		return nil
	}
	questions, _ := nb.Questions()
	code, total := nb.Code(), 0.0
	for _, q := range questions {
		total += q.Points
	}
	for _, e := range exercises {
		points, _ := pointsIn(code[e.first : e.last+1]) // a master reports its own faulty points
		total += points
	}
	for i, c := range nb.Cells {
		for _, line := range c.pointsLines() {
			typed := pointsOn(line)
			isTotal := c.Type() != "code" && i < exercises[0].first && len(exercises)+len(questions) > 1 && math.Abs(typed-total) < 1e-6
			isWritten := c.IsWritten() || slices.ContainsFunc(questions, func(q Question) bool { return q.Asks == i && q.Points == typed })
			belongs := isTotal || isWritten || slices.ContainsFunc(exercises, func(e exercise) bool {
				points, err := pointsIn(code[e.first : e.last+1])
				asks := i < e.first && c.Type() != "code" && !slices.ContainsFunc(nb.Cells[i+1:e.first], Cell.asksSomething)
				return err == nil && points == typed && (e.first <= i && i <= e.last || asks || c.IsAnswer())
			})
			if !belongs {
				faults = append(faults, fmt.Sprintf(`cell %d: %q belongs to no exercise, so nobody would get those points. `+
					`Put "// Points: 3" in the cell of an exercise's check, or a text cell tagged %q below a question in words`, i+1, line, TagWritten))
			}
		}
	}
	return faults
}
