// Package longsuite marks the tests that scripts/test leaves to CI, so that a newcomer need not wait for them.
package longsuite

import (
	"os"
	"testing"
)

// Need skips a test unless PRUNELAB_LONG is set.
func Need(t testing.TB) {
	t.Helper()
	if os.Getenv("PRUNELAB_LONG") == "" {
		t.Skip("this is one of the long tests: PRUNELAB_LONG=1 runs it")
	}
}
