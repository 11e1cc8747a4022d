package view

import "github.com/prunelab/prunelab/pkg/board"

// byValue orders the pieces that share a square.
var byValue = []board.Piece{board.Amazon, board.Queen, board.King, board.Rook, board.Bishop, board.Knight}

const pedestal = "M24 79h52v9H24z"

// outlines are the pieces, each in a square of side 100. They are paths and
// not glyphs, so that no font can lack them or turn them into emoji.
var outlines = map[board.Piece]string{
	board.King: pedestal + "M30 75L19 50C14 36 34 29 46 41V28H37V20H46V11H54V20H63V28H54V41C66 29 86 36 81 50L70 75z",
	board.Queen: pedestal + "M28 75L16 35A6 6 0 1 1 22 33L35 53L35 24A6 6 0 1 1 41 23L50 50L59 23A6 6 0 1 1 65 24L65 53L78 33" +
		"A6 6 0 1 1 84 35L72 75z",
	board.Rook:   pedestal + "M30 75L35 40L27 34V16H37V24H45V16H55V24H63V16H73V34L65 40L70 75z",
	board.Bishop: pedestal + "M35 75L39 65C24 54 33 36 46 24A7 7 0 1 1 54 24L58 28L47 46L52 49L62 33C71 44 73 57 61 65L65 75z",
	board.Knight: pedestal + "M29 75C29 62 44 57 47 45L28 56L18 47L35 25L38 11L47 19C70 21 77 48 72 75zM38 33a3 3 0 1 0 6 0a3 3 0 1 0-6 0z",
	// The amazon is a knight that wears the queen's crown.
	board.Amazon: pedestal + "M29 75C30 66 43 63 46 55L28 63L19 55L36 35H62C72 45 75 60 72 75zM37 44a3 3 0 1 0 6 0a3 3 0 1 0-6 0z" +
		"M35 31L27 10L41 20L49 6L57 20L71 10L63 31z",
}
