package counter

const (
	// maxOpen is the most rows that a border leaves open: it has three queens or four.
	maxOpen = MaxN - 3
	// Up to this n the squares of an open row fit in 16 bits.
	maxNarrow = 18
	// batch is the most boards in one step. A step starts only when fewer than
	// batch boards wait on the level that it adds to, so none holds 2*batch.
	batch = 256
)

// A path stores partial boards and places queens on them. It keeps a stack of
// boards for each level, which is the number of rows still open. A board is
// the free squares of those rows; in the first of them, the squares not yet tried.
type path interface {
	// prepare makes the path ready for boards with these open rows.
	prepare(rows []row)
	// put stores a board at a position of its level's stack.
	put(rows []row, position int)
	// step places one queen on each board of a level in [from, to). If the first
	// row has a column that no later row can fill, she goes there and nowhere
	// else; otherwise on its first untried square. Boards with squares left to
	// try close up from position from. New boards in which every open row and
	// column has a free square go on the next level down, from position below.
	// It returns both new heights.
	step(level, from, to, below int) (height, heightBelow int)
}

// A worker is one thread of a count.
type worker struct {
	n    int
	path path
	// refill is called when the allowance is spent, and returns the next: 0 to stop.
	refill           func() int64
	allowance        int64 // nodes that may yet be placed
	nodes, solutions int64
	rows             []row
}

// spend asks to place some queens, and returns how many may be: 0 means stop.
func (w *worker) spend(queens int) int {
	if w.allowance == 0 {
		w.allowance = w.refill()
	}
	granted := min(int64(queens), w.allowance)
	w.allowance -= granted
	w.nodes += granted
	return int(granted)
}

// run searches from each root of a task, and reports whether it reached the end.
func (w *worker) run(task []root) bool {
	for len(task) > 0 {
		// Boards can share a batch if they have the same open rows and weight.
		first := task[0].border
		weight := first.classSize(w.n)
		w.rows = first.openRows(w.n, w.rows[:0])
		w.path.prepare(w.rows)
		boards := 0
		for ; len(task) > 0; task = task[1:] {
			r := task[0]
			if r.border.left != first.left || r.border.right != first.right || r.border.classSize(w.n) != weight {
				break
			}
			if r.owner && !w.placeBorder(weight) {
				return false
			}
			if r.first != 0 {
				w.rows = r.border.openRows(w.n, w.rows[:0])
				w.rows[0].free = r.first
				w.path.put(w.rows, boards)
				boards++
			}
		}
		if !w.drain(len(w.rows), boards, weight) {
			return false
		}
	}
	return true
}

// placeBorder counts a border's queens, which on the smallest boards are all the queens.
func (w *worker) placeBorder(weight int) bool {
	for range w.n - len(w.rows) {
		if w.spend(1) == 0 {
			return false
		}
	}
	if len(w.rows) == 0 {
		w.solutions += int64(weight)
	}
	return true
}

// drain searches below the boards on the top level. It always steps the
// deepest level that has a full batch, which bounds the stacks, and a smaller
// batch only on the top level, where no more boards can arrive.
func (w *worker) drain(top, boards, weight int) bool {
	var heights [maxOpen + 1]int
	heights[top] = boards
	for level := top; top > 0; {
		switch to := heights[level]; {
		case level < top && to < batch:
			level++
		case to == 0:
			top--
			level--
		default:
			// A batch starts at a multiple of eight, where vectors load fastest.
			from := to - w.spend(to-max(0, to-batch+7)&^7)
			if from == to {
				return false
			}
			if level == 1 {
				// Look-ahead has left each last queen her one square.
				w.solutions += int64((to - from) * weight)
				heights[1] = from
				continue
			}
			heights[level], heights[level-1] = w.path.step(level, from, to, heights[level-1])
			if heights[level-1] >= batch {
				level--
			}
		}
	}
	return true
}
