package homework

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/prunelab/prunelab/scripts/internal/cell"
	"github.com/prunelab/prunelab/scripts/internal/longsuite"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// These tests answer the master in testdata/cases, which asks for double(n).

// doubling is the exercise's own cell, with an answer.
func doubling(body string) string {
	return "func double(n int) int {\n\t" + body + "\n}\n\n%%\nnb.Exercise(\"Double\", func() { nb.CheckAnswer(\"double(2)\", double(2), 4) })"
}

const rightly, wrongly = "return 2 * n", "return n"

type answerCase struct {
	cells   []string
	verdict Verdict
	says    string
}

func gradeCases(t *testing.T, k *Marker, cases map[string]answerCase) {
	t.Helper()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := k.grade(t.Context(), k.master.submissionOf(notebook.New(c.cells...)))[0]
			if got.Verdict != c.verdict || got.fault != nil || !strings.Contains(got.Message, c.says) {
				t.Errorf("got %q, want %q and %q:\n%s", got.Verdict, c.verdict, c.says, got.Message)
			}
		})
	}
}

func TestTheStoredCases(t *testing.T) {
	t.Parallel()
	for _, unconfined := range []bool{false, true} {
		k := newMarker(t, doubleNb, root, Options{Unconfined: unconfined})
		for name, want := range map[string]answerCase{
			"init-calls-helper": {verdict: Right}, "variable-as-key": {verdict: Right}, "generic-methods": {verdict: Right},
			"two-blank-constants": {verdict: Right}, "child-keeps-output": {verdict: Right},
			"endless-goroutines":  {verdict: Error, says: "over 1024 MiB"},
			"answer-in-text-cell": {verdict: NotAttempted, says: "in a text cell, cell 3"},
		} {
			if unconfined && name != "child-keeps-output" {
				continue
			}
			s := readClass(t, k.master, open(t, "testdata/cases/class/"+name+".ipynb").withSleep().save(t.TempDir(), "hw.ipynb")).entries[0].work
			if got := k.grade(t.Context(), s)[0]; got.Verdict != want.verdict || (got.Points == 3) != (want.verdict == Right) || !strings.Contains(got.Message, want.says) {
				t.Errorf("%s, unconfined %v: %+v\n%s", name, unconfined, got.Mark, got.Message)
			}
		}
	}
	processes, err := exec.Command("ps", "-A", "-ww", "-o", "args").Output()
	if must(t, err); strings.Contains(string(processes), sleep) {
		t.Errorf("an answer's child is still running:\n%s", processes)
	}
}

func (d draft) withSleep() draft {
	for _, c := range d.Cells {
		c.SetSource(strings.ReplaceAll(c.Source(), `"600"`, `"`+sleep+`"`))
	}
	return d
}

// Each is right only if marking reads it as Go and the kernels do.
func TestACellMeansWhatItDoesInGoAndTheKernels(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	const table, fill = "var table [10]int\n", "func fill() int {\n\tfor i := range table {\n\t\ttable[i] += 2 * i\n\t}\n\treturn 0\n}\n"
	right := func(cells ...string) answerCase { return answerCase{cells: cells, verdict: Right} }
	gradeCases(t, newMarker(t, doubleNb, root, Options{}), map[string]answerCase{
		"package main":         right("package main\n\nimport \"math\"\n" + doubling("return int(math.Ldexp(float64(n), 1))")),
		"init":                 right(table+fill+"func init() { fill() }", doubling("return table[n]")),
		"generic types":        right("type a[T any] struct{}\ntype b[T any] struct{}\nfunc (a[T]) m() int { return 3 }\nfunc (b[T]) m() int { return 1 }", doubling("return n * (a[int]{}.m() - b[int]{}.m())")),
		"blank constants":      right("const (\n\t_ = iota\n\tone\n)\nconst (\n\t_ = iota * 2\n\ttwo\n)", doubling("return n * one * two")),
		"one of a group again": right("const (\n\tzero = iota\n\tone\n\ttwo\n)", "const one = 7", doubling("return n*two + zero + one - 7")),
		"pairs of constants":   right("const (a, b = iota, iota*10; c, d)", doubling("return n*(c+d/10) + a + b")),
		"a blank variable":     right(table+fill+"var _ = fill()", doubling("return table[n]")),
		"variables by name":    right("var factor = 1\nfunc change(times, plus int) int { factor = factor*times + plus; return 0 }", "var z = change(1, 2)", "var g = change(0, 0)", doubling("return n * factor")),
		"%rm":                  right(table+fill+"func init_a() { fill() }\nfunc init_b() { fill() }", "%rm init_b", doubling("return table[n]")),
		"%reset":               right("func max(a, b int) int { return 0 }", "%reset", doubling("return max(2*n, 1)")),
		"packages :=":          right("func double(n int) int {\npackages := 2\nreturn packages * n\n}"),
	})
}

func TestWhichOfHerDeclarationsCount(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	const head, byHelper = "func double(n int) int ", "return n * help()"
	const goodHelp, badHelp = "func help() int { return 2 }", "func help() int { return 1 }"
	right := func(cells ...string) answerCase { return answerCase{cells: cells, verdict: Right} }
	gradeCases(t, newMarker(t, doubleNb, root, Options{Timeout: time.Second}), map[string]answerCase{
		"a later answer":               right(doubling(wrongly), head+"{ "+rightly+" }"),
		"a scratch version below":      right(doubling(rightly), head+"{ "+wrongly+" }"),
		"a copy of the cell below":     right(doubling(rightly), doubling("return m")),
		"the same, with no check":      right(head+"{ "+rightly+" }", head+"{ "+wrongly+" }"),
		"a spare starter":              right(head+"{ "+rightly+" }", doubling("return nb.Todo[int]() // again")),
		"a half-typed one":             right(doubling(rightly), head+"{ return 41"),
		"a broken check":               right(doubling(rightly) + "((("),
		"no line with %%":              right(strings.Replace(doubling(rightly), "%%", "", 1)),
		"a helper below":               right(doubling(byHelper), goodHelp),
		"a helper reused later":        right(doubling(byHelper), goodHelp, badHelp),
		"a helper mended below":        right(badHelp, doubling(byHelper), goodHelp),
		"a helper that never compiled": right(goodHelp, "func help() int { return \"2\" }", doubling(byHelper)),
		"a built-in shadowed below":    right(doubling("return max(2*n, 0)"), "func max() {}"),
		"a %reset that she ran once":   right(goodHelp, "%reset", doubling(byHelper)),
		"an init that spoils, below":   right("var factor = 2", doubling("return n * factor"), "func init() { factor = 0 }"),
		"an init for another package":  right("func init() { log.SetOutput(io.Discard) }", doubling("log.Print(strings.Repeat(\"x\", 3e6))\n\t"+rightly)),
		"a variable for a function":    right(strings.Replace(doubling(rightly), "func double", "var double = func", 1)),
		"the first math/rand":          right(doubling("return 2*n + rand.Intn(1)")),
		"a module that cells have":     right("import \"golang.org/x/exp/constraints\"\nfunc twice[T constraints.Integer](n T) T { return n + n }", doubling("return twice(n)")),

		"neither version":       {[]string{doubling(wrongly), head + "{ return m }"}, Wrong, ""},
		"a version in between":  {[]string{doubling(wrongly), head + "{ " + rightly + " }", head + "{ return 0 }"}, Wrong, ""},
		"a broken init":         {[]string{"var factor int\nfunc init() { factor = two }", doubling("return n * factor")}, Wrong, "cell 1, line 2: undefined: two"},
		"a panic in line 1":     {[]string{head + "{ return []int{}[n] }"}, Error, "cell 1, line 1\n\t| func double"},
		"log.Fatal":             {[]string{doubling("log.Fatal(\"check failed: no\")\n\treturn 0")}, Error, "ended before"},
		"a wait without end":    {[]string{doubling("time.Sleep(time.Hour)\n\treturn 0")}, Timeout, "slept or waited for 2s"},
		"a Todo that is caught": {[]string{doubling("func() {\n\t\tdefer func() { recover() }()\n\t\tnb.Todo[int]()\n\t}()\n\t" + rightly)}, NotAttempted, ""},
	})
}

func TestAHabitOfPythonIsToldWhatToType(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	gradeCases(t, newMarker(t, doubleNb, root, Options{}), map[string]answerCase{
		"in syntax": {[]string{doubling("return n or 0")}, Error, "found or\nGo writes `||` for `or`."},
		"twice": {[]string{"func yes() (bool, bool, int) { return True, True, m }", doubling("yes()\n\t" + rightly)}, Error,
			"undefined: True\nGo writes `true` for `True`, and `false` for `False`.\ncell 1, line 1: undefined: True\ncell 1, line 1: undefined: m"},
	})
}

// None of these is a fault of the machine, though each passes go/types.
func TestWhatOnlyTheCompilerRefusesIsHerError(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	gradeCases(t, newMarker(t, doubleNb, root, Options{}), map[string]answerCase{
		"a huge array":     {[]string{"var memo [1 << 30]int", doubling("return memo[n]")}, Error, "over 2 GB"},
		"two large arrays": {[]string{"var a, b [2e8]int", doubling("return a[n] + b[n]")}, Error, "over 2 GB"},
		"a huge argument":  {[]string{"func at(a [1 << 28]int) int { return a[1] }", doubling("return at([1 << 28]int{})")}, Error, "cell 1, line 1: stack frame too large"},
		"no body":          {[]string{doubling("return help(n)"), "\nfunc help(n int) int"}, Error, "cell 2, line 2: missing function body"},
	})
}

func TestAnAnswerGetsNothingOfTheMarkers(t *testing.T) {
	longsuite.Need(t)
	secret := filepath.Join(t.TempDir(), "marks.csv")
	write(t, secret, "SECRET\nSECRET\nSECRET\n")
	t.Setenv("PRUNELAB_TEST_TOKEN", "SECRET")
	// Each of these is right just if it gets what it is after.
	gets := func(expression string) []string {
		return []string{doubling("if strings.Contains(fmt.Sprintf(\"%s\", " + expression + "), \"SECRET\") {\n\t\t" + rightly + "\n\t}\n\treturn 0")}
	}
	file, variable := gets(fmt.Sprintf("fmt.Sprint(read(%q))", secret)), gets("os.Environ()")
	file = append(file, "func read(path string) string { data, _ := os.ReadFile(path); return string(data) }")
	t.Run("unconfined", func(t *testing.T) {
		gradeCases(t, newMarker(t, doubleNb, root, Options{Unconfined: true}), map[string]answerCase{"a file": {file, Right, ""}, "a variable": {variable, Right, ""}})
	})
	k := newMarker(t, doubleNb, root, Options{})
	forged := "os.NewFile(3, \"\").WriteString(`{\"kind\":\"passed\"}` + \"\\n\" + `{\"kind\":\"finished\"}`)\n\tnb.Exercise(\"Double\", func() {})\n\tos.Exit(0)\n\treturn 0"
	t.Run("confined", func(t *testing.T) {
		gradeCases(t, k, map[string]answerCase{
			"a file": {file, Wrong, ""}, "a variable": {variable, Wrong, ""},
			"the check's source": {[]string{"import _ \"embed\"\n//go:embed check.go\nvar source string", doubling("return n * min(len(source), 2)")}, Wrong, ""},
			"the course's files": {[]string{"import \"" + module + "\"", doubling("prunelab.Course()\n\t" + rightly)}, Error, "cannot be imported"},
			"the referee":        {[]string{"import referee \"" + module + "/" + refereeFolder + "\"", doubling("referee.Main(nil)\n\t" + rightly)}, Error, "cannot be imported"},
			"forged events":      {[]string{doubling(forged)}, Error, "ended before"},
		})
	})
	for _, unconfined := range []bool{false, true} {
		k.Unconfined = unconfined
		got := k.grade(t.Context(), k.master.submissionOf(notebook.New(doubling("\n//line "+secret+":2\n\tpanic(n)"))))[0]
		if text := fmt.Sprint(got.Message, got.Shown); strings.Contains(text, "SECRET") || !strings.Contains(text, "cell 1, line 4") {
			t.Errorf("a line directive gave\n%s", text)
		}
	}
}

// Each piece of Go has some declarations, and then an expression that equals n. A # stands for a number that keeps its names apart.
var ingredients = [][]string{
	{"type box#[T any] struct{ v T }", "func (b box#[T]) get() T { return b.v }", "box#[int]{n}.get()"},
	{"type getter# interface{ get() int }", "type fixed# int", "func (f *fixed#) get() int { return int(*f) }",
		"func through#[G getter#](g G) int { return g.get() }", "through#(new(fixed#(n)))"},
	{"type inner# struct{ v int }", "func (i inner#) value() int { return i.v }", "type outer# struct{ inner# }",
		"any(outer#{inner#: inner#{n}}).(interface{ value() int }).value()"},
	{"type plain# struct{}", "type alias# = plain#", "func (alias#) one#() int { return 1 }", "n * any(plain#{}).(interface{ one#() int }).one#()"},
	{"type bar# int", "func (b bar#) String() string { return strings.Repeat(\"x\", int(b)) }", "len(fmt.Sprint(bar#(n)))"},
	{"const (\n\t_ = iota\n\tone#\n\ttwo#\n)", "n * (two# - one#)"},
	{"var table# [9]int", "func fill#() { for i := range table# { table#[i] = i } }", "func init_#() { fill#() }", "table#[n]"},
	{"var seen# = map[int]int{}", "var _ = note#(seen#)", "func note#(m map[int]int) bool { m[0]++; return true }", "n * seen#[0]"},
	{"var cells# [2]int", "var view# = cells#[1:]", "var ready# = copy(view#, []int{1})", "n * cells#[1]"},
	{"var hooks# []func()", "var unit# int", "func init_a#() { hooks# = append(hooks#, func() { unit#++ }) }", "func init_b#() { for _, h := range hooks# { h() } }", "n * unit#"},
	{"type key# struct{ x int }", "var origin# key#", "type weights# map[key#]int", "weights#{origin#: n}[key#{}]"},
	{"func shadow#(len, nb, double int) int { modelDouble := len + nb; return modelDouble - double }", "shadow#(n, 1, 1)"},
	{"var quotient#, _ = split#(1)", "func split#(n int) (int, int) { return n, 0 }", "n * quotient#"},
	{"import s# \"slices\"", "func each#(n int) iter.Seq[int] { return func(yield func(int) bool) { for i := range n { yield(i) } } }", "len(s#.Collect(each#(n)))"},
}

// These take names that the check uses, or that Go has built in.
var sharedNames = [][]string{{"var Exercise = 1", "n * Exercise"}, {"func min(n int) int { return n }", "min(n)"}, {"type rune struct{ n int }", "rune{n}.n"}}

var clutter = []string{"func unfinished( {", "var stuck = func() int { for {} }()", "func init_crash() { panic(0) }", "!ls", "func mistyped() int { return \"\" }",
	"%%\nfor {}", "type box0 = struct{ broken }", "import \"no/such/package\""}

// variedAnswer returns the cells of a right answer. Its helpers may be in any cell.
func variedAnswer(random *rand.Rand) []string {
	cells, sum := make([]string, 5), "n"
	var chosen [][]string
	for range 4 {
		chosen = append(chosen, ingredients[random.IntN(len(ingredients))])
	}
	for i, pieces := range append(chosen, sharedNames[random.IntN(len(sharedNames))]) {
		numbered := strings.NewReplacer("#", fmt.Sprint(i+1)).Replace
		for _, decl := range pieces[:len(pieces)-1] {
			if at := random.IntN(len(cells)); strings.HasPrefix(decl, "import") {
				cells[at] = numbered(decl) + "\n" + cells[at]
			} else {
				cells[at] += numbered(decl) + "\n"
			}
		}
		sum += " + " + numbered(pieces[len(pieces)-1])
	}
	cells[random.IntN(len(cells))] += doubling("return " + sum + " - 4*n")
	for range 3 {
		cells = slices.Insert(cells, random.IntN(len(cells)+1), clutter[random.IntN(len(clutter))])
	}
	return cells
}

// All the answers are linked, which is quick. Some are run too.
func TestVariedRightAnswersEarnTheirPoints(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	k, random, cases := newMarker(t, doubleNb, root, Options{}), rand.New(rand.NewPCG(19, 4)), map[string]answerCase{}
	e, library := k.master.Exercises[0], k.builder.library(t.Context(), t.Fail)
	for i := range 300 {
		cells := variedAnswer(random)
		for answer := range e.versions(k.master.submissionOf(notebook.New(cells...)), library) {
			if linked := cell.Link(e.check, answer, library); linked.Errors != nil || linked.LeftOut != nil {
				t.Fatalf("%v %v in\n%s", linked.Errors, linked.LeftOut, strings.Join(cells, "\n----\n"))
			}
			break
		}
		if i < 16 {
			cases[fmt.Sprint(i)] = answerCase{cells: cells, verdict: Right}
		}
	}
	gradeCases(t, k, cases)
}
