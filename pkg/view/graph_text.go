package view

import (
	"image"
	"strings"
	"unicode"
)

const (
	nameType = 16 // the font size of a vertex's name

	// A line is broken at a space or a hyphen to keep within usualLine, and inside
	// a word only to keep within longestLine. Both are in hundredths of the font size.
	usualLine, longestLine = 900, 1200
)

// A textBox is a name or a label, broken into lines, and the room that it takes.
type textBox struct {
	image.Rectangle
	lines  []string
	size   int
	anchor string // start, middle or end
}

func newTextBox(text string, size int) textBox {
	box := textBox{lines: breakLines(text), size: size, anchor: "middle"}
	for _, line := range box.lines {
		box.Max.X = max(box.Max.X, lineWidth(line)*size/100+4)
	}
	box.Max.Y = len(box.lines) * box.lineHeight()
	return box
}

func (b textBox) lineHeight() int { return b.size + 2 }

// beside puts the box next to a vertex, on the side that is one of compassPoints.
func (b textBox) beside(centre image.Point, radius int, side image.Point) textBox {
	size := b.Size()
	b.Min = centre.Add(withLength(side, radius+5)).Add(image.Pt((side.X-1)*size.X/2, (side.Y-1)*size.Y/2))
	b.Max, b.anchor = b.Min.Add(size), []string{"end", "middle", "start"}[side.X+1]
	return b
}

func breakLines(text string) (lines []string) {
	line := ""
	for _, word := range strings.Fields(text) {
		for part := range strings.SplitAfterSeq(" "+word, "-") {
			if strings.Trim(line, " -") != "" && lineWidth(line+part) > usualLine {
				lines, line = append(lines, line), ""
			}
			for _, r := range part {
				if lineWidth(line)+letterWidth(r) > longestLine {
					lines, line = append(lines, line), ""
				}
				line = strings.TrimPrefix(line+string(r), " ")
			}
		}
	}
	return append(lines, line)
}

func lineWidth(line string) (width int) {
	for _, r := range line {
		width += letterWidth(r)
	}
	return width
}

// letterWidth is in hundredths of the font size. Only a browser could measure it, so it errs on the wide side.
func letterWidth(r rune) int {
	switch {
	case unicode.Is(unicode.Mn, r): // an accent on the letter before
		return 0
	case strings.ContainsRune(" !'(),-./:;I[]fijlrt|", r):
		return 34
	case strings.ContainsRune("%@MWmwÆæŒœЖШЩЮЫМФжшщюыфм", r):
		return 102
	case unicode.IsUpper(r):
		return 78
	case r < 0x530: // Latin, Greek and Cyrillic
		return 60
	case unicode.IsSymbol(r): // emoji are among these
		return 130
	default:
		return 102
	}
}
