package cell

import (
	"fmt"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// Parts are what a cell consists of.
type Parts struct {
	Commands []Command
	Decls    []Decl
	Err      *scanner.Error // the first syntax error
}

// Parse splits the cell. A kernel takes nothing from a cell with a syntax error, but
// marking does: so its sound declarations are listed too, and the others as Broken.
func (c Cell) Parse() Parts {
	code, commands := Split(c.Source)
	whole, err := c.parsePiece(1, code)
	if err == nil {
		return Parts{Commands: commands, Decls: whole.decls()}
	}
	parts := Parts{Commands: commands, Err: err}
	lines := strings.Split(code, "\n")
	starts := declarationStarts(lines, commands)
	for i, start := range starts[:len(starts)-1] {
		parts.Decls = append(parts.Decls, c.salvage(start+1, strings.Join(lines[start:starts[i+1]], "\n"))...)
	}
	return parts
}

// parsePiece parses code that starts at a line of the cell.
func (c Cell) parsePiece(line int, code string) (piece, *scanner.Error) {
	header := fmt.Sprintf("%s\n//line %s:%d:1\n", packageClause, c.File(), line)
	file, err := ParseFile(header + withoutComments(code))
	return piece{file, header + code, c}, err
}

// declarationStarts lists the indexes of the lines that seem to start a declaration, and then the number of lines.
// Below %% there is none, as statements are not indented there.
func declarationStarts(lines []string, commands []Command) (starts []int) {
	last := len(lines)
	if i := slices.IndexFunc(commands, Command.OpensMain); i >= 0 {
		last = commands[i].Line
	}
	keywords := []token.Token{token.FUNC, token.VAR, token.CONST, token.TYPE, token.IMPORT}
	for i, line := range lines[:last] {
		if all := words(line); len(all) > 0 && all[0].at == 0 && slices.Contains(keywords, all[0].kind) {
			starts = append(starts, i)
		}
	}
	return append(starts, len(lines))
}

// salvage reads the declaration that code starts with.
func (c Cell) salvage(line int, code string) []Decl {
	p, err := c.parsePiece(line, code)
	if err == nil {
		return p.decls()
	}
	// The error may be in stray statements after the declaration.
	if len(p.Syntax.Decls) > 0 {
		lines := strings.Split(code, "\n")
		if count := p.set.Position(p.Syntax.Decls[0].End()).Line - line + 1; 0 < count && count < len(lines) {
			if sound, err := c.parsePiece(line, strings.Join(lines[:count], "\n")); err == nil {
				return sound.decls()
			}
		}
	}
	all := words(code)
	if name := brokenName(all[1:]); name != "" && all[0].kind != token.IMPORT {
		return []Decl{{Kind: all[0].kind, Names: []string{name}, Cell: c, Line: line, Text: strings.TrimSpace(code), Broken: err}}
	}
	return nil
}

// brokenName finds the name in what follows a declaration's keyword, or returns "".
func brokenName(rest []word) string {
	if startsWith(rest, token.IDENT) {
		return rest[0].text
	}
	closing := slices.IndexFunc(rest, func(w word) bool { return w.kind == token.RPAREN })
	if !startsWith(rest, token.LPAREN) || closing < 0 || !startsWith(rest[closing+1:], token.IDENT) {
		return ""
	}
	// A receiver's type is its last name before any type parameters.
	owner := ""
	for _, w := range rest[:closing] {
		if w.kind == token.LBRACK {
			break
		} else if w.kind == token.IDENT {
			owner = w.text
		}
	}
	return owner + "." + rest[closing+1].text
}
