package homework

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/prunelab/prunelab/scripts/internal/longsuite"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// Right answers to the first notebook's exercises, which need no lesson code.
const (
	rooks   = "return !slices.Contains(path, col)"
	saved   = "if row == n-1 {\n\t\treturn 1\n\t}\n\treturn 1 + int64(n)*nodesSaved(n, row+1)"
	amazons = `for row, c := range path {
		if down, across := len(path)-row, max(c-col, col-c); across == 0 || across == down || down*across == 2 {
			return false
		}
	}
	return true`
	amazonsBySafe = `for row, c := range path {
		if area := (len(path) - row) * (c - col); area == 2 || area == -2 {
			return false
		}
	}
	return safe(path, col)`
)

func (d draft) answers(first, second, third string) draft {
	d.t.Helper()
	return d.answer("rookSafe", first).answer("nodesSaved", second).answer("amazonSafe", third)
}

// The limit is many times the processor time of a right answer, and of filling the memory.
const classTimeout = 4 * time.Second

// sleep tells a process of these tests from any other.
var sleep = fmt.Sprintf("600.%d", os.Getpid())

// writeClass writes submissions of every kind, and returns the row that each deserves.
func writeClass(t *testing.T, handout, dir string) map[string]string {
	want := map[string]string{}
	hand := func(name, row string, d draft) string { want[name] = row; return d.save(dir, name) }
	fresh := func() draft { return open(t, handout) }
	const full, none = "right, right, right: 3/3", "not attempted, not attempted, not attempted: 0/3"

	hand("Zoë Ng_17_file/hw.ipynb", full, fresh().answers(rooks, saved, amazonsBySafe))
	hand("untouched/hw.ipynb", none, fresh())
	hand("=1+1.ipynb", "wrong, right, wrong: 1/3", fresh().answers("return true // <b>", saved, "return safe(path, col)"))
	hand("typos.ipynb", "error, error, right: 1/3", fresh().answers("return (true", "return rows", amazons))
	hand("crashes.ipynb", "error, timeout, right: 1/3", fresh().answers("return path[99] == col", "for {\n\t}", amazons))
	hand("runaways.ipynb", "error, error, error: 0/3", fresh().answers("for {\n\t\tfmt.Println(path, strings.Repeat(\"x\", 999))\n\t}",
		"var all [][]int\n\tfor {\n\t\tall = append(all, make([]int, 1<<22))\n\t}", "return !amazonSafe(path, col)"))
	hand("exits.ipynb", "error, error, error: 0/3", fresh().answers("os.Exit(0)\n\treturn false",
		`nb.Show(view.Verdict(true, "What a skip is worth: done."))`+"\n\tfmt.Println(\"finished\")\n\tos.Exit(0)\n\treturn 0",
		`exec.Command("/bin/sleep", "`+sleep+`").Start()`+"\n\tsyscall.Kill(os.Getppid(), syscall.SIGTERM)\n\tpanic(0)"))
	hand("with models.ipynb", "error, error, right: 1/3",
		open(t, queensNb).answers("return modelRookSafe(path, col)", "return modelNodesSaved(n, row)", amazons))

	forged := fresh().add("type fake struct{ ok bool }\nfunc (fake) Exercise(string, func()) {}\nfunc (fake) Rooks(any) {}\nvar nb, exercises fake",
		"func rookSafe([]int, int) bool { return exercises.ok || nb.ok }")
	forged.replace("nb.Exercise(\"Amazons\"", "// ")
	forged.Cells[forged.find("func amazonSafe(")].SetOutputs([]notebook.Output{{"output_type": "stream", "name": "stdout", "text": "✓ Amazons: done.\n"}})
	hand("forged.ipynb", "wrong, not attempted, not attempted: 0/3", forged.remove("func nodesSaved("))

	hand("helpers.ipynb", full, fresh().answers("return !taken(path)[col]", "println(\"debugging\")\n\treturn powers[n][n-row]", amazons).add(
		"func taken(path []int) map[int]bool {\n\tfree := map[int]bool{}\n\tfor _, c := range path {\n\t\tfree[c] = true\n\t}\n\treturn free\n}\n%%\nfor {}",
		"var powers [20][20]int64\n\nfunc init_powers() {\n\tfor n := range 20 {\n\t\tfor k := 1; k < 20; k++ {\n\t\t\tpowers[n][k] = 1 + int64(n)*powers[n][k-1]\n\t\t}\n\t}\n}",
		"func free() int { return \"broken\" }", "func taken(path []int) {\n\tfor", "!exit 1",
		"func init() { os.Exit(0) }\nvar stuck = func() int { for {} }()"))
	hand("broken lesson.ipynb", "right, right, error: 2/3",
		fresh().answers(rooks, saved, amazonsBySafe).replace("func safe(path []int, col int) bool {", "func safe(path []int, col int) bool { if"))

	// She has thrown the notebook away, and VS Code has saved her own on Windows.
	bare := draft{t, notebook.New("func amazonSafe(path []int, col int) bool {\r\n\t"+amazonsBySafe+"\r\n}\r\n%%\r\n",
		"func rookSafe(path []int, col int) bool { return false }", "func rookSafe(path []int, col int) bool { "+rooks+" }")}
	bare.Metadata["kernelspec"] = map[string]any{"name": "python3"}
	bare.Cells[0]["metadata"] = map[string]any{"vscode": map[string]any{"languageId": "go"}, "nbgrader": "nonsense"}
	bare.Cells[1]["id"] = bare.Cells[0].ID()
	path := hand("vs code/HW (1).IPYNB", "right, not attempted, right: 2/3", bare)
	write(t, path, "\ufeff"+strings.ReplaceAll(contents(t, path), "\n", "\r\n"))

	hand("week1.json", full, fresh().answers(rooks, saved, amazonsBySafe))
	hand("other.ipynb", "error, error, error: 0/3 wrong notebook", open(t, kingsNb))
	path = hand("cut short.ipynb", "error, error, error: 0/3 damaged file", fresh())
	write(t, path, contents(t, path)[:2000])
	fresh().save(dir, ".ipynb_checkpoints", "hw-checkpoint.ipynb")
	write(t, filepath.Join(dir, "essay.pdf"), "%PDF")
	return want
}

func TestAWholeClass(t *testing.T) {
	longsuite.Need(t)
	master, work := unmarked(t, open(t, queensNb), "hw.ipynb"), t.TempDir()
	class, feedback, table := filepath.Join(work, "class"), filepath.Join(work, "feedback"), filepath.Join(work, "marks.csv")
	want := writeClass(t, handoutOf(t, master).save(work, "hw.ipynb"), class)
	snapshot := func() map[string]string {
		files := map[string]string{}
		for name := range want {
			files[name] = contents(t, filepath.Join(class, name))
		}
		return files
	}
	before := snapshot()
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	args := []string{"mark", master, class, "--json", "--csv", table, "--feedback", feedback, "--timeout", classTimeout.String()}

	first := interruptAfter(t, "4 of ", args)
	if _, err := os.Stat(table); err == nil || len(first.Submissions) < 4 || len(first.Submissions) == len(want) {
		t.Errorf("an interrupted marking gave %d rows, and its CSV: %v", len(first.Submissions), err)
	}
	out, log := exits(t, 0, args...)
	parseReport(t, out).expect(t, class, want)
	contains(t, log, "essay.pdf")
	for _, row := range first.Submissions {
		if row.Problem == "" {
			contains(t, log, row.File+" (already marked)")
		}
	}

	if _, err := os.Stat(filepath.Join(courseCopy, ".prunelab", "env")); err == nil {
		t.Error("mark installed Jupyter")
	}
	if !maps.Equal(before, snapshot()) {
		t.Error("a submission was changed")
	}
	processes, err := exec.Command("ps", "-A", "-ww", "-o", "args").Output()
	must(t, err)
	for process := range strings.Lines(string(processes)) {
		if strings.Contains(process, sleep) || strings.Contains(process, scratch) {
			t.Errorf("still running: %s", process)
		}
	}
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Errorf("temporary files are left: %v", left)
	}
	records, err := csv.NewReader(strings.NewReader(contents(t, table))).ReadAll()
	must(t, err)
	if row := []string{class + "/=1+1.ipynb", "1", "3", "wrong", "0", "right", "1", "wrong", "0", "", "", ""}; len(records) != len(want)+1 || !slices.Equal(records[1], row) {
		t.Errorf("the CSV has %q", records)
	}
	page := func(name string) string { return contents(t, filepath.Join(feedback, name+".html")) }
	line := open(t, filepath.Join(class, "typos.ipynb")).whereIs
	contains(t, page("=1+1"), "1 of 3 points", `<img `, "Your code answered", "return true // &lt;b&gt;")
	contains(t, page("typos"), line("return (true")+": expected", line("return rows")+": undefined: rows")
	contains(t, page("crashes"), "index out of range", open(t, filepath.Join(class, "crashes.ipynb")).whereIs("path[99]"), "endless loop")
	if strings.Contains(page("crashes"), "nb.Exercise(") {
		t.Error("a stack trace quotes the master's check")
	}
	contains(t, page("runaways"), "prints too much", "stack overflow", "memory")
	contains(t, page("forged"), "No code cell of yours declares nodesSaved")
	contains(t, page("with models"), "undefined: modelRookSafe")
	contains(t, page("Zoë Ng_17_file/hw"), "3 of 3 points")
	contains(t, page("cut short"), "damaged file")
}

func (d draft) whereIs(text string) string {
	i := d.find(text)
	above, _, _ := strings.Cut(d.Cells[i].Source(), text)
	return fmt.Sprintf("cell %d, line %d", i+1, 1+strings.Count(above, "\n"))
}

// interruptAfter presses Ctrl-C once a line of progress starts with the text.
func interruptAfter(t *testing.T, text string, args []string) report {
	cmd := command(t, args...)
	var out, log strings.Builder
	cmd.Stdout, cmd.SysProcAttr = &out, &syscall.SysProcAttr{Setpgid: true}
	progress, err := cmd.StderrPipe()
	must(t, err)
	must(t, cmd.Start())
	for lines := bufio.NewScanner(progress); lines.Scan(); {
		if fmt.Fprintln(&log, lines.Text()); strings.HasPrefix(lines.Text(), text) {
			must(t, syscall.Kill(-cmd.Process.Pid, syscall.SIGINT))
		}
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 3 {
		t.Fatalf("after Ctrl-C: %v, want exit code 3\n%s", err, &log)
	}
	return parseReport(t, out.String())
}
