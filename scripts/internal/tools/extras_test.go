package tools

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// addsToo acts like installs, and takes "install" into an environment that exists.
const addsToo = `if [ "$1" = install ]; then echo "${0##*/} $*" >>calls; else ` + installs + `; fi`

var grading = Extra{Name: "nbgrader", Version: "0.9.5", Module: "nbgrader.apps", Needs: []string{"alembic"}}

func TestAnExtraIsInstalledOnceAndApartFromTheUsersJupyter(t *testing.T) {
	m := newMachine(t, map[string]string{"jupyter": "echo jupyter $* >>calls", "micromamba": "exit 1", "conda": addsToo})
	for range 2 {
		with, err := grading.Install(t.Context(), m.root, io.Discard)
		must(t, err)
		if got, want := with.argv("nbgrader")[0], Dir(m.root, "extras", "nbgrader", "bin", "python"); got != want {
			t.Errorf("nbgrader starts with %s, want %s", got, want)
		}
	}
	create, install, _ := strings.Cut(strings.TrimSpace(m.calls()), "\n")
	if !strings.Contains(create, " python=3.13 nbconvert-core=7.0.2 ") || strings.Contains(create, "jupyterlab") ||
		!strings.HasPrefix(install, "conda install") || !strings.HasSuffix(install, " --no-deps nbgrader=0.9.5") || strings.Contains(install, "\n") {
		t.Errorf("two uses ran\n%s", m.calls())
	}
}

func TestAnExtraThatCannotBeHadSaysWhy(t *testing.T) {
	for want, programs := range map[string]map[string]string{
		"one of micromamba": {"jupyter": ""},
		"no such host":      {"mamba": "echo no such host; exit 1"},
	} {
		if _, err := grading.Install(t.Context(), newMachine(t, programs).root, io.Discard); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "nbgrader") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnExtraByTheVenvRoute(t *testing.T) {
	m, wheels := venvMachine(t)
	writeWheel(t, wheels, "nbconvert", "7.0.2", "jupyter-nbconvert")
	writeWheel(t, wheels, "helper", "1.0", "helper")
	writeWheel(t, wheels, "helper", "2.0", "helper")
	writeWheel(t, wheels, "grader", "0.1", "grader")
	writeWheel(t, wheels, "grader", "0.2", "grader")
	with, err := Extra{"grader", "0.1", "grader", []string{"helper<2"}}.Install(t.Context(), m.root, io.Discard)
	must(t, err)
	grader, err := with.Command(t.Context(), "grader", "all")
	must(t, err)
	python, err := with.Script(t.Context(), "-c", "import helper; helper.main()")
	must(t, err)
	for want, cmd := range map[string]*Cmd{"0.1 grader all\n": grader, "1.0 -c\n": python} {
		if out, err := cmd.CombinedOutput(); string(out) != want {
			t.Errorf("got %q, %v; want %q", out, err, want)
		}
		must(t, cmd.Close())
	}
}

func TestAnNpmPackageIsFetchedOnceAndVerified(t *testing.T) {
	reveal := NpmPackage{"reveal.js", "5.2.1", "r7//6mIM5p34hFiDMvYfXgyjXqGRta+/psd9YtytsgRlrpRzFv4RbH76TXd2qD+7ZPZEbpBDhdRhJaFgfQ7zNQ=="}
	checkout, err := filepath.Abs("../../..")
	must(t, err)
	_, err = reveal.Files(t.Context(), checkout, io.Discard)
	must(t, err)

	m := newMachine(t, nil)
	if files, err := reveal.Files(t.Context(), checkout, io.Discard); err != nil || !strings.Contains(string(files["LICENSE"]), "Permission is hereby granted") {
		t.Fatalf("a second use, with no npm: %v", err)
	}

	cache := t.TempDir()
	t.Setenv("HOME", cache)
	t.Setenv("XDG_CACHE_HOME", cache)
	must(t, os.Mkdir(Dir(m.root), 0o755))
	must(t, os.WriteFile(Dir(m.root, reveal.archive()), []byte("half a file"), 0o644))
	wantError := func(cause string) {
		t.Helper()
		if _, err := reveal.Files(t.Context(), m.root, io.Discard); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
	wantError("install npm")
	m.put(t, "npm", "echo no route to the registry; exit 1")
	wantError("no route to the registry")
	m.put(t, "npm", "echo something else >"+reveal.archive())
	wantError("wrong checksum")

	m.put(t, "npm", "cp '"+Dir(checkout, reveal.archive())+"' .")
	const readOnly = os.DevNull // which not even root can write in
	for range 2 {
		if _, err := reveal.Files(t.Context(), readOnly, io.Discard); err != nil {
			t.Errorf("a read-only course: %v", err)
		}
		m.put(t, "npm", "exit 1")
	}
}
