package cell

import (
	"go/scanner"
	"go/token"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// This file reads Go word by word, which works on code that does not parse too.

// A word is one of Go's tokens, and where it starts.
type word struct {
	kind token.Token
	text string
	at   int
}

// scan yields the tokens of code, comments included.
func scan(code string) iter.Seq[word] {
	return func(yield func(word) bool) {
		file := token.NewFileSet().AddFile("", -1, len(code))
		var s scanner.Scanner
		s.Init(file, []byte(code), nil, scanner.ScanComments)
		for {
			pos, kind, text := s.Scan()
			if kind == token.EOF || !yield(word{kind, text, file.Offset(pos)}) {
				return
			}
		}
	}
}

// words lists the tokens of code, but for comments, semicolons and characters that Go does not allow.
func words(code string) []word {
	return slices.DeleteFunc(slices.Collect(scan(code)), func(w word) bool {
		return w.kind == token.COMMENT || w.kind == token.SEMICOLON || w.kind == token.ILLEGAL
	})
}

func startsWith(all []word, kinds ...token.Token) bool {
	return len(all) >= len(kinds) && slices.EqualFunc(all[:len(kinds)], kinds, func(w word, kind token.Token) bool { return w.kind == kind })
}

// blank keeps the lines and columns of what follows.
func blank(code []byte) {
	for i := range code {
		if code[i] != '\n' {
			code[i] = ' '
		}
	}
}

func withoutPackageClause(code string) string {
	all := words(code)
	if !startsWith(all, token.PACKAGE, token.IDENT) {
		return code
	}
	text := []byte(code)
	blank(text[all[0].at : all[1].at+len(all[1].text)])
	return string(text)
}

// withoutComments blanks every comment but //go:noinline. The others include the
// directives by which code could name a file or a symbol, such as //go:embed and //line.
func withoutComments(code string) string {
	text := []byte(code)
	for w := range scan(code) {
		if w.kind != token.COMMENT || w.text == "//go:noinline" {
			continue
		}
		// The scanner's text may be shorter than the comment, as it drops carriage returns.
		closer := "\n"
		if strings.HasPrefix(w.text, "/*") {
			closer = "*/"
		}
		if length := strings.Index(code[w.at+2:], closer); length >= 0 {
			blank(text[w.at : w.at+2+length+len(closer)])
		} else if closer == "\n" { // an unclosed /* is left for the parser to report
			blank(text[w.at:])
		}
	}
	return string(text)
}

// LineComments returns what follows the // of each comment that has a line to itself.
func LineComments(source string) (comments []string) {
	code, _ := Split(source)
	for w := range scan(code) {
		before := code[strings.LastIndexByte(code[:w.at], '\n')+1 : w.at]
		if text, ok := strings.CutPrefix(w.text, "//"); ok && w.kind == token.COMMENT && strings.TrimSpace(before) == "" {
			comments = append(comments, text)
		}
	}
	return comments
}

// A Call is a use of a package's function, such as nb.Exercise("Rooks", check).
type Call struct {
	Package   string
	Title     string // the first argument
	HasString bool   // whether that is a plain string
}

// Calls lists the calls in code of any package's function with the given name.
func Calls(code, function string) (calls []Call) {
	all := words(code)
	for i := range all {
		rest := all[i:]
		if !startsWith(rest, token.IDENT, token.PERIOD, token.IDENT) || rest[2].text != function {
			continue
		}
		if rest = rest[3:]; startsWith(rest, token.LPAREN, token.STRING, token.COMMA) {
			title, err := strconv.Unquote(rest[1].text)
			calls = append(calls, Call{all[i].text, title, err == nil})
		} else if startsWith(rest, token.LPAREN) || startsWith(rest, token.LBRACK) {
			calls = append(calls, Call{Package: all[i].text})
		}
	}
	return calls
}

// Mentions reports whether code has the name in it, outside strings and comments.
func Mentions(code, name string) bool {
	return slices.ContainsFunc(words(code), func(w word) bool { return w.kind == token.IDENT && w.text == name })
}

// SameCode reports whether two texts differ only in layout and comments.
func SameCode(a, b string) bool {
	return slices.EqualFunc(words(a), words(b), func(x, y word) bool { return x.kind == y.kind && x.text == y.text })
}

// Opening returns the first line that helps a reader to recognise a cell. It passes over imports and %%, if there is more.
func Opening(source string) string {
	lines := strings.Split(source, "\n")
	plain := slices.Clone(lines)
	code, commands := Split(source)
	for _, command := range commands {
		if command.OpensMain() {
			plain[command.Line-1] = ""
		}
	}
	f, _ := ParseFile(packageClause + code)
	for _, imports := range f.importDecls() {
		last := min(f.set.PositionFor(imports.End(), false).Line, len(plain))
		clear(plain[min(f.set.PositionFor(imports.Pos(), false).Line-1, last):last])
	}
	for _, line := range slices.Concat(plain, lines) {
		if line = strings.TrimSpace(line); line != "" {
			return line
		}
	}
	return ""
}
