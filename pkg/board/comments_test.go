package board_test

import (
	"slices"
	"strings"
	"testing"
)

var commentedForms = []string{
	sampleFEN + "\n",
	sampleFEN + " w - - 0 1\n",
	sampleDiagram,
	"Q . . .\n. . N .\n. . . .\n. R . .\n",
	"  a b c d\n4 Q . . .\n3 . . N .\n2 . . . .\n1 . R . .\n",
	"Q,.,.,.\n.,.,N,.\n.,.,.,.\n.,R,.,.\n",
	sampleCSV,
	with(sampleCSV, ",", "\t"),
}

func TestACommentMayHaveALineOfItsOwn(t *testing.T) {
	comments := []string{
		"#", "##", "####", "########", "# ", "  #", "#,,,", `"#"`, "# # #", "# -----", "#=======", "#------#", "# 1", "#1", "# Q", "# a1",
		"# 4x4", "# BANK", "#four queens", "### Queens ###", "#!/usr/bin/env prunelab", "# 8/8/8/8 w - -", "# Board('8/8')",
		"// Board('8/8')", "#https://example.org/editor/8/8",
		`"# one, two",,,`, "#\n# four queens\n#", "//", "////", "// . . . .", "//note", "%", "%%", "% Q", "% note",
	}
	for _, form := range commentedForms {
		lines := strings.SplitAfter(form, "\n")
		for _, comment := range comments {
			for _, at := range []int{0, 1, len(lines) - 1} {
				wantFEN(t, strings.Join(slices.Insert(slices.Clone(lines), at, comment+"\n"), ""), sampleFEN)
			}
		}
		for _, block := range []string{"/* Q... */\n", "/*\n * 8/8\n */\n", "<!--\nQ...\n-->\n"} {
			wantFEN(t, block+form+block, sampleFEN)
		}
	}
	wantFEN(t, "#\n3Q4 # one rank", "3Q4")
	wantFEN(t, "2 Q..\n# not square, but labelled\n1 ..K", "Q2/2K")
}

func TestACommentMayEndALine(t *testing.T) {
	for _, form := range commentedForms {
		for _, comment := range []string{" # top row", "# top row", " #note", "#note", " # rank 4", " // Q", " // this, or; that", "// note", " % note", " /* 1/2 */", " <!-- Q -->"} {
			wantFEN(t, strings.Replace(form, "\n", comment+"\n", 1), sampleFEN)
			if !strings.Contains(form, "\t") { // where an empty row would pass for the comment's indent
				wantFEN(t, with(form, "\n", comment+"\n"), sampleFEN)
			}
		}
	}
	for _, comment := range []string{" #", " # 1", "\t# Q", " # 4/4/4/4"} {
		wantFEN(t, sampleFEN+comment, sampleFEN)
		wantFEN(t, with(sampleDiagram, "N.", "N."+comment), sampleFEN)
	}
	wantFEN(t, "Puzzle #2: "+sampleFEN, sampleFEN)
	wantFEN(t, "100% sure\n"+sampleDiagram, sampleFEN)
}

func TestAMarkThatMayBeASquareIsRefused(t *testing.T) {
	for text, parts := range map[string]string{
		"#...\n" + sampleDiagram:       `line 1…"#" is not a piece…write //`,
		"####\n....\n....\n...Q":       `line 1…"#" is not a piece`,
		"Q . #\n. . #":                 `line 1…"#" is not a piece`,
		"Q . .\n. % .\n. . .":          `line 2…"%" is not a piece`,
		"Q\t\t#\n\t\t\n\t\t":           `line 1…"#" is not a piece`,
		"Q,,#REF!\n,,\n,,":             `line 1…"#REF!" is not one square`,
		"#,,\n,,\n,,Q":                 `line 1…"#" is not a piece`,
		"2/2/#Q":                       `"#" is not a piece`,
		". . / . . / # .":              "line 1",
		"Q..ze...\n# note\n........":   "line 1",
		"Q.\n..\n# second\n..\n.Q":     "line 4: a second board",
		"Q...\n....\n#\n....\n...Q":    "line 4: a second board",
		"#\n# nothing but comments\n#": "no board found",
	} {
		wantRefusal(t, text, parts)
	}
}
