package tools

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/prunelab/prunelab"
	"github.com/prunelab/prunelab/scripts/internal/atomicfile"
	"github.com/prunelab/prunelab/scripts/internal/course"
)

// KernelName is the name that notebooks give in their kernelspec.
const KernelName = "prunelab"

// kernelScripts are copied to the kernel's folder from the course that this program carries.
var kernelScripts = map[string]string{
	"start":    "scripts/internal/jupyter/kernel/start",
	"bash_env": "scripts/internal/jupyter/kernel/bash_env",
	"bin/go":   "scripts/internal/jupyter/kernel/bin/go",
	"go.env":   goEnvFile,
}

// kernelDir holds the whole kernel: its spec, scripts and programs.
func kernelDir(root string, elem ...string) string {
	return Dir(root, "jupyter", "data", "kernels", KernelName, filepath.Join(elem...))
}

func (t Toolchain) program() string { return filepath.Join(t.GOROOT, "bin", "go") }

func (s *setup) kernel(ctx context.Context, tc Toolchain) error {
	if err := s.buildTools(ctx, tc, "Building the Go kernel", "bin", "github.com/janpfeifer/gonb", "golang.org/x/tools/cmd/goimports"); err != nil {
		return err
	}
	if err := s.prepareModules(ctx, tc); err != nil {
		return err
	}
	if err := s.buildHelpers(ctx, tc); err != nil {
		return err
	}
	for name, source := range kernelScripts {
		script, err := fs.ReadFile(prunelab.Course(), source)
		if err != nil {
			return err
		}
		if err := atomicfile.Write(kernelDir(s.root, name), script, 0o755); err != nil {
			return err
		}
	}
	return s.writeSpec(tc)
}

// buildTools builds programs pinned in scripts/tools.mod into a folder of the kernel.
func (s *setup) buildTools(ctx context.Context, tc Toolchain, title, folder string, packages ...string) error {
	pins, err := s.read("scripts/tools.mod")
	if err != nil {
		return err
	}
	var programs []string
	for _, pkg := range packages {
		programs = append(programs, kernelDir(s.root, folder, filepath.Base(pkg)))
	}
	return s.once("kernel-"+folder, pins+tc.GOVERSION+tc.GOHOSTOS+tc.GOHOSTARCH, programs, func() error {
		return Announce(s.progress, title, func() error { return s.build(ctx, tc, "-modfile=scripts/tools.mod", packages, programs) })
	})
}

// build compiles each package to the program at the same index. A program appears whole or
// not at all, since a running kernel may be waiting for it.
func (s *setup) build(ctx context.Context, tc Toolchain, flag string, packages, programs []string) error {
	drafts, err := os.MkdirTemp(Dir(s.root), "drafts-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(drafts)
	if err := s.run(ctx, GoEnv(), tc.program(), append([]string{"build", flag, "-o", drafts}, packages...)...); err != nil {
		return err
	}
	for i, program := range programs {
		if err := os.MkdirAll(filepath.Dir(program), 0o755); err != nil {
			return err
		}
		if err := os.Rename(filepath.Join(drafts, filepath.Base(packages[i])), program); err != nil {
			return err
		}
	}
	return nil
}

// prepareModules fetches what cells import, so that they run offline, and compiles it, so that the first is quick.
func (s *setup) prepareModules(ctx context.Context, tc Toolchain) error {
	modules, err := s.read("go.mod")
	if err != nil {
		return err
	}
	return s.once("modules", modules+tc.GOVERSION, nil, func() error {
		return Announce(s.progress, "Compiling the course's packages", func() error {
			// A cell's workspace reads the go.mod of every module, but needs the code of only a few.
			if err := s.run(ctx, GoEnv(), tc.program(), "mod", "graph"); err != nil {
				return err
			}
			if s.run(ctx, GoEnv(), tc.program(), "build", "./pkg/...", "./notebooks/...") == nil {
				return nil
			}
			// A reader's mistake in pkg/ must not lock them out, as the first cell will show it. A failed download must.
			return s.run(ctx, GoEnv(), tc.program(), "mod", "download")
		})
	})
}

func (s *setup) writeSpec(tc Toolchain) error {
	literal := strings.NewReplacer("$", "$$") // Jupyter expands $NAME in a spec's env
	env := map[string]string{"PRUNELAB_COURSE": literal.Replace(s.root), "PRUNELAB_GO": literal.Replace(tc.program())}
	if other, err := course.IsOtherVersion(s.root); err != nil {
		return err
	} else if other {
		env["PRUNELAB_MISFIT"] = "This course folder was made by another version of prunelab, and may lack what this notebook uses.\n" + course.OtherVersionAdvice
	}
	spec, err := json.MarshalIndent(map[string]any{
		"argv":           []string{"/bin/sh", "{resource_dir}/start", "{connection_file}"},
		"display_name":   "Go (Prunelab)",
		"language":       "go",
		"interrupt_mode": "message", // the stop button then reaches the cell, and spares the kernel
		"env":            env,
	}, "", " ")
	if err != nil {
		return err
	}
	return atomicfile.Write(kernelDir(s.root, "kernel.json"), append(spec, '\n'), 0o644)
}

// completion builds gopls. Cells run without it, so a failure is only reported.
func (s *setup) completion(ctx context.Context, report io.Writer) {
	tc, err := FindGo(ctx, s.root, GoEnv())
	if err == nil {
		err = s.buildTools(ctx, tc, "Building gopls, for completion in cells", "completion", "golang.org/x/tools/gopls")
	}
	if err == nil {
		// Gopls reads the course's tests too. It can do without their modules, but would keep asking the network.
		_ = s.run(ctx, GoEnv(), tc.program(), "mod", "download")
	}
	if err != nil && ctx.Err() == nil {
		fmt.Fprintf(report, "Cells will run, but without completion: %v\n", err)
	}
}
