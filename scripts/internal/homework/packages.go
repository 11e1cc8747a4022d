package homework

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"go/importer"
	"go/token"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/prunelab/prunelab/scripts/internal/cell"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

const (
	module    = "github.com/prunelab/prunelab"
	nbPackage = module + "/pkg/nb"
)

// A builder makes programs with the go command, from the packages of one course folder.
type builder struct {
	root, scratch string
	packages      []cell.Package // what cells may import
	fingerprint   []byte         // changes with Go, and with the code of any of the course's packages among them

	mu      sync.Mutex
	exports map[string]string // the compiled file of each package, by its path
}

// A listed package is as "go list" describes it.
type listed struct {
	ImportPath, Name, Export, BuildID string
	Standard                          bool
	Module                            struct{ Path string }
	Error                             *struct{ Err string }
}

// newBuilder compiles the course's packages. It keeps its files in scratch.
func newBuilder(ctx context.Context, root, scratch string, master *Master) (*builder, error) {
	b := &builder{root: root, scratch: scratch, exports: map[string]string{}}
	if err := b.addReferee(); err != nil {
		return nil, err
	}
	found, err := b.list(ctx, "-find", "std", "./...")
	if err != nil {
		return nil, err
	}
	wanted := master.imports()
	for _, p := range found {
		if p.Standard {
			b.packages = append(b.packages, cell.Package{Path: p.ImportPath, Name: p.Name})
		} else if isForCells(p.ImportPath) || p.Name != "main" && master.mentions(p.Name) {
			wanted = append(wanted, p.ImportPath)
		}
	}
	// The module's top package carries the course's files, and those may include a master.
	wanted = slices.DeleteFunc(wanted, func(path string) bool { return path == module })
	return b, b.addPackages(ctx, wanted)
}

// isForCells leaves out most of the course folder, which may hold the class's work, with any Go files that they sent.
func isForCells(importPath string) bool {
	return strings.HasPrefix(importPath, module+"/pkg/") || path.Dir(importPath) == module+"/notebooks"
}

// addPackages adds the wanted ones, what they import, and the rest of any other module among those.
func (b *builder) addPackages(ctx context.Context, wanted []string) error {
	compiled, err := b.compile(ctx, wanted...)
	if err != nil {
		return err
	}
	goMod, err := os.ReadFile(filepath.Join(b.root, "go.mod"))
	if err != nil {
		return err
	}
	sum, others := sha256.New(), map[string]bool{}
	sum.Write(goMod)
	var faults []string
	for _, p := range compiled {
		fmt.Fprintln(sum, p.ImportPath, p.BuildID)
		if p.Error != nil {
			faults = append(faults, p.Error.Err)
		}
		if p.Module.Path == module {
			b.packages = append(b.packages, cell.Package{Path: p.ImportPath, Name: p.Name})
		} else if p.Module.Path != "" {
			others[p.Module.Path+"/..."] = true
		}
	}
	if b.exports[nbPackage] == "" {
		return fmt.Errorf("could not compile the packages in %s. The first time, that needs the network.\n%s", b.root, tools.Tail(strings.Join(faults, "\n"), 15))
	}
	b.fingerprint = sum.Sum(nil)
	found, err := b.list(ctx, append([]string{"-find"}, slices.Sorted(maps.Keys(others))...)...)
	for _, p := range found {
		if others[p.Module.Path+"/..."] {
			b.packages = append(b.packages, cell.Package{Path: p.ImportPath, Name: p.Name})
		}
	}
	return err
}

func (b *builder) list(ctx context.Context, args ...string) (all []listed, err error) {
	out, err := tools.RunGo(ctx, b.root, b.env(), append([]string{"list", "-e", "-json=ImportPath,Name,Export,BuildID,Standard,Module,Error"}, args...)...)
	for decoder := json.NewDecoder(bytes.NewReader(out)); err == nil && decoder.More(); {
		all = append(all, listed{})
		err = decoder.Decode(&all[len(all)-1])
	}
	return all, err
}

func (b *builder) env() []string { return append(tools.GoEnv(), "GOTMPDIR="+b.scratch) }

// compile compiles packages and what they import, and notes where each is.
func (b *builder) compile(ctx context.Context, paths ...string) ([]listed, error) {
	compiled, err := b.list(ctx, append([]string{"-export", "-deps", "--"}, paths...)...)
	for _, p := range compiled {
		b.exports[p.ImportPath] = p.Export
	}
	return compiled, err
}

// library is for one submission. It calls failed if a package is there, but cannot be compiled or opened.
func (b *builder) library(ctx context.Context, failed func()) *cell.Library {
	return cell.NewLibrary(b.packages, importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		file, err := b.openExport(ctx, path)
		if err != nil {
			failed()
		}
		return file, err
	}))
}

func (b *builder) openExport(ctx context.Context, path string) (io.ReadCloser, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.exports[path] == "" {
		if _, err := b.compile(ctx, path); err != nil {
			return nil, err
		}
	}
	if b.exports[path] == "" {
		return nil, fmt.Errorf("the package %s does not compile", path)
	}
	return os.Open(b.exports[path])
}
