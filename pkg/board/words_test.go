package board_test

import (
	"strings"
	"testing"

	"github.com/prunelab/prunelab/pkg/board"
)

func TestParseSize(t *testing.T) {
	for _, text := range []string{"8x7", "8X7", "8×7", " 8 × 7 ", "8\u00a0x\u00a07", "8*7", "8 by 7", "８ｘ７"} {
		if size, err := board.ParseSize(text); size != (board.Size{Width: 8, Height: 7}) {
			t.Errorf("ParseSize(%q) = %v, %v", text, size, err)
		}
	}
	for text, cause := range map[string]string{
		"": "not a board size", "1 6": "not a board size", "8x": "not a board size", "8x8x8": "not a board size",
		"-8x8": "not a board size", "8.5": "not a board size", "8x0": "no squares", "99999999999999999999x1": "too large",
	} {
		if size, err := board.ParseSize(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("ParseSize(%q) = %v, %v; want %q", text, size, err, cause)
		}
	}
}

func TestParsePieces(t *testing.T) {
	for _, text := range []string{"KQRBNA", "kqrbna", "K, Q, R,\u00a0B N a", "♔♕♖♗♘A", "♚\ufe0e♛♜♝♞\ufe0fA"} {
		if pieces, err := board.ParsePieces(text); string(pieces) != "KQRBNA" {
			t.Errorf("ParsePieces(%q) = %v, %v", text, pieces, err)
		}
	}
	for text, cause := range map[string]string{
		",": "no pieces", "KQP": "pawn", "♙": "pawn", "KZ": `'Z' in "KZ"`, "Qx": "not a piece", "2R": "not a piece", "ő": "U+0151",
	} {
		if pieces, err := board.ParsePieces(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("ParsePieces(%q) = %v, %v; want %q", text, pieces, err, cause)
		}
	}
}
