package lite

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"

	"github.com/prunelab/prunelab/scripts/internal/tools"
)

var jupyterLite = tools.Extra{Name: "jupyterlite-core", Version: "0.7.4", Module: "jupyterlite_core.app",
	Needs: []string{"doit<1", "jupyter_server", "jupyterlab_server"}}

var (
	// The settings save work within seconds. They turn off the service worker, which only
	// Python kernels need, and a spinner whose drawing slows a cell down.
	//go:embed assets/jupyter-lite.json
	settings []byte

	//go:embed assets/head.html
	headMarkup []byte

	//go:embed assets/head.js
	headScript []byte
)

// buildApp writes JupyterLite to out, with the kernel's extension and the files in contents.
func buildApp(ctx context.Context, builder tools.Python, contents, out string) error {
	cmd, err := builder.Command(ctx, "lite", "build", "--apps=lab", "--no-sourcemaps", "--no-unused-shared-packages",
		"--ignore-sys-prefix", "--contents", contents, "--output-dir", out,
		"--LiteBuildConfig.federated_extensions=extension")
	if err != nil {
		return err
	}
	defer cmd.Close()
	// It reads its settings from the working folder, and leaves its own notes there.
	cmd.Dir = filepath.Join(cmd.Scratch, "settings")
	files, err := extensionFiles(filepath.Join(builder.Root, sourceDir, "kernel"))
	if err != nil {
		return err
	}
	files["jupyter-lite.json"] = settings
	if err := writeFiles(cmd.Dir, files); err != nil {
		return err
	}
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("jupyter lite build: %w\n%s", err, tools.Tail(string(output), 15))
	}
	for _, page := range []string{"index.html", "lab/index.html"} {
		if err := addToHead(filepath.Join(out, page)); err != nil {
			return err
		}
	}
	return nil
}

const extensionManifest = `{"name": "prunelab", "version": "1.0.0",
 "jupyterlab": {"extension": true, "_build": {"load": "%s/entry.js", "extension": "./extension"}}}
`

// extensionFiles puts the kernel's scripts and styles in a folder that is named after their content,
// so that no cache can mix those of two releases. The settings that it needs go where JupyterLite looks for them.
func extensionFiles(kernelDir string) (map[string][]byte, error) {
	entries, err := os.ReadDir(kernelDir)
	if err != nil {
		return nil, err
	}
	files, served := map[string][]byte{}, map[string][]byte{}
	for _, entry := range entries {
		switch name := entry.Name(); {
		case name == "overrides.json":
			files[name], err = os.ReadFile(filepath.Join(kernelDir, name))
		case filepath.Ext(name) == ".js" || filepath.Ext(name) == ".css":
			served[name], err = os.ReadFile(filepath.Join(kernelDir, name))
		}
		if err != nil {
			return nil, err
		}
	}
	static := "static/" + digest(fmt.Append(nil, served))
	files["extension/package.json"] = fmt.Appendf(nil, extensionManifest, static)
	for name, data := range served {
		files["extension/"+static+"/"+name] = data
	}
	return files, nil
}

func addToHead(page string) error {
	html, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	before, after, ok := bytes.Cut(html, []byte("<head>"))
	if !ok {
		return fmt.Errorf("%s has no <head>", page)
	}
	return os.WriteFile(page, fmt.Appendf(nil, "%s<head>\n%s<script>\n%s</script>%s", before, headMarkup, headScript, after), 0o644)
}

func writeFiles(dir string, files map[string][]byte) error {
	for name, data := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
