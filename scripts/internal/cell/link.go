package cell

import (
	"cmp"
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// A Check is the master's half of a program.
type Check struct {
	Memory  Memory   // has the main function that runs the check, and the starters of Answers
	Answers []string // the names that the student's half supplies
}

// An Answer is the student's half.
type Answer struct {
	Memory Memory

	// EveryInit takes each init function and blank variable, as a kernel does, and not only those that write
	// to a variable of hers. One may set up another package, as log.SetOutput does.
	EveryInit bool
}

// Where both halves have a name, one of them gets this letter after it. No keyboard has it.
const suffix = "ᐧ"

// CheckFunc is what the check's main function is called in a linked program, which has no other.
const CheckFunc = "main" + suffix

// Plain takes the letters that Link added to names out of a message.
func Plain(message string) string { return strings.ReplaceAll(message, suffix, "") }

// A Linked program is two files of package main. It has them only if it has no Errors.
type Linked struct {
	Check, Answer File

	Student []Decl          // what it took from the student's memory, in the notebook's order
	Errors  []scanner.Error // why it does not compile
	LeftOut []scanner.Error // in code of hers that the answer may need, but does not name

	info    *types.Info
	student Memory
}

// Hint is [Hint] for one of l's errors. Only the student's cells get one.
func (l Linked) Hint(err scanner.Error) string {
	if i := slices.IndexFunc(l.student, func(d Decl) bool { return d.Cell.File() == err.Pos.Filename }); i >= 0 {
		return Hint(l.student[i].Cell.Source, err)
	}
	return ""
}

// Refers reports whether expr names a member of the package at path.
func (l Linked) Refers(expr ast.Node, path, member string) bool {
	if selector, ok := expr.(*ast.SelectorExpr); ok {
		expr = selector.Sel
	}
	name, _ := expr.(*ast.Ident)
	object := l.info.Uses[name]
	return object != nil && object.Pkg() != nil && object.Pkg().Path() == path && object.Name() == member
}

// Link joins a check and what the student's answers need. Each half keeps its own
// meaning of every other name, so she cannot change what the check does, nor reach
// what it hides. They share only the types in the answers' signatures.
func Link(check Check, answer Answer, library *Library) Linked {
	masters := newGraph(check.Memory, library)
	shared := masters.signatureTypes(check.Answers)
	isAnswer := func(name string) bool { return slices.Contains(check.Answers, name) }
	master := newHalf(masters, func(d Decl) bool { return d.IsMain() || d.Kind == token.TYPE && shared[d.Name()] != nil }, isAnswer)
	common := commonMethods(check.Answers, shared)
	fromMaster := func(name string) bool {
		owner, method := SplitMethod(name)
		return shared[name] != nil || shared[owner] != nil && common(method) && master.needed[masters.byName[name]]
	}
	memory := answer.Memory
	for _, name := range slices.Sorted(maps.Keys(shared)) {
		memory, _ = memory.Without(name)
		memory = memory.With(shared[name].Decl)
	}
	student := newHalf(newGraph(memory, library), func(d Decl) bool {
		return slices.ContainsFunc(check.Answers, d.Declares) || answer.EveryInit && (d.isInit() || d.Kind == token.VAR && d.Name() == "_")
	}, fromMaster)

	// Her half is judged alone first: there, nothing that the master hides is declared.
	l := Linked{Student: student.written(), LeftOut: student.leftOut, student: answer.Memory}
	if l.Errors = errorsIn(slices.Concat(student.inOrder(student.needed), master.inOrder(master.needed))); l.Errors != nil {
		return l
	}
	whole := typeCheck(library, master.file(master.clashesWith(student, shared, common, isAnswer)), student.file(student.shadows(master, isAnswer)))
	for _, err := range whole.errors {
		l.Errors = append(l.Errors, placed(err))
	}
	l.Check, l.Answer, l.info = whole.files[0], whole.files[1], whole.info
	return l
}

// signatureTypes finds the master's types whose values may pass between check and answer.
func (g *graph) signatureTypes(answers []string) map[string]*node {
	found := map[string]*node{}
	var visit func(n *node)
	visit = func(n *node) {
		for _, name := range identifiersIn(n.syntax) {
			object := g.info.Uses[name]
			if _, isType := object.(*types.TypeName); isType && object.Parent() == g.pkg.Scope() && found[name.Name] == nil && !inBody(n.syntax, name.Pos()) {
				found[name.Name] = g.byName[name.Name]
				visit(found[name.Name])
			}
		}
	}
	for _, name := range answers {
		visit(g.byName[name])
	}
	return found
}

func inBody(decl ast.Decl, pos token.Pos) bool {
	function, ok := decl.(*ast.FuncDecl)
	return ok && pos >= function.Type.End()
}

// commonMethods tells the names that must mean the same in both halves, as an interface may ask for them.
// Of a shared type's other methods, each half has its own.
func commonMethods(answers []string, shared map[string]*node) func(method string) bool {
	var names []string
	for _, answer := range answers {
		if owner, method := SplitMethod(answer); owner != "" {
			names = append(names, method)
		}
	}
	for _, n := range shared {
		names = append(names, n.calls...)
	}
	return func(method string) bool { return token.IsExported(method) || slices.Contains(names, method) }
}

// clashesWith tells the names in the master's half that the student's has too, with a meaning of its own.
func (h *half) clashesWith(student *half, shared map[string]*node, common, isAnswer func(string) bool) func(*ast.Ident) bool {
	mentioned := map[string]bool{"main": true}
	for _, name := range student.identifiers() {
		mentioned[name.Name] = true
	}
	topLevel := h.topLevelNames()
	return func(name *ast.Ident) bool {
		if object := h.info.ObjectOf(name); isMethod(object) {
			return mentioned[name.Name] && !common(name.Name)
		}
		return mentioned[name.Name] && topLevel[name] && shared[name.Name] == nil && !isAnswer(name.Name)
	}
}

// shadows tells the student's names that the master's half uses without declaring them, such as len or nb.
func (h *half) shadows(master *half, isAnswer func(string) bool) func(*ast.Ident) bool {
	borrowed := map[string]bool{}
	for _, name := range master.identifiers() {
		object := master.info.Uses[name]
		if _, isImport := object.(*types.PkgName); isImport || object != nil && object.Parent() != nil && object.Pkg() != master.pkg {
			borrowed[name.Name] = true
		}
	}
	topLevel := h.topLevelNames()
	return func(name *ast.Ident) bool {
		return borrowed[name.Name] && topLevel[name] && !h.supplied(name.Name) && !isAnswer(name.Name)
	}
}

// topLevelNames holds each name that declares or uses something at the top level. An embedded field goes by its type's name.
func (h *half) topLevelNames() map[*ast.Ident]bool {
	isTopLevel := func(object types.Object) bool { return object != nil && object.Parent() == h.pkg.Scope() }
	embedded := map[token.Pos]bool{}
	for name, field := range h.info.Defs {
		if field != nil && isTopLevel(h.info.Uses[name]) {
			embedded[field.Pos()] = true
		}
	}
	names := map[*ast.Ident]bool{}
	for _, name := range h.identifiers() {
		object := h.info.ObjectOf(name)
		isOurs := object != nil && object.Pkg() == h.pkg && name.Name != "init" && name.Name != "_"
		names[name] = isOurs && (isTopLevel(object) || embedded[object.Pos()])
	}
	return names
}

// written lists the half's declarations as they stand in the notebook.
func (h *half) written() (decls []Decl) {
	for _, n := range h.inOrder(h.needed) {
		decls = append(decls, n.Decl)
	}
	place := func(a, b Decl) int {
		return cmp.Or(a.Cell.Number-b.Cell.Number, a.Line-b.Line, cmp.Compare(a.Text, b.Text))
	}
	slices.SortFunc(decls, place)
	return slices.CompactFunc(decls, func(a, b Decl) bool { return place(a, b) == 0 })
}
