package lessons

import (
	"regexp"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/longsuite"
)

var todo = regexp.MustCompile(`return nb\.Todo.*`)

// Each answer does just what its hint says, with no cell run before it.
func TestAHintFollowedToTheLetterWorksInAFreshKernel(t *testing.T) {
	longsuite.Need(t)
	var cells []string
	for _, c := range []struct{ notebook, starter, answer string }{
		{covering, "starter-1", "return `Q....\n.....\n..Q..\n.....\n....Q`"},
		{covering, "starter-2", `var apart []board.Square
			for _, s := range b.Uncovered(board.Weak) {
				if !slices.ContainsFunc(apart, func(a board.Square) bool { return a.File == s.File || a.Rank == s.Rank }) {
					apart = append(apart, s)
				}
			}
			return len(apart) >= 3`},
		{covering, "starter-3", `puzzle := cover.Puzzle{Size: size}
			for {
				puzzle.Pieces = append(puzzle.Pieces, piece)
				if nb.Must(cover.Count(nb.Context(), puzzle, cover.Options{})).Positions != 0 {
					return len(puzzle.Pieces)
				}
			}`},
		// Answers that readers have saved may use any of Fill's four fields.
		{ownPuzzle, "starter-1", `for _, g := range path {
				var _ Fill = Fill{g.Row, g.Col, g.Box, g.Digit}
				if g.Digit == f.Digit && (g.Row == g.Col && f.Row == f.Col || g.Row+g.Col == side-1 && f.Row+f.Col == side-1) {
					return false
				}
			}
			return true`},
		{ownPuzzle, "starter-2", `return colour <= 1+slices.Max(append([]int{0}, path...))`},
		{ownPuzzle, "starter-3", `sum := func(path []bool) (total int) {
				for i := range path {
					if path[i] {
						total += numbers[i]
					}
				}
				return total
			}
			notOver := func(path []bool, take bool) bool { return sum(append(path, take)) <= target }
			return search.Problem[bool]{
				Moves:       func(_, buf []bool) []bool { return append(buf, false, true) },
				Full:        func(path []bool) bool { return len(path) == len(numbers) },
				Accept:      func(path []bool) bool { return sum(path) == target },
				Constraints: []search.Rule[bool]{{Name: "not over", Allow: notOver}},
			}`},
	} {
		cells = append(cells, forget+todo.ReplaceAllLiteralString(open(t, c.notebook).cell(c.starter).Source(), c.answer))
	}
	for i, shown := range open(t, covering).run(cells...) {
		expect(t, cells[i], shown, ": done.")
	}
}
