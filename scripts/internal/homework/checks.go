package homework

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/cell"
)

// This file is about partial credit: several checks of one starter, and one check's need of another.

// layers yields first, then the declarations that those name, then the ones that these name, and so on.
func layers(decls, first []cell.Decl) iter.Seq[[]cell.Decl] {
	return func(yield func([]cell.Decl) bool) {
		rest := slices.Clone(decls)
		for layer := first; len(layer) > 0 && yield(layer); {
			rest = slices.DeleteFunc(rest, func(d cell.Decl) bool {
				return d.IsMain() || d.Path != "" || slices.ContainsFunc(layer, func(done cell.Decl) bool { return done.Text == d.Text })
			})
			layer = slices.DeleteFunc(slices.Clone(rest), func(d cell.Decl) bool {
				return !slices.ContainsFunc(layer, func(user cell.Decl) bool { return names(user, d) })
			})
		}
	}
}

func names(user, d cell.Decl) bool {
	return slices.ContainsFunc(d.Names, func(full string) bool {
		_, name := cell.SplitMethod(full)
		return strings.Contains(user.Text, name) && cell.Mentions(user.Text, name)
	})
}

// earlierStarters returns those that a check with no starter of its own calls, itself or else through the fewest helpers.
func (m *Master) earlierStarters(main cell.Decl) []cell.Decl {
	for layer := range layers(m.decls, []cell.Decl{main}) {
		starters := slices.DeleteFunc(slices.Clone(layer), func(d cell.Decl) bool {
			return !slices.ContainsFunc(m.Exercises, func(e Exercise) bool { return e.isAnswer(d) })
		})
		if len(starters) > 0 {
			return starters
		}
	}
	return nil
}

// findNeeds reads each "// Needs:". A comment that names no earlier exercise may be an older master's prose, so it only makes the master unclear.
func (m *Master) findNeeds() {
	for i, e := range m.Exercises {
		for _, need := range m.notebook.NeedsOf(e.main.Cell.Number - 1) {
			needed := slices.IndexFunc(m.Exercises[:i], func(earlier Exercise) bool {
				return strings.EqualFold(strings.Trim(earlier.Title, `"“”. `), strings.Trim(need.Title, `"“”. `))
			})
			if needed >= 0 {
				m.Exercises[i].needs = append(m.Exercises[i].needs, needed)
			} else if need.HasColon {
				m.Unclear = errors.Join(m.Unclear, fmt.Errorf("%s: cell %d: %q is not the title of an earlier exercise, so its \"// Needs:\" does nothing. Give each title a line of its own",
					m.Path, e.main.Cell.Number, need.Title))
			}
		}
	}
}

// withNeeds takes the points from each right answer that needs one which is not. isGranted is true where the lecturer has given full marks.
func (m *Master) withNeeds(results []Result, isGranted func(exercise int) bool) []Result {
	results = slices.Clone(results)
	for i, e := range m.Exercises {
		for _, needed := range e.needs {
			if results[i].Verdict == Right && results[needed].Verdict != Right && !isGranted(needed) {
				results[i] = Result{Mark: Mark{Title: e.Title, Verdict: Blocked}, Code: results[i].Code,
					Message: fmt.Sprintf("This check passed, but its points count only when %q is right.", m.Exercises[needed].Title)}
			}
		}
	}
	return results
}
