package tools

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"syscall"
)

// Jupyter installs Jupyter and the Go kernel if the course at root lacks them, and tells
// progress about each slow step. With nothing missing it is quick, silent and offline.
// Several processes may call it at once.
func Jupyter(ctx context.Context, root string, progress io.Writer) (Python, error) {
	return installJupyter(ctx, root, progress, false)
}

// JupyterForLab is [Jupyter], and also has it trust the course's notebooks.
func JupyterForLab(ctx context.Context, root string, progress io.Writer) (Python, error) {
	return installJupyter(ctx, root, progress, true)
}

func installJupyter(ctx context.Context, root string, progress io.Writer, trust bool) (python Python, err error) {
	const writable = 2 // W_OK
	if syscall.Access(Dir(root), writable) != nil && allExist(kernelDir(root, "kernel.json")) {
		if python = installedJupyter(ctx, root); python.isPresent() {
			python.readOnly = true
			return python, nil
		}
	}
	getJupyter := func(ctx context.Context, s *setup) (err error) {
		if python, err = s.jupyter(ctx); err != nil || !trust {
			return err
		}
		return s.trustCourse(ctx, python)
	}
	err = withSetup(ctx, root, progress, func(s *setup) error {
		goTools, err := FindGo(ctx, root, GoEnv())
		if err != nil {
			return err
		}
		// Installing Jupyter mostly waits for downloads, so the kernel can be compiled meanwhile.
		return s.together(ctx, getJupyter, func(ctx context.Context, s *setup) error { return s.kernel(ctx, goTools) })
	})
	return python, err
}

// installedJupyter is the course's own if it has one, and otherwise the one on PATH.
func installedJupyter(ctx context.Context, root string) Python {
	if own := (Python{Root: root, prefix: Dir(root, "env")}); allExist(own.prefix) {
		return own
	}
	userData, _ := UserDataDir(ctx) // without a home folder there is none to search
	return Python{Root: root, userData: userData}
}

func (p Python) isPresent() bool {
	_, err := exec.LookPath(p.argv("lab")[0])
	return err == nil
}

// jupyter keeps the installation that works, or takes the first route that does.
func (s *setup) jupyter(ctx context.Context) (Python, error) {
	pins, err := s.read("environment.yml")
	if err != nil {
		return Python{}, err
	}
	if s.done("jupyter", pins, nil) {
		if python := installedJupyter(ctx, s.root); python.isPresent() && s.tryHere(ctx, python) == nil || ctx.Err() != nil {
			return python, ctx.Err()
		}
	}
	if err := errors.Join(s.undo("jupyter"), s.undo("jupyter-place")); err != nil {
		return Python{}, err
	}
	err = s.once("jupyter", pins, nil, func() error { return s.tryRoutes(ctx) })
	return installedJupyter(ctx, s.root), err
}

// tryHere starts Jupyter once in each place that the course has been, as a move may break it.
func (s *setup) tryHere(ctx context.Context, python Python) error {
	return s.once("jupyter-place", s.root, nil, func() error {
		for _, app := range []string{"lab", "nbconvert"} {
			argv := append(python.argv(app), "--version")
			if err := s.run(ctx, python.environ(Dir(s.root, "jupyter")), argv[0], argv[1:]...); err != nil {
				return err
			}
		}
		return nil
	})
}

const whatToInstall = `Install one of these, then run this again:
  - micromamba, mamba or conda (https://mamba.readthedocs.io), or
  - JupyterLab 4 and nbconvert, so that "jupyter" is on PATH, or
  - Python 3.10 or later with its venv module (on Debian and Ubuntu: python3-venv)`

func (s *setup) tryRoutes(ctx context.Context) error {
	pins, err := s.pins()
	if err != nil {
		return err
	}
	env := Dir(s.root, "env")
	err = firstRoute(ctx, slices.Concat(condaRoutes, []route{{program: "jupyter"}, venvRoute}), func(r route) error {
		title, install := "Installing JupyterLab with "+r.program, func() error { return s.installEnv(ctx, r, env, packages{withNeeds: pins}) }
		if r.install == nil {
			title, install = "Trying the Jupyter at "+r.path, func() error { return os.RemoveAll(env) }
		}
		return Announce(s.progress, title, func() error {
			if err := install(); err != nil {
				return err
			}
			return s.tryHere(ctx, installedJupyter(ctx, s.root))
		})
	})
	switch {
	case errors.Is(err, errNoRoute):
		return errors.New("there is no way to get Jupyter on this machine. " + whatToInstall)
	case err != nil:
		return fmt.Errorf("could not get Jupyter:\n%w\nThe first set-up needs the network. If that is not the cause:\n%s", err, whatToInstall)
	}
	return nil
}
