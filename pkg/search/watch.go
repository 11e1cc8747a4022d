package search

import "slices"

// guarded hands cut a copy of each path, and faults if it comes back changed.
func guarded[M comparable](cut Rule[M]) Rule[M] {
	allow := cut.Allow
	if allow == nil {
		return cut // the search names this mistake
	}
	var scratch []M
	cut.Allow = func(path []M, next M) bool {
		scratch = append(scratch[:0], path...)
		allowed := allow(slices.Clip(scratch), next)
		if !slices.Equal(scratch, path) {
			panic(&Fault[M]{Rule: cut.Name, Path: clone(path), Next: next})
		}
		return allowed
	}
	return cut
}

const notDropped = -1

// A watcher asks the cut just what a search with the cut would ask it, but
// allows every move.
type watcher[M comparable] struct {
	cut       Rule[M]
	droppedAt int // the first move of the current path that the cut refused
}

func (w *watcher[M]) allow(path []M, next M) bool {
	if w.droppedAt >= len(path) {
		w.droppedAt = notDropped
	}
	if w.droppedAt == notDropped && !w.cut.Allow(path, next) {
		w.droppedAt = len(path)
	}
	return true
}

// loss describes how the cut lost the solution just found, or is nil if it kept it.
func (w *watcher[M]) loss(solution []M) *Loss[M] {
	if w.droppedAt == notDropped {
		return nil
	}
	return &Loss[M]{Solution: solution, Path: clone(solution[:w.droppedAt]), Next: solution[w.droppedAt]}
}

// explained adds the cut's reason to a loss, which may be nil.
func (w *watcher[M]) explained(loss *Loss[M]) *Loss[M] {
	if loss != nil {
		j := judge[M]{rules: []Rule[M]{w.cut}, path: clone(loss.Path), next: loss.Next}
		defer j.blame()
		_, loss.Reason = j.explain()
	}
	return loss
}

// A classLedger records which classes still have a solution under the cut.
type classLedger[M comparable] struct {
	seen    map[string]*classEntry[M]
	inOrder []*classEntry[M]
}

type classEntry[M comparable] struct {
	lost *Loss[M] // the class's first solution, until one of them is kept
}

func (l *classLedger[M]) add(class string, loss *Loss[M]) {
	entry, ok := l.seen[class]
	if !ok {
		entry = &classEntry[M]{lost: loss}
		l.seen[class], l.inOrder = entry, append(l.inOrder, entry)
	}
	if loss == nil {
		entry.lost = nil
	}
}

func (l *classLedger[M]) settle() (kept int64, firstLost *Loss[M]) {
	for _, entry := range l.inOrder {
		if entry.lost == nil {
			kept++
		} else if firstLost == nil {
			firstLost = entry.lost
		}
	}
	return kept, firstLost
}
