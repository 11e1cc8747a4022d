package notation

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	fenTag       = regexp.MustCompile(`(?i)^(\[?fen\b|[^/]* fen:)[\s:=,;]*`)
	spacedSlash  = regexp.MustCompile(`\s*/\s*`)
	closingSlash = regexp.MustCompile(`/([^\s/]{2,}|[2-9])/ +[wb]( |$)`)
	listNumber   = regexp.MustCompile(`^\d+[.):]$`)
	sideToMove   = regexp.MustCompile(`^[wbWB](\s|$)`)
	digitPattern = regexp.MustCompile(`\([^()]*\)|.`) // as squarePattern, but a digit at a time
	// A FEN of one rank has no slash, and is known by a gap or by its other
	// fields. "1 b - -" is left to be a labelled row.
	oneRankFEN = regexp.MustCompile(`^([^\s.,;|_-]*\d[^\s.,;|_-]*|\S+ w( .*)?|\S+ b \S+ \S+ \d+ \d+|(\S+\d|\d\S+|[2-9]) b( \S+ \S+)?)$`)
)

// splitFEN cuts a line into the words before the placement, the placement,
// and what follows it.
func splitFEN(text string) (before, placement, after string) {
	text = fenTag.ReplaceAllString(strings.TrimFunc(text, isSeparator), "")
	if text = strings.TrimSuffix(text, "]"); !closingSlash.MatchString(text) {
		text = spacedSlash.ReplaceAllString(text, "/")
	}
	fields := strings.FieldsFunc(text, isSeparator)
	if len(fields) == 0 {
		return "", "", ""
	}
	if joined := strings.Join(fields, ""); !strings.Contains(fields[0], "/") && strings.Contains(text, "/") &&
		count(joined, func(r rune) bool { return !isSquare(r) && !strings.ContainsRune("/()", r) }) == 0 {
		return "", joined, "" // a diagram's rows, with spaces between the squares
	}
	at := 0
	for i, field := range fields {
		if strings.Count(field, "/") > strings.Count(fields[at], "/") && !strings.Contains(fields[0], "/") {
			at = i
		}
	}
	return strings.Join(fields[:at], " "), fields[at], strings.Join(fields[at+1:], " ")
}

// isFEN tells ranks joined by slashes from the slashes of "Part 1/2", a date or a path.
func isFEN(text string) bool {
	if !strings.Contains(text, "/") {
		return false
	}
	before, placement, _ := splitFEN(text)
	slashes := strings.Count(placement, "/")
	named := hasWord(before) || listNumber.MatchString(before)
	if slashes == 0 || datePattern.MatchString(placement) || before != "" && (slashes < 3 || !named) {
		return false
	}
	return 2*tally(strings.Split(placement, "/"), hasWord) <= slashes
}

// findShortFEN settles what a line cannot tell by itself. A lone row with gaps
// is a FEN of one rank, and a single slash among rows is a slip of the finger.
func (p *page) findShortFEN() {
	for _, l := range p.all(fenLine) {
		if strings.Count(l.text, "/") == 1 && slices.ContainsFunc(p.all(rowLine), l.touches) {
			l.kind = rowLine
		}
	}
	lone := p.all(rowLine, fenLine, headerLine)
	if len(p.lines) == 1 && !hasWord(p.lines[0].text) {
		lone = p.all(rowLine, captionLine) // "3x4" is no title when nothing follows it
	}
	if len(lone) == 1 && lone[0].kind != headerLine && oneRankFEN.MatchString(strings.TrimSpace(lone[0].text)) {
		lone[0].kind = fenLine
	}
}

func readFEN(l *line) (Squares, *Fault) {
	_, placement, after := splitFEN(l.text)
	if _, second, _ := splitFEN(after); isFEN(second) && strings.Count(second, "/") >= min(strings.Count(placement, "/"), 3) {
		return nil, secondBoard(&line{number: l.number, text: second})
	}
	if after != "" && !sideToMove.MatchString(after) && !hasWord(after) {
		return nil, faultAt(l.number, "%s follows the ranks, where a FEN has only the side to move, w or b", quote(after))
	}
	board, fault := readRanks(l, placement, squarePattern)
	// Some programs write 111 for 3. That reading is a likely one only if it is square, or has no digit but 1.
	byDigit, digitFault := readRanks(l, placement, digitPattern)
	ones := !strings.ContainsAny(placement, "23456789"+emptyMarks)
	square := digitFault == nil && len(byDigit) == len(byDigit[0])
	switch {
	case fault == nil && ones && square && !same(board, byDigit):
		return nil, faultAt(l.number, "%s is %d wide if 11 is eleven empty squares, and %d wide if it is two: write them as dots",
			quote(placement), len(board[0]), len(byDigit))
	case fault != nil && (square || ones && (digitFault == nil || strings.Contains(placement, "111"))):
		return byDigit, digitFault
	}
	return board, fault
}

// readRanks cuts each rank into pieces and gaps by a pattern.
func readRanks(l *line, placement string, pattern *regexp.Regexp) (Squares, *Fault) {
	g := &grid{}
	for rank := range strings.SplitSeq(placement, "/") {
		r := &row{line: l, text: rank}
		for _, cell := range pattern.FindAllString(rank, maxCells) {
			if gap, _ := strconv.Atoi(cell); gap > 0 && cell[0] != '0' { // the largest int, if it is larger still
				r.cells = append(r.cells, make([]string, min(gap, maxSide+1))...)
			} else {
				r.cells = append(r.cells, cell)
			}
		}
		g.rows = append(g.rows, r)
	}
	// A closing slash may stand for a lost rank, unless the board is square without one.
	if n := len(g.rows) - 1; n > 0 && g.rows[n].text == "" && n == g.width() {
		g.rows = g.rows[:n]
	}
	return g.squares()
}
