package counter

import "golang.org/x/sys/cpu"

func avx2Path() func(n int) path {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasPOPCNT {
		return nil
	}
	return newAVX2
}

// avx2 is the path that steps eight boards at once. A board is some 32-bit
// words, and each word has a lane of its own, so one load brings that word of
// eight boards.
//
// Rows are stored last first, which keeps each in its place from level to
// level. A word holds one wide row or two narrow ones; a narrow row without a
// partner fills both halves.
type avx2 struct {
	rowsPerWord int
	levels      [maxOpen + 1]avx2Level
}

type avx2Level struct {
	lanes   []lane
	reaches []reach // one for each word
}

// A lane is one word of all the boards on a stack. A step pads the last vector
// and reads one ahead, so it needs room for two more.
type lane [laneLength]uint32

// laneLength is built into the assembly, by the go:generate line in counter.go.
const laneLength = 2*batch + 16

// A reach turns the bit of a queen in the row above into the squares that she
// attacks in the rows of one word. For a wide row up is the distance
// to shift by. Narrow rows need a distance for each half, which AVX2 can only
// get by multiplying: the low half of one product is the queen's column and
// one diagonal, and the high half of the other is the other diagonal.
type reach struct{ up, down [8]uint32 }

func splat(w uint32) [8]uint32 { return [8]uint32{w, w, w, w, w, w, w, w} }

func newAVX2(n int) path {
	p := &avx2{rowsPerWord: 1}
	if n <= maxNarrow {
		p.rowsPerWord = 2
	}
	for level := 1; level <= n-3; level++ {
		words := (level + p.rowsPerWord - 1) / p.rowsPerWord
		p.levels[level] = avx2Level{make([]lane, words), make([]reach, words)}
	}
	return p
}

// word returns the rows in the low and the high half of a board's w-th word.
func (p *avx2) word(rows []row, w int) (low, high row) {
	i := len(rows) - 1 - w*p.rowsPerWord
	return rows[i], rows[max(0, i-1)]
}

func (p *avx2) put(rows []row, position int) {
	lanes := p.levels[len(rows)].lanes
	for w := range lanes {
		low, high := p.word(rows, w)
		lanes[w][position] = low.free
		if p.rowsPerWord == 2 {
			lanes[w][position] |= high.free << 16
		}
	}
}

func (p *avx2) prepare(rows []row) {
	for ; len(rows) > 1; rows = rows[1:] {
		reaches := p.levels[len(rows)-1].reaches
		for w := range reaches {
			low, high := p.word(rows[1:], w)
			a, b := distance(rows[0].index, low.index), distance(rows[0].index, high.index)
			if p.rowsPerWord == 2 {
				reaches[w] = reach{up: splat((1 | 1<<a) | (1|1<<b)<<16), down: splat(1<<(16-a) | 1<<(32-b))}
			} else {
				reaches[w] = reach{up: splat(uint32(a))}
			}
		}
	}
}

func (p *avx2) step(level, from, to, below int) (height, heightBelow int) {
	this, next := &p.levels[level], &p.levels[level-1]
	if p.rowsPerWord == 2 {
		return stepNarrow(level, &this.lanes[0][0], &next.lanes[0][0], &next.reaches[0].up[0], &packings[0][0], from, to, below)
	}
	return stepWide(level, &this.lanes[0][0], &next.lanes[0][0], &next.reaches[0].up[0], &packings[0][0], from, to, below)
}

// packings lists the set bits of each byte: the permutation that moves those
// boards of a vector to its front.
var packings = func() (table [256][8]uint32) {
	for set := range table {
		packed := table[set][:0]
		for board := range uint32(8) {
			if set>>board&1 == 1 {
				packed = append(packed, board)
			}
		}
	}
	return table
}()
