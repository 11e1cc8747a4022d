package tools

import (
	"cmp"
	"os"
	"path/filepath"
)

// A Python is an installed environment of a course. Its applications find the course's kernel.
type Python struct {
	Root string // the course folder

	prefix   string // the environment's folder, or "" for the Jupyter on PATH
	userData string // the data folder of that Jupyter
	readOnly bool   // set up earlier, or by someone else, and not ours to write
}

func (p Python) onPath() bool { return p.prefix == "" }

func (p Python) interpreter() string { return filepath.Join(p.prefix, "bin", "python") }

// isolated keeps out PYTHONPATH, the user's own packages, and a reader's random.py in the working folder.
func (p Python) isolated() []string {
	return []string{p.interpreter(), "-I", "-X", "utf8"}
}

// argv starts one of Jupyter's applications. It goes through Python itself,
// which finds its libraries relative to its own file. The scripts in env/bin
// start with an absolute path, and break on a move, a space or a long name.
func (p Python) argv(app string) []string {
	if p.onPath() {
		return []string{"jupyter", app}
	}
	// jsonschema imports rfc3987_syntax if it can, for a format that Jupyter does not use. That would take a second of each start.
	const launch = `import sys; from importlib.metadata import entry_points; sys.modules["rfc3987_syntax"] = None
name = sys.argv.pop(1); scripts = entry_points(group="console_scripts")
(app, *_) = scripts.select(name="jupyter-" + name) or scripts.select(name=name); sys.argv[0] = app.name; sys.exit(app.load()())`
	return append(p.isolated(), "-c", launch, app)
}

// environ keeps Jupyter out of the user's home folder and settings. It writes under state.
func (p Python) environ(state string) []string {
	search := filepath.Join(state, "data")
	if p.userData != "" {
		// After "pip install --user", nbconvert's templates are there.
		search += string(filepath.ListSeparator) + p.userData
	}
	return []string{
		"JUPYTER_PATH=" + search,
		"JUPYTER_DATA_DIR=" + filepath.Join(state, "data"),
		"JUPYTER_CONFIG_DIR=" + filepath.Join(state, "config"),
		"JUPYTER_CONFIG_PATH=",
		// Jupyter needs private files there, which a Windows drive under WSL cannot hold.
		"JUPYTER_RUNTIME_DIR=" + cmp.Or(ownRuntimeDir(), filepath.Join(state, "runtime")),
		"IPYTHONDIR=" + filepath.Join(state, "ipython"),
		"PYTHONUTF8=1",
	}
}

// ownRuntimeDir returns the user's JUPYTER_RUNTIME_DIR, in a form that holds in any working folder.
func ownRuntimeDir() string {
	dir := os.Getenv("JUPYTER_RUNTIME_DIR")
	if absolute, err := filepath.Abs(dir); dir != "" && err == nil {
		return absolute
	}
	return dir
}
