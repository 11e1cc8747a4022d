package cells

import (
	"encoding/json"
	"fmt"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/prunelab/prunelab/internal/traceback"
	"github.com/prunelab/prunelab/scripts/internal/cell"
)

// A stand-in for each package that exists only in a browser, so that programs can run here.
var standIns = strings.NewReplacer(
	fmt.Sprintf(";import _ %q", eventsPackage), "",
	fmt.Sprintf(";import %s %q", worker, WorkerPackage), "",
	worker+".Loop()", "func(){}()",
	worker+".Pausing", "",
)

var testPackages = sync.OnceValues(func() ([]Package, error) {
	out, err := exec.Command("go", "list", "-export", "-deps", "-f", `{"path": "{{.ImportPath}}", "name": "{{.Name}}", "file": {{printf "%q" .Export}}},`,
		"context", "flag", "fmt", "math/rand", "math/rand/v2", "sort", "strings", "time", "github.com/prunelab/prunelab/pkg/search").Output()
	if err != nil {
		return nil, err
	}
	var packages []Package
	return packages, json.Unmarshal([]byte("["+strings.TrimSuffix(string(out), ",\n")+"]"), &packages)
})

// A kernel does what the browser's does, with this machine's compiler.
type kernel struct {
	t       *testing.T
	dir     string
	library *cell.Library
	memory  cell.Memory
	count   int
}

func newKernel(t *testing.T) *kernel {
	packages, err := testPackages()
	if err != nil {
		t.Fatal(err)
	}
	k := &kernel{t: t, dir: t.TempDir(), library: NewLibrary(packages, token.NewFileSet())}
	var importcfg strings.Builder
	for _, p := range packages {
		if p.File != "" {
			fmt.Fprintf(&importcfg, "packagefile %s=%s\n", p.Path, p.File)
		}
	}
	k.write("importcfg", importcfg.String())
	return k
}

func (k *kernel) write(name, text string) {
	if err := os.WriteFile(filepath.Join(k.dir, name), []byte(text), 0o644); err != nil {
		k.t.Fatal(err)
	}
}

func (k *kernel) call(program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Dir = k.dir
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (k *kernel) run(source string) string {
	k.count++
	// The page keeps the memory as JSON.
	kept, _ := json.Marshal(k.memory)
	var memory cell.Memory
	if err := json.Unmarshal(kept, &memory); err != nil {
		k.t.Fatal(err)
	}
	program, err := Compose(memory, cell.Cell{Number: k.count, Source: source}, k.library)
	k.memory = program.Before
	if err != nil {
		return err.Error()
	}
	if program.Source == "" {
		return program.Printed
	}
	k.write("main.go", standIns.Replace(program.Source))
	if out, err := k.call("go", "tool", "compile", "-p=main", "-complete", "-importcfg=importcfg", "main.go"); err != nil {
		return out
	}
	if k.memory = program.After; !program.Runs {
		return program.Printed
	}
	if out, err := k.call("go", "tool", "link", "-s", "-w", "-importcfg=importcfg", "-o=cell", "main.o"); err != nil {
		k.t.Fatal(out)
	}
	out, _ := k.call("./cell", program.Args...)
	return program.Printed + traceback.Cut(out)
}

func TestCellsMeanWhatTheyMeanInGoNB(t *testing.T) {
	// Each cell is followed by a pattern for all that it shows.
	for name, script := range map[string][]string{
		"declarations carry over, and values do not": {
			"var n = 1\nconst k = 10\ntype T int\nfunc f() T { return T(n + k) }", "",
			"%%\nn++\nprintln(f())", "12\n",
			"%%\nprintln(f())", "11\n",
			"var n = 2\nconst k = 20\ntype T = int\n%%\nprintln(f())", "22\n",
			"func f() T { return 0 }\nfunc main() { println(f()) }", "0\n",
			"var m = 0 // main is not remembered", "",
		},
		"methods": {
			"type A struct{}\ntype B[T any] struct{}\nfunc (A) m() int { return 1 }\nfunc (*B[T]) m() int { return 2 }\nfunc m() int { return 3 }\nfunc (A) main() {}", "",
			"func (a *A) m() int { return 4 }\n%%\nprintln(new(A).m(), new(B[int]).m(), m())\nA{}.main()", "4 2 3\n",
		},
		"groups": {
			"const (\n\t_ = iota\n\ta\n\tb\n)\nvar x, y = 1, 2\nvar p, q = two()\nfunc two() (int, int) { return 3, 4 }", "",
			"var y = 5\nconst (\n\t_ = iota + 5\n\tc\n)\n%%\nprintln(a, b, c, x, y, p, q)", "1 2 6 1 5 3 4\n",
			"var q = 0\nconst a = 7\n%%\nprintln(p, q, a, b)", "3 0 7 2\n",
		},
		"where GoNB departs from Go": {
			"type L[T any] struct{}\ntype R[T any] struct{}\nfunc (L[T]) m() int { return 1 }\nfunc (R[T]) m() int { return 2 }\n%%\nprintln(L[int]{}.m(), R[int]{}.m())", "1 2\n",
			"const (\n\t_ = iota\n\tone\n)\nconst (\n\t_ = iota * 5\n\tfive\n)\n%%\nprintln(one, five)", "1 5\n",
			"const (a, b = iota, iota*10; c, d)\n%%\nprintln(a, b, c, d)", "0 0 1 10\n",
			"%%\npackages := 3\nprintln(packages)", "3\n",
		},
		"a whole Go file": {
			"// A program.\npackage main\n\nvar n int\nfunc fill() int { n++; return 0 }\nvar _ = fill()\nfunc init() { fill() }\nfunc main() { println(n) }", "2\n",
		},
		"variables and init functions run in every later cell, by name": {
			"var b = say(\"b\")\nvar a = say(\"a\")\nfunc say(s string) int { print(s); return 0 }\nfunc init_x() { print(\"x\") }", "abx",
			"func init_x() { print(\"X\") }\nfunc init_y() { print(\"y\") }", "abXy",
		},
		"imports": {
			"import (\n\t\"sort\"\n\ts \"strings\"\n)", "",
			"%%\nfmt.Println(s.ToUpper(\"a\"), rand.IntN(1), search.Options{}.First)", "A 0 false\n",
			"%%\nprintln(rand.Intn(1))", "0\n",
			"var sort = struct{ Ints int }{7}\nfunc f(fmt struct{ X int }) int { return fmt.X }\n%%\nprintln(sort.Ints)", "7\n",
			"import s \"fmt\"\n%%\ns.Println(1)", "1\n",
			"%%\nrand.Nothing()", "/cell-6:2:6: undefined: rand.Nothing\n",
			"import \"internal/abi\"", `/cell-7:1: The package "internal/abi" needs the installed course.*`,
		},
		"a cell that fails changes nothing": {
			"func f() int { return 1 }", "",
			"func f() int { return 2 }\nfunc g() int {\n\tfor { return \"x\" }\n}", `/cell-2:3:15: cannot use "x".*\n`,
			"func f() int { return 3 }\nfunc g( {", "/cell-3:2:9: expected .*",
			"println(f())", `/cell-4:1:1: expected declaration.*`,
			"func f() int { return 5 }\n!ls", "/cell-5:2: A shell command needs the installed course.*",
			"%%bash\nls", "/cell-6:1: %%bash needs the installed course.*",
			"%%\r\nprintln(f())\r\n", "1\n",
		},
		"a cell that panics has compiled": {
			"func f(s []int) int {\n\treturn s[0]\n}\n%%\nsort.Slice([]int{1, 2}, func(i, j int) bool { return f(nil) > 0 })",
			`panic: .*\n\nmain.f\(\)\n\t/cell-1:2\nmain.main.func1\(\)\n\t/cell-1:5\n`,
			"func g(p *int) int { return *p }\n%%\nprintln(g(nil))", `panic: .*nil pointer dereference\n\nmain.g\(\)\n\t/cell-2:1\nmain.main\(\)\n\t/cell-2:3\n`,
			"%%\nprintln(f([]int{4}))", "4\n",
		},
		"commands": {
			"%rm a \\\nb", "a is not declared.\nb is not declared.\n",
			"var n = flag.String(\"n\", \"\", \"\")\nfunc f() {}\n%% -n \"a b\"\nprintln(*n)", "a b\n",
			"%ls", "func f\nvar n\n",
			"%rm n g\n%ls", "n is forgotten.\ng is not declared.\nfunc f\n",
			"%reset\n//gonb:%%\nf()", "/cell-5:3:1: undefined: f\n",
			"%ls", "",
			" \n", "",
		},
		"pauses change no meaning": {
			"func f() (n int) {\nagain:\n\tfor i := 0; i < 2; i++ {n++}\n\tif n < 5 {goto again}\n\tfor {return}\n}\n" +
				"%%\nctx, stop := context.WithCancel(context.Background())\nstop()\nprintln(f(), ctx.Err() != nil)", "6 true\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			k := newKernel(t)
			for step := range slices.Chunk(script, 2) {
				if got := k.run(step[0]); !regexp.MustCompile("^" + step[1] + "$").MatchString(got) {
					t.Errorf("the cell\n%s\nshows %q, want %q", step[0], got, step[1])
				}
			}
		})
	}
}

func TestCompletion(t *testing.T) {
	k := newKernel(t)
	k.run("import str \"strings\"\ntype pair struct{ left, right int }\nfunc (p *pair) length() int { return 2 }\nfunc safe(path []int) bool { return true }")
	for typed, want := range map[string]string{
		"%%\nsaf‸":                                "safe",
		"func safer() {}\n%%\nif saf‸":            "safe safer",
		"%%\nzebra := 1\nze‸\nzero := 0":          "zebra",
		"func f(größe int) { println(grö‸) }":     "größe",
		"%%\nfmt.Println(search.Esti‸":            "Estimate",
		"%%\nstr.tolowers‸(x)":                    "ToLowerSpecial",
		"%%\nsear‸":                               "search",
		"%%\nvar p pair\np.‸":                     "left length right",
		"%%\nvar r search.Result[int]\nr.F‸":      "Finished First FullBoards",
		"%%\n_ = search.Options{Unp‸":             "Unpruned",
		"%%\n_ = []*pair{{le‸: 1}}":               "left",
		"%%\n_ = pair{le‸}":                       "left len",
		"%%\n_ = pair{left: le‸}":                 "len",
		"%%\n_ = map[int]int{le‸: 1}":             "len",
		"type L struct{ *L }\n%%\nL{}.‸":          "L",
		"func pair() {}\n%%\nnothing.‸":           "",
		"%%\n// saf‸":                             "",
		"import \"no/such\"\n%%\nsuch.‸\n}}} ) ,": "",
	} {
		before, after, _ := strings.Cut(typed, "‸")
		if word, names := cell.Complete(k.memory, before, after, k.library); strings.Join(names, " ") != want || !strings.HasSuffix(before, word) {
			t.Errorf("%q: %q completes to %q, want %q", typed, word, names, want)
		}
	}
}

// A cell is mostly unfinished when Tab is pressed, and may be when it is run.
func TestNoPartOfACellCrashesTheTool(t *testing.T) {
	const typed = "import (\n\t\"fmt\"\n)\ntype T[K any] struct{ k K }\nconst (\n\ta = iota\n)\nvar x, y int = 1, 2\n" +
		"// m is a method.\nfunc (t *T[K]) m() { for { goto end }; end: }\n%% -v\nfmt.Println(T[int]{}.k, `%`)"
	k := newKernel(t)
	for i := range len(typed) {
		for _, rest := range []string{"", typed[i+1:]} {
			if program, err := Compose(nil, cell.Cell{Number: 1, Source: typed[:i] + rest}, k.library); err != nil && !strings.HasPrefix(err.Error(), "/cell-1:") {
				t.Errorf("%q: %v names no cell in\n%s", typed[:i]+rest, err, program.Source)
			}
			cell.Complete(nil, typed[:i], rest, k.library)
		}
	}
}
