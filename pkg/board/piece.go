package board

import "fmt"

// A Piece is a kind of chess piece. Its value is its letter. Pieces have no
// side, since the puzzles here have only one.
type Piece byte

// The pieces.
const (
	King   Piece = 'K'
	Queen  Piece = 'Q'
	Rook   Piece = 'R'
	Bishop Piece = 'B'
	Knight Piece = 'N'
	Amazon Piece = 'A' // a queen and a knight on one square
)

// A direction is a step of so many files and ranks.
type direction struct{ files, ranks int }

var (
	straight = []direction{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}
	diagonal = []direction{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}
	anyWay   = append(straight[:4:4], diagonal...)
	jumps    = []direction{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}
)

// kinds says how each piece attacks: by sliding any distance, or by one step.
var kinds = map[Piece]struct {
	name          string
	slides, steps []direction
}{
	King:   {name: "king", steps: anyWay},
	Queen:  {name: "queen", slides: anyWay},
	Rook:   {name: "rook", slides: straight},
	Bishop: {name: "bishop", slides: diagonal},
	Knight: {name: "knight", steps: jumps},
	Amazon: {name: "amazon", slides: anyWay, steps: jumps},
}

// String gives the piece's letter, such as "N".
func (p Piece) String() string { return string(rune(p)) }

// Name gives the piece's name, such as "knight".
func (p Piece) Name() string {
	if kind, ok := kinds[p]; ok {
		return kind.name
	}
	return fmt.Sprintf("unknown piece %q", rune(p))
}

// Placed is a piece on a square.
type Placed struct {
	Piece  Piece
	Square Square
}

// String gives the piece and its square, such as "Nf3".
func (p Placed) String() string { return p.Piece.String() + p.Square.String() }
