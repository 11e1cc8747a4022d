package cell

import (
	"fmt"
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"sort"
)

// A checked program has been through go/types, which goes on after every error.
type checked struct {
	files  []File
	pkg    *types.Package
	info   *types.Info
	errors []types.Error
}

func typeCheck(library *Library, texts ...string) checked {
	c := checked{info: &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}}}
	set := token.NewFileSet()
	var trees []*ast.File
	for _, text := range texts {
		f, _ := parseFile(set, text)
		c.files, trees = append(c.files, f), append(trees, f.Syntax)
	}
	config := types.Config{Importer: library, Error: func(err error) {
		fault := err.(types.Error) //nolint:errorlint // Config promises this type
		// An import that fails, or is unused, matters only to the code that uses it.
		inImport := func(decl ast.Decl) bool { return decl.Pos() <= fault.Pos && fault.Pos < decl.End() }
		if !slices.ContainsFunc(c.files, func(f File) bool { return slices.ContainsFunc(f.importDecls(), inImport) }) {
			c.errors = append(c.errors, fault)
		}
	}}
	c.pkg, _ = config.Check("main", set, trees, c.info)
	return c
}

func placed(err types.Error) scanner.Error {
	return scanner.Error{Pos: err.Fset.Position(err.Pos), Msg: err.Msg}
}

// A graph has a node for each declaration in a memory, and knows what each refers to.
type graph struct {
	checked
	library *Library
	imports []Decl
	nodes   []*node
	parsed  []*node // those with syntax, in the file's order
	byName  map[string]*node
}

type node struct {
	Decl
	syntax ast.Decl // nil if it is Broken
	errors []scanner.Error

	uses    []*node
	changes []*node  // the variables that it may write to
	calls   []string // methods that it knows by name alone, as through an interface
	imports []string // by their names
}

func newGraph(m Memory, library *Library) *graph {
	body := m.body()
	g := &graph{library: library, imports: library.importsFor(m, body), byName: map[string]*node{}}
	g.checked = typeCheck(library, fileOf(g.imports, body))
	for _, d := range m {
		if d.Kind == token.IMPORT {
			continue
		}
		n := &node{Decl: d}
		if g.nodes = append(g.nodes, n); d.Broken != nil {
			n.errors = []scanner.Error{*d.Broken}
		} else { // its Code is one declaration
			n.syntax = g.files[0].Syntax.Decls[len(g.imports)+len(g.parsed)]
			g.parsed = append(g.parsed, n)
		}
		for _, name := range d.Names {
			g.byName[name] = n
		}
	}
	delete(g.byName, "_")
	for _, err := range g.errors {
		n := g.nodeAt(err.Pos)
		n.errors = append(n.errors, placed(err))
	}
	for _, n := range g.parsed {
		ast.PreorderStack(n.syntax, nil, func(child ast.Node, above []ast.Node) bool {
			if name, ok := child.(*ast.Ident); ok {
				g.noteName(n, name, above)
			}
			return true
		})
	}
	return g
}

func (g *graph) nodeAt(pos token.Pos) *node {
	return g.parsed[sort.Search(len(g.parsed)-1, func(i int) bool { return pos < g.parsed[i+1].syntax.Pos() })]
}

// noteName records what one name in n refers to. above are the syntax nodes around it, outermost first.
func (g *graph) noteName(n *node, name *ast.Ident, above []ast.Node) {
	selector, _ := above[len(above)-1].(*ast.SelectorExpr)
	selected := selector != nil && selector.Sel == name
	useImport := func(as, path string) {
		if n.imports = append(n.imports, as); !g.library.Has(path) {
			n.errors = append(n.errors, scanner.Error{Pos: g.files[0].set.Position(name.Pos()), Msg: fmt.Sprintf("the package %q cannot be imported here", path)})
		}
	}
	object := g.info.Uses[name]
	imported, _ := object.(*types.PkgName)
	switch _, declares := g.info.Defs[name]; {
	case isInterfaceMethod(g.info.ObjectOf(name)), object == nil && selected:
		n.calls = append(n.calls, name.Name)
	case object == nil:
		// It may be a declaration that does not parse, or be in code that an error hid from the checker.
		if used := g.byName[name.Name]; used != nil && !declares {
			n.uses = append(n.uses, used)
		}
	case imported != nil:
		useImport(imported.Name(), imported.Imported().Path())
	case object.Pkg() != g.pkg:
		if !selected && object.Pkg() != nil && object.Parent() == object.Pkg().Scope() {
			useImport(dotImport+object.Pkg().Path(), object.Pkg().Path())
		}
	case isMethod(object), object.Parent() == g.pkg.Scope():
		used := g.nodeAt(object.Pos())
		if n.uses = append(n.uses, used); used.Kind == token.VAR && !onlyReads(g.info, name, above) {
			n.changes = append(n.changes, used)
		}
	}
}

func isMethod(object types.Object) bool {
	function, ok := object.(*types.Func)
	return ok && function.Type() != nil && function.Signature().Recv() != nil
}

func isInterfaceMethod(object types.Object) bool {
	return isMethod(object) && types.IsInterface(object.(*types.Func).Signature().Recv().Type())
}

// onlyReads reports whether a use of a variable surely leaves it as it was. In doubt, it says no.
func onlyReads(info *types.Info, variable ast.Expr, above []ast.Node) bool {
	part := variable // grows to the whole of an expression such as table[i].count
	for _, parent := range slices.Backward(above) {
		switch parent := parent.(type) {
		case *ast.ParenExpr, *ast.StarExpr, *ast.SelectorExpr:
			part = parent.(ast.Expr)
			continue
		case *ast.IndexExpr:
			if parent.X == part {
				part = parent
				continue
			}
		case *ast.AssignStmt:
			return !slices.Contains(parent.Lhs, part) && isCopiedWhole(info.TypeOf(part))
		case *ast.RangeStmt:
			return parent.X == part && isCopiedWhole(info.TypeOf(part))
		case *ast.SliceExpr:
			return parent.X != part
		case *ast.UnaryExpr:
			return parent.Op != token.AND && parent.Op != token.ARROW
		case *ast.IncDecStmt:
			return false
		}
		break
	}
	return isCopiedWhole(info.TypeOf(part))
}

// isCopiedWhole reports whether a copy of a value shares nothing with the original, as that of a slice does.
func isCopiedWhole(t types.Type) bool {
	if t == nil {
		return false
	}
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Kind() != types.UnsafePointer && t.Kind() != types.Invalid
	case *types.Array:
		return isCopiedWhole(t.Elem())
	case *types.Struct:
		return !slices.ContainsFunc(slices.Collect(t.Fields()), func(field *types.Var) bool { return !isCopiedWhole(field.Type()) })
	}
	return false
}

// errorsIn gives only the syntax errors if there are any, since they cause others.
func errorsIn(nodes []*node) (all []scanner.Error) {
	var syntax []scanner.Error
	for _, n := range nodes {
		if all = append(all, n.errors...); n.Broken != nil {
			syntax = append(syntax, *n.Broken)
		}
	}
	if syntax != nil {
		return syntax
	}
	return all
}
