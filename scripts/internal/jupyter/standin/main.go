// Standin takes the place of gopls in a kernel that starts while gopls is still being built.
//
// GoNB looks for gopls once, and gives up if it does not answer within 30 seconds. So this
// program answers, with no suggestions, and keeps what it is told about the notebook's files.
// When gopls is there it starts it, tells it all that, and passes on the rest of the conversation.
// Without it, the first kernel would have no completion until the reader restarted it.
package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"net/textproto"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

func main() {
	address := flag.String("listen", "", "unix;PATH, as GoNB gives it to gopls")
	flag.Parse()
	gopls := filepath.Join(os.Getenv("PRUNELAB_KERNEL"), "completion", "gopls")
	if err := serve(strings.TrimPrefix(*address, "unix;"), gopls); err != nil && !errors.Is(err, io.EOF) {
		log.Fatal(err)
	}
}

func serve(socket, gopls string) error {
	listener, err := net.Listen("unix", socket)
	if err != nil {
		return err
	}
	defer listener.Close()
	kernel, err := listener.Accept()
	if err != nil {
		return err
	}
	defer kernel.Close()

	incoming := bufio.NewReader(kernel)
	var backlog bytes.Buffer
	for _, missing := os.Stat(gopls); missing != nil; _, missing = os.Stat(gopls) {
		if speaksSoon(kernel, incoming) {
			if err := answer(kernel, incoming, &backlog); err != nil {
				return err
			}
		}
	}
	// Gopls answers "initialize" a second time. GoNB ignores an answer that it is not waiting for.
	cmd := exec.Command(gopls)
	cmd.Stdin, cmd.Stdout, cmd.WaitDelay = io.MultiReader(&backlog, incoming), kernel, time.Second
	return cmd.Run()
}

// speaksSoon waits a second for a message, or for the connection's end.
func speaksSoon(kernel net.Conn, incoming *bufio.Reader) bool {
	_ = kernel.SetReadDeadline(time.Now().Add(time.Second)) // it fails once closed, as the read then does
	_, err := incoming.Peek(1)
	_ = kernel.SetReadDeadline(time.Time{})
	return !errors.Is(err, os.ErrDeadlineExceeded)
}

// answer reads one message. A request gets an empty result, and what gopls will need to know is kept.
func answer(kernel io.Writer, incoming *bufio.Reader, backlog io.Writer) error {
	body, err := readMessage(incoming)
	if err != nil {
		return err
	}
	var message struct {
		ID     json.RawMessage
		Method string
	}
	if err := json.Unmarshal(body, &message); err != nil {
		return err
	}
	isRequest := message.ID != nil
	if !isRequest || message.Method == "initialize" {
		err = writeMessage(backlog, body)
	}
	if isRequest {
		err = errors.Join(err, writeMessage(kernel, fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"result":null}`, message.ID)))
	}
	return err
}

// A message of the Language Server Protocol is JSON, after a header that gives its length.
func readMessage(r *bufio.Reader) ([]byte, error) {
	header, err := textproto.NewReader(r).ReadMIMEHeader()
	if err != nil {
		return nil, err
	}
	length, err := strconv.ParseUint(header.Get("Content-Length"), 10, 31)
	if err != nil {
		return nil, err
	}
	body := make([]byte, length)
	_, err = io.ReadFull(r, body)
	return body, err
}

func writeMessage(w io.Writer, body []byte) error {
	_, err := fmt.Fprintf(w, "Content-Length: %d\r\n\r\n%s", len(body), body)
	return err
}
