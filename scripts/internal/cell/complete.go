package cell

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode"
)

// cursorName stands in for the word at the cursor, so that "nb." parses.
const cursorName = "Prunelab_cursor"

// aroundCursor cuts the text on each side of the cursor where the word at the cursor starts and ends.
func aroundCursor(before, after string) (above, begun, rest, below string) {
	inName := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	above, below = strings.TrimRightFunc(before, inName), strings.TrimLeftFunc(after, inName)
	return above, before[len(above):], after[:len(after)-len(below)], below
}

// Complete lists the names that could finish the word before the cursor, which it also returns.
// before and after are the cell's text on each side of the cursor.
func Complete(memory Memory, before, after string, library *Library) (word string, names []string) {
	above, word, _, below := aroundCursor(before, after)
	for _, object := range visibleAt(memory, above, below, library) {
		if strings.HasPrefix(strings.ToLower(object.Name()), strings.ToLower(word)) {
			names = append(names, object.Name())
		}
	}
	slices.Sort(names)
	return word, slices.Compact(names)
}

// NamedAt returns what the word at the cursor names, or the function whose bracket has just been opened, or nil.
func NamedAt(memory Memory, before, after string, library *Library) types.Object {
	if call, ok := strings.CutSuffix(before, "("); ok {
		before, after = call, "("+after
	}
	above, begun, rest, below := aroundCursor(before, after)
	for _, object := range visibleAt(memory, above, below, library) {
		if object.Name() == begun+rest {
			return object
		}
	}
	return nil
}

// visibleAt lists what the word at the cursor could name, innermost scope first.
// A cell that is being typed is seldom valid, so it goes on after every error.
func visibleAt(memory Memory, above, below string, library *Library) []types.Object {
	typed := Cell{Source: above + cursorName + below}
	code, _ := Split(typed.Source)
	imports := slices.DeleteFunc(typed.Parse().Decls, func(d Decl) bool { return d.Kind != token.IMPORT })
	memory = memory.With(imports...)
	withImports := func(body string) string { return fileOf(library.importsFor(memory, body), body) }
	// Of two declarations of a name, the checker keeps the first.
	c := typeCheck(library, withImports(code), withImports(memory.body()))

	hidden := func(o types.Object) bool { return !o.Exported() && o.Pkg() != c.pkg }
	var fields []types.Object // of a literal in which the word may yet become a key
	for node := range ast.Preorder(c.files[0].Syntax) {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			if isCursor(node.Sel) {
				return slices.DeleteFunc(membersOf(node.X, c.info), hidden)
			}
		case *ast.CompositeLit:
			own := slices.DeleteFunc(fieldsOf(c.info.TypeOf(node)), hidden)
			if len(own) > 0 && slices.ContainsFunc(node.Elts, hasCursorAsKey) {
				return own
			} else if slices.ContainsFunc(node.Elts, isCursor) {
				fields = own
			}
		case *ast.Ident:
			if isCursor(node) {
				return slices.Concat(declaredAt(c.pkg, node.Pos()), fields, library.packageNames())
			}
		}
	}
	return nil
}

func isCursor(x ast.Expr) bool {
	name, ok := x.(*ast.Ident)
	return ok && name.Name == cursorName
}

func hasCursorAsKey(element ast.Expr) bool {
	pair, ok := element.(*ast.KeyValueExpr)
	return ok && isCursor(pair.Key)
}

func declaredAt(pkg *types.Package, pos token.Pos) (objects []types.Object) {
	innermost := scopeAt(pkg, pos)
	for scope := innermost; scope != nil; scope = scope.Parent() {
		for _, name := range scope.Names() {
			if _, object := innermost.LookupParent(name, pos); object != nil && name != cursorName && name != "main" {
				objects = append(objects, object)
			}
		}
	}
	return objects
}

func (l *Library) packageNames() (objects []types.Object) {
	for _, p := range l.public {
		objects = append(objects, types.NewPkgName(token.NoPos, nil, p.Name, types.NewPackage(p.Path, p.Name)))
	}
	return objects
}

func membersOf(x ast.Expr, info *types.Info) (objects []types.Object) {
	name, _ := x.(*ast.Ident)
	if imported, ok := info.Uses[name].(*types.PkgName); ok {
		scope := imported.Imported().Scope()
		for _, member := range scope.Names() {
			objects = append(objects, scope.Lookup(member))
		}
		return objects
	}
	t := info.TypeOf(x)
	if t == nil {
		return nil
	}
	for _, receiver := range []types.Type{t, types.NewPointer(t)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			objects = append(objects, method.Obj())
		}
	}
	return appendFields(objects, t)
}

// appendFields includes the fields of embedded structs.
func appendFields(objects []types.Object, t types.Type) []types.Object {
	for _, field := range fieldsOf(t) {
		if slices.Contains(objects, field) {
			continue // a struct may embed a pointer to itself
		}
		if objects = append(objects, field); field.(*types.Var).Embedded() {
			objects = appendFields(objects, field.Type())
		}
	}
	return objects
}

// fieldsOf lists the fields of a struct, or of a pointer to one. t may be nil.
func fieldsOf(t types.Type) (objects []types.Object) {
	if t == nil {
		return nil
	}
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if fields, ok := t.Underlying().(*types.Struct); ok {
		for field := range fields.Fields() {
			objects = append(objects, field)
		}
	}
	return objects
}
