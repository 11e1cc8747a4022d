package lite

import (
	"cmp"
	"go/ast"
	"go/doc"
	"go/parser"
	"go/printer"
	"go/token"
	"path/filepath"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/lite/cells"
)

// addToReference gathers the doc comments of a package's exported names, for Shift+Tab.
func addToReference(reference cells.Reference, p compiled) error {
	r := commentReader{reference: reference, places: token.NewFileSet()}
	var files []*ast.File
	for _, name := range p.GoFiles {
		file, err := parser.ParseFile(r.places, filepath.Join(p.Dir, name), nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		files = append(files, file)
	}
	var err error
	if r.pkg, err = doc.NewFromFiles(r.places, files, p.ImportPath, doc.AllDecls|doc.PreserveAST); err != nil {
		return err
	}
	reference[p.ImportPath] = cells.Entry{Comment: r.plain(r.pkg.Doc)}
	for _, file := range files {
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				r.add(decl.Name, "", decl.Doc)
			case *ast.GenDecl:
				r.addGroup(decl)
			}
		}
	}
	return nil
}

type commentReader struct {
	reference cells.Reference
	places    *token.FileSet
	pkg       *doc.Package
}

// addGroup gives the group's comment to each name that has none of its own.
func (r commentReader) addGroup(group *ast.GenDecl) {
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				r.add(name, "", cmp.Or(spec.Doc, spec.Comment, group.Doc))
			}
		case *ast.TypeSpec:
			r.addMembers(spec.Type)
			r.add(spec.Name, r.declaration(spec), cmp.Or(spec.Doc, spec.Comment, group.Doc))
		}
	}
}

// addMembers adds the fields of a struct, or the methods of an interface.
func (r commentReader) addMembers(t ast.Expr) {
	for node := range ast.Preorder(t) {
		if member, ok := node.(*ast.Field); ok {
			for _, name := range member.Names {
				r.add(name, "", cmp.Or(member.Doc, member.Comment))
			}
		}
	}
}

func (r commentReader) add(name *ast.Ident, declaration string, comment *ast.CommentGroup) {
	if entry := (cells.Entry{Declaration: declaration, Comment: r.plain(comment.Text())}); name.IsExported() && entry != (cells.Entry{}) {
		r.reference[cells.Key(r.pkg.ImportPath, name.Name, r.places.Position(name.Pos()))] = entry
	}
}

// declaration prints a type without its unexported fields, which it removes from spec.
func (r commentReader) declaration(spec *ast.TypeSpec) string {
	bare := *spec
	bare.Doc, bare.Comment = nil, nil
	ast.FileExports(&ast.File{Decls: []ast.Decl{&ast.GenDecl{Specs: []ast.Spec{&bare}}}})
	var text strings.Builder
	_ = (&printer.Config{Mode: printer.UseSpaces, Tabwidth: 4}).Fprint(&text, r.places, &bare) // a builder cannot fail
	return "type " + text.String()
}

// plain leaves each paragraph on one line, for the browser to wrap.
func (r commentReader) plain(comment string) string {
	p := r.pkg.Printer()
	p.TextWidth = -1
	return string(p.Text(r.pkg.Parser().Parse(comment)))
}
