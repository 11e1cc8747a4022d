package cover_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/cover"
)

// A grid is the brute force's own board: a letter or a dot for each square,
// rank by rank. It uses no attack, colour or symmetry code but its own.
type grid struct {
	width, height int
	cells         []byte
}

func gridOf(b board.Board) grid {
	g := grid{b.Size.Width, b.Size.Height, []byte(strings.Repeat(".", b.Size.Width*b.Size.Height))}
	for _, p := range b.Pieces {
		g.cells[p.Square.Rank*g.width+p.Square.File] = byte(p.Piece)
	}
	return g
}

func (g grid) attacks(from, to int, blocking bool) bool {
	piece := g.cells[from]
	dx, dy := to%g.width-from%g.width, to/g.width-from/g.width
	distance := max(dx, -dx, dy, -dy)
	straight, diagonal := dx*dy == 0, dx*dx == dy*dy
	switch {
	case from == to:
		return false
	case piece == 'K':
		return distance == 1
	case dx*dx+dy*dy == 5:
		return piece == 'N' || piece == 'A'
	case straight && (piece == 'R' || piece == 'Q' || piece == 'A'), diagonal && (piece == 'B' || piece == 'Q' || piece == 'A'):
		step := (to - from) / distance
		for between := from + step; blocking && between != to; between += step {
			if g.cells[between] != '.' {
				return false
			}
		}
		return true
	}
	return false
}

func (g grid) uncovered(p cover.Puzzle) (n int) {
	var pieces []int
	for sq, cell := range g.cells {
		if cell != '.' {
			pieces = append(pieces, sq)
		}
	}
	for to, cell := range g.cells {
		attacked := slices.ContainsFunc(pieces, func(from int) bool { return g.attacks(from, to, p.Attack == board.Strong) })
		if !attacked && (cell == '.' || p.Occupied == cover.Must) {
			n++
		}
	}
	return n
}

func (g grid) bishopsSuit(p cover.Puzzle) bool {
	var onColour [2]int
	for sq, cell := range g.cells {
		if cell == 'B' {
			onColour[(sq%g.width+sq/g.width)%2]++
		}
	}
	if p.Bishops == cover.AnyColours || onColour[0]+onColour[1] != 2 {
		return true
	}
	return (onColour[0] == 1) != (p.Bishops == cover.SameColour)
}

// key names a position, and sorts as Result.Example says that covers do.
func (g grid) key() string {
	var key []byte
	for _, piece := range []byte("AQRBKN") {
		for sq, cell := range g.cells {
			if cell == piece {
				key = append(key, piece, byte(sq))
			}
		}
	}
	return string(key)
}

// leastImage returns the least key in g's class.
func (g grid) leastImage() string {
	least, image := g.key(), grid{g.width, g.height, make([]byte, len(g.cells))}
	for way := range 8 {
		if way&4 != 0 && g.width != g.height {
			continue
		}
		for sq, cell := range g.cells {
			x, y := sq%g.width, sq/g.width
			if way&1 != 0 {
				x = g.width - 1 - x
			}
			if way&2 != 0 {
				y = g.height - 1 - y
			}
			if way&4 != 0 {
				x, y = y, x
			}
			image.cells[y*g.width+x] = cell
		}
		least = min(least, image.key())
	}
	return least
}

// eachPosition visits every position of p's pieces, cover or not.
func eachPosition(p cover.Puzzle, visit func(grid)) {
	g, pieces := gridOf(board.Board{Size: p.Size}), slices.Sorted(slices.Values(p.Pieces))
	var place func(i, from int)
	place = func(i, from int) {
		if i == len(pieces) {
			if g.bishopsSuit(p) {
				visit(g)
			}
			return
		}
		if i > 0 && pieces[i] != pieces[i-1] {
			from = 0
		}
		for sq := from; sq < len(g.cells); sq++ {
			if g.cells[sq] == '.' {
				g.cells[sq] = byte(pieces[i])
				place(i+1, sq+1)
				g.cells[sq] = '.'
			}
		}
	}
	place(0, 0)
}

// bruteForce returns the sorted keys of p's covers, and of the least in each class.
func bruteForce(p cover.Puzzle) (positions, classes []string) {
	least := map[string]bool{}
	eachPosition(p, func(g grid) {
		if g.uncovered(p) == p.Uncovered {
			positions, least[g.leastImage()] = append(positions, g.key()), true
		}
	})
	slices.Sort(positions)
	return positions, slices.Sorted(maps.Keys(least))
}

// randomPuzzle returns a puzzle of at most so many positions on a board of the given size.
func randomPuzzle(rng *rand.Rand, size board.Size, mostPositions int64) cover.Puzzle {
	p := cover.Puzzle{Size: size, Attack: board.Attack(rng.IntN(2)), Occupied: cover.Occupied(rng.IntN(2))}
	// Few kinds make for like pieces, and for sets with no queen.
	letters := []string{"AQRBKN", "AQRBKN", "QRBBKNN", "RRBBKNN", "BBNK", "BN", "QR", "A", "B", "K", "N", "R"}[rng.IntN(12)]
	count, squares := map[byte]int64{}, size.Width*size.Height
	for positions := int64(1); len(p.Pieces) < squares && (p.Pieces == nil || rng.IntN(12) > 0); {
		letter := letters[rng.IntN(len(letters))]
		count[letter]++
		if positions = positions * int64(squares-len(p.Pieces)) / count[letter]; positions > mostPositions {
			break
		}
		p.Pieces = append(p.Pieces, board.Piece(letter))
	}
	if strings.Count(string(p.Pieces), "B") == 2 {
		p.Bishops = cover.Bishops(rng.IntN(4))
	}

	// Most numbers of uncovered squares have no position, so aim near the
	// best of a sample. Some puzzles then have few covers, and some none.
	p.Uncovered = squares
	for range 1 << rng.IntN(8) {
		g := gridOf(board.Board{Size: size})
		for i, sq := range rng.Perm(squares)[:len(p.Pieces)] {
			g.cells[sq] = byte(p.Pieces[i])
		}
		p.Uncovered = min(p.Uncovered, g.uncovered(p))
	}
	p.Uncovered = max(p.Uncovered-rng.IntN(2), 0)
	return p
}

func describe(p cover.Puzzle) string {
	return fmt.Sprintf("%v %s bishops=%d %v occupied=%d uncovered=%d", p.Size, string(p.Pieces), p.Bishops, p.Attack, p.Occupied, p.Uncovered)
}

var methods = map[string]cover.Method{"auto": cover.Auto, "mobility": cover.Mobility, "regions": cover.Regions}

// keysOf reads Positions or Classes to its end.
func keysOf(t *testing.T, list lister, p cover.Puzzle, method cover.Method) ([]string, cover.Result) {
	t.Helper()
	boards, result, err := list(t.Context(), p, cover.Options{Method: method})
	if err != nil {
		t.Fatalf("%s: %v", describe(p), err)
	}
	var keys []string
	for b := range boards {
		keys = append(keys, gridOf(b).key())
	}
	slices.Sort(keys)
	return keys, *result
}

func TestMethodsAgreeWithBruteForce(t *testing.T) {
	rng := rand.New(rand.NewPCG(1849, 0))
	const puzzles = 700
	solvable := 0
	for i := range puzzles {
		size := board.Size{Width: 1 + rng.IntN(5), Height: 1 + rng.IntN(5)}
		switch i % 10 {
		case 0: // sets of two and four words
			size = board.Size{Width: 1 + rng.IntN(16), Height: 1 + rng.IntN(16)}
		case 1, 2, 3:
			size.Height = size.Width
		}
		p := randomPuzzle(rng, size, 20_000)
		positions, classes := bruteForce(p)
		if len(positions) > 0 {
			solvable++
		}
		for name, method := range methods {
			got, result := keysOf(t, cover.Positions, p, method)
			if !slices.Equal(got, positions) || !result.Finished ||
				result.Positions != int64(len(positions)) || result.Classes != int64(len(classes)) {
				t.Fatalf("%s by %s: listed %d positions and got %+v, want %d in %d classes",
					describe(p), name, len(got), result, len(positions), len(classes))
			}
			if (result.Example == nil) != (positions == nil) || positions != nil && gridOf(*result.Example).key() != positions[0] {
				t.Fatalf("%s by %s: the example is not the least cover:\n%v", describe(p), name, result.Example)
			}
		}
		if got, _ := keysOf(t, cover.Classes, p, cover.Auto); !slices.Equal(got, classes) {
			t.Fatalf("%s: Classes does not list the least of each class", describe(p))
		}
	}
	if solvable < puzzles/2 || solvable > puzzles*19/20 {
		t.Errorf("%d of %d puzzles have a cover: too lopsided a sample", solvable, puzzles)
	}
}

// The deeper cuts of Auto need more pieces than a brute force can afford, so
// here Regions, which shares none of them, stands in for it.
func TestAutoAgreesWithRegionsOnLargerPuzzles(t *testing.T) {
	rng := rand.New(rand.NewPCG(1988, 0))
	solvable := 0
	for range 100 {
		p := randomPuzzle(rng, board.Size{Width: 4 + rng.IntN(6), Height: 4 + rng.IntN(6)}, 3e9)
		// Raise the number of uncovered squares until there are a few covers.
		for p.Uncovered = 0; p.Uncovered < 5; p.Uncovered++ {
			want := count(t, p, cover.Options{Method: cover.Regions, Budget: 150_000})
			if !want.Finished {
				break
			}
			if got := count(t, p, cover.Options{}); !sameAnswer(got, want) {
				t.Fatalf("%s: auto gives %+v, regions %+v", describe(p), got, want)
			}
			if want.Positions > 0 {
				solvable++
			}
		}
	}
	if solvable < 50 {
		t.Errorf("only %d puzzles with a cover were compared", solvable)
	}
}
