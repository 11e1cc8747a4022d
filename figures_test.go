package prunelab

import (
	"fmt"
	"maps"
	"math/big"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// These tests tie each figure in the prose to what computes it. docs/writing.md gives the rule.

var (
	// Digits that claim nothing: in code, in a link's address, in a tag, or numbering something.
	notFigures = regexp.MustCompile("(?s:```.*?```)|`[^`]*`" + `|\]\([^)]*\)|</?[a-z][^>]*>|(?m:^(?:#+ )? *\d+\. )` +
		`|(?i:\b(?:notebook|lesson|exercise|step|pass)s? \d+(?:(?:,| and| or| to) \d\b)*)`)
	goComment = regexp.MustCompile(`//.*`)
)

// prose is the cell's speaker notes and Markdown, with a "·" for the digits that are not figures.
func (c cell) prose() string {
	prose := c.Metadata.Prunelab.Notes
	if c.Type == "markdown" {
		prose += "\n" + c.text()
	}
	return notFigures.ReplaceAllString(prose, "·")
}

// results is the output that "prunelab check" holds to a real run.
func (c cell) results() string {
	if c.hasTag("varies") {
		return ""
	}
	return c.shown()
}

// working is what a pointer may point into: the results, and then the code without its comments, on one line.
func (c cell) working() string {
	if c.Type != "code" {
		return ""
	}
	return strings.Join(strings.Fields(c.results()+"\n"+goComment.ReplaceAllString(c.text(), "")), " ")
}

// section is the cells from the last heading at or before cell i, up to the next.
func (n notebook) section(i int) []cell {
	isHeading := func(c cell) bool { return c.Type == "markdown" && strings.HasPrefix(c.text(), "#") }
	start, end := i, i+1
	for start > 0 && !isHeading(n.Cells[start]) {
		start--
	}
	for end < len(n.Cells) && !isHeading(n.Cells[end]) {
		end++
	}
	return n.Cells[start:end]
}

// evidence is all that may vouch for the figures of one cell.
type evidence struct {
	checks, otherLines [][]numeral // of the outputs of its section, and of the cells that it names
	pointers           []pointer
	quoted             map[string]string
}

// A pointer is written "cell-id: some words", and means the figure that follows those words in that cell.
type pointer struct {
	text      string
	following []numeral // nil if there is no such cell, or it has no such words
}

func (n notebook) evidenceFor(i int) evidence {
	ours := n.Cells[i].Metadata.Prunelab
	e := evidence{quoted: ours.Quoted}
	for _, c := range n.section(i) {
		e.addResults(c)
	}
	for _, entry := range ours.Figures {
		id, words, hasWords := strings.Cut(entry, ": ")
		named := slices.IndexFunc(n.Cells, func(c cell) bool { return c.ID == id })
		switch {
		case named < 0:
			e.pointers = append(e.pointers, pointer{text: entry})
		case hasWords:
			_, after, _ := strings.Cut(n.Cells[named].working(), words)
			e.pointers = append(e.pointers, pointer{entry, numeralsIn(after)})
		default:
			e.addResults(n.Cells[named])
		}
	}
	return e
}

func (e *evidence) addResults(c cell) {
	for line := range strings.Lines(c.results()) {
		if strings.HasPrefix(line, "✓") {
			e.checks = append(e.checks, numeralsIn(line))
		} else {
			e.otherLines = append(e.otherLines, numeralsIn(line))
		}
	}
}

func (e evidence) vouchesFor(f figure) bool {
	return e.quoted[f.text] != "" ||
		slices.ContainsFunc(e.pointers, func(p pointer) bool { return f.opens(p.following) }) ||
		slices.ContainsFunc(e.checks, f.isAmong) ||
		// Almost any board or table shows almost any digit.
		!f.isOneDigit() && slices.ContainsFunc(e.otherLines, f.isAmong)
}

// judge lists the figures that nothing vouches for, and describes each pointer or quotation that has no figure.
// Each pointer takes a figure of its own, so that a 7 mistyped as 8 is caught even where 8 is vouched for too.
func (e evidence) judge(prose string) (loose []figure, unused []string) {
	figures := figuresIn(prose)
	free := slices.Clone(figures)
	for _, p := range e.pointers {
		if i := slices.IndexFunc(free, func(f figure) bool { return f.opens(p.following) }); i >= 0 {
			free = slices.Delete(free, i, i+1)
		} else if len(p.following) == 0 {
			unused = append(unused, fmt.Sprintf("points to %q, but there is no such cell, or no figure after those words", p.text))
		} else {
			unused = append(unused, fmt.Sprintf("points to %q, which is %s, but has no such figure left to tie", p.text, p.following[0].digits))
		}
	}
	for _, text := range slices.Sorted(maps.Keys(e.quoted)) {
		if !slices.ContainsFunc(figures, func(f figure) bool { return f.text == text }) {
			unused = append(unused, fmt.Sprintf("lists %q as quoted, but does not say it", text))
		}
	}
	return slices.DeleteFunc(figures, e.vouchesFor), unused
}

func (e evidence) countFaults(prose string) int {
	loose, unused := e.judge(prose)
	return len(loose) + len(unused)
}

// suggestPointers gives some pointers to the figure's value, from the cells nearest to cell i.
func (n notebook) suggestPointers(i int, f figure) (pointers []string) {
	const perCell, inAll = 2, 6
	for distance := range len(n.Cells) {
		for _, j := range slices.Compact([]int{i + distance, i - distance}) {
			if j >= 0 && j < len(n.Cells) && len(pointers) < inAll {
				found := n.Cells[j].pointersTo(f)
				pointers = append(pointers, found[:min(perCell, len(found))]...)
			}
		}
	}
	return pointers
}

func (c cell) pointersTo(f figure) (pointers []string) {
	working := c.working()
	numerals := numeralsIn(working)
	for i, n := range numerals {
		if !f.opens(numerals[i:]) {
			continue
		}
		before := strings.TrimSpace(working[:n.start])
		words := strings.Fields(before)
		for count := min(3, len(words)); 0 < count && count <= len(words); count++ {
			if last := strings.Join(words[len(words)-count:], " "); strings.Index(working, last) == len(before)-len(last) {
				pointers = append(pointers, c.ID+": "+last)
				break
			}
		}
	}
	return pointers
}

// forEachNotebook runs a subtest for each notebook, named as its file is.
func forEachNotebook(t *testing.T, test func(*testing.T, notebook)) {
	t.Helper()
	notebooks := readNotebooks(t)
	for _, name := range slices.Sorted(maps.Keys(notebooks)) {
		t.Run(path.Base(name), func(t *testing.T) { test(t, notebooks[name]) })
	}
}

func TestFiguresAreComputedOrQuoted(t *testing.T) {
	forEachNotebook(t, func(t *testing.T, n notebook) {
		for i, c := range n.Cells {
			loose, unused := n.evidenceFor(i).judge(c.prose())
			for _, f := range loose {
				t.Errorf("%s says %s, which its section does not vouch for. Check it, quote it, or point to it (docs/writing.md).\n"+
					"These have its value, perhaps by chance: %q", c.ID, f.text, n.suggestPointers(i, f))
			}
			for _, fault := range unused {
				t.Errorf("%s %s", c.ID, fault)
			}
		}
	})
}

// slips are the ways to mistype a figure by one in a last digit, up or down. Both sides of a square change together.
func (f figure) slips() (slips []string) {
	start := f.numerals[0].start
	for _, n := range f.numerals {
		value, lastDigit, decimals := readDigits(n.digits)
		for _, wrong := range []*big.Rat{new(big.Rat).Add(value, lastDigit), new(big.Rat).Sub(value, lastDigit)} {
			digits := wrong.FloatString(decimals)
			switch {
			case wrong.Sign() < 0:
			case f.isSquare():
				slips = append(slips, digits+" × "+digits)
			default:
				slips = append(slips, f.text[:n.start-start]+digits+f.text[n.start-start+len(n.digits):])
			}
		}
	}
	return slips
}

// survivors describes each figure of the prose that can be mistyped with no new fault.
func (e evidence) survivors(prose string) (survivors []string) {
	faults := e.countFaults(prose)
	for _, f := range figuresIn(prose) {
		if !e.vouchesFor(f) {
			continue // it is a fault already
		}
		before, after := prose[:f.numerals[0].start], prose[f.numerals[0].start+len(f.text):]
		slips := f.slips()
		if i := slices.IndexFunc(slips, func(slip string) bool { return e.countFaults(before+slip+after) <= faults }); i >= 0 {
			survivors = append(survivors, fmt.Sprintf("%s could be %s", f.text, slips[i]))
		}
	}
	return survivors
}

func TestFiguresChangedByOneAreCaught(t *testing.T) {
	const tooMany = 15
	figures, survivors := 0, 0
	forEachNotebook(t, func(t *testing.T, n notebook) {
		for i, c := range n.Cells {
			figures += len(figuresIn(c.prose()))
			for _, survivor := range n.evidenceFor(i).survivors(c.prose()) {
				survivors++
				t.Logf("%s: %s", c.ID, survivor)
			}
		}
	})
	t.Logf("%d of %d figures can be changed by one unnoticed", survivors, figures)
	if survivors >= tooMany {
		t.Errorf("fewer than %d may be: give each a pointer of its own (docs/writing.md)", tooMany)
	}
}

func TestWhatTiesAFigure(t *testing.T) {
	for _, test := range []struct {
		prose, code, output string
		tag, between        string // the code cell's tag, and the prose between the two cells
		figures             []string
		quoted              map[string]string
		faults, survivors   int
	}{
		{prose: "It places 2,056.", output: "placed 2056"},
		{prose: "It places 2,056.", output: "placed 12,056", faults: 1},
		{prose: "It places 2,056.", output: "placed 2,056", tag: "varies", faults: 1},
		{prose: "99.45% of 8⁸", output: "99.452% of 16,777,216"},
		{prose: "99.46% of 8⁷", output: "99.452% of 16,777,216", faults: 2},
		{prose: "19 million, or 1.9 × 10⁷", output: "19,173,960"},
		{prose: "19 billion, or 1.9 × 10⁸", output: "19,173,960", faults: 2},
		{prose: "### 3. See [notebook 2](02-a.ipynb), `1 << 7` and b6"},

		{prose: "It places 340.", between: "## Next", output: "placed 340", faults: 1},
		{prose: "It places 340.", between: "## Next", output: "placed 340", figures: []string{"run"}},
		{prose: "Nothing.", figures: []string{"gone", "run: absent"}, faults: 2},

		{prose: "It places 8.", output: "Step 8 of 31", faults: 1},
		{prose: "It places 8 on 4 × 4.", output: "✓ placed at n = 4: claimed 8, computed 8"},
		{prose: "It finds 1 3 0 2.", output: "columns 1 3 0 2"},
		{prose: "It finds 1 3 2 0.", output: "columns 1 3 0 2", faults: 1},

		{prose: "6 × 4, to 1,000", code: "run(Size{6, 4}, Budget(1_000))", figures: []string{"run: Size", "run: Budget"}},
		{prose: "On 6 × 6", code: "run(n) // n is 6", figures: []string{"run: n is"}, faults: 2},
		{prose: "It has 24.", output: "24 of 25", survivors: 1},
		{prose: "It has 24.", output: "attacked 24 of 25", figures: []string{"run: attacked"}},
		{prose: "It has 25.", output: "attacked 24 of 25", figures: []string{"run: attacked"}, faults: 1, survivors: 1},
		{prose: "8, 8 and 9", output: "a 8 b 9", figures: []string{"run: a", "run: b"}, survivors: 2},
		{prose: "8, 8 and 9", output: "a 8 b 9", figures: []string{"run: a", "run: a", "run: b"}},

		{prose: "In 1849", quoted: map[string]string{"1849": "Skiena"}},
		{prose: "In 1894", quoted: map[string]string{"1849": "Skiena"}, faults: 2},
		{prose: "In 1849", quoted: map[string]string{"1849": ""}, faults: 1},
	} {
		prose := cell{Type: "markdown", Source: []string{test.prose}}
		prose.Metadata.Prunelab.Figures, prose.Metadata.Prunelab.Quoted = test.figures, test.quoted
		code := cell{Type: "code", ID: "run", Source: []string{test.code}, Outputs: []output{{Text: []string{test.output}}}}
		code.Metadata.Tags = []string{test.tag}
		e := notebook{Cells: []cell{prose, {Type: "markdown", Source: []string{test.between}}, code}}.evidenceFor(0)
		if faults, survivors := e.countFaults(prose.prose()), e.survivors(prose.prose()); faults != test.faults || len(survivors) != test.survivors {
			t.Errorf("%+v: %d faults, and the survivors are %q", test, faults, survivors)
		}
	}
}
