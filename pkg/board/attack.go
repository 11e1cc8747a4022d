package board

import "slices"

// An Attack says whether pieces block one another. Either way a piece never
// attacks its own square.
type Attack int

// The two kinds of attack.
const (
	Strong Attack = iota // as in chess: a ray reaches the first piece in its way, and stops there
	Weak                 // rays pass through pieces
)

func (a Attack) String() string {
	if a == Weak {
		return "weak"
	}
	return "strong"
}

// Attacks lists the squares of b that p attacks, in the order of
// [Size.Squares]. p need not be one of b's pieces.
func (b Board) Attacks(p Placed, attack Attack) []Square {
	var squares []Square
	b.eachAttack(p, b.blockers(attack), func(sq Square) { squares = append(squares, sq) })
	slices.SortFunc(squares, func(x, y Square) int { return b.Size.index(x) - b.Size.index(y) })
	return squares
}

// Uncovered lists the squares that no piece attacks, occupied ones included,
// in the order of [Size.Squares].
func (b Board) Uncovered(attack Attack) []Square {
	squares := b.Size.Squares()
	covered, blockers := make([]bool, len(squares)), b.blockers(attack)
	for _, p := range b.Pieces {
		b.eachAttack(p, blockers, func(sq Square) { covered[b.Size.index(sq)] = true })
	}
	return slices.DeleteFunc(squares, func(sq Square) bool { return covered[b.Size.index(sq)] })
}

// blockers marks, by index, the squares at which a ray stops.
func (b Board) blockers(attack Attack) []bool {
	blockers := make([]bool, max(b.Size.Width, 0)*max(b.Size.Height, 0))
	for _, p := range b.Pieces {
		if attack != Weak && b.Size.Contains(p.Square) {
			blockers[b.Size.index(p.Square)] = true
		}
	}
	return blockers
}

func (b Board) eachAttack(p Placed, blockers []bool, visit func(Square)) {
	if !b.Size.Contains(p.Square) {
		return
	}
	kind := kinds[p.Piece]
	for _, d := range kind.steps {
		if sq := d.from(p.Square); b.Size.Contains(sq) {
			visit(sq)
		}
	}
	for _, d := range kind.slides {
		for sq := d.from(p.Square); b.Size.Contains(sq); sq = d.from(sq) {
			visit(sq)
			if blockers[b.Size.index(sq)] {
				break
			}
		}
	}
}

func (d direction) from(sq Square) Square { return Square{sq.File + d.files, sq.Rank + d.ranks} }
