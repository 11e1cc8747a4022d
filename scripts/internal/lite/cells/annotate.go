package cells

import (
	"slices"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/cell"
)

// Annotate puts below each of the compiler's messages its line of a cell, a caret, and any hint that is not yet given.
func Annotate(messages string, sourceOf func(file string) string) string {
	var told []string
	for message := range strings.SplitSeq(strings.TrimRight(messages, "\n"), "\n") {
		told = append(told, message)
		err, ok := cell.ReadError(message)
		if !ok {
			continue
		}
		source := sourceOf(err.Pos.Filename)
		told = append(told, quote(source, err.Pos.Line, err.Pos.Column)...)
		if hint := cell.Hint(source, err); hint != "" && !slices.Contains(told, hint) {
			told = append(told, hint)
		}
	}
	return strings.Join(told, "\n")
}

func quote(source string, line, column int) []string {
	const margin = "\t| "
	lines := strings.Split(source, "\n")
	if line < 1 || line > len(lines) || strings.TrimSpace(lines[line-1]) == "" {
		return nil
	}
	text := strings.TrimLeft(lines[line-1], " \t")
	column -= len(lines[line-1]) - len(text)
	text, indent := cell.Shown(strings.TrimRight(text, " \t\r"), column)
	if column < 1 {
		return []string{margin + text}
	}
	return []string{margin + text, margin + strings.Repeat(" ", indent) + "^"}
}
