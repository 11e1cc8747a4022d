package board

// A Symmetry is a turn or a reflection that maps a board onto itself.
type Symmetry struct {
	name string
	size Size
	// It swaps files with ranks, and then reverses either or both.
	swap, reverseFiles, reverseRanks bool
}

// Symmetries lists the board's symmetries, the identity first: eight for a
// square board, and four for any other.
func (s Size) Symmetries() []Symmetry {
	symmetries := []Symmetry{
		{"identity", s, false, false, false},
		{"mirror left to right", s, false, true, false},
		{"mirror top to bottom", s, false, false, true},
		{"half turn", s, false, true, true},
		{"quarter turn clockwise", s, true, false, true},
		{"quarter turn anticlockwise", s, true, true, false},
		{"mirror in the rising diagonal", s, true, false, false},
		{"mirror in the falling diagonal", s, true, true, true},
	}
	if s.Width != s.Height {
		return symmetries[:4:4]
	}
	return symmetries
}

// String names the symmetry, such as "half turn".
func (y Symmetry) String() string { return y.name }

// Square gives the square to which y takes sq.
func (y Symmetry) Square(sq Square) Square {
	if y.swap {
		sq.File, sq.Rank = sq.Rank, sq.File
	}
	if y.reverseFiles {
		sq.File = y.size.Width - 1 - sq.File
	}
	if y.reverseRanks {
		sq.Rank = y.size.Height - 1 - sq.Rank
	}
	return sq
}

// Board gives the image of b under y.
func (y Symmetry) Board(b Board) Board {
	image := Board{Size: b.Size}
	for _, p := range b.Pieces {
		image.Pieces = append(image.Pieces, Placed{p.Piece, y.Square(p.Square)})
	}
	for _, sq := range b.Forbidden {
		image.Forbidden = append(image.Forbidden, y.Square(sq))
	}
	return image
}

// Class names b's class: two boards have the same Class just when a symmetry
// takes one to the other. The name is the FEN of one board of the class.
func (b Board) Class() string {
	class := b.FEN()
	for _, y := range b.Size.Symmetries()[1:] {
		class = min(class, y.Board(b).FEN())
	}
	return class
}
