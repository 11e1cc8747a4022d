package notation

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	utf "golang.org/x/text/encoding/unicode"
)

// decode turns a file's bytes into text. What is not text keeps a NUL.
func decode(raw string) string {
	if marked := strings.HasPrefix(raw, "\xff\xfe") || strings.HasPrefix(raw, "\xfe\xff"); len(raw)%2 == 0 && (marked || strings.Contains(raw, "\x00")) {
		// With no byte-order mark, the right order is the one that gives more of a board's characters.
		little, _ := utf.UTF16(utf.LittleEndian, utf.UseBOM).NewDecoder().String(raw)
		big, _ := utf.UTF16(utf.BigEndian, utf.UseBOM).NewDecoder().String(raw)
		familiar := func(r rune) bool { return isSquare(r) || isDigit(r) || isSeparator(r) || r == '\n' }
		if count(big, familiar) > count(little, familiar) {
			return big
		}
		return little
	}
	if !utf8.ValidString(raw) {
		raw, _ = charmap.Windows1252.NewDecoder().String(raw)
	}
	return raw
}

// Plain drops invisible characters, and undoes what word processors and input
// methods do to spaces, dots, dashes and quotes.
func Plain(text string) string {
	return strings.Map(plainRune, strings.NewReplacer("…", "...", "\r\n", "\n").Replace(text))
}

// lookalikes lists a plain character, and then those that stand for it.
// The em dash is not here, as it often stands for two hyphens.
var lookalikes = []string{"\n\r\u0085\u2028\u2029", ".·•∙⋅・⭘□◻▢☐⬜", "-‐‑–−", "x×✕✗", `"“”`, "|│┃║", "=─━═"}

func plainRune(r rune) rune {
	const controlZ, fullWidthShift = 0x1a, '！' - '!'
	if r == '\t' || ' ' <= r && r <= '~' {
		return r
	}
	for _, group := range lookalikes {
		if strings.ContainsRune(group, r) {
			return rune(group[0])
		}
	}
	switch {
	case unicode.IsSpace(r):
		return ' '
	case r == controlZ, unicode.In(r, unicode.Cf, unicode.Variation_Selector):
		return -1
	case '！' <= r && r <= '～':
		return r - fullWidthShift
	case '┌' <= r && r <= '╰': // the corners and joints of box drawing
		return '+'
	}
	return r
}
