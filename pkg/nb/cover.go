package nb

import (
	"fmt"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/cover"
	"github.com/prunelab/prunelab/pkg/search"
	"github.com/prunelab/prunelab/pkg/view"
)

// Cover is [Run] for [cover.Count], and states the rules that it used. A puzzle
// that is not valid fails the cell.
func Cover(title string, p cover.Puzzle, opts cover.Options) cover.Result {
	counters := func(r cover.Result) view.Counters {
		return view.Counters{Title: title, Items: []view.Counter{
			{Label: "positions", Value: r.Positions}, {Label: "classes", Value: r.Classes}, {Label: "nodes", Value: r.Nodes},
		}}
	}
	var result cover.Result
	Live(func(update func(view.View)) view.View {
		theirs := opts.Progress
		opts.Progress = func(soFar cover.Result) {
			update(counters(soFar))
			if theirs != nil {
				theirs(soFar)
			}
		}
		result = Must(cover.Count(Context(), p, opts))
		return view.Stack(counters(result), coverOutcome(result, opts.Budget), view.Note("Rules: "+p.Describe()+"."))
	})
	return result
}

// coverOutcome says what stopped a count of covers, in the words that any search gets.
func coverOutcome(r cover.Result, budget int64) view.View {
	if r.Finished {
		return view.Stack()
	}
	soFar := search.Result[int]{Ending: search.OutOfBudget, Counts: search.Counts{Placed: budget, Solutions: r.Positions}}
	if stopped() {
		soFar.Ending = search.StopButton
	}
	return view.Outcome(soFar)
}

// DrawCover draws b with a cross on each square that no piece attacks.
func DrawCover(b board.Board, attack board.Attack) view.Board {
	return view.Chess(b).Mark(view.Cross, b.Uncovered(attack)...)
}

// DrawPlacing returns the drawer for a search that places pieces one by one,
// such as a [cover.MobilitySearch]. Crosses mark the squares with no weak attack.
func DrawPlacing(size board.Size) func(search.Event[board.Placed]) view.Frame {
	return func(e search.Event[board.Placed]) view.Frame {
		b := board.Board{Size: size, Pieces: e.Path}
		picture := DrawCover(b, board.Weak)
		switch e.Kind {
		case search.Place:
			picture = picture.Mark(view.Border, e.Move.Square)
		case search.Skip:
			// The refused piece's attacks count, as they did for the cut.
			picture = view.Chess(b).Mark(view.Cross, b.With(e.Move).Uncovered(board.Weak)...).Ghost(e.Move)
		case search.Remove:
			picture = picture.Ghost(e.Move)
		case search.Solution:
		}
		return view.Frame{Picture: picture}
	}
}

// DrawRegions returns the drawer for s. It shows the many-piece board, shades
// the region that a move is about, and crosses the squares with no weak attack.
func DrawRegions(s *cover.RegionSearch) func(search.Event[cover.Split]) view.Frame {
	return func(e search.Event[cover.Split]) view.Frame {
		path := e.Path
		if e.Kind == search.Skip {
			path = append(slices.Clip(path), e.Move)
		}
		picture := DrawCover(s.Board(path), board.Weak)
		if e.Kind == search.Place || e.Kind == search.Skip {
			picture = picture.Mark(view.Shade, s.Region(e.Move)...)
		}
		return view.Frame{Picture: picture, Caption: regionsSentence(s, e, path)}
	}
}

func regionsSentence(s *cover.RegionSearch, e search.Event[cover.Split], shown []cover.Split) string {
	if e.Kind == search.Solution {
		return "This weak cover survives the second pass, so it is a solution."
	}
	piece, part := e.Move.Piece.Name(), regionWords(s.Region(e.Move))
	switch {
	case e.Kind == search.Place && s.Full(shown):
		return fmt.Sprintf("Keep the %s on %s, shaded. Every piece now has one square, so this is a weak cover.", piece, part)
	case e.Kind == search.Place:
		return fmt.Sprintf("Split the %s's region, and keep the shaded part (%s).", piece, part)
	case e.Kind == search.Skip:
		return fmt.Sprintf("Skip the shaded part of the %s's region (%s): %s. Positions cut: %s.", piece, part, e.Reason, view.Format(s.Inside(shown)))
	case e.DeadEnd && s.Full(append(slices.Clip(shown), e.Move)):
		return fmt.Sprintf("With the %s on %s, that weak cover fails the second pass. The %[1]s takes back its larger region.", piece, part)
	default:
		return fmt.Sprintf("Nothing is left to try in that part of the %s's region (%s). The %[1]s takes back its larger region.", piece, part)
	}
}

// regionWords names a region's squares, or counts them if they are too many for a caption.
func regionWords(region []board.Square) string {
	const mostNamed = 8
	if len(region) > mostNamed {
		return fmt.Sprintf("%d squares", len(region))
	}
	names := make([]string, len(region))
	for i, square := range region {
		names[i] = square.String()
	}
	return strings.Join(names, ", ")
}
