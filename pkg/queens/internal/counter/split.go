package counter

import "math/bits"

// Split names the rule by which tasks deals the search out to shards. Stored
// results carry it, so any change to what a shard holds needs a new name: that
// includes the order of borders, each class's representative and the first row.
const Split = "border-centre-1"

// A task is the work that a thread takes at one time: the boards with one
// border, and the first open row's queen on one of some squares.
type task struct {
	border border
	owner  bool   // whether this task counts the border's own queens, as one task of each border does
	first  uint32 // the squares, as in row.free
}

// Up to this n a whole border is a moment's work, and its pieces would be too
// small to fill the batches.
const maxWholeBorders = 18

// tasks lists the work of one shard, numbered from 0. A piece is a border and a
// square for the first open row's queen. Pieces are dealt round like cards, so
// each shard is an even sample of the whole search.
func tasks(n, shard, shards int) []task {
	var list []task
	var rows []row
	dealt := 0
	for _, b := range scattered(borders(n)) {
		next := task{border: b, owner: dealt%shards == shard}
		if rows = b.openRows(n, rows[:0]); len(rows) > 0 {
			for free := rows[0].free; free != 0; free &= free - 1 {
				if dealt%shards == shard {
					next.first |= free & -free
					if n > maxWholeBorders {
						list = append(list, next)
						next = task{border: b}
					}
				}
				dealt++
			}
		}
		if next.owner || next.first != 0 {
			list = append(list, next)
		}
	}
	return list
}

// scattered reorders borders by their bit-reversed positions. Neighbours cost
// alike, so only in such an order does the share done foretell the time left.
func scattered(borders []border) []border {
	list := make([]border, 0, len(borders))
	width := bits.Len(uint(len(borders)))
	for i := range uint32(1) << width {
		if from := int(bits.Reverse32(i) >> (32 - width)); from < len(borders) {
			list = append(list, borders[from])
		}
	}
	return list
}
