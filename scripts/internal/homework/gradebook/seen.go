package gradebook

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/prunelab/prunelab/scripts/internal/atomicfile"
	"github.com/prunelab/prunelab/scripts/internal/outfile"
)

// A row that the lecturer adds does not show the answer that she marked. So a hidden file beside hers
// remembers it: the one that was handed in at the run before her row first appeared. It holds only digests.
type seenAnswers struct {
	Format int               `json:"format"`
	Latest map[string]string `json:"latest"` // each student's answer to each question, at the last run
	Marked map[string]string `json:"marked"` // the answer that each row is for

	path string
	now  map[string]string // what this run adds to Latest
}

// readSeenAnswers takes a missing or damaged file for an empty one. Her rows then count for the answers as they are.
func readSeenAnswers(beside string) *seenAnswers {
	s := &seenAnswers{Format: 1, Latest: map[string]string{}, Marked: map[string]string{}, now: map[string]string{}}
	s.path = outfile.PathBeside(beside)
	data, _ := os.ReadFile(s.path)
	_ = json.Unmarshal(data, s)
	return s
}

func digest(cells ...string) string {
	sum := sha256.New()
	for _, cell := range cells {
		fmt.Fprintf(sum, "%q", asCompared(cell))
	}
	return fmt.Sprintf("%.12x", sum.Sum(nil))
}

func placeOf(script Script, q Question) string {
	if script.InDoubt || script.Student.ID == "" {
		return digest(script.Path, q.Title)
	}
	return digest(script.Student.ID, q.Title)
}

func (s *seenAnswers) note(script Script, q Question, answer string) {
	s.now[placeOf(script, q)] = digest(answer)
}

// isFor reports whether the row with the key is for this answer.
func (s *seenAnswers) isFor(key string, script Script, q Question, answer string) bool {
	s.Marked[key] = cmp.Or(s.Marked[key], s.Latest[placeOf(script, q)], digest(answer))
	return s.Marked[key] == digest(answer)
}

// save forgets the rows that she has deleted.
func (s *seenAnswers) save(rows []handRow) error {
	maps.Copy(s.Latest, s.now)
	maps.DeleteFunc(s.Marked, func(key, _ string) bool {
		return !slices.ContainsFunc(rows, func(r handRow) bool { return r.key == key })
	})
	data, _ := json.Marshal(s) // strings cannot fail
	return atomicfile.Write(s.path, data, 0o600)
}
