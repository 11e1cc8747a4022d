package board_test

import (
	"encoding/binary"
	"errors"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/prunelab/prunelab/pkg/board"
)

// The sample has no symmetry, and its third row is empty.
const (
	sampleFEN     = "Q3/2N1/4/1R2"
	sampleDiagram = "Q...\n..N.\n....\n.R..\n"
	sampleCSV     = "Q,,,\n,,N,\n,,,\n,R,,\n"
)

func inUTF16(text string, order binary.AppendByteOrder) string {
	var raw []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		raw = order.AppendUint16(raw, unit)
	}
	return string(raw)
}

// with replaces, in text, each of the pairs' first string by its second.
func with(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }

var formsOfTheSample = map[string]string{
	"placement":             sampleFEN,
	"full FEN":              sampleFEN + " w KQkq e3 0 1\n",
	"four fields":           "q3/2n1/4/1r2 b - -",
	"EPD":                   sampleFEN + ` w - - bm Qa1; id "test 1/2";`,
	"tagged FEN":            "FEN: " + sampleFEN,
	"PGN tag":               "[Event \"Test\"]\n[FEN \"" + sampleFEN + " w - - 0 1\"]\n",
	"named FEN":             "Kling's problem: " + sampleFEN,
	"FEN under a title":     "Position 1/2\n------------\n" + sampleFEN,
	"FEN in a list":         "1. " + sampleFEN,
	"FEN under a date":      "01/02/2024\n" + sampleFEN,
	"FEN in backquotes":     "`" + sampleFEN + "`",
	"FEN in a short fence":  "```" + sampleFEN + "```",
	"FEN in a spreadsheet":  "\"" + sampleFEN + " w - -\",,\n,,\n",
	"spaced slashes":        "Q3 / 2N1 / 4 / 1R2",
	"closing slash":         sampleFEN + "/",
	"rows joined by slash":  "Q.../..N./..../.R..",
	"spaced rows and slash": "Q . . . / . . N . / . . . . / . R . .",

	"diagram":             sampleDiagram,
	"dashes":              with(sampleDiagram, ".", "-"),
	"underscores":         with(sampleDiagram, ".", "_"),
	"mixed marks":         "Q.-_\n..N.\n----\n.R..",
	"spaced":              "Q . . .\n. . N .\n. . . .\n. R . .",
	"grouped":             "Q. ..\n.. N.\n.. ..\n.R ..",
	"double-spaced":       with(sampleDiagram, "\n", "\r\r\n"),
	"raw string":          "\n\t\tQ...\n\t\t..N.\n\t\t....\n\t\t.R..\n\t",
	"hanging raw string":  "Q...\n\t\t..N.\n\t\t....\n\t\t.R..",
	"trailing tabs":       with(sampleDiagram, "\n", "\t\n"),
	"glyphs":              "♕···\n··♞·\n····\n·♖··",
	"variation selectors": "♕\ufe0e...\n..♞\ufe0f.\n....\n.♖\ufe0e..",
	"autocorrected":       "Q…\n..N.\n….\n.R..",
	"full width":          "Ｑ．．．\n．．Ｎ．\n．．．．\n．Ｒ．．",
	"quoted rows":         "\"Q...\"\n\"..N.\"\n\"....\"\n\".R..\"",
	"a cell to a row":     "\"Q...\",,\n\"..N.\",,\n\"....\",,\n\".R..\",,\n,,",

	"chess labels":       "  a b c d\n4 Q . . . 4\n3 . . N . 3\n2 . . . . 2\n1 . R . . 1\n  a b c d",
	"compact labels":     "4Q...\n3..N.\n2....\n1.R..\n ABCD",
	"ranks alone":        "4: Q...\n3: ..N.\n2: ....\n1: .R..",
	"ranks with stops":   "4. Q...\n3. ..N.\n2. ....\n1. .R..",
	"ranks on the left":  "4\tQ...\n3\t..N.\n2\t....\n1\t.R..",
	"ranks on the right": "Q... 4\n..N. 3\n.... 2\n.R.. 1",
	"files alone":        sampleDiagram + "abcd",
	"card's labels":      "  0 1 2 3\n0 Q . . .\n1 . . N .\n2 . . . .\n3 . R . .",
	"matrix labels":      "  1234\n1 Q...\n2 ..N.\n3 ....\n4 .R..",
	"Black's view":       "1 . . R .\n2 . . . .\n3 . N . .\n4 . . . Q\n  d c b a",
	"rank 1 on top":      "  a b c d\n1 . R . .\n2 . . . .\n3 . . N .\n4 Q . . .",
	"files reversed":     "d,c,b,a,\n,,,Q,4\n,N,,,3\n,,,,2\n,,R,,1",
	"framed":             "  +---------+\n4 | Q . . . |\n3 | . . N . |\n2 | . . . . |\n1 | . R . . |\n  +---------+\n    a b c d",
	"framed dashes":      "+----+\n|Q---|\n|--N-|\n|----|\n|-R--|\n+----+",
	"axes":               "4 | Q . . .\n3 | . . N .\n2 | . . . .\n1 | . R . .\n  +--------\n    a b c d",
	"box drawing":        "┌────┐\n│Q...│\n│..N.│\n│....│\n│.R..│\n└────┘",
	"ruled": with("=\n| Q |   |   |   | 4\n=\n|   |   | N |   | 3\n=\n|   |   |   |   | 2\n=\n|   | R |   |   | 1\n=\n  a   b   c   d",
		"=", "+---+---+---+---+"),
	"ruled without labels": with("=\n|Q| | | |\n=\n| | |N| |\n=\n| | | | |\n=\n| |R| | |\n=", "=", "+-+-+-+-+"),

	"underlined, with dashes": "Board 1\n-------\n" + with(sampleDiagram, ".", "-"),
	"legend":                  sampleDiagram + "Q = queen, x = forbidden, . = empty",
	"footer":                  sampleDiagram + "White to move.",
	"underlined title":        "Board 1\n-------\n" + sampleDiagram,
	"fence":                   "```\n" + sampleDiagram + "```\n",
	"document":                "# Notes\n\n1.\n---\nSee this... and/or that:\n~~~text\n" + sampleDiagram + "~~~\n***\nThe end.",

	"commas":                  sampleCSV,
	"semicolons":              with(sampleCSV, ",", ";"),
	"tabs":                    with(sampleCSV, ",", "\t"),
	"spaces after commas":     with(sampleCSV, ",", ", "),
	"quoted cells":            `"Q","","",""` + "\n" + `"","","N",""` + "\n" + `"","","",""` + "\n" + `"","R","",""`,
	"quoted lines":            "\"Q,,,\"\n\",,N,\"\n\",,,\"\n\",R,,\"",
	"separator line":          "sep=;\n" + with(sampleCSV, ",", ";"),
	"padded title":            ",,,\nBoard 1,,,\n" + sampleCSV,
	"export details":          "Exported,2024-01-02\nAuthor,Ann\n\n" + sampleCSV,
	"labelled table":          "rank,a,b,c,d\n4,Q,,,\n3,,,N,\n2,,,,\n1,,R,,",
	"labelled and padded":     "Queens,,,,,,\n,,,,,,\n,,a,b,c,d,\n,4,Q,,,,\n,3,,,N,,\n,2,,,,,\n,1,,R,,,\n,,,,,,",
	"header and trailing":     "a,b,c,d,\n" + with(sampleCSV, "\n", ",\n"),
	"marked and padded":       ",,,,,\n,Q,.,.,.,\n,.,.,N,.,\n,.,.,.,.,\n,.,R,.,.,\n,,,,,\n,,,,,",
	"data frame":              ",0,1,2,3\n0,Q,,,\n1,,,N,\n2,,,,\n3,,R,,",
	"indented marked tabs":    "\n\t\tQ\t.\t.\t.\n\t\t.\t.\tN\t.\n\t\t.\t.\t.\t.\n\t\t.\tR\t.\t.\n\t",
	"Markdown":                "|   | a | b | c | d |\n|---|:-:|:-:|:-:|:-:|\n| **4** | Q | | | |\n| **3** | | | N | |\n| **2** | | | | |\n| **1** | | R | | |",
	"Markdown, empty header":  "| | | | |\n|--|--|--|--|\n|Q| | | |\n| | |N| |\n| | | | |\n| |R| | |",
	"Markdown, row as header": "|Q|.|.|.|\n|-|-|-|-|\n|.|.|N|.|\n|.|.|.|.|\n|.|R|.|.|",
	"Markdown with dashes":    "| a | b | c | d |\n| - | - | - | - |\n| Q | - | - | - |\n| - | - | N | - |\n| - | - | - | - |\n| - | R | - | - |",

	"CRLF":                with(sampleDiagram, "\n", "\r\n"),
	"CR":                  with(sampleDiagram, "\n", "\r"),
	"byte-order mark":     "\ufeff" + sampleCSV,
	"blank lines":         "\n \n\t\n" + sampleDiagram + "\n\t\n \n",
	"non-breaking spaces": "Q\u00a0.\u00a0.\u00a0.\n.\u202f.\u202fN\u202f.\n. . . .\n. R . .",
	"Windows-1252":        "Kling\x92s probl\xe8me\r\n\xa0Q\xa0.\xa0.\xa0.\r\n\xa0\xb7 \xb7 N \x96\r\n\xa0. . . .\r\n\xa0. R . .\r\n\x1a",
	"UTF-16 LE":           inUTF16("\ufeff"+with(sampleCSV, ",", "\t", "\n", "\r\n"), binary.LittleEndian),
	"UTF-16 BE":           inUTF16("\ufeff"+sampleFEN, binary.BigEndian),
	"UTF-16 LE, no mark":  inUTF16("──────────────────\n"+with(sampleDiagram, "Q", "♕"), binary.LittleEndian),
	"UTF-16 BE, no mark":  inUTF16(sampleDiagram, binary.BigEndian),
}

func wantFEN(t *testing.T, text, want string) {
	t.Helper()
	if b, err := board.Parse(text); err != nil || b.FEN() != want {
		t.Errorf("Parse(%q) = %s, %v; want %s", text, b.FEN(), err, want)
	}
}

func TestEveryFormGivesTheSameBoard(t *testing.T) {
	for name, text := range formsOfTheSample {
		t.Run(name, func(t *testing.T) { wantFEN(t, text, sampleFEN) })
	}
}

func TestTitlesAndFootersAreDropped(t *testing.T) {
	titles := []string{
		"Board 1", "Board", "Queens", "8 queens", "Kling's problem", "N-Queens", "A board", "Figure 7.3", "Row 0, column 2",
		"Card 06/ 09", "Solution #1:", "my_board.txt", "4x4", "4 × 4", "n = 4", "2024-01-02", "# BANK", "# 1", "// Q", "#Title",
		"**Position A**", "=== Test ===", "Ферзи", "八皇后", "Saved in /home/ann/chess/boards", "The queens - a puzzle.",
	}
	boards := map[string]string{
		sampleDiagram:              sampleFEN,
		sampleFEN + "\n":           sampleFEN,
		sampleCSV:                  sampleFEN,
		with(sampleCSV, ",", "\t"): sampleFEN,
		"Q.....\n......\n......\n......\n.....K\n": "Q5/6/6/6/5K",
		"Q - - - -\n- - - - K\n":                   "Q4/4K",
	}
	for text, want := range boards {
		for _, title := range titles {
			wantFEN(t, title+"\n"+text, want)
			wantFEN(t, title+"\n\n"+text, want)
			wantFEN(t, text+title, want)
		}
	}
	// These are one slip away from a row, so they need a square board or a blank line.
	for _, title := range []string{"Part 12", "CSV", "Rooks", "Ex. 1"} {
		wantFEN(t, title+"\n"+strings.Repeat("Q.......\n", 8), "Q7"+strings.Repeat("/Q7", 7))
		wantFEN(t, title+"\n\nQ.......", "Q7")
	}
}

var oddBoards = map[string]string{
	"Q":                               "Q",
	".":                               "1",
	"1":                               "1",
	"\n\tQ\n\t":                       "Q",
	"\n\t\t3Q4\n\t":                   "3Q4",
	"\t3Q4\n":                         "3Q4",
	"1 Q\n  a":                        "Q",
	"  0\n0 .":                        "1",
	",a\n1,":                          "1",
	"1 b":                             "B",
	",a,b,c\n1,,Q,":                   "1Q1",
	".,Q,.,.":                         "1Q2",
	"| | |Q|\n|---|---|---|\n| | |K|": "2Q/2K",
	"12":                              "12",
	"3x4":                             "3x4",
	"Q w - - 0 1":                     "Q",
	"Queens\n2Q1 b - -":               "2Q1",
	"..Q.":                            "2Q1",
	"1 . . Q":                         "2Q",
	"1/Q/1":                           "1/Q/1",
	".\nQ\n.":                         "1/Q/1",
	"\t\t.\n\t\tQ\n\t\t.":             "1/Q/1",
	"\"\"\nQ\n\"\"":                   "1/Q/1",
	"a\nb":                            "A/B",
	"AB\n..":                          "AB/2",
	"  a b\n2 a b\n1 . .":             "AB/2",
	"BANK\n....":                      "BANK/4",
	"--\n--":                          "2/2",
	"10Q1/12":                         "10Q1/12",
	"(NQ)x/(xb)A":                     "(NQ)x/(Bx)A",
	"(N Q) X\n  .   ×":                "(NQ)x/1x",
	"\t\t\n\tQ\t\n\t\t":               "3/1Q1/3",
	"\n\t\t\n\t\t\n\t\tQ\n":           "3/3/2Q",
	"\nQ\t\t\n\t\t\n\t\t":             "Q2/3/3",
	"\t\tQ\n\t\tK\n\t\tN":             "2Q/2K/2N",
	"\t\t\n\t\t\n\t\t\n":              "3/3/3",
	"Queens\n,,\n,Q,\n,,":             "3/1Q1/3",
	",,\n,,\n,,.":                     "3/3/3",
}

func TestOddBoards(t *testing.T) {
	for text, want := range oddBoards {
		wantFEN(t, text, want)
	}
	wantFEN(t, strings.Repeat(strings.Repeat(".", 63)+"Q\n", 64), "63Q"+strings.Repeat("/63Q", 63))
}

// refused maps a text to the parts of its message, which are joined by "…".
var refused = map[string]string{
	"":                                    "empty",
	" \n\t\r\n\ufeff":                     "empty",
	"```\n```":                            "empty",
	"hello":                               `line 1: no board found: "hello" is neither`,
	"Qooo\nooQo":                          `line 1: no board found: "o" in "Qooo"`,
	"a b c d":                             "no board found",
	"PK\x03\x04\x00":                      "save the board as CSV",
	"\x00\x00\x00\x01":                    "not text",
	"\xff\xfeQ\x00.":                      "not text",
	"8/8/7/8/8/8/8/8":                     `line 1, rank 6 (row 2): "7" has 7 squares, but the board is 8 wide`,
	"7/8/8/8/8/8/8/8":                     `rank 8 (row 0): "7" has 7 squares`,
	"4/4/4/4Q":                            `rank 1 (row 3): "4Q" has 5 squares`,
	"4//4/4":                              "rank 3 (row 1): it has no squares",
	"4/4/4/":                              "rank 1 (row 3): it has no squares",
	"4/04/4/4":                            `rank 3, file a…"04"…never start with 0`,
	"4/1p2/4/4":                           `rank 3, file b (row 1, column 1): in "1p2", "p" is a pawn`,
	"4/4/2Z1/4":                           `rank 2, file c (row 2, column 2)…"Z" is not a piece`,
	"2/2 Q":                               `"Q" follows the ranks`,
	"(NQ1/2":                              `"(" has an unmatched bracket`,
	"()1/2":                               `"()" holds no piece`,
	"65/65":                               "the limit is 64x64",
	"99999999999999999999/1":              "the limit is 64x64",
	strings.Repeat("1/", 64) + "1":        "65 rows, and the limit is 64x64",
	strings.Repeat(".\n", 65):             "line 65: the board has 65 rows",
	strings.Repeat(".", 65):               "more than 64 squares",
	"Q...\n..N\n....\n.R..":               `line 2, rank 3 (row 1): "..N" has 3 squares, but the board is 4 wide`,
	"Q...\n..♟.\n....\n.R..":              `line 2, rank 3, file c…"♟" is a pawn`,
	"Q...\n..К.\n....\n.R..":              "U+041A",
	"Q...\n.,N.\n....\n.R..":              `line 2…"," is not a piece`,
	"Q...\n./N.\n....\n.R..":              `line 2…"/" is not a piece`,
	"Q...\n..N1\n....\n.R..":              `line 2…"1" is not a square`,
	"Q3\n2N1\n4\n1R2":                     "only in a FEN",
	"Q\n  N\n R":                          "line 2…a dot, not a space",
	"Q,,,\n,,N\n,,,\n,R,,":                "line 2, rank 3…3 squares",
	"Q,,,\n,,NQ,\n,,,\n,R,,":              `rank 3, file c…"NQ" is not one square`,
	"Q\n\t\tN\n\n\tR":                     "line 4",
	"\t\tQQ\n\t\t\n\t\t":                  `"QQ" is not one square`,
	"Q1\n" + sampleDiagram:                "line 1…start it with #",
	"Rank\n" + sampleDiagram:              "line 1…may be a word",
	"|a|b|c|\n|-|-|-|\n|c|b|a|":           "disagree",
	"Q3 4/4/4/4":                          "line 1",
	"0,Q,0\n0,0,0\n0,0,0":                 `rank 3, file a…"0" is not a square`,
	"> Q...\n> ....":                      `">" is not a piece`,
	",a,b,c\n#DIV/0!,Q,,\n2,,,\n1,,,":     "line 2…has no number",
	",a,b,c\n#VALUE!,Q,,\n2,,,\n1,,,":     "line 2…has no number",
	"Q,\n\n,":                             "line 3…remove the line that splits it",
	"Q1\n" + sampleFEN:                    "line 1…start it with #",
	sampleFEN + "\n" + sampleFEN:          "line 2: a second board",
	sampleFEN + " w - - " + sampleFEN:     "line 1: a second board",
	sampleDiagram + "\n" + sampleDiagram:  "line 6: a second board",
	"Q...\n....\n\n....\n...Q":            "line 4: a second board",
	"Q.\n..\n---\n..\n.Q":                 "line 4: a second board",
	"Q.\n..\n==\n..\n.Q":                  "line 4: a second board",
	"Q.\n..\nBoard 2\n..\n.Q":             `line 3: "Board 2" stands between rows`,
	"```\nQ.\n..\n```\n```\n..\n.Q\n```":  "line 6: a second board",
	"```\nQ.\n..\n```\n..\n.Q":            "line 5: a second board",
	"2 Q.\n1 ..\n\n2 ..\n1 .Q":            "line 4: a second board",
	"Q..  ..Q\n...  ...\n...  ...":        "column 3…a second board",
	"Q . .   . . Q\n. . .   . . .":        "column 3…a second board",
	"Q,.\n.,.\n,\n.,.\n.,Q":               "line 4: a second board",
	sampleCSV + ",,,\n" + sampleCSV:       "4x9, not square",
	"4 Q...\n3 ..N.\n1 .R..":              "line 3…numbered 1, but the row before it is 3",
	"4 Q...\n3 ..N.\n2 ....":              "numbered from 4 to 2",
	"3 ..N.\n2 ....\n1 .R..\n0 Q...":      "numbered from 3 to 0",
	"Q...\n3 ..N.\n2 ....\n1 .R..":        "line 1…has no number",
	"2 Q. 1\n1 .. 2":                      "numbered both 2 and 1",
	"1 Q.\n2 ..":                          "line 1: the top row is numbered 1",
	"a b c\n" + sampleDiagram:             "line 1…labels 3 columns, but the rows have 4 squares",
	"d c b a\n" + sampleDiagram:           "run backwards",
	"abcd\n" + sampleDiagram + "dcba":     "line 6…disagree with those on line 1",
	"a b\nQ .\n. .":                       "may be file letters",
	"----\n" + sampleDiagram:              "line 1…may be a border",
	with(sampleCSV, "\n", ",\n"):          "5x4, not square",
	sampleCSV + ",,,\n,,,\n":              "4x6, not square",
	"Board 1,,,\n,,,\n" + sampleCSV:       "line 2…4x5, not square",
	"\t\tQ\t\n\t\t\tN\n":                  "4x2, not square",
	"| | |\n|--|--|\n|Q| |\n|K| |\n|N| |": "empty header",
	"|Q|-|\n|-|-|\n|-|K|":                 "may be a Markdown rule",
}

func wantRefusal(t *testing.T, text, parts string) {
	t.Helper()
	b, err := board.Parse(text)
	if _, ok := errors.AsType[*board.ParseError](err); !ok {
		t.Errorf("Parse(%.200q) = %s, %v; want a ParseError", text, b.FEN(), err)
		return
	}
	for part := range strings.SplitSeq(parts, "…") {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("Parse(%.200q): %v; want %q in it", text, err, part)
		}
	}
}

func TestFaultsGiveThePlaceAndTheCause(t *testing.T) {
	for text, parts := range refused {
		wantRefusal(t, text, parts)
	}
}

func TestABrokenFirstOrLastRowIsNeverDropped(t *testing.T) {
	for rest, rows := range map[string][]string{
		"..N.....\n": {
			"Q......", "Q........", "Q......Z", "Z.......", "pppppppp", "rnbqkbnz", "RNBQKBIZ", "Qooooooo", "oooooooo", "????????",
			"#..Q....", "# . . Q . . . .", "..Queen.....", "Q....... top row", "Q..ZY...", "Q..,....", "Q../....", "00000000", "Q7", "Q",
		},
		"- - N - - - - -\n": {"Q - - - - - -", "- - Queen - - - - -", "Z Z Z Z Z Z Z Z", "- - - - - - - oops"},
		"--N-----\n":        {"-------", "+-------", "--+-----", "=-------"},
		",,N,,,,,\n":        {"Z,,,,,,,", "Queen,,,,,,,", "QZ,,,,,,,", "Q,,oops,,,,,", ",,,,,,", "#,Q,,,,,,", "7,,,,,,,"},
	} {
		for _, row := range rows {
			for _, height := range []int{3, 7, 8} {
				wantRefusal(t, row+"\n"+strings.Repeat(rest, height), "line 1")
				wantRefusal(t, strings.Repeat(rest, height)+row, "line "+string(rune('1'+height)))
			}
		}
	}
	// These are titles only if the board is square without them.
	wantRefusal(t, "Qoo\n....\n....\n....", "line 1")
	wantRefusal(t, "Q.ze.\n....\n....\n....", "line 1")
	wantRefusal(t, "....\n....\n....\n.R.ze", "line 4")
	wantRefusal(t, "# Q . . . 4\n3 . . . . 3\n2 . . . . 2\n1 . . . . 1", "line 1")
	wantRefusal(t, "# (BQ)\n. N", "line 1")
	wantRefusal(t, "(NQ)oN\n...\n...\n...", "line 1")
	wantRefusal(t, "3,Dame,Turm,\n2,,,\n1,,,", "line 1")
	wantRefusal(t, "---\n....\n....\n....", "line 1")
	wantRefusal(t, "oops,,\n,Q,\n,,", "line 1")
	wantRefusal(t, ",Dame,\n,Q,\n,,", "line 1")
	wantRefusal(t, "0 Qooo\n1 ....\n2 ....\n3 ....", `line 1…"o" is not a piece`)
}

func TestTheLimitOnInput(t *testing.T) {
	padded := sampleDiagram + strings.Repeat("\n", board.MaxInput-len(sampleDiagram))
	wantFEN(t, padded, sampleFEN)
	wantRefusal(t, padded+"\n", "1 MiB")
	for _, unit := range []string{".", "Q\n", "1/", ",", "(", "9", "word "} {
		for _, size := range []int{5000, board.MaxInput} {
			if _, err := board.Parse(strings.Repeat(unit, size/len(unit))); err == nil || len(err.Error()) > 300 {
				t.Errorf("%d bytes of %q: got %.400v, want a short refusal", size, unit, err)
			}
		}
	}
}
