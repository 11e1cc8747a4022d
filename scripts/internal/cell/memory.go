package cell

import (
	"cmp"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// A Memory holds one declaration for each name. They are sorted by kind and
// name as in GoNB, since their order decides which variable is set first.
type Memory []Decl

// With returns m after a kernel has taken more declarations. Each replaces an
// earlier one of its name and kind. Two kinds under one name do not compile.
func (m Memory) With(decls ...Decl) Memory {
	return newest(slices.Concat(m, decls), func(d Decl) token.Token { return d.Kind })
}

// Overridden is With, but a function may replace a variable or an import, and so on.
func (m Memory) Overridden(decls ...Decl) Memory {
	return newest(slices.Concat(m, decls), func(Decl) token.Token { return token.IDENT })
}

// newest keeps the last declaration of each name in each class.
func newest(decls []Decl, class func(Decl) token.Token) (m Memory) {
	type key struct {
		class token.Token
		name  string
	}
	taken := map[key]bool{}
	for _, d := range slices.Backward(decls) {
		if d, ok := d.without(func(name string) bool { return taken[key{class(d), name}] }); ok {
			m = append(m, d)
		}
		for _, name := range d.Names {
			taken[key{class(d), name}] = true
		}
	}
	slices.Reverse(m)
	slices.SortStableFunc(m, func(a, b Decl) int {
		return cmp.Or(cmp.Compare(a.Kind.String(), b.Kind.String()), cmp.Compare(a.Name(), b.Name()))
	})
	return m
}

// without turns some of d's names into "_", so that the others of a group keep
// their values. It returns false if that takes the last name.
func (d Decl) without(gone func(name string) bool) (Decl, bool) {
	changed := false
	for _, name := range d.Names {
		if name != "_" && gone(name) {
			d, changed = d.Renamed(name, "_"), true
		}
	}
	return d, !changed || slices.ContainsFunc(d.Names, func(name string) bool { return name != "_" })
}

// Without forgets a name, and reports whether m had it. GoNB writes a method as "Type~method".
func (m Memory) Without(name string) (rest Memory, had bool) {
	name = strings.Replace(name, "~", ".", 1)
	for _, d := range m {
		had = had || slices.Contains(d.Names, name)
		if d, ok := d.without(func(own string) bool { return own == name }); ok {
			rest = append(rest, d)
		}
	}
	return rest, had
}

// Obey carries out %ls, %rm or %reset, and returns what it prints. It reports false for any other command.
func (m *Memory) Obey(c Command) (printed string, ok bool) {
	switch words := c.Words(); words[0] {
	case "%ls", "%list":
		for _, d := range *m {
			printed += d.Kind.String() + " " + strings.Join(d.Names, ", ") + "\n"
		}
	case "%rm", "%remove":
		for _, name := range words[1:] {
			var had bool
			if *m, had = m.Without(name); had {
				printed += name + " is forgotten.\n"
			} else {
				printed += name + " is not declared.\n"
			}
		}
	case "%reset":
		if len(words) > 1 { // "%reset go.mod" is about modules
			return "", false
		}
		*m, printed = nil, "Every declaration is forgotten.\n"
	default:
		return "", false
	}
	return printed, true
}

// Remembered leaves out the main function, which belongs to one cell alone.
func (m Memory) Remembered() Memory { return slices.DeleteFunc(slices.Clone(m), Decl.IsMain) }

// Find returns the declaration of a name.
func (m Memory) Find(name string) (Decl, bool) {
	if i := slices.IndexFunc(m, func(d Decl) bool { return d.Declares(name) }); i >= 0 {
		return m[i], true
	}
	return Decl{}, false
}

// Program returns everything in m as one file, with its imports put right.
func (m Memory) Program(library *Library) string {
	body := m.body()
	if !slices.ContainsFunc(m, Decl.IsMain) {
		body += "func main() {}\n"
	}
	return fileOf(library.importsFor(m, body), body)
}

// body is all but the imports, as an unused one would not compile.
func (m Memory) body() string {
	var code strings.Builder
	for _, d := range m {
		if d.Kind != token.IMPORT {
			code.WriteString(d.Code + "\n")
		}
	}
	return code.String()
}

func fileOf(imports []Decl, body string) string {
	var text strings.Builder
	text.WriteString(packageClause + "\n")
	for _, d := range imports {
		text.WriteString(d.Code + "\n")
	}
	return text.String() + body
}

// RunAll returns what a kernel remembers after each cell, when they run in order, and the
// compiler's errors. A cell that does not compile adds nothing, though its commands are obeyed.
func RunAll(cells []Cell, library *Library) (after []Memory, errors []scanner.Error) {
	var m Memory
	for _, c := range cells {
		parts := c.Parse()
		for _, command := range parts.Commands {
			m.Obey(command)
		}
		if parts.Err != nil {
			errors = append(errors, *parts.Err)
		} else if len(parts.Decls) > 0 {
			next := m.With(parts.Decls...)
			faults := errorsIn(newGraph(next, library).nodes)
			if errors = append(errors, faults...); faults == nil {
				m = next.Remembered()
			}
		}
		after = append(after, m)
	}
	return after, errors
}

// AsWritten returns what each name stands for at a cell, to someone who reads the
// notebook and may have run its cells in any order: the last declaration down to that
// cell, or else the first below it. One that does not parse counts only if there is no other.
func AsWritten(decls []Decl, number int) Memory {
	var broken, above, below []Decl
	for _, d := range decls {
		switch {
		case d.Broken != nil:
			broken = append(broken, d)
		case d.Cell.Number <= number:
			above = append(above, d)
		default:
			below = append(below, d)
		}
	}
	slices.SortStableFunc(below, func(a, b Decl) int { return b.Cell.Number - a.Cell.Number })
	return Memory(nil).Overridden(slices.Concat(broken, below, above)...).Remembered()
}
