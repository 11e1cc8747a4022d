package cell

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// A Package is one that a cell might import.
type Package struct {
	Path string `json:"path"`
	Name string `json:"name"`
}

// A Library is the packages that a cell can import. It is for one goroutine, as its importer is.
type Library struct {
	public   []Package // in the order in which to try those of one name
	importer types.Importer
}

// NewLibrary offers those of the packages that Go would let a cell import.
func NewLibrary(packages []Package, importer types.Importer) *Library {
	public := slices.DeleteFunc(append([]Package{{"unsafe", "unsafe"}}, packages...), func(p Package) bool {
		folders := strings.Split(p.Path, "/")
		return p.Name == "main" || slices.Contains(folders, "internal") || folders[0] == "vendor"
	})
	// Like goimports, it tries the standard library first, and math/rand/v2 before math/rand.
	hosts := func(p Package) int { return strings.Count(strings.Split(p.Path, "/")[0], ".") }
	slices.SortFunc(public, func(a, b Package) int { return cmp.Or(hosts(a)-hosts(b), strings.Compare(b.Path, a.Path)) })
	return &Library{public, importer}
}

// Has reports whether a cell can import the package.
func (l *Library) Has(path string) bool { return l.nameOf(path) != "" }

func (l *Library) nameOf(path string) string {
	if i := slices.IndexFunc(l.public, func(p Package) bool { return p.Path == path }); i >= 0 {
		return l.public[i].Name
	}
	return ""
}

// Import implements [types.Importer].
func (l *Library) Import(path string) (*types.Package, error) {
	if !l.Has(path) {
		return nil, fmt.Errorf("there is no package %s", path)
	}
	return l.importer.Import(path)
}

// importsFor does the work of goimports: it keeps the remembered imports that body uses, and adds those that it lacks.
func (l *Library) importsFor(memory Memory, body string) (imports []Decl) {
	used := undeclaredMembers(body)
	for _, d := range memory {
		if d.Kind != token.IMPORT {
			continue
		}
		if unnamed := startsWith(words(d.Code), token.IMPORT, token.STRING); unnamed && l.Has(d.Path) {
			d.Names = []string{l.nameOf(d.Path)} // which the path only hints at
		}
		if used[d.Name()] != nil || d.isDotImport() || d.isBlankImport() {
			imports = append(imports, d)
			delete(used, d.Name())
		}
	}
	for _, name := range slices.Sorted(maps.Keys(used)) {
		if path := l.find(name, used[name]); path != "" {
			imports = append(imports, Decl{Kind: token.IMPORT, Names: []string{name}, Code: fmt.Sprintf("import %q", path), Path: path})
		}
	}
	return imports
}

// undeclaredMembers lists the Y of each X.Y whose X the code does not declare, by X.
func undeclaredMembers(body string) map[string][]string {
	f, _ := ParseFile(packageClause + body)
	// With no imports this finds many errors, but it still finds every scope.
	pkg, _ := (&types.Config{Error: func(error) {}}).Check("main", f.set, []*ast.File{f.Syntax}, nil)
	used := map[string][]string{}
	for node := range ast.Preorder(f.Syntax) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if x, ok := selector.X.(*ast.Ident); ok && !isDeclared(pkg, x) {
				used[x.Name] = append(used[x.Name], selector.Sel.Name)
			}
		}
	}
	return used
}

func isDeclared(pkg *types.Package, name *ast.Ident) bool {
	_, object := scopeAt(pkg, name.Pos()).LookupParent(name.Name, name.Pos())
	_, isImport := object.(*types.PkgName)
	return object != nil && !isImport
}

func scopeAt(pkg *types.Package, pos token.Pos) *types.Scope {
	return cmp.Or(pkg.Scope().Innermost(pos), pkg.Scope())
}

// find returns the path of the package called name, or "". Of several, it takes the
// first that lacks the fewest of the members. The compiler will say which are missing.
func (l *Library) find(name string, members []string) (path string) {
	named := slices.DeleteFunc(slices.Clone(l.public), func(p Package) bool { return p.Name != name })
	if len(named) == 1 {
		return named[0].Path // and spares a browser the reading of it
	}
	fewest := len(members) + 1
	for _, p := range named {
		lacking := slices.Clone(members)
		if pkg, err := l.Import(p.Path); err == nil {
			lacking = slices.DeleteFunc(lacking, func(member string) bool { return pkg.Scope().Lookup(member) != nil })
		}
		if len(lacking) < fewest {
			path, fewest = p.Path, len(lacking)
		}
		if fewest == 0 {
			break
		}
	}
	return path
}
