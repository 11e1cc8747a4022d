package queens

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/search"
)

// From is the puzzle of completing b: its queens must stay, and its forbidden
// squares must stay empty. A row with a given queen has that one move, so a
// path still holds a column for every row.
//
// It is an error if b is not square, is larger than [MaxN], holds another kind
// of piece, or has given queens that attack each other.
func From(b board.Board) (search.Problem[int], error) {
	given, forbidden, err := readStart(b)
	if err != nil {
		return search.Problem[int]{}, err
	}
	n := b.Size.Width
	rows := make([][]int, n)
	for row := range rows {
		rows[row] = allColumns(n)
	}
	for _, queen := range given {
		rows[queen.row] = []int{queen.col}
	}

	p := byRows(rows)
	if len(forbidden) > 0 {
		p.Constraints = slices.Insert(p.Constraints, 0, refusing(n, "no forbidden square", func(s spot) string {
			if forbidden[s] {
				return "the square is forbidden"
			}
			return ""
		}))
	}
	if len(given) > 0 {
		// The given queens above a row are in its path; those below are not yet.
		p.Constraints = append(p.Constraints, refusing(n, "no attack from a given queen", func(s spot) string {
			for _, queen := range given {
				if line := queen.lineTo(s); queen.row > s.row && line != "" {
					return fmt.Sprintf("the given queen at %v attacks it along the %s", queen, line)
				}
			}
			return ""
		}))
	}
	return p, nil
}

// refusing is the rule against every square for which reason is not empty.
func refusing(n int, name string, reason func(spot) string) search.Rule[int] {
	reasons := make([]string, n*n)
	for i := range reasons {
		reasons[i] = reason(spot{i / n, i % n})
	}
	why := func(path []int, col int) string { return reasons[len(path)*n+col] }
	return search.Rule[int]{Name: name, Why: why, Allow: func(path []int, col int) bool { return why(path, col) == "" }}
}

// readStart checks b, and returns its queens from the top down and its forbidden squares.
func readStart(b board.Board) (given []spot, forbidden map[spot]bool, err error) {
	n := b.Size.Width
	if b.Size.Height != n {
		return nil, nil, fmt.Errorf("the board must be square, but has %d rows of %d columns", b.Size.Height, n)
	}
	if err := checkN(n); err != nil {
		return nil, nil, err
	}
	spotOf := func(sq board.Square) spot { return spot{n - 1 - sq.Rank, sq.File} }

	forbidden = map[spot]bool{}
	for _, sq := range b.Forbidden {
		forbidden[spotOf(sq)] = true
	}
	for _, p := range b.Pieces {
		switch at := spotOf(p.Square); {
		case !b.Size.Contains(p.Square):
			return nil, nil, fmt.Errorf("the %s at %v is off the board", p.Piece.Name(), at)
		case p.Piece != board.Queen:
			return nil, nil, fmt.Errorf("only queens may be given, not the %s at %v", p.Piece.Name(), at)
		case forbidden[at]:
			return nil, nil, fmt.Errorf("the given queen at %v stands on a forbidden square", at)
		default:
			given = append(given, at)
		}
	}
	slices.SortFunc(given, func(s, t spot) int { return cmp.Or(s.row-t.row, s.col-t.col) })
	for i, lower := range given {
		for _, upper := range given[:i] {
			if upper == lower {
				return nil, nil, fmt.Errorf("two given queens share the square at %v", upper)
			}
			if line := upper.lineTo(lower); line != "" {
				return nil, nil, fmt.Errorf("the given queens at %v and at %v attack each other along the %s", upper, lower, line)
			}
		}
	}
	return given, forbidden, nil
}
