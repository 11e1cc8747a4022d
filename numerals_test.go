package prunelab

import (
	"math/big"
	"regexp"
	"slices"
	"strings"
)

// This file reads the numbers in a text, for figures_test.go.

// A numeral is a number as a text writes it: 2,056 or 99.5 or 4⁴ or 1.4 million or 4.41 × 10²².
type numeral struct {
	start, end int    // where it stands in the text
	digits     string // its start, without any power or scale: 2,056 or 99.5 or 4 or 1.4 or 4.41
	value      *big.Rat
	slack      *big.Rat // half of the last digit if the numeral is a rounded one, and otherwise zero
}

const superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹"

var (
	numeralPattern = regexp.MustCompile(`\b((?:\d{1,3}(?:[,_]\d{3})+\b|\d+)(?:\.\d+)?)` +
		`(?:([` + superscripts + `]+)|\)? × 10([` + superscripts + `]+)| (thousand|million|billion|trillion)\b)?`)
	scales     = map[string]int{"thousand": 3, "million": 6, "billion": 9, "trillion": 12}
	separators = strings.NewReplacer(",", "", "_", "")
)

func power(base *big.Rat, exponent int) *big.Rat {
	result := big.NewRat(1, 1)
	for range exponent {
		result.Mul(result, base)
	}
	return result
}

func readExponent(raised string) (exponent int) {
	for _, digit := range raised {
		exponent = 10*exponent + slices.Index([]rune(superscripts), digit)
	}
	return exponent
}

// readDigits gives 99.45 as itself, and its last digit's worth as 0.01.
func readDigits(digits string) (value, lastDigit *big.Rat, decimals int) {
	_, fraction, _ := strings.Cut(digits, ".")
	value, _ = new(big.Rat).SetString(separators.Replace(digits))
	return value, power(big.NewRat(1, 10), len(fraction)), len(fraction)
}

func numeralsIn(text string) (numerals []numeral) {
	for _, at := range numeralPattern.FindAllStringIndex(text, -1) {
		match := numeralPattern.FindStringSubmatch(text[at[0]:at[1]])
		value, lastDigit, decimals := readDigits(match[1])
		zeros := readExponent(match[3]) + scales[match[4]]
		scale := power(big.NewRat(10, 1), zeros)
		n := numeral{at[0], at[1], match[1], value.Mul(value, scale), new(big.Rat)}
		if raised := match[2]; raised != "" {
			n.value = power(n.value, readExponent(raised))
		} else if decimals > 0 || zeros > 0 {
			n.slack.Mul(lastDigit, scale).Quo(n.slack, big.NewRat(2, 1))
		}
		numerals = append(numerals, n)
	}
	return numerals
}

func (n numeral) standsFor(shown numeral) bool {
	gap := new(big.Rat).Sub(n.value, shown.value)
	return gap.Abs(gap).Cmp(n.slack) <= 0
}

// A figure is a numeral, or several that are read as one: 1 3 0 2, or 6 × 4.
type figure struct {
	text     string
	numerals []numeral
}

func figuresIn(text string) (figures []figure) {
	joiners := []string{" ", "\u00a0", " × "}
	for rest := numeralsIn(text); len(rest) > 0; {
		n := 1
		for n < len(rest) && slices.Contains(joiners, text[rest[n-1].end:rest[n].start]) {
			n++
		}
		figures = append(figures, figure{text[rest[0].start:rest[n-1].end], rest[:n]})
		rest = rest[n:]
	}
	return figures
}

func (f figure) isSquare() bool {
	side := f.numerals[0].digits
	return f.text == side+" × "+side
}

// opens reports whether the numerals shown begin with the figure. For 4 × 4, one 4 will do.
func (f figure) opens(shown []numeral) bool {
	wanted := f.numerals
	if f.isSquare() {
		wanted = wanted[:1]
	}
	return len(shown) >= len(wanted) && slices.EqualFunc(wanted, shown[:len(wanted)], numeral.standsFor)
}

func (f figure) isAmong(shown []numeral) bool {
	for i := range shown {
		if f.opens(shown[i:]) {
			return true
		}
	}
	return false
}

// isOneDigit holds for 4, and for 4 × 4.
func (f figure) isOneDigit() bool {
	return len(f.text) == 1 || f.isSquare() && len(f.numerals[0].digits) == 1
}
