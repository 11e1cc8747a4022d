package lessons

import (
	"strings"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/longsuite"
)

const (
	pruning   = "01-pruning-queens.ipynb"
	soundness = "03-is-your-cut-sound.ipynb"
	tuning    = "05-pruning-against-tuning.ipynb"
)

// Each answer does just what its hint says, with no cell of the lesson run.
func TestTheQueensHintsWorkWhenFollowedToTheLetter(t *testing.T) {
	longsuite.Need(t)
	var cells []string
	for name, answers := range map[string]map[string]string{
		pruning: {
			"starter-1": `for _, c := range path { if c == col { return false } }; return true`,
			"starter-2": `if row == n-1 { return 1 }; return 1 + int64(n)*nodesSaved(n, row+1)`,
			"starter-3": `for row, c := range path {
					gap := len(path) - row
					if c == col || c == col-gap || c == col+gap { return false }
					if gap*(c-col) == 2 || gap*(c-col) == -2 { return false }
				}
				return true`,
		},
		soundness: {
			"starter-1": `path = append(path, next)
				for col := range n {
					if slices.Contains(path, col) { continue }
					found := false
					for row := len(path); row <= n-1; row++ {
						attacked := false
						for r, c := range path { attacked = attacked || c-col == 0 || c-col == row-r || c-col == r-row }
						found = found || !attacked
					}
					if !found { return false }
				}
				return true`,
			"starter-2": `row := len(path)
				if row == 0 { return 2*next <= n-1 }
				if row == n-1 && min(next, n-1-next) < path[0] { return false }
				if (next == 0 || next == n-1) && min(row, n-1-row) < path[0] { return false }
				return true`,
		},
		tuning: {
			"starter-1": `var cols, left, right uint32
				for _, col := range path {
					queen := uint32(1) << col
					cols, left, right = cols|queen, (left|queen)<<1, (right|queen)>>1
				}
				return (1<<n - 1) &^ (cols | left | right)`,
			"starter-2": `if bits.OnesCount32(all&^cols) == 1 {
					if all&^(cols|left|right) != 0 { return 1, 0 }
					return 0, 0
				}
				for free := all &^ (cols | left | right); free != 0; free &= free - 1 {
					queen := free & -free
					s, k := noLastRow(all, cols|queen, (left|queen)<<1, (right|queen)>>1)
					solutions, nodes = solutions+s, nodes+k+1
				}
				return solutions, nodes`,
		},
	} {
		for id, answer := range answers {
			cells = append(cells, forget+todo.ReplaceAllLiteralString(open(t, name).cell(id).Source(), answer))
		}
	}
	for i, shown := range open(t, pruning).run(cells...) {
		expect(t, cells[i], shown, ": done.")
	}
}

func TestHerOwnQueensAsSheEditsThem(t *testing.T) {
	l := open(t, pruning)
	shown := l.run(l.edit("yours", "n = 6", "n = 3"), l.paste("given", "Q3/4/4/4"), l.paste("given", "4/4/4/4"))
	expect(t, "three queens", shown[0], "There is no solution")
	expect(t, "a queen in the corner", shown[1], "has no solution", "!outline of a queen on row 0")
	expect(t, "the FEN of the empty board to play on", shown[2], "1 3 0 2")
}

// The races are timed, so their outputs are compared with nothing. Another cell must notice.
func TestInflatedNodeCountsFailTheRace(t *testing.T) {
	longsuite.Need(t)
	l := open(t, tuning)
	var declarations []string
	for _, c := range l.cells {
		if c.ID() == "nodes-check" {
			break
		}
		if c.Type() == "code" {
			declared, _, _ := strings.Cut(c.Source(), "%%\n")
			declarations = append(declarations, declared)
		}
	}
	checks := l.cell("nodes-check").Source()
	inflate := l.edit("counters", "r.Nodes", "1000 * r.Nodes")
	_, err := l.try(strings.Join(declarations, "\n"), checks, inflate, checks)
	if err == nil || !strings.HasPrefix(err.Error(), "cell 4 ") || !strings.Contains(err.Error(), "the tuned counter leaves fewer") {
		t.Errorf("want the checks to pass, and then to fail; got %v", err)
	}
}
