package lite

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/cell"
	"github.com/prunelab/prunelab/scripts/internal/lite/cells"
)

const shapes = `// Package shapes is a sample.
package shapes

// A Box holds
// a thing.
type Box[T any] struct {
	// Thing is inside.
	Thing         T
	Width, Height int // in squares
	secret        int // never shown
	lid
}

type lid struct {
	Open bool // if it is off
}

type Bag struct {
	Width int // when flat
}

// Empty takes out the thing that [Pack] put in.
func (b *Box[T]) Empty() {}

// Pack makes a box.
func Pack[T any](thing T) Box[T] { return Box[T]{} }

type Sizer interface {
	// Size is in bytes.
	Size() int
}

// The sides of a box.
const (
	Left  = iota
	Right // not left
)
`

func TestShiftTabShowsDocComments(t *testing.T) {
	dir := t.TempDir()
	must(t, writeFiles(dir, map[string][]byte{"go.mod": []byte("module example.com/shapes\ngo 1.24"), "shapes.go": []byte(shapes)}))
	list := exec.Command("go", "list", "-trimpath", "-export", "-json", ".", "sort")
	list.Dir = dir
	out, err := list.Output()
	must(t, err)
	var packages []cells.Package
	reference := cells.Reference{}
	for list := json.NewDecoder(bytes.NewReader(out)); list.More(); {
		var p compiled
		must(t, list.Decode(&p))
		packages = append(packages, cells.Package{Package: cell.Package{Path: p.ImportPath, Name: p.Name}, File: p.Export})
		if !p.Standard {
			must(t, addToReference(reference, p))
		}
	}

	const above = "func safe(path []int) bool { return true }\n%%\nb := shapes.Pack(\"cat\")\n"
	for typed, want := range map[string]string{
		"sha‸pes.Pack(1)":               "package shapes (\"example.com/shapes\")\n\nPackage shapes is a sample.",
		"shapes.Pack(‸":                 "func shapes.Pack[T any](thing T) shapes.Box[T]\n\nPack makes a box.",
		"b.Em‸pty()":                    "func (*shapes.Box[string]).Empty()\n\nEmpty takes out the thing that Pack put in.",
		"b.Thing‸":                      "field Thing string\n\nThing is inside.",
		"b.Height‸":                     "field Height int\n\nin squares",
		"b.Open‸":                       "field Open bool\n\nif it is off",
		"_ = shapes.Bag{Width‸: 1}":     "field Width int\n\nwhen flat",
		"_ = []shapes.Box[int]{{Width‸": "field Width int\n\nin squares",
		"shapes.Sizer(nil).Size‸":       "func (shapes.Sizer).Size() int\n\nSize is in bytes.",
		"shapes.Left‸":                  "const shapes.Left untyped int\n\nThe sides of a box.",
		"shapes.Right‸":                 "const shapes.Right untyped int\n\nnot left",
		"shapes.Box‸": "A Box holds a thing.\n\ntype Box[T any] struct {\n    // Thing is inside.\n    Thing         T\n    Width, Height int // in squares\n" +
			"    // contains filtered or unexported fields\n}",
		"sa‸fe(nil)":  "func safe(path []int) bool",
		"sort.Ints(‸": "func sort.Ints(x []int)",
		"len‸":        "builtin len",
		"b.secret‸":   "",
		"‸":           "",
	} {
		before, after, _ := strings.Cut(above+typed, "‸")
		if got := reference.Describe(nil, before, after, packages); got != want {
			t.Errorf("%q is described as\n%s\nwant\n%s", typed, got, want)
		}
	}
}
