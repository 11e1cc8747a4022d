package tools

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"
)

// These tests choose among stand-in installers. The e2e package installs for real.

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A machine has only the given shell scripts on its PATH, and a course in root.
type machine struct{ root, bin string }

// installs acts like "micromamba create --yes --quiet --prefix DIR", which refuses a folder with something in it.
const installs = `echo "${0##*/} $*" >>calls; mkdir "$5" "$5/bin" && printf '#!/bin/sh\n' >"$5/bin/python" && chmod +x "$5/bin/python"`

func newMachine(t *testing.T, programs map[string]string) machine {
	t.Helper()
	m := machine{filepath.Join(t.TempDir(), "course"), t.TempDir()}
	must(t, os.Mkdir(m.root, 0o755))
	m.pin(t, "4.0.1")
	for name, script := range programs {
		m.put(t, name, script)
	}
	m.put(t, "mv", `exec mv "$@"`)
	t.Setenv("PATH", m.bin)
	return m
}

var realPath = os.Getenv("PATH")

func (m machine) put(t *testing.T, name, script string) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(m.bin, name), fmt.Appendf(nil, "#!/bin/sh\nPATH='%s'\nset -e\n%s\n", realPath, script), 0o755))
}

func (m machine) pin(t *testing.T, version string) {
	t.Helper()
	text := "channels:\n  - conda-forge\ndependencies:\n  - python=3.13\n  - jupyterlab=" + version + "\n  - nbconvert=7.0.2\n"
	must(t, os.WriteFile(filepath.Join(m.root, "environment.yml"), []byte(text), 0o644))
}

// A found Jupyter comes with the route that worked, if one was taken.
type found struct {
	Python
	route string
}

var routeThatWorked = regexp.MustCompile(`(\w+)\.+ done`)

func (m machine) getJupyter(ctx context.Context) (have found, err error) {
	var progress strings.Builder
	err = withSetup(ctx, m.root, &progress, func(s *setup) error {
		have.Python, err = s.jupyter(ctx)
		return err
	})
	if match := routeThatWorked.FindStringSubmatch(progress.String()); match != nil {
		have.route = match[1]
	}
	return have, err
}

func (m machine) calls() string {
	data, _ := os.ReadFile(filepath.Join(m.root, "calls"))
	return string(data)
}

func TestTheFirstRouteThatWorksIsTaken(t *testing.T) {
	const fails = "echo no network; exit 1"
	for want, programs := range map[string]map[string]string{
		"micromamba": {"micromamba": installs, "mamba": installs, "conda": installs, "jupyter": ""},
		"mamba":      {"micromamba": fails, "mamba": installs, "conda": installs},
		"conda":      {"conda": installs, "jupyter": "", "python3": fails},
		"jupyter":    {"conda": fails, "jupyter": "", "python3": fails},
	} {
		if have, err := newMachine(t, programs).getJupyter(t.Context()); have.route != want || have.onPath() != (want == "jupyter") || err != nil {
			t.Errorf("took %q, %v; want %q", have.route, err, want)
		}
	}
}

func TestWithNoRouteItSaysWhatToInstall(t *testing.T) {
	for want, programs := range map[string]map[string]string{
		"no way to get Jupyter": nil,
		"no jupyter-lab":        {"jupyter": `[ "$1" != lab ] || { echo no jupyter-lab; exit 1; }`},
		"no ensurepip":          {"python3": "echo no ensurepip; exit 1"},
	} {
		_, err := newMachine(t, programs).getJupyter(t.Context())
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), whatToInstall) {
			t.Errorf("got %v, want %q and advice", err, want)
		}
	}
}

func TestItInstallsOnceForEachSetOfPins(t *testing.T) {
	m := newMachine(t, map[string]string{"micromamba": "sleep 0.2; " + installs})
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if _, err := m.getJupyter(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if calls := m.calls(); strings.Count(calls, "\n") != 1 || !strings.HasSuffix(calls, " conda-forge python=3.13 jupyterlab=4.0.1 nbconvert-core=7.0.2\n") {
		t.Errorf("four set-ups at once ran\n%s", calls)
	}
	m.pin(t, "4.0.9")
	_, err := m.getJupyter(t.Context())
	if err != nil || !strings.Contains(m.calls(), "jupyterlab=4.0.9") {
		t.Errorf("after a new pin: %v\n%s", err, m.calls())
	}
}

func TestAnInterruptedSetupRecovers(t *testing.T) {
	// Like micromamba, it has a helper that would go on writing without it.
	const lingers = `; env -i PATH="$PATH" sh -c 'for _ in $(seq 500); do touch halfway; sleep 0.01; done' & wait`
	m := newMachine(t, map[string]string{"micromamba": installs + lingers, "jupyter": ""})
	ctx, interrupt := context.WithCancel(t.Context())
	go func() {
		for !allExist(filepath.Join(m.root, "halfway")) && ctx.Err() == nil {
			time.Sleep(10 * time.Millisecond)
		}
		interrupt()
	}()
	if _, err := m.getJupyter(ctx); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want an interruption", err)
	}
	must(t, os.Remove(filepath.Join(m.root, "halfway")))
	m.put(t, "micromamba", "sleep 0.1; "+installs)
	if have, err := m.getJupyter(t.Context()); err != nil || have.route != "micromamba" || strings.Count(m.calls(), "\n") != 2 {
		t.Errorf("got %+v, %v after\n%s", have, err, m.calls())
	}
	if allExist(filepath.Join(m.root, "halfway")) {
		t.Error("the first installer's helper is still running")
	}
}

func TestAnEnvironmentThatAMoveBrokeIsInstalledAgain(t *testing.T) {
	m := newMachine(t, map[string]string{"micromamba": installs})
	_, err := m.getJupyter(t.Context())
	must(t, err)
	must(t, os.WriteFile(Dir(m.root, "env", "bin", "python"), []byte("#!/bin/sh\nexit 1\n"), 0o755))
	must(t, os.Rename(m.root, m.root+" moved"))
	m.root += " moved"
	if _, err := m.getJupyter(t.Context()); err != nil || strings.Count(m.calls(), "\n") != 2 {
		t.Errorf("got %v after\n%s", err, m.calls())
	}
}

// venvMachine has the real venv and pip, and a folder for wheels that stand in for PyPI's.
func venvMachine(t *testing.T) (m machine, wheels string) {
	t.Helper()
	if exec.Command("python3", "-c", "import ensurepip, sys; assert sys.version_info >= (3, 10)").Run() != nil {
		t.Skip("there is no Python 3.10 or later with venv")
	}
	m, wheels = newMachine(t, map[string]string{"python3": `exec python3 "$@"`}), t.TempDir()
	t.Setenv("PIP_NO_INDEX", "1")
	t.Setenv("PIP_FIND_LINKS", wheels)
	return m, wheels
}

func TestVenvRoute(t *testing.T) {
	m, wheels := venvMachine(t)
	writeWheel(t, wheels, "jupyterlab", "4.0.1", "jupyter-lab")
	writeWheel(t, wheels, "jupyterlab", "4.0.2", "jupyter-lab")
	writeWheel(t, wheels, "nbconvert", "7.0.2", "jupyter-nbconvert")
	_, err := m.getJupyter(t.Context())
	must(t, err)

	must(t, os.Rename(m.root, m.root+" déplacé"))
	cmd, err := installedJupyter(t.Context(), m.root+" déplacé").Command(t.Context(), "lab", "--port=1")
	must(t, err)
	defer cmd.Close()
	if out, err := cmd.CombinedOutput(); string(out) != "4.0.1 jupyter-lab --port=1\n" {
		t.Errorf("after a move, got %q, %v", out, err)
	}
}

func writeWheel(t *testing.T, dir, name, version, script string) {
	t.Helper()
	file, err := os.Create(filepath.Join(dir, name+"-"+version+"-py3-none-any.whl"))
	must(t, err)
	archive, info := zip.NewWriter(file), name+"-"+version+".dist-info/"
	for path, content := range map[string]string{
		name + ".py":              "import sys\ndef main(): print('" + version + "', *sys.argv)\n",
		info + "METADATA":         "Metadata-Version: 2.1\nName: " + name + "\nVersion: " + version + "\n",
		info + "WHEEL":            "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
		info + "entry_points.txt": "[console_scripts]\n" + script + " = " + name + ":main\n",
		info + "RECORD":           "",
	} {
		w, err := archive.Create(path)
		must(t, err)
		_, err = io.WriteString(w, content)
		must(t, err)
	}
	must(t, errors.Join(archive.Close(), file.Close()))
}
