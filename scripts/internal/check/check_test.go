package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/prunelab/prunelab/scripts/internal/course"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

func setup(t testing.TB) tools.Python {
	t.Helper()
	root, err := course.Find(".")
	must(t, err)
	env, err := tools.Jupyter(t.Context(), root, io.Discard)
	must(t, err)
	return env
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// save writes the notebook outside any course, under a name that a shell or a glob would misread.
func save(t testing.TB, nb *notebook.Notebook) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "-é [1] $x.ipynb")
	must(t, nb.Write(path))
	return path
}

func contents(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

const wrongFigure = `import (
	"github.com/prunelab/prunelab/pkg/nb"
	"github.com/prunelab/prunelab/pkg/queens"
	"github.com/prunelab/prunelab/pkg/search"
)
%%
nb.Check("queens placed", 17, search.Run(nb.Context(), queens.Problem(4), search.Options{}).Placed)`

const (
	faultyCut = "func cut(path []int, _ int) bool {\n\treturn path[0] > 0\n}\nvar mine = search.Rule[int]{Name: \"mine\", Allow: cut}\n%%\n"
	itsLine   = "main.cut()\n\t In [2], line 2\n\t| return path[0] > 0\nmain.main()"
)

func TestEachKindOfFailureNamesItsCellAndCause(t *testing.T) {
	env := setup(t)
	for _, bad := range []struct {
		name, source  string
		cause, detail string
		opts          Options
	}{
		{name: "wrong figure", source: wrongFigure, cause: "claimed 17, computed 16"},
		{name: "compile error", source: "%%\nfmt.Println(True)\n\tfmt.Println(False, rooks)", cause: "compile error",
			detail: "In [2], line 2: undefined: True\nGo writes `true` for `True`, and `false` for `False`.\nIn [2], line 3: undefined: False\nIn [2], line 3: undefined: rooks"},
		{name: "syntax error", source: "var both = true and false", cause: "compile error", detail: "In [2], line 1: expected ';', found and\nGo writes `&&` for `and`."},
		{name: "unknown import", source: "import \"github.com/prunelab/prunelab/pkg/rooks\"\nvar _ = rooks.N", cause: "compile error", detail: "pkg/rooks"},
		{name: "panic", source: "%%\nvar path []int\nfmt.Println(path[3])", cause: "panic: runtime error: index out of range [3]", detail: "In [2], line 3"},
		{name: "panic in a rule", source: faultyCut + `nb.Run("", queens.Problem(4).WithCut(mine), search.Options{})`, cause: `rule "mine" panicked`, detail: itsLine},
		{
			name: "panic in an audit", cause: "(in cut)", detail: itsLine,
			source: faultyCut + `nb.CheckAudit(search.Audit(nb.Context(), search.Claim[int]{Family: queens.Problem, Cut: func(int) search.Rule[int] { return mine }}, search.Scope{From: 4, To: 4}), nil)`,
		},
		{name: "wrong answer", source: "%%\n" + `nb.Exercise("Sum", func() { nb.CheckAnswer("What is 1+1?", 3, 2) })`, cause: "Sum is not right yet", detail: "Your code answered 3"},
		{name: "endless printing", source: "%%\nfor { fmt.Println(92) }", cause: "prints too much"},
		{name: "endless showing", source: "%%\nfor { nb.Show(view.Note(strings.Repeat(\"&\", 1<<18))) }", cause: "prints too much"},
		{name: "endless shell command", source: "!yes | cat", cause: "prints too much"},
		{name: "keyboard", source: "%%\nvar n int\nfmt.Scan(&n)", cause: "waits for input"},
		{name: "prompt", source: "import \"github.com/janpfeifer/gonb/gonbui\"\n%%\ngonbui.RequestInput(\"n?\", false)\ntime.Sleep(time.Hour)", cause: "waits for input"},
		{name: "widget", source: "import \"github.com/janpfeifer/gonb/gonbui/widgets\"\n%%\n<-widgets.Button(\"Go\").Done().Listen().C", cause: "waits for a widget"},
		{name: "exit code", source: "%%\nos.Exit(4)", cause: "exit status 4"},
		{name: "failing test", source: "%test\nfunc TestSum(t *testing.T) { t.Error(\"1+1 is not 3\") }", cause: "exit status 1", detail: "1+1 is not 3"},
		{name: "timeout", source: "!sleep 600", cause: "timeout after 5 s", opts: Options{Timeout: 5 * time.Second}},
		{name: "dead kernel", source: "%%\nsyscall.Kill(os.Getppid(), syscall.SIGKILL)", cause: "the kernel died"},
		{
			// The kernel sends these many times faster than nbconvert takes them in.
			name: "truncated output", cause: "truncated output", opts: Options{outputWait: time.Second},
			source: "import \"github.com/janpfeifer/gonb/gonbui\"\n%%\nfor range 30000 { gonbui.DisplayHTML(\"x\") }",
		},
		// nbconvert alone passes the rest.
		{name: "shell command", source: "!exit 3", cause: "a shell command failed (exit status 3)"},
		{name: "bash cell", source: "%%bash\necho no such board >&2; false", cause: "a shell command failed", detail: "no such board"},
		{name: "unknown magic", source: "%rooks", cause: "wrote to stderr", detail: "rooks"},
		{name: "test that matches nothing", source: "%test -test.run=Rooks\nfunc TestSum(t *testing.T) {}", cause: "wrote to stderr", detail: "no tests to run"},
	} {
		t.Run(bad.name, func(t *testing.T) {
			t.Parallel()
			nb := notebook.New("Prose", "!true", bad.source)
			nb.Cells[0]["cell_type"] = "markdown"
			// No tag excuses a failure.
			nb.Cells[2]["metadata"] = map[string]any{"tags": []any{"varies", "raises-exception", "skip-execution"}}
			path := save(t, nb)
			before := contents(t, path)
			bad.opts.Update = true
			_, err := File(t.Context(), env, path, bad.opts)
			failure, ok := errors.AsType[*Failure](err)
			if !ok {
				t.Fatalf("got %v, want a failed cell", err)
			}
			t.Log(err)
			if !strings.HasPrefix(err.Error(), "cell 3 (id cell-3): ") || !strings.Contains(failure.Cause, bad.cause) || !strings.Contains(failure.Detail, bad.detail) {
				t.Errorf("want cell 3, cause %q and detail %q", bad.cause, bad.detail)
			}
			if contents(t, path) != before {
				t.Error("the notebook failed, yet was updated")
			}
		})
	}
}

func TestSavedOutputsAreWrittenThenCompared(t *testing.T) {
	t.Parallel()
	env := setup(t)
	nb := notebook.New("%%\nfor i := range 3 { fmt.Println(i); time.Sleep(20 * time.Millisecond) }", "!cat figure.txt", "!echo $$", "")
	nb.Cells[2]["metadata"] = map[string]any{"tags": []any{"varies"}}
	nb.Metadata["kernelspec"] = map[string]any{"name": "gonb", "display_name": "Go (gonb)"}
	path := save(t, nb)
	figure := filepath.Join(filepath.Dir(path), "figure.txt")
	must(t, os.WriteFile(figure, []byte("n = 4\nplaced 16\n"), 0o644))
	expect := func(opts Options, want Outcome) {
		t.Helper()
		if got, err := File(t.Context(), env, path, opts); got != want || err != nil {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
	}

	before := contents(t, path)
	expect(Options{}, NoneKept)
	if contents(t, path) != before {
		t.Error("a plain check changed the file")
	}
	expect(Options{Update: true}, Updated)
	nb, err := notebook.Read(path)
	must(t, err)
	if outputs := nb.Cells[0].Outputs(); len(outputs) != 1 || stream(outputs, "stdout") != "0\n1\n2\n" {
		t.Errorf("saved %v, want one stream", outputs)
	}
	if text := contents(t, path); strings.Contains(text, "go1.") || !strings.Contains(text, `"name": "gonb"`) {
		t.Errorf("want the kernelspec kept and no Go version:\n%s", text)
	}

	// This is what a reader's JupyterLab changes when they run it and save.
	nb.Cells[0]["execution_count"] = 41
	nb.Metadata["language_info"] = map[string]any{"name": "go", "version": "go1.99"}
	must(t, nb.Write(path))
	expect(Options{}, Current)

	must(t, os.WriteFile(figure, []byte("n = 4\nplaced 17\n"), 0o644))
	_, err = File(t.Context(), env, path, Options{})
	want := "cell 2 (id cell-2): stale output\n    stdout, line 2, column 9\n    saved: `placed 16`\n    now:   `placed 17`\n    the cell with: !cat figure.txt"
	if err == nil || err.Error() != want {
		t.Errorf("got %v\nwant %s", err, want)
	}
}

func TestUpdateKeepsAnEditSavedWhileItRan(t *testing.T) {
	t.Parallel()
	path := save(t, notebook.New("!for f in ./*.ipynb; do echo >> \"$f\"; done; echo edited"))
	edited := contents(t, path) + "\n"
	_, err := File(t.Context(), setup(t), path, Options{Update: true})
	if err == nil || !strings.Contains(err.Error(), "changed while it ran") || contents(t, path) != edited {
		t.Errorf("got %v and\n%s", err, contents(t, path))
	}
}

// leaveBehind starts a process in a session of its own, which holds a lock for as long as it lives.
const leaveBehind = `%%
lock, _ := os.Create("lock")
syscall.Flock(int(lock.Fd()), syscall.LOCK_EX)
child := exec.Command("sleep", "600")
child.ExtraFiles = []*os.File{lock}
child.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
if err := child.Start(); err != nil { panic(err) }
os.WriteFile("draft", []byte(os.Getenv("GONB_TMP_DIR")), 0o644)
os.Rename("draft", "started")
`

func TestNothingIsLeftBehind(t *testing.T) {
	env := setup(t)
	for ending, code := range map[string]string{
		"pass":        "",
		"dead kernel": "syscall.Kill(os.Getppid(), syscall.SIGKILL); time.Sleep(time.Hour)",
		"interrupt":   "time.Sleep(time.Hour)",
	} {
		t.Run(ending, func(t *testing.T) {
			t.Parallel()
			path := save(t, notebook.New(leaveBehind+code))
			before, started := contents(t, path), filepath.Join(filepath.Dir(path), "started")
			ctx, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			go func() {
				for ; ending == "interrupt" && ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
					if _, err := os.Stat(started); err == nil {
						interrupt()
					}
				}
			}()
			_, err := File(ctx, env, path, Options{Update: true})
			if (err == nil) != (ending == "pass") || errors.Is(err, context.Canceled) != (ending == "interrupt") {
				t.Fatalf("got %v", err)
			}
			if err != nil && contents(t, path) != before {
				t.Error("the notebook changed")
			}
			if _, err := os.Stat(contents(t, started)); err == nil {
				t.Error("the kernel's temporary folder is still there")
			}
			lock, err := os.Open(filepath.Join(filepath.Dir(path), "lock"))
			must(t, err)
			defer lock.Close()
			// A killed process takes a moment to let go of its files.
			for try := 0; syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) != nil; try++ {
				if try == 100 {
					t.Fatal("a process that the cell started is still running")
				}
				time.Sleep(50 * time.Millisecond)
			}
		})
	}
}

func TestLargeAndUpdatedDisplaysAreByteStable(t *testing.T) {
	t.Parallel()
	env := setup(t)
	path := save(t, notebook.New(`import "github.com/janpfeifer/gonb/gonbui"
%%
id := gonbui.UniqueId()
for i := range 5 { gonbui.UpdateHTML(id, fmt.Sprint("step ", i)) }
gonbui.DisplayHTML(strings.Repeat("<b>♛</b>", 100_000))
gonbui.Sync()`))
	for _, want := range []Outcome{Updated, Current} {
		if got, err := File(t.Context(), env, path, Options{Update: true}); got != want || err != nil {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
	}
	nb, err := notebook.Read(path)
	must(t, err)
	var got []string
	for _, output := range nb.Cells[0].Outputs() {
		html := notebook.Text(output.Data()["text/html"])
		got = append(got, fmt.Sprintf("%.6s %d", html, len(html)))
	}
	if want := "step 4 6, <b>♛</ 1000000"; strings.Join(got, ", ") != want {
		t.Errorf("saved %q, want %q", got, want)
	}
}
