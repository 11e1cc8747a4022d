package check

import (
	"strings"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

func TestDifference(t *testing.T) {
	type outputs = []notebook.Output
	text := func(s string) notebook.Output {
		return notebook.Output{"output_type": "stream", "name": "stdout", "text": s}
	}
	show := func(media string, value any) notebook.Output {
		return notebook.Output{"output_type": "display_data", "data": map[string]any{media: value}}
	}
	board, long := show("text/html", "a\nb"), strings.Repeat("é", 500)
	for name, c := range map[string]struct {
		saved, fresh outputs
		want         string
	}{
		"text in other pieces":  {outputs{text("ab\n")}, outputs{text("a"), text("b\n")}, ""},
		"channels out of order": {outputs{text("a"), board}, outputs{board, text("a")}, ""},
		"lines or one string":   {outputs{show("text/html", []any{"a\n", "b"})}, outputs{board}, ""},
		"progress line":         {outputs{text("100%\n")}, outputs{text("5%\r10x\b0%\r\n")}, ""},
		"new text":              {nil, outputs{text("a\n")}, "saved: (nothing)\nnow:   `a`"},
		"lost line":             {outputs{text("a\nb\n")}, outputs{text("a\n")}, "line 2, column 1\nsaved: `b`\nnow:   (nothing)"},
		"new display":           {outputs{board}, outputs{board, board}, "displays: 1 saved, 2 now"},
		"other media type":      {outputs{show("image/png", "AAAA")}, outputs{board}, "display 1, text/html"},
		"JSON":                  {outputs{show("application/json", []any{1})}, outputs{show("application/json", []any{2})}, "now:   `[2]`"},
		"saved error":           {outputs{{"output_type": "error"}}, nil, "the saved output is an error"},
		"deep in a long line": {
			outputs{show("text/html", long+"è"+long)}, outputs{show("text/html", long+"ê"+long)},
			"column 501\nsaved: `…" + strings.Repeat("é", 45) + "è" + strings.Repeat("é", 43) + "…`",
		},
	} {
		if got := difference(c.saved, c.fresh); (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
