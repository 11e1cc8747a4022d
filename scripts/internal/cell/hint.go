package cell

import (
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// Hint says what to type, if an error in source comes from one of the [habits] of Python. If not, it returns "".
func Hint(source string, err scanner.Error) string {
	code, _ := Split(source)
	line, above := tokensAt(code, err.Pos)
	for _, h := range habits {
		if h.explains(err.Msg, line, above) {
			return h.hint
		}
	}
	return ""
}

func (h habit) explains(message string, line, above []word) bool {
	if !strings.Contains(message, h.message) || h.message == anySyntaxError && !isSyntaxError(message) {
		return false
	}
	for pattern := range strings.SplitSeq(h.pattern, " / ") {
		parts := strings.Fields(pattern)
		// What comes before a syntax error is valid Go, so a word of Python's there is a name of the reader's own.
		isOwnName := func(w word) bool {
			return h.message == anySyntaxError && w.kind == token.IDENT && slices.Contains(parts, w.text)
		}
		for i := range line {
			if fits(parts, line[i:]) && !slices.ContainsFunc(slices.Concat(above, line[:i]), isOwnName) {
				return true
			}
		}
	}
	return false
}

func isSyntaxError(message string) bool {
	return slices.ContainsFunc([]string{"expected ", "unexpected ", "missing '", "illegal ", "curly quot"},
		func(start string) bool { return strings.HasPrefix(message, start) })
}

// fits reports whether line starts as the parts of a pattern say.
func fits(parts []string, line []word) bool {
	switch {
	case len(parts) == 0:
		return true
	case len(line) == 0:
		return false
	case parts[0] == "…":
		return fits(parts[1:], line) || fits(parts, line[1:])
	}
	either := strings.Split(parts[0], "|")
	return (slices.Contains(either, line[0].text) || slices.Contains(either, line[0].kind.String())) && fits(parts[1:], line[1:])
}

// tokensAt returns the tokens of pos's line, with a pattern's marks among them, and those of the lines above.
// It reads all of the code, since a string or a comment may have begun further up.
func tokensAt(code string, pos token.Position) (line, above []word) {
	lines := strings.SplitAfter(code, "\n")
	if pos.Line < 1 || pos.Line > len(lines) || pos.Column < 1 {
		return nil, nil
	}
	start := len(strings.Join(lines[:pos.Line-1], ""))
	for w := range scan(code) {
		switch last := len(line) - 1; {
		case w.kind == token.COMMENT || w.text == "\n" || w.at >= start+len(lines[pos.Line-1]):
		case w.at < start:
			above = append(above, w)
		case w.kind == token.MUL && last >= 0 && line[last].kind == token.MUL && line[last].at == w.at-1:
			line[last] = word{text: "**", at: w.at - 1}
		default:
			line = append(line, w)
		}
	}
	place, _ := slices.BinarySearchFunc(line, start+pos.Column-1, func(w word, at int) int { return w.at - at })
	edge := []word{{text: "⏎"}}
	return slices.Concat(edge, line[:place], []word{{text: "▶"}}, line[place:], edge), above
}
