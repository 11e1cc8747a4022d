package jupyter

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/atomicfile"
	"github.com/prunelab/prunelab/scripts/internal/course"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

//go:embed lab_config.py
var labConfig []byte

//go:embed lab.css
var labStyle []byte

// labSettings are starting values, which the reader can change in JupyterLab's settings.
var labSettings = map[string]string{
	"apputils-extension/notification": `{"fetchNews": "false", "checkForUpdates": false}`,
	"completer-extension/manager":     `{"providerTimeout": 20000}`,                // gopls takes seconds over its first answer
	"notebook-extension/tracker":      `{"codeCellConfig": {"lineNumbers": true}}`, // errors give a line by its number
}

// A Lab is JupyterLab, ready to start.
type Lab struct{ *tools.Cmd }

// NewLab prepares JupyterLab on the course folder, opening on the notebook that [course.Opening] picks.
// Arguments go to JupyterLab, and override the course's settings.
func NewLab(ctx context.Context, python tools.Python, args ...string) (Lab, error) {
	if err := seedLabSettings(python.Root); err != nil {
		return Lab{}, err
	}
	cmd, err := python.Command(ctx, "lab", args...)
	if err != nil {
		return Lab{}, err
	}
	lab := Lab{cmd}
	// Not in the course folder: Jupyter would expand a $NAME in its path, and miss the file.
	err = os.WriteFile(filepath.Join(lab.Scratch, "jupyter_lab_config.py"), labConfig, 0o600)
	if err = errors.Join(err, lab.shareProgram()); err != nil {
		return Lab{}, errors.Join(err, lab.Close())
	}
	lab.Dir, lab.Env = python.Root, append(lab.Env, "JUPYTER_CONFIG_PATH="+lab.Scratch)
	if notebooks, _ := course.Notebooks(python.Root); len(notebooks) > 0 && !choosesWhatToOpen(args) {
		lab.Env = append(lab.Env, "PRUNELAB_FIRST_PAGE=/lab/tree/notebooks/"+url.PathEscape(filepath.Base(course.Opening(notebooks))))
	}
	return lab, nil
}

// program is the "prunelab" of JupyterLab's terminals and cells.
func (l Lab) program() string { return filepath.Join(l.Scratch, "bin", "prunelab") }

// shareProgram puts this program on their PATH.
func (l Lab) shareProgram() error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	// Left to itself, Jupyter may start a login shell, whose /etc/profile sets PATH afresh.
	config, err := json.Marshal(map[string]any{"ServerApp": map[string]any{
		"terminado_settings": map[string]any{"shell_command": []string{cmp.Or(os.Getenv("SHELL"), "sh")}},
	}})
	if err != nil {
		return err
	}
	bin := filepath.Dir(l.program())
	l.Env = append(l.Env, "PATH="+bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
	return errors.Join(os.Mkdir(bin, 0o700), os.Symlink(program, l.program()),
		os.WriteFile(filepath.Join(l.Scratch, "jupyter_server_config.json"), config, 0o600))
}

// buildOnFirstUse brings the whole program up to date, and then lets it take this script's place.
const buildOnFirstUse = `#!/bin/sh
echo "Building prunelab..." >&2
sh "$PRUNELAB_SOURCE/scripts/build" && ln -sf "$PRUNELAB_SOURCE/.prunelab/prunelab" "$0" && exec "$0" "$@"
`

// ShareWholeProgram is for a program that has only the lab command. It gives terminals
// a script that builds the whole one from the course's source, and returns its path.
func (l Lab) ShareWholeProgram() (string, error) {
	l.Env = append(l.Env, "PRUNELAB_SOURCE="+l.Dir)
	if err := os.Remove(l.program()); err != nil {
		return "", err
	}
	return l.program(), os.WriteFile(l.program(), []byte(buildOnFirstUse), 0o700)
}

// choosesWhatToOpen reports whether JupyterLab's arguments name a notebook or a folder of their own.
func choosesWhatToOpen(args []string) bool {
	for _, arg := range args {
		if _, err := os.Stat(arg); err == nil || strings.HasPrefix(arg, "--notebook-dir") || strings.Contains(arg, ".root_dir") {
			return true
		}
	}
	return false
}

func seedLabSettings(root string) error {
	files := map[string][]byte{filepath.Join("custom", "custom.css"): labStyle}
	for plugin, settings := range labSettings {
		files[filepath.Join("lab", "user-settings", "@jupyterlab", plugin+".jupyterlab-settings")] = []byte(settings)
	}
	for name, content := range files {
		path := tools.Dir(root, "jupyter", "config", name)
		if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
			if err := atomicfile.Write(path, content, 0o644); err != nil {
				return err
			}
		}
	}
	return nil
}
