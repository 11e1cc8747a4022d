package lite

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/cell"
	"github.com/prunelab/prunelab/scripts/internal/lite/cells"
)

// standardPackages are what a student would reach for. What they import comes too.
var standardPackages = strings.Fields(`
	bufio bytes cmp container/heap container/list container/ring context
	encoding/binary encoding/csv encoding/hex encoding/json errors flag fmt hash/fnv hash/maphash html
	io iter log maps math math/big math/bits math/cmplx math/rand math/rand/v2 os reflect regexp
	runtime runtime/debug slices sort strconv strings sync sync/atomic testing text/tabwriter time
	unicode unicode/utf8 unique`)

// A compiled package is as "go list" describes it.
type compiled struct {
	ImportPath, Name, Export, Dir string
	GoFiles                       []string
	Standard                      bool
	Module                        struct {
		Path, Dir string
		Main      bool
	}
}

// An archive is a package's place in one of the parts.
type archive struct {
	cells.Package
	Part   string `json:"part"`
	Offset int    `json:"offset"`
	Size   int    `json:"size"`
}

// addPackages compiles what cells can import. The standard library is a part of
// its own, so that a student need not fetch it again when the course changes.
func (t *toolchain) addPackages(ctx context.Context, root string) error {
	args := []string{"list", "-export", "-deps", "-json=ImportPath,Name,Export,Dir,GoFiles,Standard,Module", "./pkg/...", "./notebooks/...", cells.WorkerPackage}
	out, err := runGo(ctx, root, append(args, standardPackages...)...)
	if err != nil {
		return err
	}
	joined, reference := map[string][]byte{}, cells.Reference{}
	for list := json.NewDecoder(bytes.NewReader(out)); list.More(); {
		var p compiled
		if err := list.Decode(&p); err != nil {
			return err
		}
		if p.Export == "" || p.Name == "main" {
			continue
		}
		data, err := os.ReadFile(p.Export)
		if err != nil {
			return err
		}
		part := "standard"
		if !p.Standard {
			part = "course"
		}
		if p.Module.Main {
			if err := addToReference(reference, p); err != nil {
				return err
			}
		} else if !p.Standard {
			t.modules[p.Module.Path] = p.Module.Dir
		}
		named := cells.Package{Package: cell.Package{Path: p.ImportPath, Name: p.Name}, File: "/pkg/" + p.ImportPath + ".a"}
		t.archives = append(t.archives, archive{named, part, len(joined[part]), len(data)})
		joined[part] = append(joined[part], data...)
	}
	if joined["reference"], err = json.Marshal(reference); err != nil {
		return err
	}
	for part, data := range joined {
		t.parts[part] = compress(data)
	}
	return nil
}
