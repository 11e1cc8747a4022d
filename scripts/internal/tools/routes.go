package tools

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// packages says what goes in an environment, each as NAME or NAME=VERSION.
type packages struct {
	withNeeds []string
	alone     string // conda installs this one without what it depends on
}

// A route is one way to get something, open to whoever has its program.
type route struct {
	program string
	// install makes an environment. It is nil if the program is itself what is wanted.
	install func(s *setup, ctx context.Context, program, dir string, want packages) error
	path    string // of the program, once it has been found
}

var (
	condaRoutes = []route{
		{program: "micromamba", install: (*setup).installWithConda},
		{program: "mamba", install: (*setup).installWithConda},
		{program: "conda", install: (*setup).installWithConda},
	}
	venvRoute = route{program: "python3", install: (*setup).installWithVenv}
)

var errNoRoute = errors.New("no installer is on PATH")

// firstRoute tries each route whose program is on PATH, until one works. Otherwise it returns the errors of all.
func firstRoute(ctx context.Context, routes []route, try func(route) error) error {
	var failures []error
	for _, r := range routes {
		var err error
		if r.path, err = exec.LookPath(r.program); err != nil {
			continue
		}
		if err = try(r); err == nil || ctx.Err() != nil {
			return err
		}
		failures = append(failures, fmt.Errorf("with %s: %w", r.program, err))
	}
	if failures == nil {
		return errNoRoute
	}
	return errors.Join(failures...)
}

var plainPath = regexp.MustCompile(`^[\w/.-]{1,200}$`)

// installEnv makes an environment afresh. Installers paste the path, unquoted,
// into files: one apostrophe breaks conda's Python. So unless the path is
// plain, the environment is made elsewhere and moved in.
func (s *setup) installEnv(ctx context.Context, r route, env string, want packages) error {
	if err := errors.Join(os.RemoveAll(env), os.MkdirAll(filepath.Dir(env), 0o755)); err != nil {
		return err
	}
	if plainPath.MatchString(env) {
		return r.install(s, ctx, r.path, env, want)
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
	if err := r.install(s, ctx, r.path, filepath.Join(stage, "env"), want); err != nil {
		return err
	}
	if os.Rename(filepath.Join(stage, "env"), env) == nil {
		return nil
	}
	return s.run(ctx, nil, "mv", filepath.Join(stage, "env"), env) // to another file system
}

func (s *setup) installWithConda(ctx context.Context, program, dir string, want packages) error {
	// The three programs agree on this form, but not on how to read an environment file.
	flags := []string{"--yes", "--quiet", "--prefix", dir, "--override-channels", "--channel", "conda-forge"}
	args := append([]string{"create"}, flags...)
	for _, pin := range want.withNeeds {
		// Conda's "nbconvert" adds pandoc, 165 MB that nothing here uses. Pip knows no other name.
		args = append(args, strings.Replace(pin, "nbconvert=", "nbconvert-core=", 1))
	}
	// Python compiles the few modules that it imports. Compiling them all ahead is slow.
	env := []string{"MAMBA_COMPILE_PYC=false"}
	if err := s.run(ctx, env, program, args...); err != nil {
		return err
	}
	// Some packages come with the files of their own tests.
	if err := os.RemoveAll(filepath.Join(dir, "etc", "conda", "test-files")); err != nil || want.alone == "" {
		return err
	}
	return s.run(ctx, env, program, slices.Concat([]string{"install"}, flags, []string{"--no-deps", want.alone})...)
}

func (s *setup) installWithVenv(ctx context.Context, program, dir string, want packages) error {
	if err := s.run(ctx, nil, program, "-m", "venv", dir); err != nil {
		return err
	}
	args := []string{"-m", "pip", "install", "--quiet", "--no-input", "--retries=2", "--disable-pip-version-check"}
	for _, pin := range append(want.withNeeds, want.alone) {
		if pin != "" && !strings.HasPrefix(pin, "python=") {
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
