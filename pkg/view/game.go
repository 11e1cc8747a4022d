package view

import (
	_ "embed"
	"maps"
	"slices"

	"github.com/prunelab/prunelab/pkg/board"
)

var (
	//go:embed play_position.js
	playPositionScript string
	//go:embed play_picture.js
	playPictureScript string
	//go:embed play_memory.js
	playMemoryScript string
	//go:embed play.js
	playScript string
	//go:embed play.css
	playStyle string
)

// widestGame is the most that board.Parse reads, so every FEN shown can be pasted.
const widestGame = 64

// A game is all that the browser knows of a board to play on, so that its
// script needs no rule of chess. play_position.js has the matching type.
// Squares are numbered in reading order, from the top left.
type game struct {
	Goal     string `json:"goal"`
	Adds     string `json:"adds"`     // the piece that the reader may add and remove, if any
	Wanted   int    `json:"wanted"`   // how many of it solve the puzzle
	Opposite string `json:"opposite"` // the piece whose pair must stand on opposite colours, if any

	Columns int                 `json:"columns"`
	Squares []gameSquare        `json:"squares"`
	Kinds   map[string]gameKind `json:"kinds"` // by letter
	Start   []gamePiece         `json:"start"`

	// The picture is the ground, with stamps on it. A stamp is centred on the origin.
	Ground string            `json:"ground"`
	Stamps map[string]string `json:"stamps"`
	Corner [2]float64        `json:"corner"` // of the top left square
	Extent [2]float64        `json:"extent"`
	Pixels int               `json:"pixels"`
}

type gameSquare struct {
	Name      string `json:"name"`
	Dark      bool   `json:"dark,omitempty"`
	Forbidden bool   `json:"forbidden,omitempty"`
}

type gameKind struct {
	Name  string    `json:"name"`
	Rays  []gameRay `json:"rays"`
	Stamp string    `json:"stamp"`
}

// A gameRay is a step to the right and a step down, and how often it may be taken.
type gameRay [3]int

type gamePiece struct {
	Letter string `json:"letter"`
	Square int    `json:"square"`
}

// view shows still, and sets the game up from its position.
func (g game) view(still Board, caption string) View {
	start := still.position
	if min(start.Size.Width, start.Size.Height) < 1 {
		return Note("There is no board to play on: its size is " + start.Size.String() + ".")
	}
	frame := Frame{Picture: still, Caption: caption + "\nFEN: " + start.FEN()}
	if max(start.Size.Width, start.Size.Height) > widestGame {
		return Stack(frame, Notef("This board is too large to play on: the most is %d squares a side.", widestGame))
	}
	g.setOut(still)
	g.paint(still)
	content := `<div class="prunelab-still">` + frame.HTML() + `</div>` + hint("To play on this board, run this cell.") +
		scripted(playStyle, g, playPositionScript, playPictureScript, playMemoryScript, playScript)
	return rendered{block("play", "margin:6px 0", content), frame.Text()}
}

func (g *game) setOut(b Board) {
	size := b.position.Size
	g.Columns, g.Kinds, g.Start = size.Width, map[string]gameKind{}, []gamePiece{}
	for row := range size.Height {
		for col := range size.Width {
			sq := b.At(row, col)
			g.Squares = append(g.Squares, gameSquare{b.name(sq), sq.Dark(), slices.Contains(b.position.Forbidden, sq)})
		}
	}
	know := func(piece board.Piece) {
		if _, known := g.Kinds[piece.String()]; !known {
			outline := stamp(nil, func(p boardPainter) { p.piece(piece, "p", "", 0, 0, 1) })
			g.Kinds[piece.String()] = gameKind{piece.Name(), raysOf(piece, size), outline}
		}
	}
	for _, p := range b.position.Pieces {
		know(p.Piece)
		g.Start = append(g.Start, gamePiece{p.Piece.String(), b.row(p.Square)*size.Width + p.Square.File})
	}
	for _, letter := range []byte(g.Adds) {
		know(board.Piece(letter))
	}
}

// raysOf learns a piece's rays from package board. It stands the piece in the
// middle of a board so large that every move possible on size fits.
func raysOf(piece board.Piece, size board.Size) []gameRay {
	middle := board.Square{File: size.Width - 1, Rank: size.Height - 1}
	large := board.Board{Size: board.Size{Width: 2*size.Width - 1, Height: 2*size.Height - 1}}
	reach := map[[2]int]int{}
	for _, sq := range large.Attacks(board.Placed{Piece: piece, Square: middle}, board.Weak) {
		right, down := sq.File-middle.File, middle.Rank-sq.Rank
		steps := gcd(right, down)
		reach[[2]int{right / steps, down / steps}]++
	}
	rays := []gameRay{}
	for _, step := range slices.SortedFunc(maps.Keys(reach), func(a, b [2]int) int { return slices.Compare(a[:], b[:]) }) {
		rays = append(rays, gameRay{step[0], step[1], reach[step]})
	}
	return rays
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// paint takes the game's artwork from the painter of still boards, so that the two look alike.
func (g *game) paint(b Board) {
	empty := Board{position: board.Board{Size: b.position.Size, Forbidden: b.position.Forbidden}, style: b.style}.painter()
	g.Ground, g.Pixels = empty.markup(), empty.width
	g.Corner, g.Extent = [2]float64{empty.margin, empty.top}, empty.extent
	markStamp := func(kind Mark, standing ...board.Placed) string {
		return stamp(standing, func(p boardPainter) { p.mark(mark{kind: kind}) })
	}
	g.Stamps = map[string]string{
		"cross": markStamp(Cross), "crossOnAPiece": markStamp(Cross, board.Placed{}), "border": markStamp(Border), "dot": markStamp(Dot),
	}
}

// stamp is what paint draws on a board of one square, centred on the origin.
func stamp(standing []board.Placed, paint func(boardPainter)) string {
	square := Chess(board.Board{Size: board.Size{Width: 1, Height: 1}, Pieces: standing})
	p := boardPainter{drawing: &drawing{}, Board: square, margin: -side / 2, top: -side / 2}
	paint(p)
	return p.markup()
}
