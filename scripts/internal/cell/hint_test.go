package cell

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
)

// inMain puts statements where the names of the hints are declared.
func inMain(statements string) string {
	return "var (\n\tpath []int\n\ta, b, k, n, x, row int\n\tok bool\n)\nfunc use(...any) bool { return true }\n%%\n\t" + statements
}

// firstHint gives a cell's first error and its hint, or "" twice if it compiles.
func firstHint(library *Library, source string) (message, hint string) {
	if _, errors := RunAll(cellsOf("", source), library); errors != nil {
		return errors[0].Error(), Hint(source, errors[0])
	}
	return "", ""
}

// A hint quotes Go, but after "for".
var quoted = regexp.MustCompile("(for )?`([^`]*)`")

func TestEachHabitIsToldWhatToPaste(t *testing.T) {
	library, given := newLibrary(), map[string]bool{}
	for _, c := range []struct {
		typed  []string
		mended string // has all the Go that the hint quotes
	}{
		{[]string{"if len(path) > 0 and path[0] == x {\n}", "use(ok and ok)", "for ok and ok {\n}", `use("é", 'é' > 0 and ok)`}, "use(ok && ok)"},
		{[]string{"use(x >= 0 & x < n)"}, "use(x >= 0 && x < n)"},
		{[]string{"ok = ok or ok", "if (ok or\nok) {\n}"}, "use(ok || ok)"},
		{[]string{"if path is None {\n}", "use(path is not None)"}, "use(path == nil, path != nil)"},
		{
			[]string{"for i in range(len(path)) {\n}", "for i in range(row+1, n):", "for i := range(row+1, n) {\n}", "use(range(n))"},
			"for i := range n { use(i) }\nfor i := a; i < b; i++ {}",
		},
		{[]string{"for x in path {\n}", "for i, x in enumerate(path):"}, "for _, x := range path { use(x) }\nfor i, x := range path { use(i, x) }"},
		{[]string{"if x not in path {\n}", "use(x not in path)"}, "use(!slices.Contains(path, x))"},
		{[]string{"if x in path {\n}", "ok = x in [1, 2]"}, "use(slices.Contains(path, x))"},
		{[]string{"if not use(x) {\n}", "ok = ok && not ok", "if not (x > 0) {\n}"}, "use(!ok)"},
		{[]string{"while row < n {\n}", "while True:", "while (row < n) {\n}", "while !ok {\n}", "while 0 < n:"}, "for row < n {\n}"},
		{[]string{"if ok {\n} elif x > 0 {\n}", "if ok {\n}\nelif x > 0 {\n}", "if ok {\n}\nelif (ok) {\n}"}, "if ok {\n} else if x > 0 {\n}"},
		{[]string{"def double(n):", "}\ndef double(n):\n\treturn 2*n"}, "}\nfunc double(n int) int {\nreturn 2*n"},
		{[]string{"use(lambda n: 2*n)", "f := lambda: 1"}, "use(func(n int) int { return 2 * n })"},
		{[]string{"if ok:\n\tuse()", "if x > 0: // so\n\tuse()", "if ok {\n} else:", "for i := range n:\n\tuse(i)", "for row < n:\n\trow++", "}\nfunc f() int:\n\treturn 1"}, "if ok {\n}"},
		{[]string{"path = [1, 2]", "more := []\nuse(more)"}, "use([]int{1, 2}, []int{})"},
		{[]string{"# a comment", "use() # it's x or n", "}\n# a comment"}, "// a comment"},
		{[]string{"x = −2", "x = n – 2", "use(n−1)"}, "x = -2"},
		{[]string{"use(“text”)", "use(‘text’)", "use('text')", "use('')"}, `use("text")`},
		{[]string{"}\nn := 5", "}\nfmt.Println(n)", "}\nfor range n {"}, ""},
		{[]string{"ok = True", "use(False)"}, "use(true, false)"},
		{[]string{"path = None"}, "path = nil"},
		{[]string{"use(abs(a - b))", "use(math.Abs(a - b))"}, "use(max(x, -x))"},
		{[]string{"use(n**k)", "x = 2 ** 3", "x = (n+1)**(k-1)", "x = path[0]**2", "use(pow(n, k))", "use(math.Pow(n, k))", "x = math.Pow(n, k)"}, "power := 1; for range k { power *= n }\nuse(power)"},
		{[]string{"safe = true", "i, j = 0, 1", "for i = 0; n > 0; n-- {\n}", "if ok { safe = true }", "use = 0"}, "safe := true\nuse(safe)"},
		{[]string{"path.append(x)"}, "path = append(path, x)"},
		{[]string{"path.pop()"}, "path = path[:len(path)-1]"},
		{[]string{"use(path[-1])", "use(path[:-1])"}, "use(path[len(path)-1])"},
		{[]string{"use([[]])", "all := [[]]"}, "use([][]int{{}})"},
		{[]string{"path = path + [x]", "use(path + [x])", "use(path + [x], n)"}, "use(append(slices.Clone(path), x))"},
		{[]string{"seen := {}"}, "use(map[string]int{})"},
		{[]string{`use(rule{Name="mine"})`, "use(rule{\nName = \"mine\",\n})"}, `use(struct{ Name string }{Name: "mine"})`},
		{[]string{"func extend(i int) {\n}"}, "var extend func(i int)\nextend = func(i int) { extend(i) }"},
		{[]string{"if ok {\n}\nelse {\n}", "if ok {\n}\nelse if ok {\n}"}, "if ok {\n} else {\n}"},
		{[]string{"ok = ok\n&& ok", "ok = ok\n|| ok"}, "ok = ok &&\nok ||\nok"},
		{[]string{"use(str(n))", "var s string = n\nuse(s)"}, "use(fmt.Sprint(n))"},
		{[]string{"use(sum(path))"}, "total := 0; for _, x := range path { total += x }\nuse(total)"},
		{[]string{"use(0 <= x < n)", "if 0 <= x < 9 {\n}", "use(a == b == n)"}, "use(0 <= x && x < n)"},
		{[]string{"use([false] * n)", "path = [0] * n", "use([]bool{false} * n)"}, "use(make([]bool, n), make([]int, n))"},
		{[]string{"for i := range n {\n}", "for _ := range n {\n}"}, "for range n {\n}"},
		{[]string{"for i, x := range path { use(x) }"}, "for _, x := range path { use(x) }"},
		{[]string{"use(func() int {\nif ok { return 1 }\n})"}, "use(func() int {\nif ok { return 1 }\nreturn 0\n})"},
		{[]string{"path = slices.Sort(path)"}, "slices.Sort(path)"},
		{[]string{"use(n * int64(k))", "t := int64(1)\nt *= n", "use(func() int64 { return n })"}, "use(int64(n) * int64(k))"},
		{[]string{`for _, c := range "ab" { use(fmt.Sprint() + c) }`, "s := \"ab\"\ns += s[0]"}, `for _, letter := range "ab" { use("a" + string(letter)) }`},
	} {
		mended := inMain(c.mended)
		if message, _ := firstHint(library, mended); message != "" {
			t.Errorf("%q does not compile: %s", c.mended, message)
		}
		for _, typed := range c.typed {
			message, hint := firstHint(library, inMain(typed))
			if given[hint] = true; hint == "" || strings.ContainsFunc(hint, func(r rune) bool { return r > unicode.MaxASCII }) {
				t.Errorf("%q: %s: got %q, want a hint in ASCII", typed, message, hint)
			}
			for _, code := range quoted.FindAllStringSubmatch(hint, -1) {
				if code[1] == "" && !strings.Contains(c.mended, code[2]) && (c.mended != "" || code[2] != "%%") {
					t.Errorf("%q is told %q, and should be mended as %q", typed, hint, c.mended)
				}
			}
		}
	}
	for _, h := range habits {
		if !given[h.hint] {
			t.Errorf("no case is told %q", h.hint)
		}
	}
}

func TestValidGoOnAFailingLineGetsNoHint(t *testing.T) {
	library := newLibrary()
	for _, typed := range []string{
		"var p **int = 1",
		"p := &n; use(n**p, m)",
		"p := &n; use(**p)",
		"use(n * *k)",
		"abs := func(int) int { return 0 }; use(abs(m))",
		"abs := func(int) int { return 0 }; use(abs(1, 2))",
		"True := 1; ok = True",
		"in := 1; use(in, m)",
		"in := 1; use(in +)",
		"in := 1\nuse(x in)",
		"in := 1; use(x in)",
		"not := ok; use(not ok)",
		"f := func(a, in []int {",
		"var v in",
		"while := (1",
		"for i := range(n) { use(i, m) }",
		"for i := range(min(a, b)) { use(i +) }",
		`use("a and b # −", '#' 1) // not in`,
		"use(`\nwhile x in path:` 1)",
		"/*\nwhile */ use(1 1)",
		"switch {\ncase ok ok:\n}",
		"use(map[int]int{-1: 1}[-1], m)",
		"use(make([]int, -1))",
		"use(struct{}{}.append(1))",
		"use(safe == true)",
		"x = m",
		"unused := 1",
		"for i, x := range path { use(i) }",
		"use(0 <= x && x < n, m)",
		"use([3]*int{}, m)",
		"}\n}",
	} {
		if message, hint := firstHint(library, inMain(typed)); message == "" || hint != "" {
			t.Errorf("%q: want an error with no hint, got %q and %q", typed, message, hint)
		}
	}
}

func TestACaretIsBelowItsWord(t *testing.T) {
	for line, want := range map[string]int{"x": 0, "\t\tx": 8, "é\t:= x": 8, "\"e\u0301\" x": 4, "后 x": 3} {
		if text, indent := Shown(line, 1+strings.Index(line, "x")); indent != want || slices.Contains([]byte(text), '\t') {
			t.Errorf("%q is shown as %q with its caret at %d, want no tab and %d", line, text, indent, want)
		}
	}
}
