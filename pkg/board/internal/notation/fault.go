package notation

import (
	"fmt"
	"strconv"
	"strings"
)

// A Fault is the reason why a text is not a board.
type Fault struct {
	Line              int // from 1; 0 for the whole text
	Rank, Row, Column int // from 0; -1 where the fault has none
	Cause             string
}

const titleHint = "; if this line is a title, start it with #"

func faultAt(line int, format string, args ...any) *Fault {
	return &Fault{Line: line, Rank: -1, Row: -1, Column: -1, Cause: fmt.Sprintf(format, args...)}
}

func secondBoard(l *line) *Fault {
	return faultAt(l.number, "a second board starts at %s: give one board, not two", quote(l.text))
}

// quote shortens its text, since a line may be a megabyte long.
func quote(text string) string {
	const most = 48
	short := fmt.Sprintf("%.*s", most, strings.Trim(text, " "))
	if len(short) < len(strings.Trim(text, " ")) {
		short += "…"
	}
	return strconv.Quote(short)
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
