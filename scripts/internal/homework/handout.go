package homework

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/course"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// handout returns the students' copy. The remarks tell the lecturer what was guessed.
func (m *Master) handout() (nb *notebook.Notebook, remarks []string, err error) {
	data, err := m.notebook.Marshal()
	if err != nil {
		return nil, nil, err
	}
	if nb, err = notebook.Parse(data); err != nil {
		return nil, nil, err
	}
	lessons, err := courseText()
	if err != nil {
		return nil, nil, err
	}
	remarks = nb.RemoveAnswers()
	nb.Cells = slices.DeleteFunc(nb.Cells, func(c notebook.Cell) bool {
		shown, _ := withoutHidden(c.Source()) // ReadMaster has reported any error
		wasHidden := shown != c.Source() && strings.TrimSpace(shown) == ""
		shown = strings.ReplaceAll(shown, "\r\n", "\n") // the kernel cannot read %% with a Windows line end
		c.SetSource(shown)
		// The course's own lessons double as speaker notes, and a student needs them.
		return wasHidden || c.SlideType() == notebook.SpeakerNotes && c.Type() != "code" && !lessons[shown]
	})
	nb.MakeHandout(cellsDigest(nb))
	return nb, remarks, nil
}

// courseText holds the text of each cell in the course's own notebooks.
func courseText() (map[string]bool, error) {
	files, err := course.Files()
	text := map[string]bool{}
	for _, file := range files {
		if path.Dir(file.Name) != "notebooks" || path.Ext(file.Name) != ".ipynb" {
			continue
		}
		nb, err := notebook.Parse(file.Data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name, err)
		}
		for _, cell := range nb.Cells {
			text[cell.Source()] = true
		}
	}
	return text, err
}

// isUntouchedHandout reports whether nb is a students' copy in which nobody has typed.
func isUntouchedHandout(nb *notebook.Notebook) bool {
	return nb.HandoutDigest() == cellsDigest(nb)
}

func cellsDigest(nb *notebook.Notebook) string {
	sum := sha256.New()
	for _, cell := range nb.Cells {
		fmt.Fprintf(sum, "%s %t %q\n", cell.Type(), cell.IsAnswer(), cell.Source())
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:16])
}

var (
	// The markers are nbgrader's. A near miss counts too, as ignoring it would hand out the checks.
	hiddenMarker = regexp.MustCompile(`(?i)^[\s/#*=<!-]*(BEGIN|END)[\s_-]+HIDDEN([\s_-]+(TESTS?|CHECKS?)\b.*|[\s/#*=>-]*)$`)
	otherMarker  = regexp.MustCompile(`(?i:(BEGIN|END) HIDDEN TESTS)|BEGIN (SOLUTION|MARK SCHEME)`)
)

// withoutHidden drops the lines from BEGIN HIDDEN TESTS to END HIDDEN TESTS.
func withoutHidden(source string) (string, error) {
	var shown strings.Builder
	hidden := false
	for line := range strings.Lines(source) {
		marker := hiddenMarker.FindStringSubmatch(strings.TrimSpace(line))
		switch other := otherMarker.FindStringSubmatch(line); {
		case marker != nil && hidden == strings.EqualFold(marker[1], "BEGIN"):
			return "", errors.New("BEGIN HIDDEN TESTS and END HIDDEN TESTS must come in pairs")
		case marker != nil:
			hidden = !hidden
		case hidden:
		case other != nil && other[1] != "":
			return "", fmt.Errorf("give %s a line of its own", other[0])
		case other != nil:
			return "", fmt.Errorf("%s hides nothing here: move what it marks to a cell tagged \"answer\"", other[0])
		default:
			shown.WriteString(line)
		}
	}
	if hidden {
		return "", errors.New("BEGIN HIDDEN TESTS has no END HIDDEN TESTS in the same cell")
	}
	return shown.String(), nil
}
