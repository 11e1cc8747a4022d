package tools

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"strings"

	"github.com/prunelab/prunelab"
)

const goEnvFile = "scripts/go.env"

// GoEnv returns the variables that scripts/go.env sets, with more flags at the end of GOFLAGS.
func GoEnv(flags ...string) (env []string) {
	text, _ := fs.ReadFile(prunelab.Course(), goEnvFile) // it is embedded
	for line := range strings.Lines(string(text)) {
		name, value, ok := strings.Cut(line, `="`)
		if !ok {
			continue
		}
		if value, _, _ = strings.Cut(value, `"`); name == "GOFLAGS" {
			value = strings.Join(append([]string{value}, flags...), " ")
		}
		env = append(env, name+"="+value)
	}
	return env
}

// RunGo runs the go command with more variables, and returns its output.
// It runs in the course folder, where go.mod may select a newer Go than the one on PATH.
func RunGo(ctx context.Context, root string, env []string, args ...string) ([]byte, error) {
	cmd := GroupCommand(ctx, "go", args...)
	cmd.Dir = root
	cmd.Env = append(cmd.Environ(), env...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return nil, errors.New(`this needs Go 1.26 or later, and "go" is not on PATH: https://go.dev/dl/`)
	} else if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", args[0], err, Tail(stderr.String(), 15))
	}
	return out, nil
}

// A Toolchain has everything that decides what Go's tools are like.
type Toolchain struct{ GOROOT, GOVERSION, GOHOSTOS, GOHOSTARCH, GOEXPERIMENT, GOWASM string }

// FindGo describes the Go that [RunGo] uses.
func FindGo(ctx context.Context, root string, env []string) (found Toolchain, err error) {
	out, err := RunGo(ctx, root, env, "env", "-json")
	if err != nil {
		return found, err
	}
	return found, json.Unmarshal(out, &found)
}
