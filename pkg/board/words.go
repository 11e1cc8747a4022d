package board

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

var sizePattern = regexp.MustCompile(`^(\d+)(?:[xX×*](\d+))?$`)

// ParseSize reads a size, width first: "8x7", "8X7" or "8 × 7". A lone "8"
// is a square board.
func ParseSize(text string) (Size, error) {
	match := sizePattern.FindStringSubmatch(strings.Join(strings.Fields(text), ""))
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
// case. Spaces and commas are ignored.
func ParsePieces(text string) ([]Piece, error) {
	var pieces []Piece
	for _, r := range text {
		if unicode.IsSpace(r) || r == ',' {
			continue
		}
		letter := unicode.ToUpper(r)
		if _, ok := kinds[Piece(letter)]; !ok || letter > unicode.MaxASCII {
			return nil, fmt.Errorf("%q in %q is not a piece: use the letters K, Q, R, B, N and A", r, text)
		}
		pieces = append(pieces, Piece(letter))
	}
	if len(pieces) == 0 {
		return nil, errors.New("no pieces given: use the letters K, Q, R, B, N and A")
	}
	return pieces, nil
}
