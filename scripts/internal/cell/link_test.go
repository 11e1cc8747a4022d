package cell

import (
	"fmt"
	"go/types"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func declsOf(owner string, sources ...string) (decls []Decl) {
	for _, c := range cellsOf(owner, sources...) {
		decls = append(decls, c.Parse().Decls...)
	}
	return decls
}

var check = Check{Answers: []string{"answer"}, Memory: Memory(nil).With(declsOf("master", `type Move struct{ to Spot }
type Spot int
func (m Move) String() string { return "" }
func (m Move) near() bool { return true }
func (m Move) Hidden() {}
const limit = 7
const checkSaw = limit + len("ab") + math.MaxInt8 - 127
type secret struct{}
type box struct{ secret }
func answer(m Move) int { return 0 }
%%
_, _, _ = answer(Move{to: 1}), checkSaw, box{secret: secret{}}.secret
_ = !Move{}.near()`)...)}

var library = newLibrary()

func link(sources ...string) Linked {
	return Link(check, Answer{Memory: AsWritten(declsOf("", sources...), len(sources))}, library)
}

// compile returns what the compiler makes of two constants: the check's checkSaw, and her own sheSaw.
func compile(sources ...string) string {
	l := link(sources...)
	if l.Errors != nil {
		return fmt.Sprintf("%s:%d: %s", l.Errors[0].Pos.Filename, l.Errors[0].Pos.Line, l.Errors[0].Msg)
	}
	scope := typeCheck(library, l.Check.With(nil), l.Answer.With(nil)).pkg.Scope()
	return fmt.Sprint(scope.Lookup("checkSaw").(*types.Const).Val(), " ", scope.Lookup("sheSaw").(*types.Const).Val())
}

const answer = "func answer(m Move) int { return int(sheSaw) }\n"

func TestEachHalfKeepsItsOwnNames(t *testing.T) {
	for _, c := range []struct {
		name  string
		cells []string
		want  string
	}{
		{"a helper of the check", []string{answer + "const limit, sheSaw = 1, limit"}, "9 1"},
		{"a built-in", []string{answer + "const len, sheSaw = 3, len"}, "9 3"},
		{"a package of the check", []string{answer + "const math, sheSaw = 3, math"}, "9 3"},
		{"an import", []string{`import limit "math"`, answer + "const sheSaw = limit.MaxInt8"}, "9 127"},
		{"an import's version", []string{`import "math/rand/v2"`, "const sheSaw = 2\nfunc answer(Move) int { return rand.N(sheSaw) }"}, "9 2"},
		{"a dot import", []string{`import . "math"`, `import . "sort"`, answer + "const sheSaw = MaxInt8"}, "9 127"},
		{"a type of her own", []string{answer + "type secret int\nconst sheSaw secret = 4"}, "9 4"},
		{"an embedded type", []string{"type len int\ntype w struct{ len }\nconst sheSaw = 4\nfunc answer(Move) int { return int(w{len: sheSaw}.len) }"}, "9 4"},
		{"one of a group, again", []string{"const (a = iota; b; c)", "const b = 10", answer + "const sheSaw = b + c"}, "9 12"},
		{"a shared type", []string{"type Move string", answer + "const sheSaw = 5"}, "9 5"},
		{"her method on it", []string{"func (m *Move) far() int { return sheSaw }\nfunc (Move) String() {}\nconst sheSaw = 6",
			"func answer(m Move) int { return m.far() }"}, "9 6"},
		{"a method that the check has too", []string{"func (Move) near() int { return sheSaw }\nconst sheSaw = 6\nfunc answer(m Move) int { return m.near() }"}, "9 6"},
		{"locals and fields", []string{"var to, spare = broken", "const sheSaw = 1",
			"func answer(m Move) int { spare := Move{to: m.to}; return int(spare.to) + sheSaw }"}, "9 1"},
		{"a key", []string{"const sheSaw = 1\ntype table map[int]int", "func answer(Move) int { return table{sheSaw: 1}[0] }"}, "9 1"},
		{"what the master hides", []string{"\nconst sheSaw = limit", answer}, "/cell-1:2: undefined: limit"},
		{"its new name", []string{answer + "const limit, sheSaw = 0, limit" + suffix}, "/cell-1:2: undefined: limit" + suffix},
		{"a method that it hides", []string{"func answer(m Move) int { m.Hidden(); return 0 }"}, "/cell-1:1: m.Hidden undefined (type Move has no field or method Hidden)"},
		{"a package that is not on offer", []string{`import "os"`, "func answer(Move) int { return os.Getpid() }"}, `/cell-2:1: the package "os" cannot be imported here`},
		{"another signature", []string{"func answer() int { return 0 }"}, "/master-1:12: too many arguments in call to answer\n\thave (Move)\n\twant ()"},
		{"a typo beside it", []string{"func other( {\n" + answer + "const sheSaw = 1\n%%\nvar sheSaw = ("}, "9 1"},
		{"a typo in it", []string{"const sheSaw = 1", "!ls\n\nfunc answer(m Move) int {\n\treturn )\n}"}, "/cell-2:4: expected operand, found ')'"},
		{"a typo in its helper", []string{"func sheSaw( {", answer}, "/cell-1:1: expected ')', found '{'"},
		{"pasted from a web page", []string{"func\u00a0answer(m Move) int { return 1 }"}, "/cell-1:1: illegal character U+00A0"},
		{"an init that she needs", []string{"var v int\nconst sheSaw = 8\nfunc init() { v = sheSaw }", "func answer(Move) int { return v }"}, "9 8"},
	} {
		if got := compile(c.cells...); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAnInitialiserIsNeededIfItMayWriteWhatTheAnswerReads(t *testing.T) {
	const state = `var count int
var table [3]struct{ n int }
var list []int
var alias = table[:]
type tally int
func (t *tally) add() { *t++ }
var sum tally
var other int
func answer(Move) int { return count + table[0].n + list[0] + int(sum) }`
	for body, needed := range map[string]bool{
		"count++": true, "count = 1": true, "(count) += 1": true, "table[1].n = 1": true, "_ = &count": true, "_ = table[:]": true,
		"for count = range 3 {}": true, "sort.Ints(list)": true, "copied := list; copied[0] = 1": true, "sum.add()": true,
		"alias[0].n = 1": true, "f := func() { count = 1 }; f()": true,

		"other = count": false, "println(table[1].n, list[99], -count)": false, "for range table {}": false, "other = table[count].n": false,
		"_ = \"abc\"[count:]": false, "count := 0; count++": false, "count = \"does not compile\"": false,
	} {
		for _, form := range []string{"func init() { %s }", "func init_x() { helper() }\nfunc helper() { %s }", "var _ = func() int { %s; return 0 }()", "var done = func() int { %s; return 0 }()"} {
			l := link(state, fmt.Sprintf(form, body))
			if got := slices.ContainsFunc(l.Student, func(d Decl) bool { return d.Cell.Number == 2 }); got != needed || l.Errors != nil {
				t.Errorf("%q: taken %v, errors %v", fmt.Sprintf(form, body), got, l.Errors)
			}
			if (l.LeftOut != nil) != strings.Contains(body, "does not compile") {
				t.Errorf("%q: left out %v", fmt.Sprintf(form, body), l.LeftOut)
			}
		}
	}
}

func TestCellsThatTheAnswerDoesNotNeedChangeNothing(t *testing.T) {
	needed := []string{"func answer(m Move) int { return help(int(m.to)) }", "func help(n int) int { return n * scale }", "var scale = 2"}
	spare := []string{"func init() { panic(scale) }", "var n = loop()", "func help(", "/* open", "`open", "%%\nscale := 3", "%%bash\nvar scale = 9",
		"import \"os\"", "}}}", "func main() {}", "func (m Move) unused() { broken }", "func (m Move) Exported() { broken }", "var _ = loop()",
		"!rm \\\nvar scale = 9", "package main", "import _ \"no/such\"", "import . \"no/such\"", "type cycle struct{ cycle }", "func (nothing) m() {}"}
	texts := func(sources []string) (all []string) {
		l := link(sources...)
		for _, d := range l.Student {
			all = append(all, d.Text)
		}
		return append(slices.Sorted(slices.Values(all)), fmt.Sprint(l.Errors))
	}
	want, random := texts(needed), rand.New(rand.NewPCG(1, 2))
	for range 200 {
		sources := slices.Concat(needed, spare)
		random.Shuffle(len(sources), func(i, j int) { sources[i], sources[j] = sources[j], sources[i] })
		if got := texts(sources); !slices.Equal(got, want) || len(got) != 4 {
			t.Fatalf("%q\ngives %q\nwant  %q", sources, got, want)
		}
	}
}

// A student's cell may be cut off, or lack any one character.
func TestNoPartOfACellCrashesTheLinker(t *testing.T) {
	const source = "import (\n\t\"sort\"\n)\ntype T[K any] struct{ k K }\nconst (\n\ta = iota\n)\nvar x, y int = 1, 2\nfunc init_x() { x++ }\n" +
		"func (t *T[K]) m() int { return a }\nfunc answer(Move) int { sort.Ints(nil); return new(T[int]).m() + x }\n%% -v\nprintln(`%`)"
	compiled := 0
	for i := range len(source) {
		for _, text := range []string{source[:i], source[:i] + source[i+1:]} {
			RunAll(cellsOf("", text), library)
			if link(answer+"const sheSaw = 1", text).Errors == nil {
				compiled++
			}
		}
	}
	if compiled == 0 || compiled == 2*len(source) {
		t.Errorf("%d of the cells compiled", compiled)
	}
}
