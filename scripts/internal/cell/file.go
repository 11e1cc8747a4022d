package cell

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

const packageClause = "package main;"

// A File is Go source and its syntax tree.
type File struct {
	Syntax *ast.File

	text string
	set  *token.FileSet
}

// ParseFile returns as much as it could read, and the first error. The later ones are mostly its echoes.
func ParseFile(text string) (File, *scanner.Error) { return parseFile(token.NewFileSet(), text) }

func parseFile(set *token.FileSet, text string) (File, *scanner.Error) {
	const mode = parser.ParseComments | parser.SkipObjectResolution
	syntax, err := parser.ParseFile(set, "/main.go", text, mode)
	list, failed := errors.AsType[scanner.ErrorList](err)
	if !failed {
		return File{syntax, text, set}, nil
	}
	// The usual mode has the clearer first error, but gives up after ten.
	syntax, _ = parser.ParseFile(set, "/main.go", text, mode|parser.AllErrors)
	return File{syntax, text, set}, list[0]
}

func (f File) offset(pos token.Pos) int { return f.set.File(f.Syntax.FileStart).Offset(pos) }

func (f File) between(from, to token.Pos) string { return f.text[f.offset(from):f.offset(to)] }

// directive tells the compiler that what follows came from pos.
func (f File) directive(pos token.Pos) string { return fmt.Sprintf("/*line %s*/", f.set.Position(pos)) }

func (f File) located(node ast.Node) string {
	return f.directive(node.Pos()) + f.between(node.Pos(), node.End())
}

func (f File) importDecls() []ast.Decl {
	count := slices.IndexFunc(f.Syntax.Decls, func(decl ast.Decl) bool {
		group, ok := decl.(*ast.GenDecl)
		return !ok || group.Tok != token.IMPORT
	})
	if count < 0 {
		return f.Syntax.Decls
	}
	return f.Syntax.Decls[:count]
}

// An Insertion adds text to a file.
type Insertion struct {
	At   token.Pos
	Text string
}

// Import returns the insertion that imports a package under a name.
func (f File) Import(name, path string) Insertion {
	return Insertion{f.Syntax.Name.End(), fmt.Sprintf(";import %s %q", name, path)}
}

// With returns the file's text with insertions. What follows each keeps its line and column.
func (f File) With(insertions []Insertion) string {
	return f.rangeWith(f.Syntax.FileStart, f.Syntax.FileEnd, insertions)
}

func (f File) rangeWith(from, to token.Pos, insertions []Insertion) string {
	slices.SortStableFunc(insertions, func(a, b Insertion) int { return int(a.At - b.At) })
	var text strings.Builder
	for _, insertion := range insertions {
		text.WriteString(f.between(from, insertion.At) + insertion.Text + f.directive(insertion.At))
		from = insertion.At
	}
	return text.String() + f.between(from, to)
}
