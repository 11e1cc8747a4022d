// Gen writes the AVX2 steps of package counter. It is a module of its own, so
// that programs which import the counter do not depend on avo.
//
// The contract of a step is at path.step in worker.go, and the layout of boards
// is in avx2_amd64.go. Each level gets its own loop, unrolled over a board's words.
package main

import (
	"flag"
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var laneLength = flag.Int("lane-length", 0, "words from one lane to the next")

const (
	wordBytes   = 4
	vectorBytes = 32
	// maxHeld is how many words of a new board stay in registers; the rest wait in the frame.
	maxHeld = 9
)

type vector = reg.VecVirtual

// A packing is what differs between boards with two rows to a word and with one.
type packing interface {
	words(rows int) int
	// takeQueen returns the first untried square of the first row, which is in
	// the top word, and that row and that word without it.
	takeQueen(level int, top vector) (queen, untried, keptTop vector)
	// dropFirstRow returns what a top word that holds two rows hands to the new board.
	dropFirstRow(top vector) vector
	// clearAttacked returns word without the squares that queen attacks.
	clearAttacked(word, queen vector, up, down Mem) vector
	// least keeps the smaller of each pair of rows, so that an empty row shows as 0.
	least(a, b vector) vector
	// tally returns four bytes that add up to the number of columns with a free
	// square, or to more than any level if a row is empty.
	tally(least, union vector) vector
}

func main() {
	flag.Parse()
	function("stepNarrow", "stepNarrow is avx2.step for two rows to a word.", narrow{}, 18-3)
	function("stepWide", "stepWide is avx2.step for one row to a word.", wide{}, 24-3)
	Generate()
}

// A step holds the general registers of one function. Positions count boards.
type step struct {
	packing
	boards, children, reaches, packings reg.Register
	next, to, height, below             reg.Register
	frame                               Mem
}

func function(name, doc string, p packing, maxLevel int) {
	TEXT(name, 0, "func(level int, boards, children, reaches, packings *uint32, from, to, below int) (height, heightBelow int)")
	Doc(doc)
	Pragma("noescape")
	load := func(name string) reg.Register { return Load(Param(name), GP64()) }
	s := step{
		packing: p,
		boards:  load("boards"), children: load("children"), reaches: load("reaches"), packings: load("packings"),
		next: load("from"), to: load("to"), height: load("from"), below: load("below"),
	}
	if spilled := p.words(maxLevel-1) - maxHeld; spilled > 0 {
		s.frame = AllocLocal(spilled * vectorBytes)
	}
	level := load("level")
	for l := 2; l < maxLevel; l++ {
		CMPQ(level, U8(l))
		JEQ(LabelRef(fmt.Sprint("level", l)))
	}
	for l := maxLevel; l >= 2; l-- {
		if l < maxLevel {
			Label(fmt.Sprint("level", l))
		}
		s.loop(l)
		JMP(LabelRef("done"))
	}
	Label("done")
	VZEROUPPER()
	Store(s.height, Return("height"))
	Store(s.below, Return("heightBelow"))
	RET()
}

// at addresses the w-th word of eight boards of a stack.
func at(stack, position reg.Register, w int) Mem {
	return Mem{Base: stack, Index: position, Scale: wordBytes, Disp: w * *laneLength * wordBytes}
}

func (s step) loop(level int) {
	words, childWords := s.words(level), s.words(level-1)
	Comment("Fill up the last vector with boards that have no free square in their first and last rows.")
	zero := YMM()
	VPXOR(zero, zero, zero)
	VMOVDQU(zero, at(s.boards, s.to, 0))
	VMOVDQU(zero, at(s.boards, s.to, words-1))

	loop := fmt.Sprint("loop", level)
	Label(loop)
	Comment("Take a queen from the first row.")
	top := op1(VMOVDQU, at(s.boards, s.next, words-1))
	queen, untried, keptTop := s.takeQueen(level, top)
	keep, kept := s.selection(op(VPCMPGTD, zero, untried))

	Comment("Close up the boards that have squares left to try, and build the new ones.")
	child := make([]Op, childWords)
	var least, union vector
	for w := words - 1; w >= 0; w-- {
		word := top
		if w == words-1 {
			VMOVDQU(op(VPERMD, keptTop, keep), at(s.boards, s.height, w))
			if w == childWords {
				continue
			}
			word = s.dropFirstRow(top)
		} else {
			word = op1(VMOVDQU, at(s.boards, s.next, w))
			VMOVDQU(op(VPERMD, word, keep), at(s.boards, s.height, w))
		}
		reach := Mem{Base: s.reaches, Disp: 2 * wordBytes * w}
		word = s.clearAttacked(word, queen, reach, reach.Offset(wordBytes))
		if least == nil {
			least, union = word, word
		} else {
			least, union = s.least(least, word), op(VPOR, union, word)
		}
		child[w] = word
		if w >= maxHeld {
			child[w] = s.frame.Offset((w - maxHeld) * vectorBytes)
			VMOVDQU(word, child[w])
		}
	}
	ADDQ(kept, s.height)

	Comment("Stack the new boards whose every row and column has a free square.")
	columns := op(VPMADDWD, splat(0x0001_0001), op(VPMADDUBSW, splat(0x0101_0101), s.tally(least, union)))
	survive, survivors := s.selection(op(VPCMPEQD, splat(uint32(level-1)), columns))
	for w, word := range child {
		VMOVDQU(op(VPERMD, word, survive), at(s.children, s.below, w))
	}
	ADDQ(survivors, s.below)

	ADDQ(U8(vectorBytes/wordBytes), s.next)
	CMPQ(s.next, s.to)
	JLT(LabelRef(loop))
}

// selection returns the permutation that moves the chosen boards to the front
// of a vector, and their number.
func (s step) selection(chosen vector) (permutation vector, count reg.Register) {
	set, number := GP64(), GP64()
	VMOVMSKPS(chosen, set.As32())
	POPCNTL(set.As32(), number.As32())
	SHLL(U8(5), set.As32())
	return op1(VMOVDQU, Mem{Base: s.packings, Index: set, Scale: 1}), number
}
