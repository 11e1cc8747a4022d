package main

import (
	"encoding/binary"
	"fmt"
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// op emits an instruction with two sources, and returns its result in a new register.
func op[F func(a, b, to Op) | func(...Op)](instruction F, a, b Op) vector {
	to := YMM()
	switch emit := any(instruction).(type) {
	case func(a, b, to Op):
		emit(a, b, to)
	case func(...Op):
		emit(a, b, to)
	}
	return to
}

// op1 is op for one source.
func op1[F func(a, to Op) | func(...Op)](instruction F, a Op) vector {
	to := YMM()
	switch emit := any(instruction).(type) {
	case func(a, to Op):
		emit(a, to)
	case func(...Op):
		emit(a, to)
	}
	return to
}

var constants = map[string]Mem{}

// constant returns a vector of read-only data, given each of its bytes.
func constant(name string, byteAt func(i int) byte) Mem {
	if _, ok := constants[name]; !ok {
		constants[name] = GLOBL(name, RODATA|NOPTR)
		var data [vectorBytes]byte
		for i := range data {
			data[i] = byteAt(i)
		}
		for i := 0; i < len(data); i += 8 {
			DATA(i, U64(binary.LittleEndian.Uint64(data[i:])))
		}
	}
	return constants[name]
}

// splat is a constant with the same word for each board.
func splat(word uint32) Mem {
	return constant(fmt.Sprintf("splat%08x", word), func(i int) byte { return byte(word >> (i % wordBytes * 8)) })
}

// shuffleWords rearranges the four bytes of each word.
func shuffleWords(v vector, order ...byte) vector {
	name := fmt.Sprintf("shuffle%x", order)
	return op(VPSHUFB, constant(name, func(i int) byte { return byte(i%16&^3) + order[i%wordBytes] }), v)
}

// blendHalves takes each word's low half from low, and its high half from high.
func blendHalves(low, high vector) vector {
	to := YMM()
	VPBLENDW(U8(0b1010_1010), high, low, to)
	return to
}

// countLowNibbles replaces each byte with the number of ones in its low four bits.
func countLowNibbles(v vector) vector {
	table := constant("nibbleOnes", func(i int) byte { return byte(bits.OnesCount(uint(i % 16))) })
	return op(VPSHUFB, op(VPAND, splat(0x0f0f_0f0f), v), op1(VMOVDQU, table))
}
