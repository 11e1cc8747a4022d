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
	// A border leaves at most n-3 rows open, and n goes up to 18 and to 24.
	maxNarrowLevel, maxWideLevel = 18 - 3, 24 - 3
	// maxHeld is how many words of a new board stay in registers; the rest wait in the frame.
	maxHeld = 6
)

type vector = reg.VecVirtual

func main() {
	flag.Parse()
	function("stepNarrow", "stepNarrow is avx2.step for two rows to a word.", narrow{}, maxNarrowLevel)
	function("stepWide", "stepWide is avx2.step for one row to a word.", wide{}, maxWideLevel)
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

// loop emits one level. Choosing a queen and testing a new board are long
// chains of dependent instructions, so a round overlaps three vectors of boards:
// it chooses the queens of the next, and stacks the survivors of the last.
func (s step) loop(level int) {
	Comment("Fill up the last vector with boards that have no free square.")
	zero := cleared()
	for w := range s.words(level) {
		VMOVDQU(zero, at(s.boards, s.to, w))
	}
	children := make([]Op, s.words(level-1))
	for w := range children {
		if w < maxHeld {
			children[w] = cleared()
		} else {
			children[w] = s.frame.Offset((w - maxHeld) * vectorBytes)
		}
	}
	survivors, kept := GP64(), GP64()
	XORL(survivors.As32(), survivors.As32())
	now := s.choose(level, s.vector(level, 0))
	VMOVMSKPS(s.nonZero(now.untried), kept.As32())

	loop := fmt.Sprint("loop", level)
	Label(loop)
	Comment("Choose the queens of the next round.")
	next := s.choose(level, s.vector(level, 1))

	Comment("Stack the survivors of the last round.")
	s.pack(children, survivors, s.children, s.below)

	Comment("Place this round's queens, and look ahead.")
	boards := s.vector(level, 0)
	VMOVMSKPS(s.place(now, s.laterRows(level, boards), children), survivors.As32())

	Comment("Close up the boards that have squares left to try.")
	top := len(boards) - 1
	boards[top] = s.withFirstRow(level, boards[top], now.untried)
	s.pack(boards, kept, s.boards, s.height)

	VMOVMSKPS(s.nonZero(next.untried), kept.As32())
	VMOVDQA(next.queen, now.queen)
	VMOVDQA(next.untried, now.untried)
	VMOVDQA(next.columns, now.columns)
	ADDQ(U8(vectorBytes/wordBytes), s.next)
	CMPQ(s.next, s.to)
	JLT(LabelRef(loop))
	s.pack(children, survivors, s.children, s.below)
}

// vector addresses the words of eight boards, so many vectors ahead of this round's.
func (s step) vector(level, ahead int) []Op {
	words := make([]Op, s.words(level))
	for w := range words {
		words[w] = at(s.boards, s.next, w).Offset(ahead * vectorBytes)
	}
	return words
}

// A choice is a square of the first row, the squares left to try after it, and the columns that it leaves open.
type choice struct{ queen, untried, columns vector }

func (s step) choose(level int, boards []Op) choice {
	rows := s.laterRows(level, boards)
	later := inRegister(rows[len(rows)-1])
	for _, word := range rows[:len(rows)-1] {
		later = op(VPOR, word, later)
	}
	later = s.merge(later)
	first := s.firstRow(level, boards[len(boards)-1])
	forced := op(VPANDN, first, later)
	unforced := op(VPAND, first, s.isZero(forced))
	squares := op(VPOR, forced, unforced)
	queen := op(VPANDN, squares, s.minusOne(squares))
	return choice{queen, op(VPANDN, unforced, queen), op(VPXOR, queen, op(VPOR, first, later))}
}

// place writes the new boards to children, and returns all ones for those in
// which every open row and column has a free square.
func (s step) place(c choice, laterRows, children []Op) vector {
	var least, union vector
	for w, word := range laterRows {
		child, held := children[w].(vector)
		if !held {
			child = YMM()
		}
		s.clearAttacked(word, c.queen, Mem{Base: s.reaches, Disp: 2 * vectorBytes * w}, child)
		if !held {
			VMOVDQU(child, children[w])
		}
		if w == 0 {
			least, union = child, child
		} else {
			least, union = s.least(least, child), op(VPOR, union, child)
		}
	}
	// An empty row turns the union to all ones, which is more columns than are ever open.
	return op(VPCMPEQD, c.columns, op(VPOR, s.merge(union), s.isZero(least)))
}

// pack pushes the chosen ones of eight boards onto a stack. It uses up chosen, a bit for each board.
func (s step) pack(words []Op, chosen reg.GPVirtual, stack, height reg.Register) {
	count := GP64()
	POPCNTL(chosen.As32(), count.As32())
	SHLL(U8(5), chosen.As32())
	permutation := inRegister(Mem{Base: s.packings, Index: chosen, Scale: 1})
	for w, word := range words {
		VMOVDQU(op(VPERMD, inRegister(word), permutation), at(stack, height, w))
	}
	ADDQ(count, height)
}
