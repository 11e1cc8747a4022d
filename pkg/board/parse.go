package board

import (
	"fmt"
	"strings"
)

// MaxInput is the most bytes that [Parse] reads.
const MaxInput = 1 << 20

const maxSide = 64

// A ParseError says where a text fails to be a board, and why.
type ParseError struct {
	Line  int    // counted from 1; 0 if the fault is the whole text's
	Place string // where on the board, such as "rank 6 (row 2)"; may be empty
	Cause string // what is wrong, quoting the offending input
}

func (e *ParseError) Error() string {
	place := e.Place
	if e.Line > 0 {
		place = strings.TrimSuffix(fmt.Sprintf("line %d, %s", e.Line, place), ", ")
	}
	if place == "" {
		return e.Cause
	}
	return place + ": " + e.Cause
}

// Parse reads one board from a FEN record or a diagram. Its error is a [*ParseError].
func Parse(text string) (Board, error) {
	if len(text) > MaxInput {
		return Board{}, &ParseError{Cause: "the input is larger than 1 MiB"}
	}
	var rows [][]string
	var lines []int
	for i, line := range strings.Split(text, "\n") {
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		if strings.Contains(words[0], "/") {
			words = words[:1]
		}
		for rank := range strings.SplitSeq(strings.Join(words, ""), "/") {
			rows, lines = append(rows, splitRank(rank)), append(lines, i+1)
		}
	}
	if len(rows) == 0 {
		return Board{}, &ParseError{Cause: "the input is empty"}
	}
	b := Board{Size: Size{len(rows[0]), len(rows)}}
	if b.Size.Width == 0 || max(b.Size.Width, b.Size.Height) > maxSide {
		return Board{}, &ParseError{Cause: "a board has 1 to 64 squares a side"}
	}
	for i, row := range rows {
		rank := len(rows) - 1 - i
		place := fmt.Sprintf("rank %d (row %d)", rank+1, i)
		if len(row) != b.Size.Width {
			return Board{}, &ParseError{lines[i], place, fmt.Sprintf("%d squares, but the first row has %d", len(row), b.Size.Width)}
		}
		for file, content := range row {
			for _, r := range strings.ToUpper(content) {
				switch {
				case r == 'X':
					b.Forbidden = append(b.Forbidden, Square{file, rank})
				case strings.ContainsRune("KQRBNA", r):
					b.Pieces = append(b.Pieces, Placed{Piece(r), Square{file, rank}})
				case !strings.ContainsRune(".-_", r):
					return Board{}, &ParseError{lines[i], place, fmt.Sprintf("%q is not a piece", r)}
				}
			}
		}
	}
	return b, nil
}

func splitRank(text string) (squares []string) {
	for text != "" && len(squares) <= maxSide {
		gap := 0
		for ; text != "" && '0' <= text[0] && text[0] <= '9'; text = text[1:] {
			gap = min(gap*10+int(text[0]-'0'), maxSide+1)
		}
		squares = append(squares, make([]string, gap)...)
		if stack, rest, closed := strings.Cut(text, ")"); closed && text[0] == '(' {
			squares, text = append(squares, stack[1:]), rest
		} else if text != "" {
			squares, text = append(squares, text[:1]), text[1:]
		}
	}
	return squares
}
