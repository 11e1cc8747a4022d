package jupyter

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/atomicfile"
)

// An installation records where a course's Jupyter came from.
type installation struct {
	Route    string `json:"route"`
	Pins     string `json:"pins"`                // digest of environment.yml
	Root     string `json:"root"`                // where the course was when this last worked
	UserData string `json:"user_data,omitempty"` // the data folder of a Jupyter on PATH
}

// A route is one way to get Jupyter, open to whoever has its program.
type route struct {
	program string
	install func(s *setup, ctx context.Context, program, dir string) error
}

const routeOnPath = "jupyter"

var routes = []route{
	{"micromamba", (*setup).installWithConda},
	{"mamba", (*setup).installWithConda},
	{"conda", (*setup).installWithConda},
	{routeOnPath, nil},
	{"python3", (*setup).installWithVenv},
}

const whatToInstall = `Install one of these, then run this again:
  - micromamba, mamba or conda (https://mamba.readthedocs.io), or
  - JupyterLab 4 and nbconvert, so that "jupyter" is on PATH, or
  - Python 3.10 or later with its venv module (on Debian and Ubuntu: python3-venv)`

// jupyter keeps the installation that works, or takes the first route that does.
func (s *setup) jupyter(ctx context.Context) (installation, error) {
	pins, err := s.read("environment.yml")
	if err != nil {
		return installation{}, err
	}
	record := ownDir(s.root, "done", "jupyter.json")
	var have installation
	data, err := os.ReadFile(record)
	if err != nil || json.Unmarshal(data, &have) != nil || have.Pins != digest(pins) || !s.stillWorks(ctx, have) {
		if ctx.Err() != nil {
			return have, ctx.Err()
		}
		if err := os.RemoveAll(record); err != nil {
			return have, err
		}
		if have, err = s.tryRoutes(ctx); err != nil {
			return have, err
		}
	}
	have.Pins, have.Root = digest(pins), s.root
	if data, err = json.Marshal(have); err != nil {
		return have, err
	}
	return have, atomicfile.Write(record, data, 0o644)
}

// stillWorks starts Python only after a move. Jupyter's own scripts hold the
// old path, but they are never used: see installation.argv.
func (s *setup) stillWorks(ctx context.Context, have installation) bool {
	if _, err := exec.LookPath(have.argv(s.root, "lab")[0]); err != nil {
		return false
	}
	return have.Root == s.root || s.probe(ctx, have) == nil
}

func (s *setup) tryRoutes(ctx context.Context) (installation, error) {
	var failures []error
	for _, r := range routes {
		program, err := exec.LookPath(r.program)
		if err != nil {
			continue
		}
		have, err := s.take(ctx, r, program)
		if err == nil || ctx.Err() != nil {
			return have, err
		}
		failures = append(failures, fmt.Errorf("with %s: %w", r.program, err))
	}
	if len(failures) == 0 {
		return installation{}, errors.New("there is no way to get Jupyter on this machine. " + whatToInstall)
	}
	return installation{}, fmt.Errorf("could not get Jupyter:\n%w\nThe first set-up needs the network. If that is not the cause:\n%s",
		errors.Join(failures...), whatToInstall)
}

func (s *setup) take(ctx context.Context, r route, program string) (installation, error) {
	have := installation{Route: r.program}
	if r.program == routeOnPath {
		have.UserData, _ = UserDataDir(ctx) // without a home folder there is none to search
		return have, s.announce("Trying the Jupyter at "+program, func() error { return s.probe(ctx, have) })
	}
	return have, s.announce("Installing JupyterLab with "+r.program, func() error {
		if err := s.installEnv(ctx, r, program); err != nil {
			return err
		}
		return s.probe(ctx, have)
	})
}

var plainPath = regexp.MustCompile(`^[\w/.-]{1,200}$`)

// installEnv makes .prunelab/env afresh. Installers paste the path, unquoted,
// into files: one apostrophe breaks conda's Python. So unless the path is
// plain, the environment is made elsewhere and moved in.
func (s *setup) installEnv(ctx context.Context, r route, program string) error {
	env := ownDir(s.root, "env")
	if err := os.RemoveAll(env); err != nil {
		return err
	}
	if plainPath.MatchString(env) {
		return r.install(s, ctx, program, env)
	}
	parent, err := os.UserCacheDir()
	if err != nil || !plainPath.MatchString(parent) || os.MkdirAll(parent, 0o755) != nil {
		parent = os.TempDir()
	}
	stage, err := os.MkdirTemp(parent, "prunelab-install-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)
	if err := r.install(s, ctx, program, filepath.Join(stage, "env")); err != nil {
		return err
	}
	if os.Rename(filepath.Join(stage, "env"), env) == nil {
		return nil
	}
	return s.run(ctx, nil, "mv", filepath.Join(stage, "env"), env) // to another file system
}

func (s *setup) probe(ctx context.Context, have installation) error {
	for _, app := range []string{"lab", "nbconvert"} {
		argv := append(have.argv(s.root, app), "--version")
		if err := s.run(ctx, have.environ(s.root), argv[0], argv[1:]...); err != nil {
			return err
		}
	}
	return nil
}

func (s *setup) installWithConda(ctx context.Context, program, dir string) error {
	packages, err := s.pins()
	if err != nil {
		return err
	}
	// The three programs agree on this form, but not on how to read an environment file.
	args := []string{"create", "--yes", "--quiet", "--prefix", dir, "--override-channels", "--channel", "conda-forge"}
	return s.run(ctx, nil, program, append(args, packages...)...)
}

func (s *setup) installWithVenv(ctx context.Context, program, dir string) error {
	packages, err := s.pins()
	if err != nil {
		return err
	}
	if err := s.run(ctx, nil, program, "-m", "venv", dir); err != nil {
		return err
	}
	args := []string{"-m", "pip", "install", "--quiet", "--no-input", "--retries=2", "--disable-pip-version-check"}
	for _, pin := range packages {
		if !strings.HasPrefix(pin, "python=") {
			args = append(args, strings.Replace(pin, "=", "==", 1))
		}
	}
	return s.run(ctx, nil, filepath.Join(dir, "bin", "python"), args...)
}

var pinLine = regexp.MustCompile(`(?m)^\s*-\s*([\w.-]+=[\w.*]+)`)

// pins lists the NAME=VERSION entries of environment.yml.
func (s *setup) pins() ([]string, error) {
	text, err := s.read("environment.yml")
	var pins []string
	for _, match := range pinLine.FindAllStringSubmatch(text, -1) {
		pins = append(pins, match[1])
	}
	return pins, err
}

func python(root string) string { return ownDir(root, "env", "bin", "python") }

// argv starts one of Jupyter's applications. It goes through Python itself,
// which finds its libraries relative to its own file. The scripts in env/bin
// start with an absolute path, and break on a move, a space or a long name.
func (in installation) argv(root, app string) []string {
	if in.Route == routeOnPath {
		return []string{"jupyter", app}
	}
	const launch = `import sys; from importlib.metadata import entry_points
(app, *_) = entry_points(group="console_scripts", name=sys.argv.pop(1)); sys.argv[0] = app.name; sys.exit(app.load()())`
	// -I keeps out PYTHONPATH, the user's own packages, and a reader's random.py in the working folder.
	return []string{python(root), "-I", "-X", "utf8", "-c", launch, "jupyter-" + app}
}

// environ keeps Jupyter out of the user's home folder.
func (in installation) environ(root string) []string {
	search := ownDir(root, "jupyter", "data")
	if in.UserData != "" {
		// After "pip install --user", nbconvert's templates are there.
		search += string(filepath.ListSeparator) + in.UserData
	}
	return []string{
		"JUPYTER_PATH=" + search,
		"JUPYTER_DATA_DIR=" + ownDir(root, "jupyter", "data"),
		"JUPYTER_CONFIG_DIR=" + ownDir(root, "jupyter", "config"),
		"JUPYTER_RUNTIME_DIR=" + ownDir(root, "jupyter", "runtime"),
		"IPYTHONDIR=" + ownDir(root, "jupyter", "ipython"),
		"PYTHONUTF8=1",
	}
}
