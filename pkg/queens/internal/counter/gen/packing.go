package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// narrow boards have two 16-bit rows to a word.
type narrow struct{}

func (narrow) words(rows int) int { return (rows + 1) / 2 }

func (narrow) takeQueen(level int, top vector) (queen, untried, keptTop vector) {
	first := top
	if level%2 == 0 {
		first = shuffleWords(top, 2, 3, 2, 3)
	}
	rest := op(VPAND, first, op(VPADDW, splat(0xffff_ffff), first))
	keptTop = rest
	if level%2 == 0 {
		keptTop = blendHalves(top, rest)
	}
	// Shifted, so that the row compares as a positive number.
	return op(VPXOR, first, rest), op(VPSRLD, U8(16), rest), keptTop
}

func (narrow) dropFirstRow(top vector) vector { return shuffleWords(top, 0, 1, 0, 1) }

func (narrow) clearAttacked(word, queen vector, up, down Mem) vector {
	word = op(VPANDN, word, op(VPMULLW, op1(VPBROADCASTD, up), queen))
	return op(VPANDN, word, op(VPMULHUW, op1(VPBROADCASTD, down), queen))
}

func (narrow) least(a, b vector) vector { return op(VPMINUW, a, b) }

func (narrow) tally(least, union vector) vector {
	union = op(VPOR, union, shuffleWords(union, 2, 3, 0, 1))
	counts := countLowNibbles(blendHalves(union, op(VPSRLW, U8(4), union)))
	return op(VPOR, counts, op(VPCMPEQW, splat(0), least))
}

// wide boards have one row to a word.
type wide struct{}

func (wide) words(rows int) int { return rows }

func (wide) takeQueen(_ int, top vector) (queen, untried, keptTop vector) {
	rest := op(VPAND, top, op(VPADDD, splat(0xffff_ffff), top))
	return op(VPXOR, top, rest), rest, rest
}

func (wide) dropFirstRow(vector) vector { panic("a wide word holds one row") }

func (wide) clearAttacked(word, queen vector, up, _ Mem) vector {
	distance := op1(VPBROADCASTD, up)
	diagonals := op(VPOR, op(VPSLLVD, distance, queen), op(VPSRLVD, distance, queen))
	return op(VPANDN, word, op(VPOR, queen, diagonals))
}

func (wide) least(a, b vector) vector { return op(VPMINUD, a, b) }

func (wide) tally(least, union vector) vector {
	counts := op(VPADDB, countLowNibbles(union), countLowNibbles(op(VPSRLD, U8(4), union)))
	return op(VPOR, counts, op(VPCMPEQD, splat(0), least))
}
