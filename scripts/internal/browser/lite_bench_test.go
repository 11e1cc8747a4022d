package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/chromedp"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// timeSteps has the lab list, in stepTimes, the milliseconds that each of a cell's four steps takes.
const timeSteps = `import(document.querySelector('script[src*="/entry.js"]').src.replace("/entry.js", "/toolchain.js")).then(({ Toolchain }) => {
	window.stepTimes = {};
	for (const [step, method] of Object.entries({ join: "ask", compile: "compile", link: "link", run: "run" })) {
		const untimed = Toolchain.prototype[method];
		Toolchain.prototype[method] = function (...args) {
			const began = performance.now();
			return untimed.apply(this, args).finally(() => (stepTimes[step] ??= []).push(performance.now() - began));
		};
	}
})`

// BenchmarkLiteCell times the same cells in the browser lab and in JupyterLab
// with GoNB, in turns, from the command to the last output.
func BenchmarkLiteCell(b *testing.B) {
	b.Setenv("PRUNELAB_LONG", "1")
	inBrowser := courseHost(b).openLite(b, blankNotebook)
	installed := openInLab(b, notebook.New(""))
	installed.do(chromedp.Evaluate[chromedp.Void](liteScript))
	installed.waitFor(`lab.panel.sessionContext.isReady && lab.kernel.connectionStatus === "connected"`)
	eval[any](inBrowser, timeSteps)

	// compare edits the cell each time, so that each run compiles and links it.
	compare := func(name, source, want string, runs int) {
		var ms [2][]float64
		for range runs {
			for i, page := range []*tab{inBrowser, installed} {
				edited := fmt.Sprintf("%s\n%%%%\n%s\n_ = fmt.Sprint(%d)", imports, source, time.Now().UnixNano())
				ms[i] = append(ms[i], eval[float64](page, `lab.select("cell-1", %q).then(async () => {
					const began = performance.now();
					lab.start();
					return (await lab.ended) - began;
				})`, edited))
				wantIn(b, page.cellText(), want)
			}
		}
		b.ReportMetric(median(ms[0]), "ms/"+name)
		b.ReportMetric(median(ms[0])/median(ms[1]), name+"/GoNB")
	}
	const board = `nb.Show(view.Card(queens.Board(4, []int{1, 3, 0, 2})))`
	for b.Loop() {
		compare("board", board, "..Q.", 3) // to warm both up
		eval[any](inBrowser, `stepTimes = {}`)
		compare("board", board, "..Q.", 11)
		for step, ms := range eval[map[string][]float64](inBrowser, `stepTimes`) {
			b.ReportMetric(median(ms), "ms/board-"+step)
		}
		compare("search", `nb.Run("", queens.Problem(13), search.Options{})`, "73,712", 3)

		var stops []float64
		for range 3 {
			inBrowser.startCell("cell-1", "%%\nprintln(\"on\")\nfor range 1 << 62 {\n}")
			inBrowser.waitFor(`lab.text().includes("on")`)
			stops = append(stops, eval[float64](inBrowser, `(async (began) => (lab.kernel.interrupt(), (await lab.ended) - began))(performance.now())`))
		}
		b.ReportMetric(slices.Max(stops), "ms/stop")
	}
	b.ReportMetric(0, "ns/op")
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// BenchmarkLiteRunAll runs each notebook in turn in one tab. It reads memory from Linux's /proc.
func BenchmarkLiteRunAll(b *testing.B) {
	b.Setenv("PRUNELAB_LONG", "1")
	host := courseHost(b)
	var download int64
	for _, file := range must(filepath.Glob(filepath.Join(must(exportedLab())(b), "lite", "go", "*")))(b) {
		download += must(os.Stat(file))(b).Size()
	}
	var most float64
	for b.Loop() {
		page := host.openLite(b, blankNotebook)
		for _, path := range must(courseNotebooks())(b) {
			name, began := filepath.Base(path), time.Now()
			eval[any](page, `jupyterapp.commands.execute("docmanager:open", {path: %q}).then(() => null)`, name)
			page.waitFor(`lab.panel.context.path === %q && lab.panel.context.isReady && lab.kernel.status === "idle"`, name)
			page.runAllAfresh()
			b.ReportMetric(time.Since(began).Seconds(), "s/notebook-"+strings.Split(name, "-")[0])
			most = max(most, page.renderersMB())
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(download)/1e6, "MB/download")
	b.ReportMetric(most, "MB/tab")
}

var residentKB = regexp.MustCompile(`VmRSS:\s*(\d+) kB`)

// renderersMB is the resident memory of the largest process that draws a tab. A tab's workers are in it.
func (p *tab) renderersMB() (most float64) {
	for _, process := range must(chromedp.CallBrowser(p.ctx, systeminfo.GetProcessInfo, struct{}{}))(p.t).ProcessInfo {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", process.ID)) // it may have ended
		if match := residentKB.FindSubmatch(status); match != nil && process.Type == "renderer" {
			most = max(most, must(strconv.ParseFloat(string(match[1]), 64))(p.t)*1024/1e6)
		}
	}
	return most
}
