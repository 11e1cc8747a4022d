package e2e

import (
	"crypto/rand"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/websocket"
)

// patience covers a build with cold caches on a busy machine.
const patience = 20 * time.Minute

func waitFor(t testing.TB, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(100 * time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatalf("%s never came", what)
		}
	}
}

// A server is a running JupyterLab.
type server struct {
	*exec.Cmd
	t       testing.TB
	address *url.URL // with the token
	stop    func()   // presses Ctrl-C, and waits
}

var labAddress = regexp.MustCompile(`http://\S+\?token=\w+`)

// startLab runs a command that opens JupyterLab, which moves on from a port that is taken.
func startLab(sh shell, program string, args ...string) *server {
	t := sh.t
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	defer log.Close()
	lab := &server{Cmd: sh.with("SHELL=/bin/sh").command(program, append(args, "--no-browser")...), t: t}
	lab.Stdout, lab.Stderr = log, log
	must(t, lab.Start())
	ended := make(chan struct{})
	go func() { _ = lab.Wait(); close(ended) }()
	lab.stop = func() { _ = lab.Process.Signal(os.Interrupt); <-ended }
	t.Cleanup(lab.stop)

	waitFor(t, "JupyterLab's address", func() bool {
		select {
		case <-ended:
			t.Fatalf("JupyterLab ended with no address and token:\n%s", read(t, log.Name()))
		default:
		}
		return labAddress.MatchString(read(t, log.Name()))
	})
	lab.address, err = url.Parse(labAddress.FindString(read(t, log.Name())))
	must(t, err)
	// It prints the address a moment before it listens there.
	waitFor(t, "JupyterLab's port", func() bool {
		conn, err := net.Dial("tcp", lab.address.Host)
		return err == nil && conn.Close() == nil
	})
	return lab
}

func (s *server) send(method, pathAndQuery, content string) (status int, body string) {
	request, err := http.NewRequestWithContext(s.t.Context(), method, "http://"+s.address.Host+pathAndQuery, strings.NewReader(content))
	must(s.t, err)
	response, err := http.DefaultClient.Do(request)
	must(s.t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	must(s.t, err)
	return response.StatusCode, string(data)
}

func (s *server) dial(path string) *websocket.Conn {
	conn, err := websocket.Dial("ws://"+s.address.Host+path+"?"+s.address.RawQuery, "", "http://"+s.address.Host)
	must(s.t, err)
	s.t.Cleanup(func() { _ = conn.Close() })
	must(s.t, conn.SetDeadline(time.Now().Add(patience)))
	return conn
}

// typeInTerminal runs a command in JupyterLab's first terminal, and returns what it shows.
func (s *server) typeInTerminal(command string) (screen string) {
	s.send(http.MethodPost, "/api/terminals?"+s.address.RawQuery, "")
	terminal := s.dial("/terminals/websocket/1")
	must(s.t, websocket.JSON.Send(terminal, []string{"stdin", command + "; echo the' 'end\n"}))
	for !strings.Contains(screen, "the end") {
		var message []any
		must(s.t, websocket.JSON.Receive(terminal, &message))
		if text, ok := message[1].(string); ok {
			screen += text
		}
	}
	return screen
}

// A liveKernel is reached as a notebook in the browser reaches it.
type liveKernel struct {
	t    testing.TB
	conn *websocket.Conn
}

func (s *server) startKernel() liveKernel {
	_, body := s.send(http.MethodPost, "/api/kernels?"+s.address.RawQuery, "")
	var started struct{ ID string }
	if err := json.Unmarshal([]byte(body), &started); err != nil || started.ID == "" {
		s.t.Fatalf("no kernel started: %s", body)
	}
	return liveKernel{s.t, s.dial("/api/kernels/" + started.ID + "/channels")}
}

// boardCell draws a board in any version of the course.
const boardCell = `import (
	"` + module + `/pkg/nb"
	"` + module + `/pkg/queens"
	"` + module + `/pkg/view"
)
%%
nb.Show(view.Card(queens.Board(4, []int{1, 3, 0, 2})))`

func (k liveKernel) execute(code string) string {
	return k.ask("execute", map[string]any{"code": code, "silent": false, "store_history": true})
}

func (k liveKernel) complete(code string) string {
	return k.ask("complete", map[string]any{"code": code, "cursor_pos": len(code)})
}

// ask sends a request, and returns the JSON of all that answers it.
func (k liveKernel) ask(kind string, content map[string]any) (answers string) {
	id := rand.Text()
	must(k.t, websocket.JSON.Send(k.conn, map[string]any{
		"channel": "shell", "content": content, "metadata": struct{}{}, "parent_header": struct{}{},
		"header": map[string]string{"msg_id": id, "msg_type": kind + "_request", "session": id, "version": "5.3"},
	}))
	for replied, idle := false, false; !replied || !idle; {
		var message struct {
			Type    string            `json:"msg_type"`
			Parent  map[string]string `json:"parent_header"`
			Content map[string]any
		}
		must(k.t, websocket.JSON.Receive(k.conn, &message))
		if message.Parent["msg_id"] != id || message.Type == "execute_input" {
			continue
		}
		replied, idle = replied || message.Type == kind+"_reply", idle || message.Content["execution_state"] == "idle"
		text, err := json.Marshal(message.Content)
		must(k.t, err)
		answers += string(text)
	}
	return answers
}
