package homework

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/course"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

const (
	root     = "../../.."
	queensNb = root + "/notebooks/01-pruning-queens.ipynb"
	doubleNb = "testdata/cases/master.ipynb"
	kingsNb  = "testdata/master-1.ipynb"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contains(t testing.TB, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%.3000s", want, text)
		}
	}
}

func contents(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func write(t testing.TB, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(text), 0o644))
}

// A draft is a notebook that someone is editing.
type draft struct {
	t testing.TB
	*notebook.Notebook
}

func open(t testing.TB, path string) draft {
	t.Helper()
	nb, err := notebook.Read(path)
	must(t, err)
	return draft{t, nb}
}

// find returns the index of the first code cell with the text.
func (d draft) find(text string) int {
	d.t.Helper()
	i := slices.IndexFunc(d.Code(), func(source string) bool { return strings.Contains(source, text) })
	if i < 0 {
		d.t.Fatalf("no cell has %q", text)
	}
	return i
}

func (d draft) replace(old, with string) draft {
	d.t.Helper()
	cell := d.Cells[d.find(old)]
	cell["source"] = strings.Replace(cell.Source(), old, with, 1)
	return d
}

var todoLine = regexp.MustCompile(`return nb\.Todo\[.*\]\(\)`)

// answer fills in the starter of a function.
func (d draft) answer(name, body string) draft {
	d.t.Helper()
	cell := d.Cells[d.find(" "+name+"(")]
	cell["source"] = todoLine.ReplaceAllLiteralString(cell.Source(), body)
	return d
}

// add appends code cells.
func (d draft) add(sources ...string) draft {
	for _, cell := range notebook.New(sources...).Cells {
		cell["id"] = rand.Text()
		d.Cells = append(d.Cells, cell)
	}
	return d
}

func (d draft) addText(text string, tags ...notebook.Tag) draft {
	c := notebook.Markdown(text)
	c["id"] = rand.Text()
	for _, tag := range tags {
		c.AddTag(tag)
	}
	d.Cells = append(d.Cells, c)
	return d
}

// writes answers the first question in words.
func (d draft) writes(text string) draft {
	d.Cells[slices.IndexFunc(d.Cells, notebook.Cell.IsWritten)].SetSource(text)
	return d
}

func (d draft) bytes() string {
	data, err := d.Marshal()
	must(d.t, err)
	return string(data)
}

func (d draft) remove(text string) draft {
	d.t.Helper()
	i := d.find(text)
	d.Cells = slices.Delete(d.Cells, i, i+1)
	return d
}

func (d draft) save(elem ...string) string {
	d.t.Helper()
	must(d.t, d.Write(filepath.Join(elem...)))
	return filepath.Join(elem...)
}

// fromManual returns the blocks of code in one language in the manual's pages.
func fromManual(t testing.TB, language string) (blocks []string) {
	pages := contents(t, root+"/docs/homework.md") + contents(t, root+"/docs/marking.md")
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(pages, -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

// manualMaster follows the manual's first step.
func manualMaster(t testing.TB) draft {
	d := draft{t, notebook.New(fromManual(t, "go")...)}
	d.Cells[1].AddTag(notebook.TagAnswer)
	d.addText(fromManual(t, "markdown")[0]).addText(modelWords, notebook.TagWritten)
	return d
}

const modelWords = "A queen that is attacked stays attacked."

// bishopsMaster has one exercise, as the manual of 98026bc had it.
func bishopsMaster(t testing.TB) draft { return open(t, "testdata/bishops.ipynb") }

// A copy of the course takes the tests' marking folders, and has no Jupyter. binDir has the real program.
var courseCopy, binDir string

func TestMain(m *testing.M) {
	scratch, err := os.MkdirTemp("", "prunelab-test-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	courseCopy, binDir = filepath.Join(scratch, "le cours"), filepath.Join(scratch, "bin")
	if _, err := course.Init(courseCopy); err != nil {
		panic(err)
	}
	m.Run()
}

var build = sync.OnceValue(func() error {
	_, err := tools.RunGo(context.Background(), root, tools.GoEnv(), "build", "-o", binDir+"/", "./scripts/prunelab")
	return err
})

// command runs "mark" in the copy of the course, with nothing but Go on PATH.
func command(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	must(t, build())
	cmd := exec.Command(filepath.Join(binDir, "prunelab"), args...)
	if args[0] == "mark" {
		goProgram, err := exec.LookPath("go")
		must(t, err)
		onlyGo := t.TempDir()
		must(t, os.Symlink(goProgram, filepath.Join(onlyGo, "go")))
		cmd.Dir, cmd.Env = courseCopy, append(os.Environ(), "PATH="+onlyGo)
	}
	return cmd
}

// unmarked saves a master that nothing has been marked by.
func unmarked(t testing.TB, master draft, name string) string {
	t.Helper()
	return master.add("// "+rand.Text()).save(t.TempDir(), name)
}

func newMarker(t testing.TB, master, course string, opts Options) *Marker {
	t.Helper()
	opts.Timeout = cmp.Or(opts.Timeout, DefaultTimeout)
	k, err := NewMarker(t.Context(), readMaster(t, master), course, opts)
	must(t, err)
	t.Cleanup(func() { must(t, k.Close()) })
	return k
}

func readClass(t testing.TB, m *Master, args ...string) *Class {
	t.Helper()
	class, err := m.ReadClass(t.Context(), args, nil)
	must(t, err)
	return class
}

// markOne marks a file, by way of the marking folder.
func markOne(t testing.TB, k *Marker, file string) (marked Marked) {
	t.Helper()
	_, err := k.Mark(t.Context(), readClass(t, k.master, file), func(m Marked) error { marked = m; return nil })
	must(t, err)
	return marked
}

// exits runs the command, and requires its exit code.
func exits(t testing.TB, code int, args ...string) (stdout, stderr string) {
	t.Helper()
	var out, log strings.Builder
	cmd := command(t, args...)
	cmd.Stdout, cmd.Stderr = &out, &log
	if err := cmd.Run(); !errors.As(err, new(*exec.ExitError)) {
		must(t, err)
	}
	if got := cmd.ProcessState.ExitCode(); got != code {
		t.Fatalf("prunelab %q: exit code %d, want %d\n%s%s", args, got, code, &out, &log)
	}
	return out.String(), log.String()
}

// A report is what "mark --json" prints, under the keys that the manual promises.
type report struct {
	Submissions []struct {
		File, Student, ID, Problem string
		Points                     float64
		MaxPoints                  float64 `json:"max_points"`
		Exercises                  []struct {
			Title, Verdict string
			Points         float64
		}
	}
}

func parseReport(t testing.TB, text string) (r report) {
	t.Helper()
	must(t, json.Unmarshal([]byte(text), &r))
	return r
}

// expect compares each row with one such as "right, wrong: 1/2", under the file's path below dir.
func (r report) expect(t testing.TB, dir string, want map[string]string) {
	t.Helper()
	if len(r.Submissions) != len(want) {
		t.Errorf("%d rows, want %d", len(r.Submissions), len(want))
	}
	for _, row := range r.Submissions {
		var verdicts []string
		for _, e := range row.Exercises {
			verdicts = append(verdicts, e.Verdict)
		}
		name := strings.TrimPrefix(row.File, dir+"/")
		got := fmt.Sprintf("%s: %v/%v", strings.Join(verdicts, ", "), row.Points, row.MaxPoints)
		if problem, _, _ := strings.Cut(row.Problem, ":"); problem != "" {
			got += " " + problem
		}
		if got != want[name] {
			t.Errorf("%s: got %q, want %q", name, got, want[name])
		}
	}
}
