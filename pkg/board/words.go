package board

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"unicode"

	"github.com/prunelab/prunelab/pkg/board/internal/notation"
)

var sizePattern = regexp.MustCompile(`^\s*(\d+)\s*(?:(?:[xX*]|by)\s*(\d+)\s*)?$`)

// ParseSize reads a size, width first: "8x7", "8X7" or "8 × 7". A lone "8"
// is a square board.
func ParseSize(text string) (Size, error) {
	match := sizePattern.FindStringSubmatch(notation.Plain(text))
	if match == nil {
		return Size{}, fmt.Errorf("%q is not a board size: write the width and then the height, as in 8x8", text)
	}
	if match[2] == "" {
		match[2] = match[1]
	}
	width, errWidth := strconv.Atoi(match[1])
	height, errHeight := strconv.Atoi(match[2])
	if errWidth != nil || errHeight != nil {
		return Size{}, fmt.Errorf("board size %q is too large", text)
	}
	if width == 0 || height == 0 {
		return Size{}, fmt.Errorf("board size %q has no squares", text)
	}
	return Size{width, height}, nil
}

// ParsePieces reads a list of pieces, such as "KQRRBBNN", in either letter
// case or as chess glyphs. Spaces and commas are ignored.
func ParsePieces(text string) ([]Piece, error) {
	var pieces []Piece
	for _, r := range notation.Plain(text) {
		if unicode.IsSpace(r) || r == ',' {
			continue
		}
		letter, whyNot := notation.Piece(r)
		if whyNot != "" {
			return nil, fmt.Errorf("%q in %q %s", r, text, whyNot)
		}
		pieces = append(pieces, Piece(letter))
	}
	if len(pieces) == 0 {
		return nil, errors.New("no pieces given: use the letters K, Q, R, B, N and A")
	}
	return pieces, nil
}
