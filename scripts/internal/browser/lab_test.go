package browser

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"github.com/prunelab/prunelab/scripts/internal/jupyter"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

// A labServer serves a scratch folder, so that no test can save over the course.
type labServer struct{ url, token, dir string }

var jupyterLab = sync.OnceValues(func() (*labServer, error) {
	env, err := environment()
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	server := &labServer{"http://" + listener.Addr().String(), rand.Text(), filepath.Join(scratch, "lab")}
	_ = listener.Close()
	if err := os.Mkdir(server.dir, 0o755); err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	atExit = append(atExit, stop)
	lab, err := jupyter.NewLab(ctx, env, "--no-browser", "--expose-app-in-browser", "--ServerApp.root_dir="+server.dir,
		fmt.Sprint("--port=", listener.Addr().(*net.TCPAddr).Port), "--ServerApp.port_retries=0")
	if err != nil {
		return nil, err
	}
	var log strings.Builder
	lab.Stderr = &log
	lab.Env = append(lab.Env, "JUPYTER_TOKEN="+server.token, "JUPYTERLAB_WORKSPACES_DIR="+lab.Scratch)
	ended := make(chan struct{})
	go func() {
		_ = lab.Run() // its log tells why it ended
		_ = lab.Close()
		close(ended)
	}()
	atExit = append(atExit, func() { stop(); <-ended })
	for timeout := time.AfterFunc(patience, stop); ; {
		select {
		case <-ended:
			return nil, fmt.Errorf("JupyterLab did not start:\n%s", tools.Tail(log.String(), 20))
		case <-time.After(100 * time.Millisecond):
		}
		if response, err := http.Get(server.url + "/api"); err == nil {
			timeout.Stop()
			return server, response.Body.Close()
		}
	}
})

const (
	panel = "jupyterapp.shell.currentWidget"
	// cells gives the models of the notebook's cells.
	cells = "[..." + panel + ".content.model.cells]"
)

// openInLab opens a copy of a notebook that nobody has signed.
func openInLab(t testing.TB, nb *notebook.Notebook) *tab {
	t.Helper()
	needChromium(t)
	server, name := must(jupyterLab())(t), rand.Text()
	nb.Metadata["copy"] = name
	nb.UseKernel()
	if err := nb.Write(filepath.Join(server.dir, name+".ipynb")); err != nil {
		t.Fatal(err)
	}
	lab := newTab(t)
	lab.resize(1280, 900)
	lab.open(fmt.Sprintf("%s/lab/workspaces/%s/tree/%[2]s.ipynb?token=%s", server.url, name, server.token))
	lab.waitFor(`%s.context.isReady && probe.all(".jp-Notebook .jp-Cell").length === %d`, panel, len(nb.Cells))
	return lab
}

// runAll uses the Run menu, and does not wait for the cells.
func (p *tab) runAll() {
	p.t.Helper()
	// GoNB's status stays "unknown" until it has run a cell.
	p.waitFor(`%s.sessionContext.isReady && %[1]s.sessionContext.session.kernel.connectionStatus === "connected"`, panel)
	p.click(`probe.all(".lm-MenuBar-itemLabel").find((e) => e.textContent === "Run")`)
	const item = `probe.all(".lm-Menu-itemLabel").find((e) => e.textContent === "Run All Cells")`
	p.waitFor(item)
	p.click(item)
}

// waitForRun waits for the last code cell, or for one that failed.
func (p *tab) waitForRun() {
	p.t.Helper()
	const code = cells + `.filter((c) => c.type === "code")`
	const failures = code + `.flatMap((c) => c.outputs.toJSON()).filter((o) => o.output_type === "error" || o.name === "stderr")`
	p.waitUpTo(4*patience, `(%s.at(-1).executionCount || %s.length) && %s.sessionContext.kernelDisplayStatus === "idle"`, code, failures, panel)
	if failed := eval[[]string](p, `%s.map((o) => JSON.stringify(o))`, failures); len(failed) > 0 {
		p.t.Fatalf("a cell failed: %s", failed)
	}
}

func TestLabRunsTheFirstNotebooksSteppersAndBoard(t *testing.T) {
	needChromium(t)
	nb := must(excerpt("imports", "play", "boards-1", "stepper-scenes", "stepper-events"))(t)
	for _, cell := range nb.Cells {
		cell.ClearOutputs()
	}
	lab := openInLab(t, nb)
	lab.runAll()
	lab.waitForRun()

	scenes, events := lab.stepper(nineScenes), lab.stepper(everyEvent)
	scenes.clickOn(".pl-picture")
	scenes.walkScenes(kb.PageDown, kb.PageUp)
	events.clickOn(".pl-picture")
	events.walkEvents(kb.ArrowRight, kb.ArrowLeft)
	scenes.want("moving another stepper", 1, "0")

	scenes.clickOn(".pl-picture")
	lab.wantStrayKeysIgnored("a stepper")
	lab.playInNotebook()

	played := lab.playBoard(0)
	played.tap("row 3, column 2")
	eval[bool](lab, `jupyterapp.commands.execute("notebook:move-cell-down").then(() => true)`)
	lab.waitFor(`%s[2].id === "play"`, cells)
	lab.playBoard(0).want("moving the cell", "1Q2/3Q/Q3/2Q1")
}

func TestUntrustedNotebooksShowPicturesAndNoControls(t *testing.T) {
	needLongSuite(t)
	forEachNotebook(t, func(t *testing.T, name string) {
		nb := readCourseNotebook(t, name)
		var steppers int
		for _, cell := range nb.Cells {
			for _, output := range cell.Outputs() {
				if !cell.IsAnswer() {
					steppers += strings.Count(notebook.Text(output.Data()["text/html"]), `class="prunelab-stepper`)
				}
			}
		}
		lab := openInLab(t, nb)
		lab.waitFor(`probe.shown(".prunelab-filmstrip").length >= %d && probe.shown(".jp-OutputArea img").length`, steppers)
		lab.wantNone("untrusted", `probe.pictureFaults(document.querySelector(".jp-Notebook"))`)
		lab.wantNone("untrusted", `probe.all(".jp-OutputArea-output :is(button, input, select, .pl-started)").map((e) => probe.quote(e) + " is dead")`)
		lab.wantNone("untrusted", `probe.all(".prunelab-stepper").filter((s) => /=>|\{/.test(s.innerText)).map((s) => probe.quote(s) + " shows its source")`)
		if name != firstNotebook {
			return
		}
		frames := eval[[]string](lab, `probe.shown(".prunelab-frame img:not(.prunelab-stepper *)").map(probe.queens)`)
		if !strings.Contains(fmt.Sprintf("%q", frames), strings.Trim(fmt.Sprintf("%q", cardBoards), "[]")) {
			t.Errorf("the card's nine boards are not among %q", frames)
		}
		if strip := eval[[]string](lab, `probe.shown("img", probe.all(".prunelab-filmstrip")[%d]).map(probe.queens)`, nineScenes); !slices.Equal(strip, cardBoards) {
			t.Errorf("the filmstrip shows %q", strip)
		}
	})
}

const imports = `import (
	"github.com/prunelab/prunelab/pkg/nb"
	"github.com/prunelab/prunelab/pkg/queens"
	"github.com/prunelab/prunelab/pkg/search"
	"github.com/prunelab/prunelab/pkg/view"
)`

func TestLabKeepsAReadersTextAsText(t *testing.T) {
	const text = `<b>x</b> &amp; $a$ \(b\) </script>`
	lab := openInLab(t, notebook.New(imports, fmt.Sprintf(`%%%%
const text = %q
trace, result := search.Trace(nb.Context(), queens.Problem(1), search.Options{})
nb.Show(
	view.Note(text),
	view.Table{Head: []string{text}, Rows: [][]any{{text}}},
	view.Verdict(true, text),
	view.Stepper(text, trace, result, func(search.Event[int]) view.Frame { return view.Frame{Caption: text} }),
)`, text), `import "github.com/janpfeifer/gonb/gonbui"
%%
gonbui.DisplayHTML("<p>$a$</p>")
gonbui.Sync()`))
	lab.runAll()
	lab.waitForRun()
	// The last cell's bare HTML shows when the typesetter has been round.
	lab.waitFor(`probe.all(".jp-Cell").at(-1).querySelector("mjx-container")`)
	for _, part := range []string{".prunelab-note", ".prunelab-table th", ".prunelab-table td", ".prunelab-status", ".prunelab-stepper > div", ".pl-caption"} {
		if got := eval[string](lab, `document.querySelector(%q).textContent`, part); !strings.HasSuffix(got, text) {
			t.Errorf("%s shows %q, want %q", part, got, text)
		}
	}
	if typeset := eval[int](lab, `probe.all("mjx-container").length`); typeset != 1 {
		t.Errorf("%d of the reader's texts were typeset", typeset-1)
	}
}

func TestLabsStopButtonLeavesThePartialResult(t *testing.T) {
	lab := openInLab(t, notebook.New(imports, "%%\n"+`nb.Run("Hopeless", queens.Problem(40), search.Options{})`))
	lab.runAll()
	const output = `probe.all(".jp-OutputArea").at(-1).innerText`
	lab.waitFor(`%s.includes("Running")`, output)
	lab.click(`document.querySelector('.jp-NotebookPanel-toolbar [data-jp-item-name="interrupt"]')`)
	lab.waitFor(`%s.sessionContext.kernelDisplayStatus === "idle" && !%s.includes("Running")`, panel, output)
	got := eval[string](lab, output)
	if !strings.Contains(got, "Unfinished") || !strings.Contains(got, "stop button") || !eval[bool](lab, `/[1-9][\d,]*\s+placed/.test(%s)`, output) {
		t.Errorf("the stopped cell shows:\n%s", got)
	}
}
