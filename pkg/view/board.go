package view

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/prunelab/prunelab/pkg/board"
)

// A Board is a picture of a grid, made by [Chess], [Card] or [Grid]. Its
// methods return a changed copy, so keep it: g = g.Write(sq, "7"). They draw
// nothing on a square that is off the board. A note below the picture names the
// line that gave such a square, or that threw a copy away.
type Board struct {
	position board.Board
	style    boardStyle
	box      board.Size // of a Grid's boxes
	scale    float64    // of the usual size; 0 is 1

	ghosts   []board.Placed
	writings []writing
	marks    []mark
	rays     []ray

	stray   string                  // tells of the first square that was off the board
	dropped *atomic.Pointer[string] // tells of a copy that was thrown away, so all copies share it
}

type boardStyle int

const (
	chessStyle boardStyle = iota
	cardStyle
	gridStyle
)

type writing struct {
	square board.Square
	text   string
}

type mark struct {
	square board.Square
	kind   Mark
}

type ray struct {
	from, to board.Square
	blocked  bool
}

// A Mark draws attention to a square. Each has a shape of its own, so colour
// is never the only signal.
type Mark int

// The marks.
const (
	Cross  Mark = iota // a square that was skipped, or is left uncovered
	Border             // the square to look at, such as that of the last move
	Dot                // an attacked square
	Shade              // one of a set of squares, such as a Sudoku's clues
)

func (m Mark) word() string {
	return map[Mark]string{Cross: "cross", Border: "border", Dot: "dot", Shade: "shade"}[m]
}

// Chess draws b with chess's coordinates: a1 at the bottom left.
func Chess(b board.Board) Board { return newBoard(b, chessStyle) }

// Card draws b with the queens puzzle's coordinates: row 0 on top, and column 0 on the left.
func Card(b board.Board) Board { return newBoard(b, cardStyle) }

// Grid draws empty white squares, numbered as by [Card].
func Grid(rows, cols int) Board {
	return newBoard(board.Board{Size: board.Size{Width: cols, Height: rows}}, gridStyle)
}

func newBoard(position board.Board, style boardStyle) Board {
	return Board{position: position, style: style, dropped: new(atomic.Pointer[string])}
}

// Boxes divides a [Grid] by heavy lines, into boxes of so many rows and columns.
func (b Board) Boxes(rows, cols int) Board {
	b = b.changed("Boxes")
	b.box = board.Size{Width: cols, Height: rows}
	return b
}

// Scale makes the picture larger or smaller, by a factor of its usual size.
func (b Board) Scale(factor float64) Board {
	b = b.changed("Scale")
	b.scale = factor
	return b
}

// At gives the square in a row, counted from 0 at the top, and a column.
func (b Board) At(row, col int) board.Square {
	return board.Square{File: col, Rank: b.position.Size.Height - 1 - row}
}

func (b Board) row(sq board.Square) int { return b.position.Size.Height - 1 - sq.Rank }

func (b Board) has(sq board.Square) bool { return b.position.Size.Contains(sq) }

// Write puts a short text on a square.
func (b Board) Write(sq board.Square, text string) Board {
	if b = b.changed("Write", sq); b.has(sq) {
		b.writings = append(slices.Clip(b.writings), writing{sq, text})
	}
	return b
}

// Mark puts a mark on each square.
func (b Board) Mark(kind Mark, squares ...board.Square) Board {
	b = b.changed("Mark", squares...)
	b.marks = slices.Clip(b.marks)
	for _, sq := range squares {
		if b.has(sq) {
			b.marks = append(b.marks, mark{sq, kind})
		}
	}
	return b
}

// Ghost draws a piece in outline: one that has been removed, or was refused.
func (b Board) Ghost(p board.Placed) Board {
	if b = b.changed("Ghost", p.Square); b.has(p.Square) {
		b.ghosts = append(slices.Clip(b.ghosts), p)
	}
	return b
}

// Ray draws an arrow for an attack.
func (b Board) Ray(from, to board.Square) Board {
	return b.changed("Ray", from, to).withRay(ray{from, to, false})
}

// BlockedRay draws a dashed arrow, for the part of an attack that a piece blocks.
func (b Board) BlockedRay(from, to board.Square) Board {
	return b.changed("BlockedRay", from, to).withRay(ray{from, to, true})
}

func (b Board) withRay(r ray) Board {
	if b.has(r.from) && b.has(r.to) && r.from != r.to {
		b.rays = append(slices.Clip(b.rays), r)
	}
	return b
}

// name gives a square in the coordinates that the board shows.
func (b Board) name(sq board.Square) string {
	if b.style == chessStyle {
		return sq.String()
	}
	return fmt.Sprintf("row %d, column %d", b.row(sq), sq.File)
}

// axisLabels gives the labels of a square's file and rank.
func (b Board) axisLabels(sq board.Square) (file, rank string) {
	if b.style == chessStyle {
		rank = strconv.Itoa(sq.Rank + 1)
		return strings.TrimSuffix(sq.String(), rank), rank
	}
	return strconv.Itoa(sq.File), strconv.Itoa(b.row(sq))
}

// HTML implements [View].
func (b Board) HTML() string { return b.draw().figure("board", "") + slipNote(b.slip()).HTML() }

// Text implements [View]: a diagram, and then the marks and rays in words.
func (b Board) Text() string {
	lines := []string{b.diagram()}
	for kind := Cross; kind <= Shade; kind++ {
		var names []string
		for _, m := range b.marks {
			if m.kind == kind {
				names = append(names, b.name(m.square))
			}
		}
		if len(names) > 0 {
			lines = append(lines, kind.word()+": "+strings.Join(names, "; "))
		}
	}
	for _, ghost := range b.ghosts {
		lines = append(lines, b.ghostWords(ghost))
	}
	for _, r := range b.rays {
		lines = append(lines, b.rayWords(r))
	}
	return joinLines(append(lines, slipNote(b.slip()).Text())...)
}

func (b Board) ghostWords(p board.Placed) string {
	return "outline of a " + p.Piece.Name() + " on " + b.name(p.Square)
}

func (b Board) rayWords(r ray) string {
	words := "arrow from " + b.name(r.from) + " to " + b.name(r.to)
	if r.blocked {
		return "dashed " + words
	}
	return words
}

func (b Board) diagram() string {
	if len(b.writings) == 0 {
		return b.position.String()
	}
	texts := map[board.Square]string{}
	for _, p := range b.position.Pieces {
		texts[p.Square] += p.Piece.String()
	}
	for _, w := range b.writings {
		texts[w.square] += w.text
	}
	var table Table
	for row := range b.position.Size.Height {
		cells := make([]any, b.position.Size.Width)
		for col := range cells {
			cells[col] = "."
			if text := texts[b.At(row, col)]; text != "" {
				cells[col] = text
			}
		}
		table.Add(cells...)
	}
	return table.Text()
}
