package notebook

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/cell"
)

// This file says what the course itself has published. That cannot be read from the notebooks
// inside this program: a lecturer builds it from her own folder, where she may have added to them.

// publicExercises are the titles in each of the course's notebooks.
var publicExercises = map[string][]string{
	"00-go-for-python":          {"On the board", "Power", "Total", "A longer path"},
	"01-pruning-queens":         {"Rooks", "What a skip is worth", "Amazons"},
	"01b-write-it-yourself":     {"Choose", "Derangements", "Arrangements", "Pay"},
	"02-covering-chessboards":   {"Three queens", "A sharper cut", "How few will do"},
	"03-is-your-cut-sound":      {"Look ahead by columns", "More of the symmetry"},
	"04-your-own-puzzle":        {"Diagonal Sudoku", "Colours have no names", "A puzzle from nothing"},
	"05-pruning-against-tuning": {"Read the bits", "Is this worth doing"},
	"06-branch-and-bound":       {"Sharing the work", "The knapsack", "A tree for a tour"},
}

// lessonDigests are those of the course's paragraphs that double as speaker notes, in every release.
// A student needs them. When one changes, a test gives the digest to add.
var lessonDigests = strings.Fields(`
	0ca0bb57cea7 d04caa0c6d5f bcdd500be13a 7fcfa4ecac13 680eb7b969c9 e8fa7b3d11f7 b22e919bf1d8 62128f37f3f4
	2405812e67da eea6f4b4eb87 a7d9ba1ec6bc c92b3de45fae 2457d1f0722b cc5bde0d1b1f 4ad73cff95f6 1278d13cb3fa
	d287aaed2aa3 ef041ec16389 abdcb8cdec24 df04905856b7 95f96a9034f7 a3cbd8650fae f1345d41ba9d 303d7ea39849
	729bd09ad21f 51593588afbf d5e141e05a0c 8c7814827fd8 c4344fe101aa`)

func lessonDigest(c Cell) string {
	return fmt.Sprintf("%.6x", sha256.Sum256([]byte(strings.ReplaceAll(c.Source(), "\r\n", "\n"))))
}

// isNote reports whether the cell is for the speaker alone. Code that declares something is not, as other cells may need it.
func (c Cell) isNote() bool {
	if c.SlideType() != SpeakerNotes || slices.Contains(lessonDigests, lessonDigest(c)) {
		return false
	}
	return c.Type() != "code" || !slices.ContainsFunc(cell.Cell{Source: c.Source()}.Parse().Decls, func(d cell.Decl) bool { return !d.IsMain() })
}

// IsCourses reports whether one of the course's notebooks has the name, which lacks its ".ipynb".
func IsCourses(name string) bool { return publicExercises[name] != nil }

func nameOf(path string) string { return strings.TrimSuffix(filepath.Base(path), ".ipynb") }

// isHomework reports whether the notebook at path has an exercise whose answer is not public, or points, a question in words, or nbgrader's solutions.
func (nb *Notebook) isHomework(path string) bool {
	public, exercises := publicExercises[nameOf(path)], nb.exercises()
	return slices.ContainsFunc(exercises, func(e exercise) bool { return !slices.Contains(public, e.title) }) ||
		slices.ContainsFunc(nb.Cells, func(c Cell) bool {
			return exercises != nil && c.pointsLines() != nil || c.IsWritten() || c.isNbgraderSolution() || solutionMarker(c.Source()) != "" ||
				public == nil && c.Type() == "code" && calls(c.Source(), "ModelAnswer")
		})
}
