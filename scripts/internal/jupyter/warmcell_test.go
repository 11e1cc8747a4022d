package jupyter

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/course"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// BenchmarkRatioWarmCell divides the time of a cell that draws a board on the
// course's kernel by that of a bare gonbui cell on a stock kernel. Each cell
// differs from the last, as after an edit, so that each is compiled and linked.
func BenchmarkRatioWarmCell(b *testing.B) {
	root, err := course.Find(".")
	must(b, err)
	env, err := tools.Jupyter(b.Context(), root, io.Discard)
	must(b, err)
	stockData := stockKernel(b, root)

	const ourStart = `import (
	"github.com/prunelab/prunelab/pkg/nb"
	"github.com/prunelab/prunelab/pkg/queens"
	"github.com/prunelab/prunelab/pkg/view"
)`
	// Offline after its first cell, so that no wait for the network counts against it.
	const stockStart = "!*go get github.com/janpfeifer/gonb/gonbui@v0.11.4\n%env GOPROXY off\n" + `import "github.com/janpfeifer/gonb/gonbui"`
	var ours, stock []float64
	for b.Loop() {
		for range 3 { // in turns, so that a change in the machine's load meets both
			ours = append(ours, cellSeconds(b, env, tools.KernelName, tools.Dir(root, "jupyter", "data"), ourStart,
				`nb.Show(view.Card(queens.Board(4, []int{1, 3, 0, 2}))); fmt.Sprint(EDIT)`)...)
			stock = append(stock, cellSeconds(b, env, "stock", stockData, stockStart,
				`gonbui.DisplayHTML(fmt.Sprint(EDIT)); gonbui.Sync()`)...)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*median(ours), "ms/board-cell")
	b.ReportMetric(1000*median(stock), "ms/stock-cell")
	b.ReportMetric(median(ours)/median(stock), "board/stock")
}

// stockKernel returns a Jupyter data folder with the same GoNB, started as "gonb --install" would have it.
func stockKernel(b *testing.B, root string) string {
	data, programs := b.TempDir(), tools.Dir(root, "jupyter", "data", "kernels", tools.KernelName, "bin")
	dir := filepath.Join(data, "kernels", "stock")
	must(b, os.MkdirAll(dir, 0o755))
	must(b, os.Symlink(filepath.Join(programs, "goimports"), filepath.Join(dir, "goimports")))
	spec, err := json.Marshal(map[string]any{
		"argv": []string{filepath.Join(programs, "gonb"), "--kernel", "{connection_file}"}, "display_name": "stock", "language": "go",
		"env": map[string]string{"PATH": dir + ":${PATH}", "GOWORK": "", "TMPDIR": "${PRUNELAB_SCRATCH}", "PRUNELAB_OWNER": "${PRUNELAB_SCRATCH}"},
	})
	must(b, err)
	must(b, os.WriteFile(filepath.Join(dir, "kernel.json"), spec, 0o644))
	return data
}

const stopwatch = `import time
c = get_config()
c.ExecutePreprocessor.on_cell_executed = lambda **_: print(time.monotonic(), file=open("times", "a"), flush=True)
`

// cellSeconds times several edits of a cell, from request to last output, after two that warm the kernel up.
func cellSeconds(b *testing.B, env tools.Python, kernel, dataDir, start, cell string) []float64 {
	const warmUp, timed = 2, 7
	cmd, err := Nbconvert(b.Context(), env, "--stdin", "--stdout", "--to=notebook", "--execute",
		"--config=stopwatch.py", "--ExecutePreprocessor.kernel_name="+kernel)
	must(b, err)
	defer cmd.Close()
	sources := []string{start}
	for i := range warmUp + timed {
		sources = append(sources, "%%\n"+strings.Replace(cell, "EDIT", strconv.Quote(fmt.Sprint(cmd.Scratch, i)), 1))
	}
	input, err := notebook.New(sources...).Marshal()
	must(b, err)
	must(b, os.WriteFile(filepath.Join(cmd.Scratch, "stopwatch.py"), []byte(stopwatch), 0o644))
	cmd.Dir, cmd.Stdin, cmd.Env = cmd.Scratch, bytes.NewReader(input), append(cmd.Env, "JUPYTER_PATH="+dataDir)
	if out, err := cmd.CombinedOutput(); err != nil || bytes.Count(out, []byte(`"text/html"`)) < warmUp+timed {
		b.Fatalf("%s did not show every cell: %v\n%s", kernel, err, tools.Tail(string(out), 30))
	}

	log, err := os.ReadFile(filepath.Join(cmd.Scratch, "times"))
	must(b, err)
	var seconds []float64
	last := 0.0
	for field := range strings.FieldsSeq(string(log)) {
		now, err := strconv.ParseFloat(field, 64)
		must(b, err)
		seconds, last = append(seconds, now-last), now
	}
	return seconds[1+warmUp:]
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
