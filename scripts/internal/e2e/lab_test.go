package e2e

import (
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"
)

var labAddress = regexp.MustCompile(`http://\S+\?token=\w+`)

// openLab starts JupyterLab, asks it what a browser would, and stops it with Ctrl-C.
func openLab(t *testing.T, sh shell, prunelab string) {
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	defer log.Close()
	lab := sh.command(prunelab, "lab", "--", "--no-browser") // it moves on from a port that is taken
	lab.Stdout, lab.Stderr = log, log
	must(t, lab.Start())
	ended := make(chan struct{})
	go func() { _ = lab.Wait(); close(ended) }()
	stop := func() { _ = lab.Process.Signal(os.Interrupt); <-ended }
	defer stop()

	for !labAddress.MatchString(read(t, log.Name())) {
		select {
		case <-ended:
			t.Fatalf("JupyterLab ended with no address and token:\n%s", read(t, log.Name()))
		case <-time.After(100 * time.Millisecond):
		}
	}
	address, err := url.Parse(labAddress.FindString(read(t, log.Name())))
	must(t, err)
	if !net.ParseIP(address.Hostname()).IsLoopback() {
		t.Fatalf("it listens on %s", address.Host)
	}
	get := func(path, query string) (status int, body string) {
		response, err := http.Get("http://" + address.Host + path + "?" + query)
		must(t, err)
		defer response.Body.Close()
		data, err := io.ReadAll(response.Body)
		must(t, err)
		return response.StatusCode, string(data)
	}
	if status, _ := get("/api/contents", ""); status != http.StatusForbidden {
		t.Errorf("without the token: status %d", status)
	}
	_, specs := get("/api/kernelspecs", address.RawQuery)
	contains(t, specs, `"default": "prunelab"`, "Go (Prunelab)")

	stop()
	if code := lab.ProcessState.ExitCode(); code != 0 {
		t.Errorf("Ctrl-C gave exit code %d", code)
	}
	if conn, err := net.Dial("tcp", address.Host); err == nil {
		conn.Close()
		t.Error("JupyterLab is still listening")
	}
}
