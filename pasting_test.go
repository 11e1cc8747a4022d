package prunelab

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	markdownCode  = regexp.MustCompile("(?s:```.*?```)|`[^`]+`")
	commentOrText = regexp.MustCompile(`//.*|"[^"\n]*"`)
	notTyped      = regexp.MustCompile(`[^[:ascii:]]`)

	// Outside code, a hint may have accents, but not the signs that look like Go's and are not.
	lookalike = regexp.MustCompile(`[−–×÷·≤≥≠‘’“”…\x{a0}` + superscripts + `]|\$[^$]+\$`)
)

// unpastable lists what Go would refuse in a text's code, or in a formula that a reader may copy from a hint.
func unpastable(text string) (found []string) {
	for _, code := range markdownCode.FindAllString(text, -1) {
		found = append(found, notTyped.FindAllString(commentOrText.ReplaceAllString(code, ""), -1)...)
	}
	if strings.Contains(text, "<summary>Hint") {
		found = append(found, lookalike.FindAllString(markdownCode.ReplaceAllString(text, ""), -1)...)
	}
	return found
}

func TestCodeInTheProseCanBePasted(t *testing.T) {
	forEachNotebook(t, func(t *testing.T, n notebook) {
		for _, c := range n.Cells {
			if found := unpastable(c.text()); c.Type == "markdown" && found != nil {
				t.Errorf("%s has %q where a reader may copy it into Go", c.ID, found)
			}
		}
	})
}

func TestWhatCannotBePasted(t *testing.T) {
	const hint = "<details><summary>Hint</summary>\n\n"
	for text, want := range map[string][]string{
		"A 4 × 4 board, and `n - 1`":              nil,
		"```go\nf(\"4 × 4\") // 0 … n\n```":       nil,
		"Write `n − 1`, or `f(…)`":                {"−", "…"},
		"```go\nf(“a”)\n```":                      {"“", "”"},
		hint + "`gap` is 2 or -2, said Gödel":     nil,
		hint + "`gap` is 2 or −2, and n² ≤ $2^n$": {"−", "²", "≤", "$2^n$"},
	} {
		if got := unpastable(text); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
