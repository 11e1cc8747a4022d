package board_test

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/prunelab/prunelab/pkg/board"
)

// FuzzParse holds Parse to one of two outcomes: a one-line ParseError, or a
// board within the limits that reads back from its own FEN and diagram.
func FuzzParse(f *testing.F) {
	for _, text := range formsOfTheSample {
		f.Add(text)
	}
	for _, text := range printouts {
		f.Add(text)
	}
	for _, texts := range []map[string]string{oddBoards, refused, refusedPrintouts} {
		for text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		b, err := board.Parse(text)
		if err != nil {
			fault, ok := errors.AsType[*board.ParseError](err)
			if !ok || fault.Cause == "" || fault.Line < 0 || fault.Line > len(text) ||
				!utf8.ValidString(err.Error()) || strings.ContainsAny(err.Error(), "\n\x1b") {
				t.Fatalf("Parse(%q): ill-formed error %#v", text, err)
			}
			return
		}
		if min(b.Size.Width, b.Size.Height) < 1 || max(b.Size.Width, b.Size.Height) > 64 {
			t.Fatalf("Parse(%q) has size %v", text, b.Size)
		}
		if !fitsOnes(b) {
			wantFEN(t, b.FEN(), b.FEN())
		}
		wantFEN(t, b.String(), b.FEN())
	})
}
