package counter

// portable is the path for any CPU. A board is a head and its later rows. Those
// are stored last first, several to a word, so that one operation tests or
// changes them all.
//
// No branch depends on a board: each is written to the top of its stack, and
// the stack then grows by one board or by none.
type portable struct {
	columns int  // inside the border
	width   uint // of a row: 16 or 32 bits
	levels  [maxOpen + 1]*portableLevel
}

type portableLevel struct {
	heads [stackSize]head
	words []portableWord // at least two; a new board has its first row here too, until it gets its head
}

type head struct {
	untried uint32 // squares of the first row
	columns uint32 // that are open
}

// A portableWord is one word of all the boards on a stack.
type portableWord struct {
	rows [stackSize]uint64
	ones uint64     // the lowest bit of each open row
	safe [32]uint64 // by hash, the squares that a queen in the row above leaves free
}

// Positions are always below stackSize. Reducing them by it anyway costs less than a bounds check.
const stackSize = 2 * batch

// hash numbers the 32 words that have one bit set from 0 to 31, by a de Bruijn
// sequence. Counting trailing zeros is slower in the instructions that Go may assume.
func hash(queen uint32) uint32 { return queen * 0x077c_b531 >> 27 }

func newPortable(n int) path {
	p := &portable{columns: max(0, n-2), width: 32}
	if n <= maxNarrow {
		p.width = 16
	}
	for level := 1; level <= n-3; level++ {
		last, _ := p.locate(level - 1)
		l := &portableLevel{words: make([]portableWord, max(2, last+1))}
		for fromLast := range level {
			w, shift := p.locate(fromLast)
			l.words[w].ones |= 1 << shift
		}
		p.levels[level] = l
	}
	return p
}

// locate says where a row is in a board.
func (p *portable) locate(fromLast int) (word int, shift uint) {
	at := uint(fromLast) * p.width
	return int(at / 64), at % 64
}

func (p *portable) prepare(rows []row) {
	all := uint64(1)<<p.columns - 1
	for ; len(rows) > 1; rows = rows[1:] {
		words := p.levels[len(rows)-1].words
		for w := range words {
			clear(words[w].safe[:])
		}
		for i, r := range rows[1:] {
			w, shift := p.locate(len(rows) - 2 - i)
			for column := range p.columns {
				words[w].safe[hash(1<<column)] |= all &^ attacked(column, distance(rows[0].index, r.index)) << shift
			}
		}
	}
}

func (p *portable) put(rows []row, position int) {
	words := p.levels[len(rows)].words
	for w := range words {
		words[w].rows[position] = 0
	}
	for i, r := range rows {
		w, shift := p.locate(len(rows) - 1 - i)
		words[w].rows[position] |= uint64(r.free) << shift
	}
	p.makeHeads(len(rows), position, position+1)
}

func (p *portable) step(level, from, to, below int) (height, heightBelow int) {
	this, next := p.levels[level], p.levels[level-1]
	if p.width == 16 && len(next.words) == 2 {
		heightBelow = placeTwoWords(this, next, uint(from), uint(to), uint(below))
		topWord, shift := p.locate(level - 2)
		makeHeadsTwoWords(next, topWord, shift, uint(below), uint(heightBelow))
		return closeUpTwoWords(this, uint(from), uint(to)), heightBelow
	}
	heightBelow = p.placeQueens(this, next, uint(from), uint(to), uint(below))
	p.makeHeads(level-1, below, heightBelow)
	return closeUp(this, len(next.words), uint(from), uint(to)), heightBelow
}

// union merges the rows of a word.
func union(rows uint64, width uint) uint32 {
	half := uint32(rows | rows>>32)
	if width == 16 {
		return uint32(uint16(half | half>>16))
	}
	return half
}

// borrows has the top bit of some row set if, and only if, one of the rows is empty.
func borrows(rows, ones uint64) uint64 { return (rows - ones) &^ rows }

// newHead chooses the squares to try in the first row, given the columns that later rows can fill.
func newHead(first, later uint32) head {
	untried := first
	forced := first &^ later
	if lowest := forced & -forced; forced != 0 {
		untried = lowest
	}
	return head{untried, first | later}
}

// placeQueens stacks on next the boards that survive a queen on their first untried square.
func (p *portable) placeQueens(this, next *portableLevel, from, to, below uint) int {
	children := next.words
	boards := this.words[:len(children)]
	tops := children[0].ones << (p.width - 1)
	for i := from; i < to; i++ {
		h := this.heads[i%stackSize]
		queen := h.untried & -h.untried
		free, empty := placeQueen(boards, children, i, below, hash(queen))
		below += uint(oneIf(empty&tops|uint64(union(free, p.width)^(h.columns^queen)) == 0))
	}
	return int(below)
}

// placeQueen writes one new board, and returns the union of its words and of
// their borrows. Inlined, its loop would run out of registers.
//
//go:noinline
func placeQueen(boards, children []portableWord, from, to uint, hash uint32) (free, empty uint64) {
	boards, from, to, hash = boards[:len(children)], from%stackSize, to%stackSize, hash%32
	for w := range children {
		child := &children[w]
		rows := boards[w].rows[from] & child.safe[hash]
		child.rows[to] = rows
		free |= rows
		empty |= borrows(rows, child.ones)
	}
	return free, empty
}

// makeHeads moves the first row of each new board into its head.
func (p *portable) makeHeads(level, from, to int) {
	l := p.levels[level]
	w, shift := p.locate(level - 1)
	top, lower := &l.words[w].rows, l.words[:w]
	for i := uint(from); i < uint(to); i++ {
		first := top[i%stackSize] >> shift
		later := top[i%stackSize] ^ first<<shift
		top[i%stackSize] = later
		for w := range lower {
			later |= lower[w].rows[i%stackSize]
		}
		l.heads[i%stackSize] = newHead(uint32(first), union(later, p.width))
	}
}

// closeUp crosses off each board's first untried square, and drops the boards that have no other.
func closeUp(l *portableLevel, words int, from, to uint) int {
	var kept [batch]uint16
	count := uint(0)
	for i := from; i < to; i++ {
		h := l.heads[i%stackSize]
		h.untried &= h.untried - 1
		l.heads[(from+count)%stackSize], kept[count%batch] = h, uint16(i)
		count += uint(oneIf(h.untried != 0))
	}
	for w := range l.words[:words] {
		rows := &l.words[w].rows
		for i, at := range kept[:count] {
			rows[(from+uint(i))%stackSize] = rows[at%stackSize]
		}
	}
	return int(from + count)
}

// oneIf compiles to no branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
