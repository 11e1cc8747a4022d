// Package tuned is the covering search behind the method Auto.
package tuned

import (
	"context"

	"github.com/prunelab/prunelab/pkg/cover/internal/rules"
)

// Search tallies the covers of r.
func Search(ctx context.Context, r *rules.Rules, job rules.Job) (tally rules.Tally, finished bool) {
	switch squares := len(r.Squares); {
	case squares <= 64:
		return search[[1]uint64](ctx, r, job)
	case squares <= 128:
		return search[[2]uint64](ctx, r, job)
	default:
		return search[[4]uint64](ctx, r, job)
	}
}

func search[S set](ctx context.Context, r *rules.Rules, job rules.Job) (rules.Tally, bool) {
	t, parts := newTables[S](r), openings(r)
	return spread(ctx, job, len(parts), func(m *meter) func(int) {
		s := newSolver(t, m, job.Found)
		return func(part int) { s.open(parts[part]) }
	})
}

// tables are the rules' tables at the board's own width. Threads share them.
type tables[S set] struct {
	*rules.Rules
	all     S
	colours [2]S // dark and light
	covers  [rules.Kinds]*table[S]
	shadows [256]*table[S]
}

func newTables[S set](r *rules.Rules) *tables[S] {
	t := &tables[S]{Rules: r, all: narrow[S](r.All), colours: [2]S{narrow[S](r.Dark), narrow[S](r.All.Minus(r.Dark))}}
	for kind, covers := range r.Covers {
		if covers != nil {
			t.covers[kind] = narrowAll[S](covers[:])
		}
	}
	for from, shadows := range r.Shadows {
		t.shadows[from] = narrowAll[S](shadows)
	}
	return t
}

// An opening is one part of the search.
type opening struct {
	darkBishops, darkKnights int
	first                    square // of the lowest piece of the first kind
}

func openings(r *rules.Rules) (parts []opening) {
	bishops, knights := r.Count[rules.Bishop], r.Count[rules.Knight]
	for darkBishops := range bishops + 1 {
		if r.OppositeBishops && darkBishops != 1 || r.SameBishops && darkBishops == 1 {
			continue
		}
		for darkKnights := range knights + 1 {
			onDark := darkBishops + darkKnights
			if onDark > r.Dark.Len() || bishops+knights-onDark > len(r.Squares)-r.Dark.Len() {
				continue
			}
			for first := range r.Distinct.All() {
				parts = append(parts, opening{darkBishops, darkKnights, first})
			}
		}
	}
	return parts
}

const (
	dark = iota
	light
	both
)

type group[S set] struct {
	kind    rules.Kind
	colour  int // of the squares that it attacks
	left    int
	allowed S
	covers  *table[S]
}

const maxGroups = 8

type solver[S set] struct {
	*tables[S]
	*meter
	found    func(*rules.Position) bool
	groups   []group[S]
	left     [3]int
	placed   []placed
	reach    [][]S
	occupied S
	holes    S
	position rules.Position
}

type placed struct {
	kind   rules.Kind
	square square
}

func newSolver[S set](t *tables[S], m *meter, found func(*rules.Position) bool) *solver[S] {
	s := &solver[S]{tables: t, meter: m, found: found, placed: make([]placed, 0, len(t.Pieces))}
	for n := range len(t.Pieces) + 1 {
		s.reach = append(s.reach, make([]S, n))
	}
	return s
}

func (s *solver[S]) open(o opening) {
	s.groups, s.left = s.groups[:0], [3]int{}
	add := func(kind rules.Kind, count int, allowed S, colour int) {
		if count > 0 {
			s.groups = append(s.groups, group[S]{kind, colour, count, allowed, s.covers[kind]})
			s.left[colour] += count
		}
	}
	for _, kind := range []rules.Kind{rules.Amazon, rules.Queen, rules.Rook, rules.King} {
		add(kind, s.Count[kind], s.all, both)
	}
	add(rules.Bishop, o.darkBishops, s.colours[dark], dark)
	add(rules.Bishop, s.Count[rules.Bishop]-o.darkBishops, s.colours[light], light)
	add(rules.Knight, o.darkKnights, s.colours[dark], light)
	add(rules.Knight, s.Count[rules.Knight]-o.darkKnights, s.colours[light], dark)

	var later S
	for sq := range s.All.All() {
		if s.Lowest[sq] >= o.first {
			later = or(later, only[S](sq))
		}
	}
	var first *group[S]
	for i := range s.groups {
		if g := &s.groups[i]; g.kind == s.Pieces[0] {
			g.allowed = and(g.allowed, later)
			if some(and(g.allowed, only[S](o.first))) {
				first = g
			}
		}
	}
	if first != nil {
		s.place(first, o.first, s.all, s.Uncovered)
	}
}

func (s *solver[S]) place(g *group[S], sq square, need S, slack int) {
	if !s.step() {
		return
	}
	n := len(s.placed)
	if s.Strong {
		mine, shadows := g.covers[sq], s.shadows[sq]
		before, after := s.reach[n], s.reach[n+1]
		need = minus(s.all, s.holes)
		for i, p := range s.placed {
			mine = minus(mine, shadows[p.square])
			theirs := minus(before[i], s.shadows[p.square][sq])
			after[i], need = theirs, minus(need, theirs)
		}
		after[n], need = mine, minus(need, mine)
	} else {
		need = minus(need, g.covers[sq])
	}
	occupied := s.occupied
	s.placed, s.occupied = append(s.placed, placed{g.kind, sq}), or(occupied, only[S](sq))
	g.left--
	s.left[g.colour]--
	s.search(need, slack)
	s.left[g.colour]++
	g.left++
	s.placed, s.occupied = s.placed[:n], occupied
}

func (s *solver[S]) search(need S, slack int) {
	if !s.Strong && size(need) < slack {
		return
	}
	switch len(s.Pieces) - len(s.placed) {
	case 0:
		if size(need) == slack {
			s.record()
		}
		return
	case 1:
		for i := range s.groups {
			if g := &s.groups[i]; g.left > 0 {
				for squares := finishers(g.covers, minus(g.allowed, s.occupied), need, slack); some(squares); squares = rest(squares) {
					s.place(g, lowest(squares), need, slack)
				}
			}
		}
		return
	}

	var gains [maxGroups]int
	var capacity [3]int
	var saved [maxGroups]S
	for i := range s.groups {
		g := &s.groups[i]
		saved[i] = g.allowed
		if g.left == 0 {
			continue
		}
		squares, targets := minus(g.allowed, s.occupied), need
		if size(squares) < g.left {
			return
		}
		if g.colour != both {
			targets = and(need, s.colours[g.colour])
			if s.Free && g.kind == rules.Knight {
				capacity[1-g.colour] += g.left
			}
		}
		gains[i] = bestGain(g.covers, squares, targets)
		capacity[g.colour] += g.left * gains[i]
	}
	capacity[both] += slack
	if !s.within(need, capacity[0], capacity[1], capacity[2]) {
		return
	}

	var branches [maxGroups]S
	var hole S
	if minors := s.left[dark] + s.left[light]; size(need) <= slack || s.left[both] > 0 && s.left[both] <= minors {
		i := 0
		for s.groups[i].left == 0 {
			i++
		}
		branches[i] = minus(s.groups[i].allowed, s.occupied)
	} else {
		target := s.hardest(need)
		for i := range s.groups {
			if g := &s.groups[i]; g.left > 0 {
				branches[i] = and(minus(g.allowed, s.occupied), g.covers[target])
			}
		}
		if slack > 0 {
			hole = only[S](target)
		}
	}
	for i := range s.groups {
		g, squares := &s.groups[i], branches[i]
		if !some(squares) {
			continue
		}
		others := capacity
		others[g.colour] -= gains[i]
		for ; some(squares) && !s.stopped; squares = rest(squares) {
			sq := lowest(squares)
			g.allowed = minus(g.allowed, only[S](sq))
			after := minus(need, g.covers[sq])
			if s.within(after, others[0], others[1], others[2]) {
				s.place(g, sq, need, slack)
			}
		}
	}
	if some(hole) && s.step() {
		s.holes = or(s.holes, hole)
		s.search(minus(need, hole), slack-1)
		s.holes = minus(s.holes, hole)
	}
	for i := range s.groups {
		s.groups[i].allowed = saved[i]
	}
}

func (s *solver[S]) within(need S, onDark, onLight, anywhere int) bool {
	return max(size(and(need, s.colours[dark]))-onDark, 0)+max(size(and(need, s.colours[light]))-onLight, 0) <= anywhere
}

func (s *solver[S]) hardest(need S) (target square) {
	fewest := 1 << 30
	for ; some(need); need = rest(need) {
		sq, n := lowest(need), 0
		for i := range s.groups {
			if g := &s.groups[i]; g.left > 0 {
				n += size(and(minus(g.allowed, s.occupied), g.covers[sq]))
			}
		}
		if n < fewest {
			target, fewest = sq, n
		}
	}
	return target
}

func bestGain[S set](covers *table[S], squares, need S) (best int) {
	for ; some(squares); squares = rest(squares) {
		best = max(best, size(and(covers[lowest(squares)], need)))
	}
	return best
}

func finishers[S set](covers *table[S], squares, need S, slack int) (found S) {
	if slack == 0 {
		for ; some(need) && some(squares); need = rest(need) {
			squares = and(squares, covers[lowest(need)])
		}
		return squares
	}
	for ; some(squares); squares = rest(squares) {
		if sq := lowest(squares); size(minus(need, covers[sq])) <= slack {
			found = or(found, only[S](sq))
		}
	}
	return found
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
