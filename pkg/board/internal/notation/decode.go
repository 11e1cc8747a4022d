package notation

import (
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// decode turns a file's bytes into plain text with \n for line ends.
func decode(raw string) (string, *Fault) {
	var text string
	switch {
	case strings.HasPrefix(raw, "PK\x03\x04"), strings.HasPrefix(raw, "\xd0\xcf\x11\xe0"):
		return "", faultAt(0, "the input is a workbook or an archive, not text: save the board as CSV")
	case strings.HasPrefix(raw, "\xff\xfe"):
		text = fromUTF16(raw, binary.LittleEndian)
	case strings.HasPrefix(raw, "\xfe\xff"):
		text = fromUTF16(raw, binary.BigEndian)
	case strings.Contains(raw, "\x00"):
		text = fromUnmarkedUTF16(raw)
	default:
		text = fromUTF8(raw)
	}
	if strings.Contains(text, "\x00") {
		return "", faultAt(0, "the input is not text in UTF-8, UTF-16 or Windows-1252")
	}
	return Plain(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)), nil
}

// fromUTF16 returns a NUL, which no text holds, if raw cannot be UTF-16.
func fromUTF16(raw string, order binary.ByteOrder) string {
	if len(raw)%2 != 0 {
		return "\x00"
	}
	bytes, units := []byte(raw), make([]uint16, len(raw)/2)
	for i := range units {
		units[i] = order.Uint16(bytes[2*i:])
	}
	return string(utf16.Decode(units))
}

// fromUnmarkedUTF16 takes the byte order that gives more of a board's characters.
func fromUnmarkedUTF16(raw string) string {
	familiar := func(r rune) bool {
		return isSquare(r) || unicode.IsDigit(r) || strings.ContainsRune("\n\t ,;", r)
	}
	little, big := fromUTF16(raw, binary.LittleEndian), fromUTF16(raw, binary.BigEndian)
	if count(big, familiar) > count(little, familiar) {
		return big
	}
	return little
}

// windows1252 holds the characters of bytes 0x80 to 0x9f. The rest are Latin-1's.
var windows1252 = []rune("€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ")

// fromUTF8 reads any byte that is not UTF-8 as Windows-1252.
func fromUTF8(raw string) string {
	var text strings.Builder
	for raw != "" {
		r, size := utf8.DecodeRuneInString(raw)
		if r == utf8.RuneError && size == 1 {
			if r = rune(raw[0]); r < 0xa0 {
				r = windows1252[r-0x80]
			}
		}
		text.WriteRune(r)
		raw = raw[size:]
	}
	return text.String()
}

// Plain drops invisible characters, and undoes what word processors and input
// methods do to spaces, dots, dashes and quotes.
func Plain(text string) string {
	return strings.Map(plainRune, strings.ReplaceAll(text, "…", "..."))
}

func plainRune(r rune) rune {
	const controlZ, fullWidthShift = 0x1a, '！' - '!'
	switch {
	case r == '\n', r == '\t', ' ' <= r && r <= '~':
		return r
	case r == '\u0085', r == '\u2028', r == '\u2029':
		return '\n'
	case unicode.IsSpace(r):
		return ' '
	case r == controlZ, unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return -1
	case '！' <= r && r <= '～':
		return r - fullWidthShift
	case strings.ContainsRune("·•∙⋅・", r):
		return '.'
	case strings.ContainsRune("‐‑–−", r): // not the em dash, which often stands for two hyphens
		return '-'
	case strings.ContainsRune("×✕✗", r):
		return 'x'
	case strings.ContainsRune("“”", r):
		return '"'
	case strings.ContainsRune("│┃║", r):
		return '|'
	case strings.ContainsRune("─━═", r):
		return '='
	case '┌' <= r && r <= '╰': // the corners and joints of box drawing
		return '+'
	}
	return r
}
