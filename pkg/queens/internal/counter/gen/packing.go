package main

import (
	"slices"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// A packing is what differs between boards with two rows to a word and with
// one. A value of one row, such as a queen, fills both halves of a narrow word.
type packing interface {
	words(rows int) int
	// firstRow and withFirstRow read and replace the first row, in a board's top word.
	firstRow(level int, top Op) vector
	withFirstRow(level int, top Op, row vector) vector
	// laterRows returns the words of a board without its first row.
	laterRows(level int, board []Op) []Op
	// clearAttacked writes word, less the squares that queen attacks, to result.
	clearAttacked(word Op, queen vector, reach Mem, result vector)
	// merge returns the union of a word's rows.
	merge(word vector) vector
	// least, minusOne and isZero work on each row apart.
	least(a, b vector) vector
	minusOne(rows vector) vector
	isZero(rows vector) vector
	// nonZero sets a word's top bit if its row has a square.
	nonZero(row vector) vector
}

// narrow boards have two 16-bit rows to a word. On odd levels the first row has the top word to itself.
type narrow struct{}

func (narrow) words(rows int) int { return (rows + 1) / 2 }

func (narrow) firstRow(level int, top Op) vector {
	if level%2 == 1 {
		return inRegister(top)
	}
	return shuffleWords(top, 2, 3, 2, 3)
}

func (narrow) withFirstRow(level int, top Op, row vector) vector {
	if level%2 == 1 {
		return row
	}
	word := YMM()
	VPBLENDW(U8(0b0101_0101), top, row, word)
	return word
}

func (narrow) laterRows(level int, board []Op) []Op {
	lower, top := board[:len(board)-1], board[len(board)-1]
	if level%2 == 1 {
		return lower
	}
	return append(slices.Clone(lower), shuffleWords(top, 0, 1, 0, 1))
}

func (narrow) clearAttacked(word Op, queen vector, reach Mem, result vector) {
	VPANDN(word, op(VPOR, op(VPMULLW, reach, queen), op(VPMULHUW, reach.Offset(vectorBytes), queen)), result)
}

func (narrow) merge(word vector) vector    { return op(VPOR, word, shuffleWords(word, 2, 3, 0, 1)) }
func (narrow) least(a, b vector) vector    { return op(VPMINUW, a, b) }
func (narrow) minusOne(rows vector) vector { return op(VPADDW, splat(0xffff_ffff), rows) }
func (narrow) isZero(rows vector) vector   { return op(VPCMPEQW, splat(0), rows) }
func (narrow) nonZero(row vector) vector   { return op(VPADDUSW, splat(0x7fff_7fff), row) }

// wide boards have one row to a word.
type wide struct{}

func (wide) words(rows int) int                          { return rows }
func (wide) firstRow(_ int, top Op) vector               { return inRegister(top) }
func (wide) withFirstRow(_ int, _ Op, row vector) vector { return row }
func (wide) laterRows(_ int, board []Op) []Op            { return board[:len(board)-1] }

func (wide) clearAttacked(word Op, queen vector, reach Mem, result vector) {
	diagonals := op(VPOR, op(VPSLLVD, reach, queen), op(VPSRLVD, reach, queen))
	VPANDN(word, op(VPOR, queen, diagonals), result)
}

func (wide) merge(word vector) vector    { return word }
func (wide) least(a, b vector) vector    { return op(VPMINUD, a, b) }
func (wide) minusOne(rows vector) vector { return op(VPADDD, splat(0xffff_ffff), rows) }
func (wide) isZero(rows vector) vector   { return op(VPCMPEQD, splat(0), rows) }
func (wide) nonZero(row vector) vector   { return op(VPADDD, splat(0x7fff_ffff), row) }
