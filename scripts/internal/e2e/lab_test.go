package e2e

import (
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/longsuite"
)

// openLab starts JupyterLab, asks it what a browser would, and stops it with Ctrl-C.
func openLab(t *testing.T, sh shell, prunelab string) {
	runtimeDir := t.TempDir()
	lab := startLab(sh.with("JUPYTER_RUNTIME_DIR="+runtimeDir), prunelab, "lab", "--")
	address := lab.address
	if !net.ParseIP(address.Hostname()).IsLoopback() {
		t.Fatalf("it listens on %s", address.Host)
	}
	get := func(path, query string) (int, string) { return lab.send(http.MethodGet, path+"?"+query, "") }
	if status, _ := get("/api/contents", ""); status != http.StatusForbidden {
		t.Errorf("without the token: status %d", status)
	}
	_, specs := get("/api/kernelspecs", address.RawQuery)
	contains(t, specs, `"default": "prunelab"`, "Go (Prunelab)")
	_, page := get("/lab", address.RawQuery)
	contains(t, page, `"news": {"disabled": true}`)
	contains(t, address.Path, "/lab/tree/"+firstNotebook)
	for name, trusted := range map[string]bool{firstNotebook: true, "notebooks/my résumé.ipynb": false} {
		status, body := get("/api/contents/"+name, address.RawQuery)
		if status != http.StatusOK || strings.Contains(body, `"trusted": true`) != trusted {
			t.Errorf("%s: status %d, want it trusted: %v", name, status, trusted)
		}
	}

	if servers, _ := filepath.Glob(filepath.Join(runtimeDir, "jpserver-*.json")); len(servers) != 1 {
		t.Errorf("the user's own JUPYTER_RUNTIME_DIR holds %q", servers)
	}
	contains(t, lab.typeInTerminal("prunelab queens 4 --json"), `"placed":16`)

	// A notebook that was only opened, which notes the kernel's version, is saved as it was.
	file := filepath.Join(sh.dir, "..", "..", "notebooks", "my résumé.ipynb")
	before := read(t, file)
	opened := strings.Replace(before, `"name": "go"`, `"name": "go", "version": "go1.99", "pygments_lexer": ""`, 1)
	status, _ := lab.send(http.MethodPut, "/api/contents/notebooks/my résumé.ipynb?"+address.RawQuery, `{"type": "notebook", "content": `+opened+`}`)
	if status != http.StatusOK || opened == before || read(t, file) != before {
		t.Errorf("saving gave status %d and\n%s", status, read(t, file))
	}

	lab.stop()
	if code := lab.ProcessState.ExitCode(); code != 0 {
		t.Errorf("Ctrl-C gave exit code %d", code)
	}
	if conn, err := net.Dial("tcp", address.Host); err == nil {
		conn.Close()
		t.Error("JupyterLab is still listening")
	}
}

// scripts/lab leaves gopls, and the rest of the program, until JupyterLab is up.
func TestWhatScriptsLabPutsOffArrives(t *testing.T) {
	longsuite.Need(t)
	root := copyCheckout(t)
	sh := shell{t: t, dir: root}.withOurJupyter()
	lab := startLab(sh, "sh", "scripts/lab")
	contains(t, lab.typeInTerminal("prunelab export --out site "+firstNotebook), "01-pruning-queens.html")
	gopls := filepath.Join(root, ".prunelab", "jupyter", "data", "kernels", "prunelab", "completion", "gopls")
	waitFor(t, "gopls", func() bool { _, err := os.Stat(gopls); return err == nil })

	// This kernel starts as one does while gopls is being built.
	must(t, os.Rename(gopls, gopls+".aside"))
	kernel := lab.startKernel()
	contains(t, kernel.execute(boardCell), "image/svg+xml")
	const typed = "%%\nqueens.Prob"
	if early := kernel.complete(typed); strings.Contains(early, "Problem") || !strings.Contains(early, `"status":"ok"`) {
		t.Errorf("without gopls, Tab gave %s", early)
	}
	must(t, os.Rename(gopls+".aside", gopls))
	waitFor(t, "completion", func() bool { return strings.Contains(kernel.complete(typed), "Problem") })
	lab.stop()

	// A later start is offline. Ctrl-C in the middle of its builds leaves nothing behind.
	must(t, os.Remove(gopls))
	lab = startLab(sh.with("GOPROXY=off"), "sh", "scripts/lab")
	lab.stop()
	if drafts, _ := filepath.Glob(filepath.Join(root, ".prunelab", "drafts-*")); len(drafts) > 0 {
		t.Errorf("it left %q", drafts)
	}
	folders, _ := filepath.Glob("/proc/[0-9]*/cwd")
	for _, link := range folders {
		if dir, _ := os.Readlink(link); dir == root {
			t.Errorf("a process is still at work: %s", link)
		}
	}
}
