package tools

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
)

// An Extra is a Python package that few users need, installed on first use.
// Each has an environment of its own, so that it changes no Jupyter that the
// user owns, and adds no extension to the course's JupyterLab.
type Extra struct {
	Name, Version string
	Module        string   // importing it shows that the installation works
	Needs         []string // what the commands that we run import. Conda installs no other of its dependencies.
}

// Install installs the extra if the course at root lacks it. Once installed it is quick, silent and offline.
func (e Extra) Install(ctx context.Context, root string, progress io.Writer) (Python, error) {
	python, unlocked := Python{Root: root, prefix: Dir(root, "extras", e.Name)}, &setup{root: root}
	pins, err := unlocked.pins()
	if err != nil {
		return python, err
	}
	pins = slices.DeleteFunc(pins, func(pin string) bool { return strings.HasPrefix(pin, "jupyterlab=") })
	want := packages{withNeeds: append(pins, e.Needs...), alone: e.Name + "=" + e.Version}
	inputs, products := fmt.Sprint(want), []string{python.interpreter()}
	if unlocked.done(e.Name, inputs, products) { // a read-only course has no lock to take
		return python, nil
	}
	return python, withSetup(ctx, root, progress, func(s *setup) error {
		return s.once(e.Name, inputs, products, func() error { return s.installExtra(ctx, e, python, want) })
	})
}

func (s *setup) installExtra(ctx context.Context, e Extra, python Python, want packages) error {
	err := firstRoute(ctx, slices.Concat(condaRoutes, []route{venvRoute}), func(r route) error {
		return Announce(s.progress, fmt.Sprintf("Installing %s with %s", e.Name, r.program), func() error {
			if err := s.installEnv(ctx, r, python.prefix, want); err != nil {
				return err
			}
			return s.run(ctx, nil, python.interpreter(), "-I", "-c", "import "+e.Module)
		})
	})
	if err != nil {
		return fmt.Errorf("could not get %s:\n%w\nIts first use needs the network, and one of micromamba, mamba, conda, "+
			"or Python 3.10 or later with its venv module", e.Name, err)
	}
	return nil
}
