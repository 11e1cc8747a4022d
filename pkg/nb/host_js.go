package nb

import (
	"context"
	"strconv"

	"github.com/prunelab/prunelab/internal/cellwire"
	"github.com/prunelab/prunelab/internal/webworker"
	"github.com/prunelab/prunelab/pkg/view"
)

// This file is the twin of host.go for the browser's kernel.

// lastChance is none, as the kernel ends a stopped cell within a second, unless
// the cell asks for time, as [Calls] does to draw what it has seen.
const lastChance = 0

func askForTime() { webworker.AskForTime() }

func inNotebook() bool { return webworker.InKernel() }

var displays int

func newDisplayID() string {
	displays++
	return strconv.Itoa(displays)
}

func send(id string, v, ifCutShort view.View) {
	webworker.Display(id, mediaOf(v), mediaOf(ifCutShort))
}

func mediaOf(v view.View) map[string]any {
	if v == nil {
		return nil
	}
	return map[string]any{"text/html": v.HTML(), "text/plain": v.Text()}
}

func isMarked() bool { return false }

func report(cellwire.Event) {}

func listenForStop() context.Context { return webworker.StopContext() }
