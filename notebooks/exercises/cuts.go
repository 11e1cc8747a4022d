package exercises

import (
	"fmt"
	"slices"

	"github.com/prunelab/prunelab/pkg/nb"
	"github.com/prunelab/prunelab/pkg/queens"
	"github.com/prunelab/prunelab/pkg/search"
	"github.com/prunelab/prunelab/pkg/view"
)

type queensCut = func(n int, path []int, next int) bool

func askCut(cut queensCut, n int, path []int, next int) (*question, bool) {
	q := &question{
		text:    func() string { return fmt.Sprintf("With n = %d, may column %d follow the path %v?", n, next, path) },
		picture: func() view.Picture { return nextQueen(n, path, next) },
	}
	return q, askAbout(q, path, func(path []int) bool { return cut(n, path, next) })
}

// showAudit gives the reader her cut's savings, in the table that the lesson uses.
func showAudit(cut queensCut, class func(n int, path []int) string) {
	rule := func(n int) search.Rule[int] {
		return search.Rule[int]{Name: "your cut", Allow: func(path []int, next int) bool { return cut(n, path, next) }}
	}
	claim := search.Claim[int]{Family: queens.Problem, Cut: rule, Class: class}
	report := search.Audit(nb.Context(), claim, search.Scope{From: 4, To: 8})
	if failed := report.Counterexample(); failed != nil && failed.Fault != nil {
		panic(failed.Fault)
	}
	nb.CheckAudit(report, nb.DrawQueens)
}

// ColumnsAhead checks a cut that refuses a queen who leaves an empty column with
// no free square below her. It may refuse more, if it loses no solution.
func ColumnsAhead(columnsAhead func(n int, path []int, next int) bool) {
	random := seeded()
	for n := 4; n <= 12; n++ {
		walk(n, 8, random, func(path []int) (allowed []int) {
			for _, next := range safeColumns(n, path) {
				q, yours := askCut(columnsAhead, n, path, next)
				placed := extended(path, next)
				switch shut := shutColumn(n, placed); {
				case yours && shut >= 0:
					picture := nextQueen(n, path, next)
					for row := len(placed); row < n; row++ {
						picture = picture.Mark(view.Cross, picture.At(row, shut))
					}
					nb.CheckAnswer(q.text(), true, false, view.Frame{Picture: picture,
						Caption: fmt.Sprintf("Column %d has no queen, and each of its squares in the rows below is attacked.", shut)})
				case yours:
					allowed = append(allowed, next)
				case shut < 0:
					if solution := completion(n, placed); solution != nil {
						nb.CheckAnswer(q.text(), false, true, view.Row(
							view.Frame{Title: "The queen that you refuse", Picture: q.picture()},
							view.Frame{Title: "A solution that is lost", Picture: view.Card(queens.Board(n, solution))}))
					}
				}
			}
			return allowed
		})
	}
	showAudit(columnsAhead, nil)
}

// shutColumn finds a column that has no queen and can get none, or gives -1.
func shutColumn(n int, path []int) int {
	open := slices.Clone(path)
	for row := len(path); row < n; row++ {
		for col := range n {
			if !queenReaches(path, row, col) {
				open = append(open, col)
			}
		}
	}
	for col := range n {
		if !slices.Contains(open, col) {
			return col
		}
	}
	return -1
}

// MoreSymmetry checks a cut that keeps a solution of every class under the
// board's eight symmetries, but fewer than half of those of eight queens.
func MoreSymmetry(moreSymmetry func(n int, path []int, next int) bool) {
	// refusedAt is the row at which the cut drops a solution, or -1.
	refusedAt := func(solution []int) int {
		for row, col := range solution {
			if _, allowed := askCut(moreSymmetry, len(solution), solution[:row], col); !allowed {
				return row
			}
		}
		return -1
	}
	kept := func(solution []int) bool { return refusedAt(solution) < 0 }
	for _, solution := range solutionsToKeep() {
		if n := len(solution); !slices.ContainsFunc(images(solution), kept) {
			var frames []view.View
			for _, image := range images(solution) {
				row, picture := refusedAt(image), view.Card(queens.Board(n, image))
				frames = append(frames, view.Frame{Picture: picture.Mark(view.Cross, picture.At(row, image[row])).Scale(0.7)})
			}
			nb.Refuse(fmt.Sprintf("With n = %d, your cut drops the solution %v and every turn and reflection of it. It must keep one. A cross marks where it answered false.", n, solution),
				view.Row(frames...))
		}
	}
	checkUnderHalf(kept)
	showAudit(moreSymmetry, func(n int, path []int) string { return queens.Board(n, path).Class() })
}

func checkUnderHalf(kept func(solution []int) bool) {
	const n = 8
	var total, keeps int
	var twins []view.View
	eachSolution(n, nil, func(solution []int) bool {
		if total++; !kept(solution) {
			return true
		}
		keeps++
		if alike := slices.DeleteFunc(images(solution), func(s []int) bool { return !kept(s) }); twins == nil && len(alike) > 1 {
			twins = []view.View{view.Frame{Title: "You keep this", Picture: view.Card(queens.Board(n, alike[0]))},
				view.Frame{Title: "And this image of it", Picture: view.Card(queens.Board(n, alike[1]))}}
		}
		return true
	})
	if 2*keeps >= total {
		nb.Refuse(fmt.Sprintf("Your cut loses no class, but it keeps %d of the %d solutions of eight queens. It must keep fewer than %d.", keeps, total, total/2), view.Row(twins...))
	}
}
