package cell

import (
	"go/ast"
	"go/scanner"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"
)

// A Decl is one top-level declaration. The lines below %% are one too, named main.
// The browser's kernel keeps these as JSON between cells.
type Decl struct {
	Kind  token.Token // FUNC, VAR, CONST, TYPE or IMPORT
	Names []string    // a method's is "Type.method"; a group of constants has several
	Code  string      // for the compiler: it has line directives, and no comments
	At    []int       // where each name is in Code
	Path  string      // of an import

	Cell   Cell           `json:"-"`
	Line   int            `json:"-"` // where Text starts
	Text   string         `json:"-"` // as it was typed
	Broken *scanner.Error `json:"-"` // if it does not parse, and so has no Code
}

// Name is the first name that d declares.
func (d Decl) Name() string { return d.Names[0] }

// Declares reports whether d gives the name a meaning in the whole package, as an import does not.
func (d Decl) Declares(name string) bool {
	return d.Kind != token.IMPORT && slices.Contains(d.Names, name)
}

// IsMain reports whether d is the function that a cell runs, and that no kernel remembers.
func (d Decl) IsMain() bool { return d.Kind == token.FUNC && d.Name() == "main" }

// isInit is true of init_x too: that is GoNB's way to have several init functions, and to replace each.
func (d Decl) isInit() bool {
	owner, name := SplitMethod(d.Name())
	return d.Kind == token.FUNC && owner == "" && (name == "init" || strings.HasPrefix(name, "init_"))
}

// RunsUncalled reports whether d may run code though nothing refers to it.
func (d Decl) RunsUncalled() bool { return d.IsMain() || d.isInit() || d.Kind == token.VAR }

// SplitMethod splits "Type.method" in two. A function has no owner.
func SplitMethod(full string) (owner, name string) {
	if owner, name, ok := strings.Cut(full, "."); ok {
		return owner, name
	}
	return "", full
}

// Renamed returns d with another name for the one that it declares. Uses of the old name stay.
func (d Decl) Renamed(old, name string) Decl {
	i := slices.Index(d.Names, old)
	d.Names, d.At = slices.Clone(d.Names), slices.Clone(d.At)
	if d.Names[i] = name; len(d.At) == 0 {
		return d
	}
	_, old = SplitMethod(old)
	_, name = SplitMethod(name)
	d.Code = d.Code[:d.At[i]] + name + d.Code[d.At[i]+len(old):]
	for later := i + 1; later < len(d.At); later++ {
		d.At[later] += len(name) - len(old)
	}
	return d
}

// A piece is some of a cell's code that parses.
type piece struct {
	File
	typed string // the file's text with its comments
	cell  Cell
}

func (p piece) decls() (all []Decl) {
	for _, decl := range p.Syntax.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			all = append(all, p.function(decl))
		case *ast.GenDecl:
			all = append(all, p.group(decl)...)
		}
	}
	return all
}

// declare makes a Decl of a node, which needs its keyword if it is one of a group.
func (p piece) declare(kind token.Token, node ast.Node, names ...*ast.Ident) Decl {
	d := Decl{Kind: kind, Cell: p.cell, Line: p.set.Position(node.Pos()).Line, Text: p.typed[p.offset(node.Pos()):p.offset(node.End())]}
	if _, inGroup := node.(ast.Spec); inGroup {
		d.Code, d.Text = p.directive(node.Pos())+kind.String()+" ", kind.String()+" "+d.Text
	} else if f, ok := node.(*ast.FuncDecl); ok && f.Doc != nil {
		d.Code = "//go:noinline\n" // no other comment is left
	}
	d.Code += p.directive(node.Pos())
	for _, name := range names {
		d.Names, d.At = append(d.Names, name.Name), append(d.At, len(d.Code)+int(name.Pos()-node.Pos()))
	}
	d.Code += p.between(node.Pos(), node.End())
	return d
}

func (p piece) function(decl *ast.FuncDecl) Decl {
	d := p.declare(token.FUNC, decl, decl.Name)
	if decl.Recv.NumFields() > 0 {
		d.Names[0] = firstName(decl.Recv.List[0].Type) + "." + d.Name()
	} else if d.isInit() {
		d.Code, d.At = d.Renamed(d.Name(), "init").Code, nil
	}
	return d
}

// firstName finds T in a receiver such as *T[K].
func firstName(receiver ast.Expr) string {
	for node := range ast.Preorder(receiver) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name
		}
	}
	return ""
}

func (p piece) group(decl *ast.GenDecl) (all []Decl) {
	var constants []*ast.Ident
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.ImportSpec:
			all = append(all, p.importOf(spec))
		case *ast.TypeSpec:
			all = append(all, p.declare(token.TYPE, spec, spec.Name))
		case *ast.ValueSpec:
			if decl.Tok == token.CONST {
				constants = append(constants, spec.Names...)
			} else {
				all = append(all, p.variables(spec)...)
			}
		}
	}
	if len(constants) > 0 {
		// A constant may take its value from the one before, so a group stays whole.
		all = append(all, p.declare(token.CONST, decl, constants...))
	}
	return all
}

// variables parts "a, b = 1, 2", so that each can be replaced alone. "a, b = f()" stays whole.
func (p piece) variables(spec *ast.ValueSpec) (all []Decl) {
	if len(spec.Values) > 0 && len(spec.Values) != len(spec.Names) {
		return []Decl{p.declare(token.VAR, spec, spec.Names...)}
	}
	for i, name := range spec.Names {
		d := p.declare(token.VAR, spec, name)
		d.Code = p.directive(name.Pos()) + "var " + p.located(name)
		d.At[0] = len(d.Code) - len(name.Name)
		if spec.Type != nil {
			d.Code += " " + p.located(spec.Type)
		}
		if len(spec.Values) > 0 {
			d.Code += " = " + p.located(spec.Values[i])
		}
		all = append(all, d)
	}
	return all
}

// importOf names an import as code refers to it. Any number may be called "." or "_", so those have their path too.
func (p piece) importOf(spec *ast.ImportSpec) Decl {
	d := p.declare(token.IMPORT, spec)
	d.Path, _ = strconv.Unquote(spec.Path.Value) // a bad one is a syntax error
	name := path.Base(d.Path)
	if _, err := strconv.Atoi(strings.TrimPrefix(name, "v")); err == nil { // as in math/rand/v2
		name = path.Base(path.Dir(d.Path))
	}
	if spec.Name != nil {
		name = spec.Name.Name
	}
	if name == "." || name == "_" {
		name += " " + d.Path
	}
	d.Names = []string{name}
	return d
}

const dotImport, blankImport = ". ", "_ "

func (d Decl) isDotImport() bool   { return strings.HasPrefix(d.Name(), dotImport) }
func (d Decl) isBlankImport() bool { return strings.HasPrefix(d.Name(), blankImport) }
