package lite

import (
	"context"
	"fmt"

	"github.com/prunelab/prunelab/scripts/internal/tools"
)

// wasmEnv builds for a browser. The compiler's own profile would double the time that it takes to build.
var wasmEnv = append(tools.GoEnv("-trimpath", "-pgo=off"), "GOOS=js", "GOARCH=wasm")

func runGo(ctx context.Context, root string, args ...string) ([]byte, error) {
	out, err := tools.RunGo(ctx, root, wasmEnv, args...)
	if err != nil {
		return nil, fmt.Errorf("for GOOS=js GOARCH=wasm, %w", err)
	}
	return out, nil
}
