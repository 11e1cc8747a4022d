package tuned

import (
	"math"

	"github.com/prunelab/prunelab/pkg/cover/internal/rules"
)

// A group holds the unplaced pieces that are alike in kind and colour.
type group[S set] struct {
	kind    rules.Kind
	attacks colour
	covers  *table[S]
	left    int
	allowed S // the squares not yet tried
}

// maxGroups allows for four kinds of major, and two kinds of minor on each colour.
const maxGroups = 8

type placement struct {
	kind   rules.Kind
	square square
}

// A solver is one thread's search. Its methods pass along need, the squares
// not yet covered, and slack, how many of those may stay so.
type solver[S set] struct {
	*tables[S]
	*meter
	found func(*rules.Position) bool

	groups        []group[S]    // majors by falling mobility, then minors
	left, knights [both + 1]int // unplaced pieces, and the knights among them, by the colour that they attack

	placed   []placement
	occupied S
	holes    S     // squares chosen to stay uncovered, and so left out of need
	reach    [][]S // reach[n][i] is what piece i covers, blocked by the first n
	position rules.Position
}

func newSolver[S set](t *tables[S], m *meter, found func(*rules.Position) bool) *solver[S] {
	s := &solver[S]{tables: t, meter: m, found: found, placed: make([]placement, 0, len(t.Pieces))}
	for n := range len(t.Pieces) + 1 {
		s.reach = append(s.reach, make([]S, n))
	}
	return s
}

// adjust changes the number of g's unplaced pieces.
func (s *solver[S]) adjust(g *group[S], by int) {
	g.left += by
	s.left[g.attacks] += by
	if g.kind == rules.Knight {
		s.knights[g.attacks] += by
	}
}

// vacant returns the squares on which a piece of g may go.
func (s *solver[S]) vacant(g *group[S]) S { return minus(g.allowed, s.occupied) }

// place puts a piece on sq, searches on, and takes it back. The caller has
// taken the piece out of g.
func (s *solver[S]) place(g *group[S], sq square, need S, slack int) {
	if !s.step() {
		return
	}
	if s.Strong {
		need = s.needAfterBlocking(g.covers[sq], sq)
	} else {
		need = minus(need, g.covers[sq])
	}
	placed, occupied := len(s.placed), s.occupied
	s.placed, s.occupied = append(s.placed, placement{g.kind, sq}), or(occupied, only[S](sq))
	s.search(need, slack)
	s.placed, s.occupied = s.placed[:placed], occupied
}

// needAfterBlocking lets a new piece on sq and the placed ones block each other.
func (s *solver[S]) needAfterBlocking(covered S, sq square) S {
	n := len(s.placed)
	before, after, shadows := s.reach[n][:n], s.reach[n+1][:n+1], s.shadows[sq]
	need := minus(s.squares[both], s.holes)
	for i, p := range s.placed {
		covered = minus(covered, shadows[p.square])
		after[i] = minus(before[i], s.shadows[p.square][sq])
		need = minus(need, after[i])
	}
	after[n] = covered
	return minus(need, covered)
}

func (s *solver[S]) search(need S, slack int) {
	switch left := len(s.Pieces) - len(s.placed); {
	case left == 0:
		if size(need) == slack {
			s.record()
		}
	case !s.Strong && size(need) < slack:
		// Too much is covered already, and nothing can uncover it.
	case left == 1:
		g := &s.groups[s.firstGroup()]
		// Nothing after the last piece reads the groups, so it can stay in its own.
		for squares := finishers(g.covers, s.vacant(g), need, slack); some(squares); squares = rest(squares) {
			s.place(g, lowest(squares), need, slack)
		}
	default:
		s.branch(need, slack)
	}
}

// branch tries either every square for one piece, or every way to deal with one square.
func (s *solver[S]) branch(need S, slack int) {
	var b bound
	if !s.measure(&b, need, slack) {
		return
	}
	var allowed [maxGroups]S
	for i := range s.groups {
		allowed[i] = s.groups[i].allowed
	}

	majors, minors := s.left[both], s.left[dark]+s.left[light]
	if size(need) <= slack || 0 < majors && majors <= minors {
		s.tryEach(s.firstGroup(), s.squares[both], &b, need, slack)
	} else {
		target := s.hardest(need)
		for i := range s.groups {
			if g := &s.groups[i]; g.left > 0 {
				s.tryEach(i, g.covers[target], &b, need, slack)
			}
		}
		// Every attack on the target is now forbidden, so it stays uncovered.
		if hole := only[S](target); slack > 0 && s.step() {
			s.holes = or(s.holes, hole)
			s.search(minus(need, hole), slack-1)
			s.holes = minus(s.holes, hole)
		}
	}

	for i := range s.groups {
		s.groups[i].allowed = allowed[i]
	}
}

// tryEach tries a piece of group i on each vacant one of squares, and forbids
// them to the group as it goes.
func (s *solver[S]) tryEach(i int, squares S, b *bound, need S, slack int) {
	g := &s.groups[i]
	squares = and(squares, s.vacant(g))
	others := b.capacity
	others.add(-1, g.attacks, b.gains[i])
	s.adjust(g, -1)
	for ; some(squares) && !s.stopped; squares = rest(squares) {
		sq := lowest(squares)
		g.allowed = minus(g.allowed, only[S](sq))
		// The gains were measured on need, so they say nothing of the squares
		// that this piece will uncover by blocking. Those wait for place.
		after := minus(need, g.covers[sq])
		onDark, onLight := size(and(after, s.squares[dark])), size(and(after, s.squares[light]))
		if !others.suffices(onDark, onLight) {
			continue
		}
		tighter := dark
		if onLight-others.minors[light] > onDark-others.minors[dark] {
			tighter = light
		}
		if s.left[both] > 0 || s.squadsSuffice(after, slack, tighter) {
			s.place(g, sq, need, slack)
		}
	}
	s.adjust(g, +1)
}

// firstGroup returns the index of the first group with a piece left.
func (s *solver[S]) firstGroup() (i int) {
	for s.groups[i].left == 0 {
		i++
	}
	return i
}

// hardest returns the square of need that can be covered in the fewest ways.
func (s *solver[S]) hardest(need S) (target square) {
	fewest := math.MaxInt
	for ; some(need); need = rest(need) {
		sq, ways := lowest(need), 0
		for i := range s.groups {
			if g := &s.groups[i]; g.left > 0 {
				ways += size(and(s.vacant(g), g.covers[sq]))
			}
		}
		if ways < fewest {
			target, fewest = sq, ways
		}
	}
	return target
}

// finishers returns those of squares from which one piece covers all of need but slack.
func finishers[S set](covers *table[S], squares, need S, slack int) (found S) {
	if slack > 1 {
		for ; some(squares); squares = rest(squares) {
			if sq := lowest(squares); size(minus(need, covers[sq])) <= slack {
				found = or(found, only[S](sq))
			}
		}
		return found
	}
	var perfect S // with a slack of one, the squares that have missed nothing yet
	if slack == 1 {
		perfect = squares
	}
	for ; some(need) && some(squares); need = rest(need) {
		attackers := covers[lowest(need)]
		squares, perfect = or(and(squares, attackers), perfect), and(perfect, attackers)
	}
	return squares
}

func (s *solver[S]) record() {
	s.position = rules.Position{}
	for _, p := range s.placed {
		s.position.Put(p.kind, p.square)
	}
	if s.Record(s.Rules, &s.position) && s.found != nil && !s.found(&s.position) {
		s.stop()
	}
}
