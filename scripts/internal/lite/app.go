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
	// The settings must suit the kernel, so they come from the course folder too. They save work within seconds, and
	// turn off what the kernel replaces, the service worker that only Python needs, and a spinner that slows a cell down.
	const settings = "jupyter-lite.json"
	if files[settings], err = os.ReadFile(filepath.Join(builder.Root, sourceDir, "assets", settings)); err != nil {
		return err
	}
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
// so that no cache can mix those of two releases.
func extensionFiles(kernelDir string) (map[string][]byte, error) {
	entries, err := os.ReadDir(kernelDir)
	if err != nil {
		return nil, err
	}
	served := map[string][]byte{}
	for _, entry := range entries {
		if name := entry.Name(); filepath.Ext(name) == ".js" || filepath.Ext(name) == ".css" {
			if served[name], err = os.ReadFile(filepath.Join(kernelDir, name)); err != nil {
				return nil, err
			}
		}
	}
	static := "static/" + digest(fmt.Append(nil, served))
	files := map[string][]byte{"extension/package.json": fmt.Appendf(nil, extensionManifest, static)}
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
