// Package lesson holds what a notebook's try-it cells call, so that each works
// in a fresh kernel, with nothing above it run.
package lesson

import (
	"fmt"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/nb"
	"github.com/prunelab/prunelab/pkg/queens"
	"github.com/prunelab/prunelab/pkg/search"
	"github.com/prunelab/prunelab/pkg/view"
)

// ExploreQueens searches an n × n board, placing at most budget queens if that
// is positive. It shows the first solution, or that there is none, or that the
// search stopped too early to tell.
func ExploreQueens(n int, budget int64) search.Result[int] {
	if n < 1 || n > queens.MaxN {
		nb.Refuse(fmt.Sprintf("Choose n from 1 to %d, not %d.", queens.MaxN, n))
	}
	r := nb.Run(fmt.Sprintf("n = %d", n), queens.Problem(n), search.Options{Budget: budget})
	switch {
	case r.First != nil:
		nb.Show(view.Frame{Title: "The first solution", Picture: view.Card(queens.Board(n, r.First))})
	case r.Finished:
		nb.Show(view.Note("There is no solution: every branch of the whole tree ends in skips."),
			view.Tree(nb.Context(), "", queens.Problem(n)))
	}
	return r
}

// CompleteQueens is [ExploreQueens] for a board with given queens and forbidden
// squares. It stops at the first solution, and shows the search in a stepper.
func CompleteQueens(start board.Board, budget int64) {
	problem, opts := nb.Must(queens.From(start)), search.Options{First: true, Budget: budget}
	// The verdict has a run of its own, since a stepper may be cut off.
	switch r := nb.Run("Your board", problem, opts); {
	case r.First != nil:
		solved := search.Event[int]{Kind: search.Solution, Path: r.First}
		nb.Show(nb.DrawQueensFrom(start)(solved))
	case r.Finished:
		nb.Show(view.Note("Your board has no solution: the search tried every branch."))
	}
	if nb.Context().Err() == nil {
		trace, result := search.Trace(nb.Context(), problem, opts)
		nb.Show(view.Stepper("Your board, step by step", trace, result, nb.DrawQueensFrom(start)))
	}
}
