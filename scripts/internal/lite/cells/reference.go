package cells

import (
	"fmt"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/cell"
)

// A Reference holds what "go doc" would say of the course's packages, as their archives have no comments.
// A package is under its import path, and a name under its [Key].
type Reference map[string]Entry

// An Entry documents one name.
type Entry struct {
	Declaration string `json:"declaration,omitempty"` // only of a type, with the comments of its fields
	Comment     string `json:"comment,omitempty"`
}

// Key tells names apart by where they are declared, as a field does not know its struct.
// An archive gives the line, but not the column.
func Key(importPath, name string, at token.Position) string {
	return fmt.Sprintf("%s/%s:%d %s", importPath, filepath.Base(at.Filename), at.Line, name)
}

// Describe returns the declaration and the doc comment of the name at the cursor, or "".
// before and after are the cell's text on each side of the cursor.
func (r Reference) Describe(memory cell.Memory, before, after string, packages []Package) string {
	places := token.NewFileSet()
	object := cell.NamedAt(memory, before, after, NewLibrary(packages, places))
	if object == nil {
		return ""
	}
	var entry Entry
	if imported, ok := object.(*types.PkgName); ok {
		entry = r[imported.Imported().Path()]
	} else if object.Pkg() != nil { // a built-in has none
		entry = r[Key(object.Pkg().Path(), object.Name(), places.Position(object.Pos()))]
	}
	if entry.Declaration != "" { // it may be too long to see what follows it
		return strings.TrimSpace(entry.Comment + "\n" + entry.Declaration)
	}
	bare := types.ObjectString(object, func(p *types.Package) string { return strings.TrimPrefix(p.Name(), "main") })
	return strings.TrimSpace(bare + "\n\n" + entry.Comment)
}
