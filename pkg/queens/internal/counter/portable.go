package counter

import "math/bits"

// portable is the path for any CPU. A board is a few 64-bit words with a field
// for each open row, the first row lowest, so that one operation tests or
// changes several rows. No branch depends on a board: each is written to the
// top of its stack, and the stack grows by 1 or 0.
type portable struct {
	columns int // inside the border
	width   int // of a field: 16 or 32 bits
	levels  [maxOpen + 1]portableLevel
}

type portableLevel struct {
	words  int      // in a board
	boards []uint64 // the stack
	ones   []uint64 // a board with the lowest bit of each open row's field
	safe   []uint64 // for each column, the board of squares that a queen there in the row above leaves free
}

func newPortable(n int) path {
	p := &portable{columns: n - 2, width: 32}
	if n <= maxNarrow {
		p.width = 16
	}
	for level := 1; level <= n-3; level++ {
		words := max(2, (level*p.width+63)/64)
		l := portableLevel{words, make([]uint64, 2*batch*words), make([]uint64, words), make([]uint64, p.width*words)}
		for i := range level {
			p.set(l.ones, i, 1)
		}
		p.levels[level] = l
	}
	return p
}

// set adds squares to a board's i-th row.
func (p *portable) set(board []uint64, i int, squares uint64) {
	at := uint(i * p.width)
	board[at/64] |= squares << (at % 64)
}

func (p *portable) start(rows []row) {
	top := &p.levels[len(rows)]
	clear(top.boards[:top.words])
	for i, r := range rows {
		p.set(top.boards, i, uint64(r.free))
	}
	all := uint64(1)<<p.columns - 1
	for ; len(rows) > 1; rows = rows[1:] {
		l := &p.levels[len(rows)-1]
		clear(l.safe)
		for i, r := range rows[1:] {
			away := distance(rows[0].index, r.index)
			for column := range p.columns {
				p.set(l.safe[column*l.words:], i, all&^attacked(column, away))
			}
		}
	}
}

func (p *portable) step(level, from, to, below int) (height, heightBelow int) {
	this, next := &p.levels[level], &p.levels[level-1]
	if p.width == 16 && this.words == 2 {
		return stepTwoWords(this, next, level-1, from, to, below)
	}
	width := uint(p.width)
	firstRow := uint64(1)<<width - 1
	height = from
	for i := from; i < to; i++ {
		board := this.boards[i*this.words:][:this.words]
		child := next.boards[below*next.words:][:next.words]
		safe := next.safe[bits.TrailingZeros64(board[0])*next.words:][:len(child)]
		ones := next.ones[:len(child)]
		kept := this.boards[height*this.words:][:len(board)]
		var borrows, columns uint64
		word := board[0]
		kept[0] = word & (word - 1)
		height += oneIf(kept[0]&firstRow != 0)
		for w := range child {
			rows := word >> (width & 63)
			if w+1 < len(board) {
				word = board[w+1]
				kept[w+1] = word
				rows |= word << ((64 - width) & 63)
			}
			rows &= safe[w]
			child[w] = rows
			borrows |= (rows - ones[w]) &^ rows
			columns |= rows
		}
		columns |= columns >> 32
		columns |= columns >> (width & 31)
		emptyRows := borrows & (ones[0] << ((width - 1) & 63))
		below += oneIf(emptyRows|uint64(bits.OnesCount64(columns&firstRow)^(level-1)) == 0)
	}
	return height, below
}

// stepTwoWords is step for eight 16-bit rows or fewer, where most nodes are.
func stepTwoWords(this, next *portableLevel, open, from, to, below int) (height, heightBelow int) {
	const tops = 0x8000_8000_8000_8000
	boards, children := (*[4 * batch]uint64)(this.boards), (*[4 * batch]uint64)(next.boards)
	safe, ones := (*[32]uint64)(next.safe), (*[2]uint64)(next.ones)
	// Positions count words here, and the mask spares their bounds checks.
	const inRange = 4*batch - 2
	height, below = 2*from, 2*below
	for i := 2 * from; i < 2*to; i += 2 {
		low, high := boards[i&inRange], boards[i&inRange+1]
		column := bits.TrailingZeros64(low|1<<63) & 15
		untried := low & (low - 1)
		boards[height&inRange], boards[height&inRange+1] = untried, high
		height += 2 * oneIf(uint16(untried) != 0)

		low, high = (low>>16|high<<48)&safe[2*column], high>>16&safe[2*column+1]
		children[below&inRange], children[below&inRange+1] = low, high
		// Taking 1 from each field sets a top bit that was clear only if some field is 0.
		emptyRows := ((low-ones[0])&^low | (high-ones[1])&^high) & tops
		columns := low | high
		columns |= columns >> 32
		columns |= columns >> 16
		below += 2 * oneIf(emptyRows|uint64(bits.OnesCount64(columns&0xffff)^open) == 0)
	}
	return height / 2, below / 2
}

// oneIf compiles to no branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
