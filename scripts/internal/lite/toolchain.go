package lite

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/prunelab/prunelab/scripts/internal/atomicfile"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

// A toolchain is what the kernel downloads. kernel/download.js reads what it writes.
type toolchain struct {
	tools.Toolchain
	parts    map[string][]byte // compressed
	archives []archive
	modules  map[string]string // the folders of other people's modules among the archives, by path
}

func buildToolchain(ctx context.Context, root string, log io.Writer) (t *toolchain, err error) {
	t = &toolchain{parts: map[string][]byte{}, modules: map[string]string{}}
	if t.Toolchain, err = tools.FindGo(ctx, root, wasmEnv); err != nil {
		return nil, err
	}
	// The course's own code comes first, as it is the likeliest to fail.
	err = tools.Announce(log, "Compiling the course's packages for the browser", func() (err error) {
		if err := t.addPackages(ctx, root); err != nil {
			return err
		}
		t.parts["cells"], err = buildProgram(ctx, root, "./"+sourceDir+"/cells/tool")
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, tool := range []struct{ name, title string }{{"compile", "compiler"}, {"link", "linker"}} {
		cached := tools.Dir(root, "lite", fileName(tool.name, fmt.Append(nil, t.Toolchain, wasmEnv)))
		if t.parts[tool.name], err = os.ReadFile(cached); err == nil {
			continue
		}
		err = tools.Announce(log, "Building Go's "+tool.title+" for the browser", func() (err error) {
			t.parts[tool.name], err = buildProgram(ctx, root, "cmd/"+tool.name)
			return err
		})
		if err != nil {
			return nil, err
		}
		_ = atomicfile.Write(cached, t.parts[tool.name], 0o644) // a read-only course still has Go's own cache
	}
	return t, t.addWorker(root)
}

func buildProgram(ctx context.Context, root, pkg string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "prunelab-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	program := filepath.Join(dir, "program")
	if _, err := runGo(ctx, root, "build", "-o", program, pkg); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(program)
	return compress(data), err
}

// addWorker joins the script that runs a Go program. Go's part of it must come from the same Go as the rest.
func (t *toolchain) addWorker(root string) error {
	ours := filepath.Join(root, sourceDir, "worker")
	var script []byte
	for _, path := range []string{filepath.Join(t.GOROOT, "lib", "wasm", "wasm_exec.js"), filepath.Join(ours, "files.js"), filepath.Join(ours, "run.js")} {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		script = append(script, data...)
	}
	t.parts["worker"] = compress(script)
	return nil
}

// compress is needed because many hosts compress only text.
func compress(data []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(data) // a buffer cannot fail
	_ = w.Close()
	return packed.Bytes()
}

// fileName does not end in .gz: some hosts would tell the browser to unpack such a file, and others not.
func fileName(part string, identity []byte) string {
	return part + "-" + digest(identity) + ".bin"
}

func digest(data []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(data)) }

func (t *toolchain) write(dir string) (err error) {
	files, parts := map[string][]byte{}, map[string]any{}
	for part, data := range t.parts {
		file := fileName(part, data)
		files[file], parts[part] = data, map[string]any{"file": file, "size": len(data)}
	}
	files["manifest.json"], err = json.Marshal(map[string]any{"parts": parts, "packages": t.archives})
	if err != nil {
		return err
	}
	return writeFiles(dir, files)
}
