//go:build !js

package exercises

import (
	"time"

	"github.com/prunelab/prunelab/pkg/view"
)

const mostTime = 2 * time.Second

// interruptible is true where one goroutine can look at another that is busy.
const interruptible = true

// setLastWords has nothing to do, since a deep recursion is seen before it ends the program.
func setLastWords(view.View) {}
