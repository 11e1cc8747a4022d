// Package repeats notices that a puzzle's Moves has listed a move twice, which multiplies its counts in silence.
// It looks on from outside the engine, and only reports: a bag with two like tiles rightly offers both.
package repeats

import (
	"fmt"
	"slices"
)

// mostMoves bounds what looking costs a long search. A slip in Moves shows long before.
const mostMoves = 20_000

// A Finder looks for the first repeat in one search.
type Finder[M comparable] struct {
	// Found tells the reader of it. It is empty if none was seen.
	Found string

	moves int // looked at so far; mostMoves once there is no need to look on
	seen  map[M]bool
	lists []list[M] // by depth, for Tried
}

// A list is the moves that have been tried so far after one path.
type list[M comparable] struct{ path, moves []M }

// Watch returns a Moves that shows its lists to f.
func (f *Finder[M]) Watch(moves func(path, buf []M) []M) func(path, buf []M) []M {
	return func(path, buf []M) []M {
		if f.moves >= mostMoves {
			return moves(path, buf)
		}
		listed := moves(path, buf)
		f.read(path, listed)
		return listed
	}
}

func (f *Finder[M]) read(path, listed []M) {
	if f.seen == nil {
		f.seen = map[M]bool{}
	}
	clear(f.seen)
	for _, move := range listed {
		if f.moves++; f.seen[move] {
			f.Found, f.moves = sentence(path, listed, move), mostMoves
			return
		}
		f.seen[move] = true
	}
}

// Tried is for the reader of a trace, who sees a list one move at a time, as each is placed or skipped. It keeps path.
func (f *Finder[M]) Tried(path []M, move M) {
	if f.moves >= mostMoves {
		return
	}
	for len(f.lists) <= len(path) {
		f.lists = append(f.lists, list[M]{})
	}
	f.lists = f.lists[:len(path)+1]
	l := &f.lists[len(path)]
	if !slices.Equal(l.path, path) {
		*l = list[M]{path: path}
	}
	if f.moves++; slices.Contains(l.moves, move) {
		f.Found, f.moves = sentence(path, l.moves, move), mostMoves
	}
	l.moves = append(l.moves, move)
}

func sentence[M comparable](path, listed []M, move M) string {
	where := "At the start"
	if len(path) > 0 {
		where = fmt.Sprintf("After the path %v", path)
	}
	said := fmt.Sprintf("%s, Moves listed the move %v twice. The search takes them for two moves, so a solution may be counted twice.", where, move)
	if len(path) > 0 && len(listed) >= len(path) && slices.Equal(listed[:len(path)], path) {
		said += " That list begins with the path itself: does Moves append to path, where it means buf?"
	}
	return said
}
