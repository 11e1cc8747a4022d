package view

import (
	"fmt"
	"math"
	"math/big"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/prunelab/prunelab/internal/digits"
	"github.com/prunelab/prunelab/pkg/search"
)

// Format writes a value as tables and counters do. Integers, *big.Int
// included, are exact, with commas. Floats and durations keep three figures,
// or all those before the point, and from 10⁹ up take a power of ten. A
// [search.Approx] shows its standard error. Anything else is as by fmt.Sprint.
func Format(value any) string {
	text, _ := format(value)
	return text
}

func format(value any) (text string, isNumber bool) {
	switch v := value.(type) {
	case nil:
		return "", false
	case *big.Int:
		if v == nil {
			return "", false
		}
		return digits.Group(v), true
	case time.Duration:
		return formatDuration(v), true
	case search.Approx:
		return formatApprox(v), true
	case fmt.Stringer:
		return fmt.Sprint(v), false
	}
	switch v := reflect.ValueOf(value); {
	case v.CanInt(), v.CanUint():
		return digits.Group(value), true
	case v.CanFloat():
		return formatFloat(v.Float()), true
	}
	return fmt.Sprint(value), false
}

func formatFloat(x float64) string {
	size := math.Abs(x)
	switch {
	case math.IsInf(x, 0) || math.IsNaN(x):
		return strings.Replace(strings.TrimPrefix(fmt.Sprint(x), "+"), "Inf", "∞", 1)
	case x == 0:
		return "0"
	case size >= 1e9 || size < 1e-3:
		mantissa, exponent := scientific(x)
		return mantissa + " × " + powerOfTen(exponent)
	case size >= 99.95:
		return digits.Group(int64(math.Round(x)))
	default:
		_, exponent := scientific(x)
		return strconv.FormatFloat(x, 'f', 2-exponent, 64)
	}
}

// scientific splits x, rounded to three figures.
func scientific(x float64) (mantissa string, exponent int) {
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(x, 'e', 2, 64), "e")
	exponent, _ = strconv.Atoi(power)
	return mantissa, exponent
}

var superscripts = strings.NewReplacer("0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹", "-", "⁻")

func powerOfTen(exponent int) string { return "10" + superscripts.Replace(strconv.Itoa(exponent)) }

func formatApprox(a search.Approx) string {
	switch {
	case a.Mean < 100 || math.IsInf(a.Mean+a.StdErr, 0) || math.IsNaN(a.Mean+a.StdErr):
		return formatFloat(a.Mean) + " ± " + formatFloat(a.StdErr)
	case a.Mean < 1e6:
		return formatFloat(a.Mean) + " ± " + Format(exact(math.Ceil(a.StdErr)))
	}
	// Enough decimals that a small error does not print as zero.
	_, exponent := scientific(a.Mean)
	_, errExponent := scientific(a.StdErr)
	decimals, scale := 2, math.Pow10(exponent)
	if a.StdErr > 0 {
		decimals = min(max(2, exponent-errExponent), 6)
	}
	return fmt.Sprintf("(%.*f ± %.*f) × %s", decimals, a.Mean/scale, decimals, a.StdErr/scale, powerOfTen(exponent))
}

func formatDuration(d time.Duration) string {
	switch size := d.Abs(); {
	case size >= time.Second:
		return formatFloat(d.Seconds()) + " s"
	case size >= time.Millisecond:
		return formatFloat(d.Seconds()*1e3) + " ms"
	case size >= time.Microsecond:
		return formatFloat(d.Seconds()*1e6) + " µs"
	default:
		return fmt.Sprintf("%d ns", d)
	}
}
