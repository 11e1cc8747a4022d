package gradebook

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func saved(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "sheet.csv")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func contents(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func wantIn(t *testing.T, got any, want string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(got), want) {
		t.Errorf("no %q in %q", want, fmt.Sprint(got))
	}
}

var questions = []Question{{"Pruning", 3, false}, {"Why it is safe", 3, true}}

func script(name, id, code, words string) Script {
	return Script{Student: Student{name, id}, Path: id + ".ipynb", Answers: []string{code, words}, Waits: []bool{false, words != ""}}
}

// run reads the file as mark does, and returns each script's marks, as in "- 2.5 Good", and the remarks.
func run(path string, scripts ...Script) (string, error) {
	file, err := ReadByHand(path, questions)
	if err != nil {
		return "", err
	}
	marks, err := file.Match(scripts, questions)
	if err != nil {
		return "", err
	}
	var lines []string
	for _, ofScript := range marks {
		var words []string
		for _, mark := range ofScript {
			points := map[bool]string{false: "-", true: "changed"}[mark.Changed]
			if mark.Points != nil {
				points = FormatPoints(*mark.Points)
			}
			words = append(words, strings.TrimSpace(points+" "+mark.Comment))
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return strings.Join(append(lines, file.Remarks...), "|"), file.Save()
}

func expect(t *testing.T, path, want string, scripts ...Script) {
	t.Helper()
	before, _ := readIfThere(path)
	got, err := run(path, scripts...)
	if must(t, err); !strings.HasPrefix(strings.ReplaceAll(got, path, ""), want) {
		t.Errorf("got %q, want %q, from\n%s", got, want, contents(t, path))
	}
	if !strings.HasPrefix(contents(t, path), before) {
		t.Errorf("what she saved has changed:\n%s", contents(t, path))
	}
}

// mark wrote new.csv. LibreOffice 7.4, in a German locale, then filled it in, sorted it, and saved it as by-hand.csv. Never change them.
func TestAStoredFileOpens(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/by-hand-1")))
	const unpruned = "func count(n int, ok func(path []int) bool, path []int) int {\n\tif len(path)==n { if ok(path) {return 1}; return 0 }\n" +
		"\tw:=0\n\tfor c:=range n { w+=count(n,ok,append(path,c)) }\n\treturn w\n}"
	class := []Script{
		script("Zoë Núñez", "11", "", "Eine bedrohte Dame bleibt bedroht; also \"lohnt\" es nicht.\n\n- a, b\n- x ≤ 3"),
		script("Test Two", "12", unpruned, "=1+1"), script("Test Three", "13", "", "1/2"), script("Test Four", "14", "", "true"), script("Test Six", "16", "", "0.50"),
	}
	expect(t, dir+"/new.csv", "- -|- -|- -|- -|- -", class...)
	expect(t, dir+"/by-hand.csv", "- 2.5 Schön; aber „warum“, genau?|1.5 Einspruch 0|- 1|- 0.25|- - Später lesen", class...)
	for _, name := range []string{"/new.csv", "/by-hand.csv"} {
		if contents(t, dir+name) != contents(t, "testdata/by-hand-1"+name) {
			t.Errorf("%s has gained rows", name)
		}
	}
	must(t, os.WriteFile(dir+"/.by-hand.csv.prunelab", []byte(contents(t, "testdata/by-hand-1/.by-hand.csv.prunelab")), 0o600))
	expect(t, dir+"/by-hand.csv", "changed 0", script("Test Two", "12", "other code", "=1+1"))
}

// Whatever students write, and however a spreadsheet saves it, each keeps her own mark, and a late one gets a row.
func TestTheFileSurvivesASpreadsheet(t *testing.T) {
	pieces := []string{"=", "-", "'", `"`, ",", ";", "\t", "\n", "\r\n", " ", "1", "é", "≤", "\x00", "word", strings.Repeat("long ", 2000)}
	for seed := range uint64(60) {
		random, path := rand.New(rand.NewPCG(seed, 0)), filepath.Join(t.TempDir(), "by-hand.csv")
		var class []Script
		for i := range 4 {
			words := "x"
			for range random.IntN(6) {
				words = pieces[random.IntN(len(pieces))] + words
			}
			class = append(class, script([]string{"=A, B", "Same", "Same", "Late"}[i], fmt.Sprint("00", i), "", words))
		}
		expect(t, path, "- -|- -|- -", class[:3]...)
		rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(contents(t, path), byteOrderMark))).ReadAll()
		must(t, err)
		order := random.Perm(6)
		for i, row := range rows {
			if row = append(row, "hers"); i > 0 {
				row[3] = fmt.Sprint(i-1, []string{".", ","}[random.IntN(2)], "5")
			}
			if slices.ContainsFunc(row, func(cell string) bool { return strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 }) {
				t.Errorf("seed %d: a formula in %q", seed, row)
			}
			rows[i] = nil
			for _, column := range order {
				rows[i] = append(rows[i], row[column])
			}
		}
		random.Shuffle(3, func(i, j int) { rows[i+1], rows[j+1] = rows[j+1], rows[i+1] })
		var text strings.Builder
		text.WriteString([]string{"", byteOrderMark, "Week 1; marks, by hand\n\n"}[random.IntN(3)])
		writer := csv.NewWriter(&text)
		writer.Comma, writer.UseCRLF = rune(",;\t"[random.IntN(3)]), random.IntN(2) == 0
		must(t, writer.WriteAll(rows))
		path = saved(t, strings.TrimRight(text.String(), []string{"", "\r\n"}[random.IntN(2)]))
		expect(t, path, "- 0.5|- 1.5|- 2.5|- -", class...)
		grown := contents(t, path)
		if expect(t, path, "- 0.5|- 1.5|- 2.5|- -", class...); contents(t, path) != grown || strings.Count(grown, "Late (003)") != 1 {
			t.Errorf("seed %d: the late row is not there once:\n%.500s", seed, contents(t, path))
		}
	}
}

const head = "student,question,answer,points,comment\n"

func TestACellThatCannotBeReadIsRefusedByRowAndColumn(t *testing.T) {
	class := []Script{script("Same", "1", "", "Two\nlines"), script("Same", "2", "", "")}
	const first = head + "1,Why it is safe,\"Two\nlines\",2,\n\n"
	for row, want := range map[string]string{
		"2,Pruning,,two,":         `row 4, column D: in "points", "two" is not a number from 0 to 3`,
		"2,Pruning,,3.5,":         `row 4, column D: in "points", "3.5" is not`,
		"2,Pruning,,-1,":          `row 4, column D`,
		"2,Pruning,,NaN,":         `row 4, column D`,
		"2,Pruning,,02.05.26,":    `row 4, column D`,
		"2,Pruning,,2,5":          `row 4, column D: in "points", 2 is followed by 5. If that is one number, write 2.5`,
		"2,Pruning,,2,Good, but":  `row 4, column F: it has no heading`,
		"2,Prunning,,2,":          `row 4, column B: in "question", "Prunning" is none of the master's, which are ["Pruning" "Why it is safe"]`,
		",Pruning,,2,":            `row 4, column A`,
		"Same,Pruning,,2,":        `row 4, column A: in "student", "Same" may be any of ["Same (1)" "Same (2)"]`,
		"1,Why it is safe,,3,":    `row 4, column D: in "points", 3 differs from the 2 that row 2 gives`,
		"2,Pruning,,2,\"open\n":   `row 4, column E: its quotes do not match`,
		"2,Pruning,,2,sch\xf6n\n": `row 4, column E: it is not UTF-8`,
	} {
		path := saved(t, first+row)
		_, err := run(path, class...)
		if wantIn(t, err, want); contents(t, path) != first+row {
			t.Errorf("%q: the file was changed", row)
		}
	}
	_, err := run(saved(t, "file,points\n"), class...)
	wantIn(t, err, "no row with the headings")
}

func TestAChangedAnswerNeedsANewMark(t *testing.T) {
	path := saved(t, head)
	edit := func(old, with string) {
		must(t, os.WriteFile(path, []byte(strings.Replace(contents(t, path), old, with, 1)), 0o600))
	}
	expect(t, path, "- -", script("ngzoë", "7", "v1", "First"))
	edit(`"First",,`+"\n", "First,1,Thin\nZoe Ng,Pruning,appeal,2,\nNobody,Pruning,,1,\n")

	// Her rows are for what she saw, though the new work comes in the same run. A roster now spells the name.
	second := script("Ng, Zoë", "7", "v2", "Second")
	for range 2 {
		expect(t, path, `changed changed|, row 4: it is not used, as nothing in this run is from "Nobody".|, row 3: the answer of Ng, Zoë (7) to "Pruning" has changed`, second)
	}
	edit(`"Second",,`, "Second,3,")
	edit("Zoe Ng,Pruning,appeal,2,\n", "")
	expect(t, path, "- 3", second)
	edit(`"v2",,`, "v2,0,")
	expect(t, path, "0 3", second)
	expect(t, path, "changed 1 Thin", script("Ng, Zoë", "7", "v3", "First"))
}

func TestACommentThatIsNotUsedIsListed(t *testing.T) {
	path := saved(t, head+"7,Pruning,,,Refused\n8,Pruning,,,Mistyped\n")
	expect(t, path, "- Refused -|, row 3: it is not used", script("", "7", "v1", ""))
	expect(t, path, `- -|, row 3: it is not used, as nothing in this run is from "8".|, row 2: its comment is not used`, script("", "7", "v2", ""))
}

func TestARowForAnAbsentStudentGoesToNobodyElse(t *testing.T) {
	class := []Script{script("Same", "1", "", ""), {Student: Student{"Same", "2"}}}
	expect(t, saved(t, head+"2,Pruning,,3,\n"), "- -||, row 2: it is not used", class...)
	_, err := run(saved(t, head+"Same,Pruning,,3,\n"), class...)
	wantIn(t, err, "may be any of")
}

func TestAFileSavedMeanwhileIsNotOverwritten(t *testing.T) {
	path := saved(t, head)
	file, err := ReadByHand(path, questions)
	must(t, err)
	must(t, os.WriteFile(path, []byte(head+"1,Pruning,,2,\n"), 0o600))
	wantIn(t, file.Save(), "saved again")
	wantIn(t, contents(t, path), "Pruning")
}
