package tools

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/atomicfile"
)

// RegisterKernel builds the kernel of the course at root, and copies it to another
// Jupyter's data folder, beside any other kernels. It installs no Jupyter.
// It returns the kernel's new folder.
func RegisterKernel(ctx context.Context, root, dataDir string, progress io.Writer) (string, error) {
	target := filepath.Join(dataDir, "kernels", KernelName)
	// Find out about a folder that is not ours to write before the slow part.
	if err := os.MkdirAll(target, 0o755); err != nil {
		return "", err
	}
	return target, withSetup(ctx, root, progress, func(s *setup) error {
		tc, err := FindGo(ctx, s.root, GoEnv())
		if err != nil {
			return err
		}
		if err := s.kernel(ctx, tc); err != nil {
			return err
		}
		if s.completion(ctx, progress); ctx.Err() != nil {
			return ctx.Err()
		}
		// The spec goes last, so that Jupyter never lists half a kernel.
		for _, name := range []string{"bin/gonb", "bin/goimports", "bin/go", "bin/guard", "completion/gopls", "go.env", "bash_env", "start", "kernel.json"} {
			data, err := os.ReadFile(kernelDir(root, name))
			if errors.Is(err, fs.ErrNotExist) && name == "completion/gopls" {
				continue
			}
			if err != nil {
				return err
			}
			perm := fs.FileMode(0o755)
			if name == "kernel.json" {
				perm = 0o644
			}
			if err := atomicfile.Write(filepath.Join(target, name), data, perm); err != nil {
				return err
			}
		}
		return nil
	})
}

// UserDataDir returns the folder where the user's own Jupyter looks for their kernels.
func UserDataDir(ctx context.Context) (string, error) {
	if dir := os.Getenv("JUPYTER_DATA_DIR"); dir != "" {
		return filepath.Abs(dir)
	}
	if out, err := exec.CommandContext(ctx, "jupyter", "--data-dir").Output(); err == nil {
		if dir := strings.TrimSpace(string(out)); filepath.IsAbs(dir) {
			return dir, nil
		}
	}
	home, err := os.UserHomeDir()
	if runtime.GOOS == "darwin" {
		return filepath.Join(home, "Library", "Jupyter"), err
	}
	return filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "jupyter"), err
}
