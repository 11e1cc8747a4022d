package notebook

import (
	"regexp"
	"strings"
)

var (
	codeInText  = regexp.MustCompile("(?ms)^[ \t>]*```.*?^[ \t>]*```|^[ \t>]*~~~.*?^[ \t>]*~~~|`[^`\n]+`")
	htmlComment = regexp.MustCompile(`(?s)<!--.*?-->|(?m:^)<!--.*`) // one that is never closed counts only at a line's start
	heading     = regexp.MustCompile(`(?mi)^ {0,3}#{1,6} |\S *\r?\n {0,3}(=+|-+) *\r?$|<h[1-6]\b`)
)

func (c Cell) hasHeading() bool {
	return c.Type() == "markdown" && heading.MatchString(blankCode(c.Source()))
}

// blankCode overwrites the code in a text cell with spaces, and keeps every offset.
func blankCode(source string) string {
	return codeInText.ReplaceAllStringFunc(source, func(code string) string { return strings.Repeat(" ", len(code)) })
}

// rewrite replaces each match of pattern outside code, or the match's first group that took part.
func rewrite(source string, pattern *regexp.Regexp, replacement func(old string) string) string {
	var out strings.Builder
	from := 0
	for _, at := range pattern.FindAllStringSubmatchIndex(blankCode(source), -1) {
		start, end := at[0], at[1]
		for group := len(at) - 2; group > 0; group -= 2 {
			if at[group] >= 0 {
				start, end = at[group], at[group+1]
			}
		}
		out.WriteString(source[from:start] + replacement(source[start:end]))
		from = end
	}
	return out.String() + source[from:]
}

// withoutComments drops what the author wrote for herself, and JupyterLab does not show.
func withoutComments(source string) string {
	return rewrite(source, htmlComment, func(string) string { return "" })
}
