package tools

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/atomicfile"
	"github.com/prunelab/prunelab/scripts/internal/course"
)

const (
	guardPackage   = "scripts/internal/jupyter/guard"
	explainPackage = "scripts/internal/jupyter/explain"
	standInPackage = "scripts/internal/jupyter/standin"
)

// buildHelpers builds the guard, which runs each cell, the program that explains its compile errors, and the
// stand-in for gopls. Their source is the one that this program carries, since a course folder may be older, or edited.
func (s *setup) buildHelpers(ctx context.Context, tc Toolchain) error {
	files, err := course.Files()
	if err != nil {
		return err
	}
	folders := []string{guardPackage, explainPackage, standInPackage, "internal/cellwire", "internal/traceback", "scripts/internal/cell"}
	files = slices.DeleteFunc(files, func(f course.File) bool {
		return !slices.Contains(folders, path.Dir(f.Name)) && !strings.HasPrefix(f.Name, "go.")
	})
	inputs := []byte(tc.GOVERSION + tc.GOHOSTOS + tc.GOHOSTARCH)
	for _, file := range files {
		inputs = append(inputs, file.Data...)
	}
	programs := []string{kernelDir(s.root, "bin", "guard"), kernelDir(s.root, "bin", "explain"), kernelDir(s.root, "standin", "gopls")}
	return s.once("guard", string(inputs), programs, func() error {
		source := Dir(s.root, "guard-source")
		defer os.RemoveAll(source)
		for _, file := range files {
			if err := atomicfile.Write(filepath.Join(source, file.Name), file.Data, 0o644); err != nil {
				return err
			}
		}
		return s.build(ctx, tc, "-C="+source, []string{"./" + guardPackage, "./" + explainPackage, "./" + standInPackage}, programs)
	})
}
