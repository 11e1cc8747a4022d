package exercises

import (
	"github.com/prunelab/prunelab/internal/webworker"
	"github.com/prunelab/prunelab/pkg/view"
)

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
