package traceback

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyTheReadersLinesAreKept(t *testing.T) {
	file := filepath.Join(t.TempDir(), "a (b).go")
	if err := os.WriteFile(file, []byte("func cut() {\n\treturn path[9]\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	own := "main.(*Grid).cut.func1({0xc0, 0x3}, 0x1)\n\t" + file + ":2 +0x1d\n"
	trace := "goroutine 1 [running]:\nmain.spin()\n\t/gone/main.go:1 +0x2\npanic({0x5, 0x6})\n\t/go/src/runtime/panic.go:860 +0x13a\n" + own + own +
		"github.com/prunelab/prunelab/pkg/search.(*judge[...]).refusals(0xc0)\n\t/course/pkg/search/judge.go:27 +0x8\n" +
		"example.org/domain.run()\n\t/x/domain.go:3\nmain.main()\n\t/gone/main.go:40 +0x2\n"
	want := "main.spin()\nmain.(*Grid).cut.func1()\n\t" + file + ":2\n\t| return path[9]\nmain.main()\n\t/gone/main.go:40\n"
	if got := Format(Readers(trace)); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestFunctionsGoByTheNamesThatTheReaderWrote(t *testing.T) {
	for compiled, want := range map[string]string{
		"main.cut": "cut", "main.main.lookAhead.func2.1": "lookAhead", "main.pick[...]": "pick", "main.Sudoku.fits-fm": "fits",
		"main.cut-range1": "cut", "gonb_12ab.TestCut": "TestCut", "main.main.func1": "", "main.init.func1": "", "sort.Slice": "",
	} {
		if got := Function(compiled + "(...)\n\t/main.go:1\n"); got != want {
			t.Errorf("%s is called %q, want %q", compiled, got, want)
		}
	}
}

func TestACrashReportIsCutToItsMessageAndTheReadersLines(t *testing.T) {
	const message, address = "panic: runtime error: invalid memory address\n", "[signal SIGSEGV: addr=0x0]\n\ngoroutine 1 [running]:\n"
	const foreign = message + address + "sort.Slice()\n\t/go/src/sort/slice.go:9 +0x1\n"
	for report, want := range map[string]string{
		message + address + "main.f(...)\n\t/cell-2:1 +0x1\n": message + "\nmain.f()\n\t/cell-2:1\n",
		message + "\nmain.f()\n\t/cell-2:4\n":                 message + "\nmain.f()\n\t/cell-2:4\n", // it was cut before
		foreign:                                               foreign,
	} {
		if got := Cut(report); got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

func TestAStackOverflowGetsItsCauseOnceAndTheLineOfTheCall(t *testing.T) {
	const report = "runtime: goroutine stack exceeds 1000000000-byte limit\nruntime: sp=0x1 stack=[0x2, 0x3]\nfatal error: stack overflow\n\n" +
		"runtime stack:\nruntime.throw({0x4})\n\t/go/src/runtime/panic.go:1229 +0x48\n\ngoroutine 1 [running]:\n" +
		"main.f(0x9)\n\t/cell-2:1 +0x1\nmain.f(0x8)\n\t/cell-2:3 +0x1\nmain.f(0x7)\n\t/cell-2:3 +0x1\n"
	const want = overflow + "\n" + causeOfOverflow + "\n\nmain.f()\n\t/cell-2:1\nmain.f()\n\t/cell-2:3\n"
	if once := Cut(report); once != want || Cut(once) != want {
		t.Errorf("got\n%sand then\n%s", once, Cut(once))
	}
}
