package cell

import (
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// A half is as much of a memory as some of its declarations need. That is:
//
//  1. whatever they name, and whatever that names;
//  2. the methods of those types that an interface may reach;
//  3. whatever runs before main and may write to one of those variables.
//
// The last two are guesses, so they leave out code that does not compile.
type half struct {
	*graph
	supplied func(name string) bool // by the program's other half
	needed   nodeSet
	leftOut  []scanner.Error // why a guess was left out
}

type nodeSet map[*node]bool

func newHalf(g *graph, isRoot func(Decl) bool, supplied func(name string) bool) *half {
	h := &half{graph: g, supplied: supplied, needed: nodeSet{}}
	initialisers := map[*node]nodeSet{} // each with all that it would run
	for _, n := range g.nodes {
		if isRoot(n.Decl) {
			h.addNamed(h.needed, n)
		}
		if n.isInit() || n.Kind == token.VAR {
			initialisers[n] = nodeSet{}
			h.addNamed(initialisers[n], n)
			h.addMethods(initialisers[n])
		}
	}
	for size := -1; size != len(h.needed); {
		size, h.leftOut = len(h.needed), h.addMethods(h.needed)
		for _, n := range g.nodes {
			if reach := initialisers[n]; !h.needed[n] && h.mayChangeNeeded(reach) {
				h.leftOut = append(h.leftOut, h.addIfSound(h.needed, reach)...)
			}
		}
	}
	return h
}

// addNamed adds n, and all that it names.
func (h *half) addNamed(set nodeSet, n *node) {
	if set[n] || h.supplied(n.Name()) {
		return
	}
	set[n] = true
	for _, used := range n.uses {
		h.addNamed(set, used)
	}
}

func (h *half) addIfSound(set, more nodeSet) []scanner.Error {
	errors := errorsIn(h.inOrder(more))
	if len(errors) == 0 {
		maps.Copy(set, more)
	}
	return errors
}

// addMethods adds those that the set calls by name alone, and the exported ones,
// which another package may call, as fmt does String.
func (h *half) addMethods(set nodeSet) (leftOut []scanner.Error) {
	for size := -1; size != len(set); {
		size, leftOut = len(set), nil
		called := map[string]bool{}
		for n := range set {
			for _, method := range n.calls {
				called[method] = true
			}
		}
		for _, n := range h.nodes {
			owner, method := h.ownerOf(n)
			if owner == "" || set[n] || !set[h.byName[owner]] && !h.supplied(owner) {
				continue
			}
			if called[method] || token.IsExported(method) || h.isCalledBySupplied(method) {
				reach := nodeSet{}
				h.addNamed(reach, n)
				leftOut = append(leftOut, h.addIfSound(set, reach)...)
			}
		}
	}
	return leftOut
}

// ownerOf splits a method's name. Its receiver may be an alias, and the owner is then the type behind that.
func (g *graph) ownerOf(n *node) (owner, method string) {
	owner, method = SplitMethod(n.Name())
	if object := g.pkg.Scope().Lookup(owner); object != nil {
		if named, ok := types.Unalias(object.Type()).(*types.Named); ok {
			owner = named.Obj().Name()
		}
	}
	return owner, method
}

// isCalledBySupplied reports whether an interface that the other half supplies has the method.
func (h *half) isCalledBySupplied(method string) bool {
	return slices.ContainsFunc(h.nodes, func(n *node) bool {
		return n.Kind == token.TYPE && slices.Contains(n.calls, method) && h.supplied(n.Name())
	})
}

func (h *half) mayChangeNeeded(reach nodeSet) bool {
	for n := range reach {
		if slices.ContainsFunc(n.changes, func(variable *node) bool { return h.needed[variable] }) {
			return true
		}
	}
	return false
}

func (h *half) inOrder(set nodeSet) []*node {
	return slices.DeleteFunc(slices.Clone(h.nodes), func(n *node) bool { return !set[n] })
}

// identifiers lists every name in the half's code.
func (h *half) identifiers() (all []*ast.Ident) {
	for _, n := range h.inOrder(h.needed) {
		all = append(all, identifiersIn(n.syntax)...)
	}
	return all
}

func identifiersIn(syntax ast.Node) (all []*ast.Ident) {
	for node := range ast.Preorder(syntax) {
		if name, ok := node.(*ast.Ident); ok {
			all = append(all, name)
		}
	}
	return all
}

// file writes the half, with the suffix on the names that are to be renamed.
func (h *half) file(renamed func(*ast.Ident) bool) string {
	var body strings.Builder
	var imported []string
	for _, n := range h.inOrder(h.needed) {
		var suffixes []Insertion
		for _, name := range identifiersIn(n.syntax) {
			if renamed(name) {
				suffixes = append(suffixes, Insertion{name.End(), suffix})
			}
		}
		body.WriteString(h.files[0].directive(n.syntax.Pos()) + h.files[0].rangeWith(n.syntax.Pos(), n.syntax.End(), suffixes) + "\n")
		imported = append(imported, n.imports...)
	}
	return fileOf(slices.DeleteFunc(slices.Clone(h.imports), func(d Decl) bool {
		return !slices.Contains(imported, d.Name()) && (!d.isBlankImport() || !h.library.Has(d.Path))
	}), body.String())
}
