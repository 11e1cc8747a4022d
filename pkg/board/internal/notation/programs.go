package notation

import (
	"regexp"
	"strings"
)

const move = `([KQRBN]?[a-h]?[1-8]?[x-]?[a-h][1-8](=?[QRBNqrbn])?|O-O(-O)?)[+#!?]*(\s|$)`

var (
	pgnTag = regexp.MustCompile(`(?m)^ *\[\w+ +".*"\]`)
	// pgnExtra matches a game's tags, comments and result.
	pgnExtra = regexp.MustCompile(pgnTag.String() + `|\{[^{}]*\}|(^| )(\*|1-0|0-1|1/2-1/2) *$`)
	// movesPattern matches the moves of a game, or those after an engine's "position fen".
	movesPattern = regexp.MustCompile(`^\s*\d+\.[. ]*` + move + `|/.* [wb] .*\d moves +` + move)
	darkSquare   = regexp.MustCompile(`[■◼⬛▪▫░▒▓○◯]`)
	blockComment = regexp.MustCompile(`(?s)\B(/\*.*?\*/|<!--.*?-->)`)
)

// habits rewrites what chess sites, engines and libraries print into the forms
// that people type. Each applies only to a text that holds its sign.
var habits = []struct {
	sign    string
	pattern *regexp.Regexp
	plain   string
}{
	{"\x1b", regexp.MustCompile(`\x1b\[[\d;]*m`), ""},                                    // a terminal's colours
	{"]", regexp.MustCompile(`(?i)\[(/?fen|d)\]`), ""},                                   // a forum's tags
	{"Board(", regexp.MustCompile(`(?m)^[^#%/\n]*Board\(['"](.*/.*?)['"].*`), "FEN: $1"}, // python-chess
	{"---+---", regexp.MustCompile(`(?m)^d$|(\|\d+) \*$`), "$1"},                         // Stockfish's command, and the side to move
	{"---+---", regexp.MustCompile(`\|(?: ?\*(\pL)|<(\pL)>|-(\pL)-)`), "| $1$2$3 "},      // Crafty's and FICS's colours
	{"---+---", regexp.MustCompile(`(?m)^( *\d+ +\|.*\|) {3,}\pL{2}[^|\n]*$`), "$1"},     // FICS's clocks
	// A site's address escapes a FEN's slashes, may name a variant ("standard/"), and joins the fields.
	{"%2", regexp.MustCompile(`%2[Ff]`), "/"},
	{"/", regexp.MustCompile(`[^\s#%]\S*(?:fen=|/editor/|/analysis/(?:\w*[eost]\w*/)?)((?:[^\W_]|/|\(\w+\))+)(?:[^\s%]\S*|%20\S*)?`), "FEN: $1"},
	{"/", regexp.MustCompile(`(?m)((?:^|\s)[^\s_.-]*/[^\s_./-]+?)(?:[_+]|%20)([wb])(?:[_+ ?&#"]|%20|$)`), "$1 $2 "},
}

// unwrap keeps every line where it was, so that faults give the right number.
func unwrap(text string) string {
	lineBreaks := func(text string) string { return strings.Repeat("\n", strings.Count(text, "\n")) }
	if text = blockComment.ReplaceAllStringFunc(text, lineBreaks); pgnTag.MatchString(text) {
		text = pgnExtra.ReplaceAllStringFunc(text, func(extra string) string {
			if pgnTag.MatchString(extra) && isFEN(extra) && !strings.Contains(extra, "://") {
				return extra
			}
			return lineBreaks(extra)
		})
	}
	if strings.ContainsAny(text, "♔♕♖♗♘♙♚♛♜♝♞♟") { // with no glyph about, a dark square may be a queen
		text = darkSquare.ReplaceAllString(text, ".")
	}
	for _, habit := range habits {
		if strings.Contains(text, habit.sign) {
			text = habit.pattern.ReplaceAllString(text, habit.plain)
		}
	}
	return text
}

// refuseGame keeps a position from passing for the one that some moves lead to.
func (p *page) refuseGame(pgn bool) *Fault {
	fens := len(p.all(fenLine))
	for _, l := range p.all(rowLine, captionLine, fenLine) {
		if (pgn || fens > 0) && movesPattern.MatchString(l.text) || pgn && movesPattern.MatchString("1. "+l.text) {
			return faultAt(l.number, "%s has moves, which are not played: give only the FEN of the position that you mean", quote(l.text))
		}
	}
	if pgn && fens == 0 && len(p.all(rowLine)) == 0 {
		return faultAt(0, "the game has no FEN tag, so it starts with pawns, and there are none here")
	}
	return nil
}
