// Package board describes chess pieces on rectangular boards: what they
// attack, the board's symmetries, and how positions are written down.
//
// It is written to be read, not to be fast, and knows nothing of search.
package board

import (
	"slices"
	"strconv"
	"strings"
)

// A Board holds any number of pieces, several to a square if need be.
// Pieces and marks that lie off the board are ignored.
type Board struct {
	Size   Size
	Pieces []Placed

	// Forbidden marks squares on which a puzzle may place no piece. They
	// block nothing.
	Forbidden []Square
}

// With returns b with more pieces on it, and leaves b as it was.
func (b Board) With(pieces ...Placed) Board {
	b.Pieces = slices.Concat(b.Pieces, pieces)
	return b
}

// FEN gives the placement field of b's FEN record, top rank first. Three
// things go beyond chess: A is an amazon, x is a forbidden square, and what
// shares a square stands in brackets, as in (NQ).
func (b Board) FEN() string {
	var ranks []string
	for _, rank := range b.contents() {
		var text string
		gap := 0
		for i, content := range rank {
			if content == "" {
				gap++
			}
			if gap > 0 && (content != "" || i == len(rank)-1) {
				text, gap = text+strconv.Itoa(gap), 0
			}
			text += content
		}
		ranks = append(ranks, text)
	}
	return strings.Join(ranks, "/")
}

// String gives b as a diagram, a line to a rank, with a dot for an empty
// square and the same letters as [Board.FEN].
func (b Board) String() string {
	var ranks []string
	for _, rank := range b.contents() {
		for i, content := range rank {
			if content == "" {
				rank[i] = "."
			}
		}
		ranks = append(ranks, strings.Join(rank, ""))
	}
	return strings.Join(ranks, "\n")
}

// contents spells out each square, top rank first.
func (b Board) contents() [][]string {
	letters := map[Square][]byte{}
	for _, p := range b.Pieces {
		letters[p.Square] = append(letters[p.Square], byte(p.Piece))
	}
	for _, sq := range b.Forbidden {
		if !slices.Contains(letters[sq], 'x') {
			letters[sq] = append(letters[sq], 'x')
		}
	}
	ranks := make([][]string, max(b.Size.Height, 0))
	for _, sq := range b.Size.Squares() {
		slices.Sort(letters[sq])
		content := string(letters[sq])
		if len(content) > 1 {
			content = "(" + content + ")"
		}
		row := b.Size.Height - 1 - sq.Rank
		ranks[row] = append(ranks[row], content)
	}
	return ranks
}
