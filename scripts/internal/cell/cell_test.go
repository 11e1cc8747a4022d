package cell

import (
	"fmt"
	"go/importer"
	"slices"
	"strings"
	"testing"
)

// The tests of what programs print are with the two users of this package: lite/cells and homework.

func newLibrary() *Library {
	return NewLibrary([]Package{{"fmt", "fmt"}, {"math", "math"}, {"math/rand", "rand"}, {"math/rand/v2", "rand"}, {"slices", "slices"}, {"sort", "sort"},
		{"strings", "strings"}, {"internal/abi", "abi"}, {"embed", "embed"}}, importer.Default())
}

func cellsOf(owner string, sources ...string) (cells []Cell) {
	for i, source := range sources {
		cells = append(cells, Cell{i + 1, source, owner})
	}
	return cells
}

func namesIn(decls []Decl) string {
	var names []string
	for _, d := range decls {
		if d.Broken != nil {
			names = append(names, fmt.Sprintf("%s!%d", d.Name(), d.Broken.Pos.Line))
		} else {
			names = append(names, strings.Join(d.Names, ","))
		}
	}
	return strings.Join(names, " ")
}

func TestWhatACellDeclares(t *testing.T) {
	for source, want := range map[string]string{
		"package main\nimport r \"math/rand\"\nimport \"math/rand/v2\"\nvar a, b = 1, 2\nvar c, d = f()": "r rand a b c,d",
		"func (t *T[K, V]) m() {}\nconst (\n_ = iota\none\n)\r\n%%\r\npackages := 1\r\n":                 "T.m _,one main",
		"%%bash\nvar x = 1":                "",
		"!rm \\\nvar x = 1\nvar y = 2":     "y",
		"//gonb:%%\nvar x = 1":             "main",
		"func écart() {} // func not() {}": "écart",

		// With a syntax error. "f!2" is f, broken in line 2.
		"func f() {\n\treturn )\n}\nfunc g() {}":     "f!2 g",
		"func f() int { return 1 }\nprintln(f())":    "f",
		"func f() {}\n%%\nvar x = (\nvar y = 1":      "f main!4",
		"func (t *T[K]) m( {\nfunc (U) n( {":         "T.m!1 U.n!2",
		"func\u00a0f() {}":                           "f!1",
		"func f() int { return 41":                   "f!1",
		"func f(a int) in t {\n}":                    "f!1",
		"Try this:\n```go\nfunc f() {\n}\n```\nThen": "f",
		"/* open\nfunc f() {}":                       "f",
	} {
		if got := namesIn(Cell{Number: 1, Source: source}.Parse().Decls); got != want {
			t.Errorf("%q declares %q, want %q", source, got, want)
		}
	}
}

func TestNoDirectiveOfACellReachesTheCompiler(t *testing.T) {
	const source = "import _ \"embed\"\n//go:embed marks.csv\nvar s string\n//go:linkname f runtime.f\n//go:noinline\nfunc f() {\n" +
		"//line /etc/passwd:1\n/*line /etc/passwd:1:1*/ /*\r*/\n//go:cgo_ldflag \"-x\"\n_ = `\n//line kept:1`\n}\n//go:debug x=1"
	parts := Cell{Number: 1, Source: source}.Parse()
	program := Memory(nil).With(parts.Decls...).Program(newLibrary())
	if parts.Err != nil || strings.Contains(program, "passwd") || strings.Count(program, "//go:") != 1 ||
		!strings.Contains(program, "//go:noinline\n") || !strings.Contains(program, "//line kept:1`") {
		t.Errorf("%v in\n%s", parts.Err, program)
	}
}

func TestWhatAKernelRemembers(t *testing.T) {
	script := [][2]string{
		{"const (a = iota; b; c)\nvar p, q = two()\nfunc two() (int, int) { return 1, 2 }", "a,b,c two p,q"},
		{"const b = 9\nvar q = 0\n%%\n_ = a + c + p", "a,_,c b two p,_ q"},
		{"func three() int { return \"3\" }", "a,_,c b two p,_ q"},
		{"func q() {}", "a,_,c b two p,_ q"},
		{"%rm a c p\nfunc (", "b two q"},
		{"type T int\nfunc (T) m() {}\n%reset go.mod", "b T.m two T q"},
		{"%rm T~m", "b two T q"},
		{"%reset\nvar _ = rand.Intn(1)", "_"},
		{"import \"internal/abi\"\nvar _ abi.Type", "_"},
	}
	var sources []string
	for _, step := range script {
		sources = append(sources, step[0])
	}
	after, errors := RunAll(cellsOf("", sources...), newLibrary())
	if len(errors) < 4 || errors[0].Pos.Filename != "/cell-3" {
		t.Errorf("the errors are %v", errors)
	}
	for i, memory := range after {
		if got := namesIn(memory); got != script[i][1] {
			t.Errorf("after %q it has %q, want %q", script[i][0], got, script[i][1])
		}
	}
}

func TestReadingCodeByItsTokens(t *testing.T) {
	const code = "// nb.Exercise(\"No\", nil)\ns := `nb.Exercise(\"Nor\", nil)\n// Points: 9`\nnb.Exercise(\n\t`A \"b\"`, nil) // 2 points\n\t// Points: 3\nx.Exercise(\"a\"+b, nil)"
	if got, want := Calls(code, "Exercise"), []Call{{"nb", `A "b"`, true}, {"x", "", false}}; !slices.Equal(got, want) {
		t.Errorf("the calls are %v", got)
	}
	if got := LineComments(code); len(got) != 2 || got[1] != " Points: 3" {
		t.Errorf("the comments are %q", got)
	}
	if !SameCode("func f() {\n\tg(1) // so\n}", "func f() { g( 1 ) }") || SameCode(`g("a b")`, `g("a  b")`) {
		t.Error("SameCode should pass over layout and comments, and nothing else")
	}
	for source, want := range map[string]string{"import (\n\t\"fmt\"\n)\nimport \"os\"\n%%\n  fmt.Println()": "fmt.Println()",
		"import \"os\"": `import "os"`, "!ls": "!ls", "import (": "import (", "": ""} {
		if got := Opening(source); got != want {
			t.Errorf("%q opens with %q", source, got)
		}
	}
}
