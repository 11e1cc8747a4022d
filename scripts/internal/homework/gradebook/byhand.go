package gradebook

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/atomicfile"
)

// The headings of the lecturer's file. It is a stored format.
var handHeadings = []string{"student", "question", "answer", "points", "comment"}

// A Question is anything that has points: an exercise, or a question in words.
type Question struct {
	Title     string
	Points    float64
	IsWritten bool
}

// ByHand is the lecturer's own file of marks. Rows are only ever added to its end.
type ByHand struct {
	Remarks []string // for the lecturer, on what [ByHand.Match] found

	sheet *sheet
	saved string // the file as it was read
	rows  []handRow
	added string
	seen  *seenAnswers
}

type handRow struct {
	row
	student, answer, comment string
	key                      string // tells it from other rows, however they are sorted
	question                 int
	points                   *float64
}

// ReadByHand reads the file at path, which need not exist yet. It refuses a cell that it cannot read, by row and column.
func ReadByHand(path string, questions []Question) (*ByHand, error) {
	saved, err := readIfThere(path)
	if err != nil {
		return nil, err
	}
	h := &ByHand{saved: saved, seen: readSeenAnswers(path)}
	if strings.TrimSpace(strings.TrimPrefix(saved, byteOrderMark)) == "" {
		if h.added = strings.Join(handHeadings, ",") + "\n"; saved == "" {
			h.added = byteOrderMark + h.added
		}
	}
	h.sheet, err = parseSheet(path, saved+h.added, func(r row) bool {
		return !slices.ContainsFunc(handHeadings, func(heading string) bool { return r.column(heading) < 0 })
	})
	if errors.Is(err, errNoHeadings) {
		return nil, fmt.Errorf("%s has no row with the headings %s. Put them back, or give --by-hand a new name", path, strings.Join(handHeadings, ", "))
	} else if err != nil {
		return nil, err
	}
	for _, r := range h.sheet.body() {
		if err := h.readRow(r, questions); err != nil {
			return nil, err
		}
	}
	return h, nil
}

func readIfThere(path string) (string, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(data), err
}

func (h *ByHand) refusal(r row, heading, format string, args ...any) error {
	return h.sheet.refusal(r, h.sheet.headings().column(heading), "in %q, %s", heading, fmt.Sprintf(format, args...))
}

var digits = regexp.MustCompile(`^\d+$`)

func (h *ByHand) readRow(r row, questions []Question) error {
	head := h.sheet.headings()
	cell := func(heading string) string { return r.cell(head.column(heading)) }
	given := handRow{row: r, student: cell("student"), answer: cell("answer"), comment: cell("comment")}
	if given.student+cell("question")+cell("points") == "" { // a note of her own
		return nil
	} else if given.student == "" {
		return h.refusal(r, "student", "nobody is named")
	}
	var titles []string
	for _, q := range questions {
		titles = append(titles, q.Title)
	}
	if given.question = slices.Index(titles, cell("question")); given.question < 0 {
		given.question = slices.IndexFunc(titles, func(title string) bool { return asCompared(title) == asCompared(cell("question")) })
	}
	if given.question < 0 {
		return h.refusal(r, "question", "%q is none of the master's, which are %q", cell("question"), titles)
	}
	// Typed without quotes in a file with commas, 2,5 is two cells, and so is a comment with a comma.
	if next := r.cell(head.column("points") + 1); h.sheet.separator == "," && digits.MatchString(cell("points")) && digits.MatchString(next) &&
		(len(r.cells) > len(head.cells) || next == given.comment) {
		return h.refusal(r, "points", "%s is followed by %s. If that is one number, write %[1]s.%[2]s", cell("points"), next)
	} else if len(r.cells) > len(head.cells) && r.cell(len(head.cells)) != "" {
		return h.sheet.refusal(r, len(head.cells), "it has no heading. Give it one, or put quotes around a cell that has %q in it", h.sheet.separator)
	}
	if typed := cell("points"); typed != "" {
		points, ok := parsePoints(typed)
		if most := questions[given.question].Points; !ok || points > most {
			return h.refusal(r, "points", "%q is not a number from 0 to %s", typed, FormatPoints(most))
		}
		given.points = &points
	}
	given.key = digest(given.student, titles[given.question], given.answer)
	h.rows = append(h.rows, given)
	return nil
}

// A spreadsheet's cell holds 32,767 characters, and some take two places.
const longestAnswer = 16_000

// A spreadsheet would turn these into a formula, a number, a date or a truth value, and save that.
var notPlainText = regexp.MustCompile(`(?i)^\s*(?:[=+\-@'(.\d\p{Sc}]|(?:true|false)\s*$)`)

func asCell(text string) string {
	text = fmt.Sprintf("%.*s", longestAnswer, strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text))
	if notPlainText.MatchString(text) {
		return "'" + text
	}
	return text
}

// asCompared drops what a spreadsheet may change in a cell that nobody edits.
func asCompared(cell string) string {
	return strings.TrimLeft(strings.ToLower(strings.Join(strings.Fields(cell), " ")), "'")
}

// add appends a row with her separator, and her order of columns.
func (h *ByHand) add(student, question, answer string) {
	head := h.sheet.headings()
	cells := make([]string, len(head.cells))
	for heading, text := range map[string]string{"student": student, "question": question, "answer": answer} {
		cells[head.column(heading)] = quoted(asCell(text)) // always, as some spreadsheets split at commas and semicolons alike
	}
	if !strings.HasSuffix(h.saved+h.added, "\n") {
		h.added += h.sheet.lineEnd()
	}
	h.added += strings.Join(cells, h.sheet.separator) + h.sheet.lineEnd()
}

// Save adds the new rows to the file.
func (h *ByHand) Save() error {
	if now, err := readIfThere(h.sheet.path); err != nil {
		return err
	} else if now != h.saved {
		return fmt.Errorf("%s was saved again while it was being read: run the command once more", h.sheet.path)
	}
	if err := h.seen.save(h.rows); err != nil {
		return err
	}
	return atomicfile.Write(h.sheet.path, []byte(h.saved+h.added), 0o600) // it holds students' work and marks
}
