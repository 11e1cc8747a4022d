package board_test

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/pkg/board"
)

func pick[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

// randomBoard is square half of the time, and may stack its pieces. They come
// in the order that Parse gives.
func randomBoard(rng *rand.Rand, maxSide int) board.Board {
	size := board.Size{Width: 1 + rng.IntN(maxSide), Height: 1 + rng.IntN(maxSide)}
	size.Height = pick(rng, size.Height, size.Width)
	b, density := board.Board{Size: size}, pick(rng, 0.03, 0.15, 0.5)
	for _, sq := range size.Squares() {
		for _, piece := range []board.Piece("ABKNQR") {
			if rng.Float64() < density/6 {
				b.Pieces = append(b.Pieces, board.Placed{Piece: piece, Square: sq})
			}
		}
		if rng.Float64() < density/6 {
			b.Forbidden = append(b.Forbidden, sq)
		}
	}
	return b
}

// cellsOf spells each square, top row first.
func cellsOf(b board.Board, empty string) [][]string {
	rows := make([][]string, b.Size.Height)
	for i := range rows {
		rows[i] = make([]string, b.Size.Width)
	}
	cell := func(sq board.Square) *string { return &rows[len(rows)-1-sq.Rank][sq.File] }
	for _, p := range b.Pieces {
		*cell(p.Square) += p.Piece.String()
	}
	for _, sq := range b.Forbidden {
		*cell(sq) += "x"
	}
	for _, sq := range b.Size.Squares() {
		if text := cell(sq); *text == "" {
			*text = empty
		} else if len(*text) > 1 {
			*text = "(" + *text + ")"
		}
	}
	return rows
}

// label adds a header and a column of labels: chess's, Black's view of them, or the card's.
func label(rng *rand.Rand, rows [][]string) [][]string {
	view := pick(rng, "white", "black", "card")
	header := make([]string, len(rows[0]))
	for file := range header {
		header[file] = strings.TrimSuffix(board.Square{File: file}.String(), "1")
		if view == "card" {
			header[file] = strconv.Itoa(file)
		}
	}
	if view == "black" {
		slices.Reverse(header)
		slices.Reverse(rows)
	}
	for i, row := range rows {
		number := map[string]int{"white": len(rows) - i, "black": i + 1, "card": i}[view]
		if view == "black" {
			slices.Reverse(row)
		}
		rows[i] = slices.Insert(row, 0, strconv.Itoa(number))
	}
	return slices.Insert(rows, 0, slices.Insert(header, 0, ""))
}

// write gives b in a random form. doubtful says that the form does not fix the
// board's edges, so that Parse may refuse it.
func write(rng *rand.Rand, b board.Board) (text string, doubtful bool) {
	form := pick(rng, "fen", "diagram", "diagram", "table", "table", "markdown")
	empty, labelled := pick(rng, ".", "-", "_"), pick(rng, false, true)
	if form != "diagram" && (b.Size.Width > 1 || labelled) {
		empty = pick(rng, empty, "", "")
	}
	if form == "markdown" && empty == "" && b.Size.Height == b.Size.Width+1 {
		labelled = true // or an empty top row would be the empty header of a square board
	}
	doubtful = form != "fen" && !labelled && b.Size.Width != b.Size.Height && (empty == "" || form == "markdown" || form == "table" && !strings.Contains(b.String(), "."))
	rows := cellsOf(b, empty)
	style := pick(rng, strings.ToUpper, strings.ToLower, func(text string) string {
		return with(text, "K", "♔", "Q", "♛", "R", "♖\ufe0e", "B", "♝", "N", "♘")
	})
	for _, row := range rows {
		for i := range row {
			row[i] = style(row[i])
		}
	}
	if b.Size.Width == 2 && !labelled && slices.ContainsFunc(rows, func(row []string) bool { return row[0]+row[1] == "ab" }) {
		doubtful = true
	}
	if labelled {
		rows = label(rng, rows)
	}
	before, between, after := "", "", ""
	switch form {
	case "fen":
		return style(b.FEN()) + pick(rng, "", " w - -", " b KQkq - 0 1") + "\n", fitsOnes(b)
	case "diagram":
		before, between = pick(rng, "", "    ", "\t\t"), pick(rng, "", " ", "\u00a0")
		if labelled && b.Size.Width > 9 {
			between = " "
		}
		if b.Size.Width == 1 && !strings.Contains(b.String(), ".") {
			before = "" // tabs would make this a table's last column
		}
	case "table":
		quote := pick(rng, "", `"`)
		before, between, after = quote, quote+pick(rng, ",", ";", "\t")+quote, quote
	case "markdown":
		before, between, after = "| ", " | ", " |"
	}
	for i, row := range rows {
		text += before + strings.Join(row, between) + after + "\n"
		if i == 0 && form == "markdown" {
			text += strings.Repeat("|---", len(row)) + "|\n"
		}
	}
	return text, doubtful
}

// save wraps and encodes a text in a random way.
func save(rng *rand.Rand, text string) string {
	text = fmt.Sprintf(pick(rng, "%s", "%s", "```\n%s```", "Board 1\n%s", "Kling's problem\n\n```text\n%s```\n", "%s\nThe end\n"), text)
	text = with(pick(rng, "", "\n\n")+text+pick(rng, "", "\n \n"), "\n", pick(rng, "\n", "\r\n"))
	text = pick(rng, "", "\ufeff") + text
	return pick(rng, text, text, inUTF16(text, binary.LittleEndian), inUTF16(text, binary.BigEndian))
}

func TestBoardsSurviveEveryForm(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	for range 3000 {
		want := randomBoard(rng, pick(rng, 2, 3, 3, 5, 5, 9, 9, 12, 30))
		text, doubtful := write(rng, want)
		raw := save(rng, text)
		got, err := board.Parse(raw)
		if !reflect.DeepEqual(got, want) && (err == nil || !doubtful) {
			t.Errorf("%s written as %q, saved as %.60q: got %s, %v", want.FEN(), text, raw, got.FEN(), err)
		}
	}
}

func TestBoardsSurviveTheirOwnFENAndDiagram(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	for range 500 {
		want := randomBoard(rng, pick(rng, 1, 2, 2, 3, 4, 8, 8, 16, 16, 64))
		for _, text := range []string{want.FEN(), want.String()} {
			if got, err := board.Parse(text); !reflect.DeepEqual(got, want) && (err == nil || !fitsOnes(want)) {
				t.Fatalf("Parse(%q) = %s, %v", text, got.FEN(), err)
			}
		}
	}
}

// A slip in one square must give an error: never a smaller board, nor another one.
func TestOneWrongSymbolIsAlwaysRefused(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 9))
	for range 3000 {
		b := randomBoard(rng, 8)
		if b.Size.Width < 2 {
			continue
		}
		between := pick(rng, "", " ", ",", "\t")
		rows := cellsOf(b, pick(rng, ".", "-", "_"))
		pick(rng, rows[0], rows[len(rows)-1])[rng.IntN(b.Size.Width)] = pick(rng, "p", "o", "Z", "e", "?", "*", "#", "+", "=", "é")
		text := pick(rng, "", "Board 1\n")
		for _, row := range rows {
			text += strings.Join(row, between) + "\n"
		}
		wantRefusal(t, text, "line ")
	}
}

// fitsOnes reports whether b's FEN is also that of a smaller, square board with a 1 for each empty square.
func fitsOnes(b board.Board) bool {
	ranks := strings.Split(regexp.MustCompile(`\(\w+\)`).ReplaceAllString(b.FEN(), "Q"), "/")
	return b.Size.Width > len(ranks) &&
		!slices.ContainsFunc(ranks, func(rank string) bool { return len(rank) != len(ranks) || strings.ContainsAny(rank, "023456789") })
}

func join(rows [][]string, betweenCells, betweenRows string) string {
	lines := make([]string, len(rows))
	for i, row := range rows {
		lines[i] = strings.Join(row, betweenCells)
	}
	return strings.Join(lines, betweenRows)
}

func TestAFENMayBeJoinedAsInAnAddress(t *testing.T) {
	rng := rand.New(rand.NewPCG(10, 10))
	for range 1000 {
		b := randomBoard(rng, 12)
		if b.Size.Height < 2 || fitsOnes(b) {
			continue
		}
		record := pick(rng, strings.ToUpper, strings.ToLower)(b.FEN()) + pick(rng, "", " w", " b", " w - -", " b KQkq e3 0 1")
		joined := with(record, " ", pick(rng, "_", "+", "%20"), "/", pick(rng, "/", "/", "%2F"))
		wantFEN(t, with(pick(rng, "@", "@\n", "FEN: @", "fen=@", "https://example.org/editor/@?color=white", "example.org/analysis/@#0",
			"https://example.org/analysis/fromPosition/@", "[Try it](https://example.org/analysis?fen=@&flip=true)", "<http://example.org/editor/@>.",
		), "@", joined), b.FEN())
	}
	wantFEN(t, "Q__/___/__b", "Q2/3/2B")
	wantFEN(t, "Q../._b", "Q2/2B")
	wantRefusal(t, "https://example.org/analysis/game/live/1234", "no board found")
}

func TestA1MayStandForEachEmptySquare(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 11))
	for range 1000 {
		want := randomBoard(rng, pick(rng, 3, 4, 8, 16))
		text := join(cellsOf(want, "1"), "", "/") + " w - -"
		got, err := board.Parse(text)
		switch {
		case reflect.DeepEqual(got, want):
		case strings.Contains(text, "111") || !strings.Contains(text, "11"):
			t.Errorf("Parse(%q) = %s, %v", text, got.FEN(), err)
		case want.Size.Width == want.Size.Height:
			wantRefusal(t, text, "if 11 is eleven empty squares")
		default: // it is the very FEN of a wider board
			wantFEN(t, text, strings.Fields(text)[0])
		}
	}
}

func TestDigitsSideBySide(t *testing.T) {
	for text, want := range map[string]string{
		"Q111/11N1/1111/1R11":            sampleFEN,
		"Q12/2N1/22/1R11":                sampleFEN,
		"Q11/1N1":                        "Q2/1N1",
		"12/12/12":                       "12/12/12",
		"Q11/11Q":                        "Q11/11Q",
		strings.Repeat("11/", 10) + "11": strings.Repeat("11/", 10) + "11",
	} {
		wantFEN(t, text, want)
	}
	for text, parts := range map[string]string{
		"Q11/11Q/Q11":        "12 wide if 11 is eleven empty squares, and 3 wide if it is two",
		"Q111/11N1/111/1R11": `rank 2 (row 2): "111" has 3 squares, but the board is 4 wide`,
		"12/12/12/2Q":        `"2Q" has 3 squares, but the board is 12 wide`,
		"128/128":            "the limit is 64x64",
	} {
		wantRefusal(t, text, parts)
	}
}

// A spreadsheet exports only as far as the last filled row and column.
func TestATrimmedTableIsRefusedUnlessItIsSquare(t *testing.T) {
	rng := rand.New(rand.NewPCG(12, 12))
	for range 500 {
		b := randomBoard(rng, 9)
		rows, width, height := cellsOf(b, ""), 0, 0
		for i, row := range rows {
			for column, cell := range row {
				if cell != "" {
					width, height = max(width, column+1), i+1
				}
			}
		}
		if width < 2 || width == height { // nothing in such a file shows a loss
			continue
		}
		for i := range rows {
			rows[i] = rows[i][:width]
		}
		wantRefusal(t, join(rows[:height], pick(rng, ",", ";", "\t"), "\n")+"\n", "not square…label the ranks and files, or put a dot")
	}
	for _, text := range []string{"Q,,\n,,N", "Q,R,B,N", "a,b,c\nQ,,\n,,N", "3,Q,\n2,,\n1,,N", "Q||\n | |N"} {
		wantRefusal(t, text, "not square")
	}
}
