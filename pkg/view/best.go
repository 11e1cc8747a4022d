package view

import (
	"fmt"

	"github.com/prunelab/prunelab/internal/digits"
	"github.com/prunelab/prunelab/pkg/search"
)

// Improvements charts the best cost so far against the nodes placed. It shows
// how early a search found its best solution, and how much of it was the proof.
func Improvements[M comparable](title string, r search.Result[M]) View {
	if len(r.Improvements) == 0 {
		why := "Nothing to chart."
		if r.Solutions > 0 {
			why = "Nothing to chart: the problem has no Cost."
		}
		return Stack(Note(joinLines(title, why)), Outcome(r))
	}
	falling := Series{Name: "best so far", Steps: true}
	for _, found := range r.Improvements {
		falling.Points = append(falling.Points, Point{float64(found.Placed), float64(found.Cost)})
	}
	last := r.Improvements[len(r.Improvements)-1]
	after := Series{Name: "the proof", unmarked: true, Points: []Point{{float64(last.Placed), float64(last.Cost)}, {float64(r.Placed), float64(last.Cost)}}}
	found := fmt.Sprintf("%s, was found at node %s of %s.", Format(last.Cost), Format(last.Placed), Format(r.Placed))
	rest := r.Placed - last.Placed
	caption := Notef("The best cost, %s Proving it took the other %s, which is %.1f%% of the work.",
		found, digits.Count(rest, "node"), 100*float64(rest)/float64(max(r.Placed, 1)))
	if !r.Proved {
		after.Name = "no better one yet"
		caption = Stack(Note("The best cost so far, "+found), Outcome(r))
	}
	return Stack(Chart{Title: title, XLabel: "nodes placed", YLabel: "cost", Series: []Series{falling, after}}, caption)
}
