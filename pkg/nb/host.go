//go:build !js

package nb

import (
	"context"
	"encoding/json"
	"os"
	"os/signal"
	"sync"

	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/protocol"

	"github.com/prunelab/prunelab/internal/cellwire"
	"github.com/prunelab/prunelab/pkg/view"
)

// This file is all that nb knows of GoNB and of the marker. The browser's kernel has a twin.

// lastChance is how long after the stop button a slow rule may still return.
const lastChance = 2 * lookEvery

// askForTime has nothing to do, as GoNB gives every stopped cell five seconds.
func askForTime() {}

func inNotebook() bool { return gonbui.IsNotebook }

func newDisplayID() string { return gonbui.UniqueId() }

// send shows v, in place of the last view with the same id if there is one.
// If the cell ends with v still there, ifCutShort takes its place, unless it is nil.
func send(id string, v, ifCutShort view.View) {
	data := map[protocol.MIMEType]any{protocol.MIMETextHTML: v.HTML(), protocol.MIMETextPlain: v.Text()}
	if ifCutShort != nil {
		data[cellwire.CutShortHTML], data[cellwire.CutShortText] = ifCutShort.HTML(), ifCutShort.Text()
	}
	gonbui.SendData(&protocol.DisplayData{Data: data, DisplayID: id})
	// Without this, a display can be lost when the cell's process ends.
	gonbui.Sync()
}

// marker is nil unless the program is being marked.
var marker = sync.OnceValue(func() *os.File {
	if os.Getenv(cellwire.ReportVariable) == "" {
		return nil
	}
	return os.NewFile(cellwire.ReportFile, "report")
})

func isMarked() bool { return marker() != nil }

func report(event cellwire.Event) {
	if isMarked() {
		_ = json.NewEncoder(marker()).Encode(event) // it fails only if the marker has gone
	}
}

// listenForStop returns a context that the stop button cancels.
func listenForStop() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	// In a terminal, a second Ctrl-C ends the program outright. GoNB passes on only the first press.
	context.AfterFunc(ctx, stop)
	return ctx
}
