package tuned

import (
	"math/bits"

	"github.com/prunelab/prunelab/pkg/cover/internal/bitboard"
	"github.com/prunelab/prunelab/pkg/cover/internal/rules"
)

// maxSquad is the most pieces in a squad. Tables for three cost about as much
// to build and read as they save.
const maxSquad = 2

// A squad is a few minors that attack one colour of a one-word board. A row of
// its tables has a bit for every way to place them. Each value of each byte of
// a patch has its row, so three ANDs test 64 ways against a whole patch.
type squad struct {
	words     int      // in a row
	all       []uint64 // rows of the ways that cover all of a byte's squares
	allButOne []uint64 // and of those that miss one at most
}

// A patch is a set of squares of one colour.
type patch uint32

// fold packs squares of one colour into half a word. Whatever the board's
// width, squares 2k and 2k+1 differ in colour, so they can share a bit.
func fold(squares uint64) patch {
	pairs := (squares | squares>>1) & 0x5555_5555_5555_5555
	return patch(pairs | pairs>>31)
}

func newSquad(r *rules.Rules, attacks colour, bishops, knights int) *squad {
	targets := r.Dark
	if attacks == light {
		targets = r.All.Minus(r.Dark)
	}
	var ways []patch // what each covers
	byKnights := unions(r.Covers[rules.Knight], r.All.Minus(targets), knights)
	for _, byBishops := range unions(r.Covers[rules.Bishop], targets, bishops) {
		for _, covered := range byKnights {
			ways = append(ways, fold((byBishops|covered)&targets.Words()[0]))
		}
	}

	words := (len(ways) + 63) / 64
	q := &squad{words, make([]uint64, 4*256*words), make([]uint64, 4*256*words)}
	for way, covered := range ways {
		mark := func(i int, need byte) { q.row(q.all, i, need)[way/64] |= 1 << (way % 64) }
		for i := range 4 {
			mark(i, 0)
		}
		for ; covered != 0; covered &= covered - 1 {
			bit := bits.TrailingZeros32(uint32(covered))
			mark(bit/8, 1<<(bit%8))
		}
	}
	// Every other row follows from those of its lowest square and of the rest.
	for i := range 4 {
		copy(q.row(q.allButOne, i, 0), q.row(q.all, i, 0))
		for need := byte(1); need != 0; need++ {
			first, others := q.row(q.all, i, need&-need), need&(need-1)
			othersAll, othersButOne := q.row(q.all, i, others), q.row(q.allButOne, i, others)
			all, allButOne := q.row(q.all, i, need), q.row(q.allButOne, i, need)
			for w := range words {
				all[w], allButOne[w] = othersAll[w]&first[w], othersButOne[w]&first[w]|othersAll[w]
			}
		}
	}
	return q
}

// unions returns what n like pieces cover, for each way to stand them on squares.
func unions(covers *[bitboard.Capacity]bitboard.Set, squares bitboard.Set, n int) (ways []uint64) {
	if n == 0 {
		return []uint64{0}
	}
	for sq := range squares.All() {
		for _, others := range unions(covers, squares.Minus(bitboard.UpTo(sq)), n-1) {
			ways = append(ways, covers[sq].Words()[0]|others)
		}
	}
	return ways
}

// row returns the row for byte i of a patch.
func (q *squad) row(table []uint64, i int, need byte) []uint64 {
	return table[(i*256+int(need))*q.words:][:q.words]
}

// covers reports whether some way covers all of need.
func (q *squad) covers(need patch) bool {
	a, b, c, d := q.row(q.all, 0, byte(need)), q.row(q.all, 1, byte(need>>8)), q.row(q.all, 2, byte(need>>16)), q.row(q.all, 3, byte(need>>24))
	var ways uint64
	for w := range a {
		ways |= a[w] & b[w] & c[w] & d[w]
	}
	return ways != 0
}

// coversAllButOne reports whether some way misses one square of need at most.
func (q *squad) coversAllButOne(need patch) bool {
	a, b, c, d := q.row(q.all, 0, byte(need)), q.row(q.all, 1, byte(need>>8)), q.row(q.all, 2, byte(need>>16)), q.row(q.all, 3, byte(need>>24))
	a1, b1, c1, d1 := q.row(q.allButOne, 0, byte(need)), q.row(q.allButOne, 1, byte(need>>8)), q.row(q.allButOne, 2, byte(need>>16)), q.row(q.allButOne, 3, byte(need>>24))
	var ways uint64
	for w := range a {
		ways |= (a1[w]&b[w]|a[w]&b1[w])&c[w]&d[w] | a[w]&b[w]&(c1[w]&d[w]|c[w]&d1[w])
	}
	return ways != 0
}
