package exercises

import (
	"time"

	"github.com/prunelab/prunelab/internal/webworker"
	"github.com/prunelab/prunelab/pkg/view"
)

// mostTime allows for a slow phone. An answer that does not prune is refused sooner, by rehearse.
const mostTime = 10 * time.Second

// interruptible is false in a browser, where a recursion with only range loops never pauses.
const interruptible = false

// setLastWords leaves v to be shown if the browser ends the cell. With nil, it takes that back.
func setLastWords(v view.View) {
	if v == nil {
		webworker.SetLastWords(nil)
	} else {
		webworker.SetLastWords(map[string]any{"text/html": v.HTML(), "text/plain": v.Text()})
	}
}
