package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/internal/calls"
	"github.com/prunelab/prunelab/internal/digits"
	"github.com/prunelab/prunelab/pkg/board"
)

// A slip is something that a drawer asked for, and that its picture does not show. It gets a note
// and fails nothing, since a drawer may well mark a move that was skipped for leaving the board.

func slipNote(slip string) View {
	if slip == "" {
		return Stack()
	}
	return Pending(slip)
}

// changed opens each method that returns a changed copy of b. It notes a copy that is
// thrown away, and a square that is off the board. Only those methods may call it.
func (b Board) changed(method string, squares ...board.Square) Board {
	site := calls.SiteOfCall()
	if b.dropped != nil && b.dropped.Load() == nil && site.DropsResult(method) {
		b.dropped.CompareAndSwap(nil, new(fmt.Sprintf("%s returns a changed copy of the picture, and that copy was not kept. Write “g = g.%[1]s(…)”.%s", method, site.Sentence())))
	}
	if sq, found := b.firstOutside(squares); found && b.stray == "" {
		b.stray = method + " was given " + b.outsideWords(sq) + site.Sentence()
	}
	return b
}

func (b Board) firstOutside(squares []board.Square) (board.Square, bool) {
	for _, sq := range squares {
		if !b.has(sq) {
			return sq, true
		}
	}
	return board.Square{}, false
}

func (b Board) outsideWords(sq board.Square) string {
	size := b.position.Size
	switch {
	case size.Width < 1 || size.Height < 1:
		return "a square, but the grid has none."
	case b.style == chessStyle: // such a square may have no name
		return fmt.Sprintf("the square {File: %d, Rank: %d}, which is not drawn: the board has files 0 to %d and ranks 0 to %d.", sq.File, sq.Rank, size.Width-1, size.Height-1)
	default:
		return fmt.Sprintf("%s, which is not drawn: the grid has rows 0 to %d and columns 0 to %d.", b.name(sq), size.Height-1, size.Width-1)
	}
}

func (b Board) slip() string {
	if b.dropped != nil && b.dropped.Load() != nil {
		return *b.dropped.Load()
	}
	for _, p := range b.position.Pieces {
		if !b.has(p.Square) {
			return cmp.Or(b.stray, "A piece stands on "+b.outsideWords(p.Square))
		}
	}
	return b.stray
}

// slip passes over a negative index, which is how Go says "none".
func (g Graph) slip() string {
	var ends []int
	for _, e := range g.Edges {
		ends = append(ends, e.From, e.To)
	}
	for i, vertices := range [][]int{ends, g.Focus, g.Route} {
		if at := slices.IndexFunc(vertices, func(v int) bool { return v >= len(g.Names) }); at >= 0 {
			return fmt.Sprintf("%s has the vertex %d, which is not drawn: the graph has %s, counted from 0.",
				[]string{"Edges", "Focus", "Route"}[i], vertices[at], digits.Count(len(g.Names), "name"))
		}
	}
	return ""
}

// hushed is a picture whose slip is told elsewhere, as a stepper tells it once for all its frames.
type hushed struct{ Picture }

func (hushed) slip() string { return "" }

func (h hushed) Text() string {
	return strings.TrimSuffix(h.Picture.Text(), "\n"+slipNote(h.Picture.slip()).Text())
}
