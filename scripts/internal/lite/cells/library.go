package cells

import (
	"go/importer"
	"go/token"
	"io"
	"os"

	"github.com/prunelab/prunelab/scripts/internal/cell"
)

// A Package is one that was compiled at export.
type Package struct {
	cell.Package
	File string `json:"file"` // its archive
}

// NewLibrary reads the packages from their archives, and records in places where their names are declared.
func NewLibrary(packages []Package, places *token.FileSet) *cell.Library {
	var named []cell.Package
	files := map[string]string{}
	for _, p := range packages {
		named, files[p.Path] = append(named, p.Package), p.File
	}
	open := func(path string) (io.ReadCloser, error) { return os.Open(files[path]) }
	return cell.NewLibrary(named, importer.ForCompiler(places, "gc", open))
}
