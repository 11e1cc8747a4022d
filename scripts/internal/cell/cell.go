// Package cell says what a notebook's Go cell means. It does no I/O, and builds for a browser too.
//
// [Cell.Parse] splits a cell into commands and declarations, and a [Memory] holds
// the declarations of many cells. Two operations make a program of a memory:
// [Memory.Program] takes everything so far, as a kernel does, and [Link] takes only
// what a student's answer needs, and joins that to a master's check.
//
// Line directives tie the code to its cells, so that the compiler and a panic
// say "/cell-3:7" for line 7 of cell 3.
package cell

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A Cell is a cell's text, and the number that messages know it by.
type Cell struct {
	Number int    `json:"number"`
	Source string `json:"source"`
	Owner  string `json:"-"` // a word for the notebook that it is in, or "" for the reader's own
}

const readersOwn = "cell"

// File is the name that the compiler gives the cell.
func (c Cell) File() string { return fmt.Sprintf("/%s-%d", cmp.Or(c.Owner, readersOwn), c.Number) }

// Named is the inverse of [Cell.File]. It returns false for any other file.
func Named(file string) (c Cell, ok bool) {
	owner, number, _ := strings.Cut(strings.TrimPrefix(file, "/"), "-")
	if owner != readersOwn {
		c.Owner = owner
	}
	c.Number, _ = strconv.Atoi(number)
	return c, c.File() == file
}

// A Command is a line that starts with % or !, which a kernel obeys.
type Command struct {
	Line int
	Text string // with the lines that a backslash joins to it
	CRLF bool   // it has a Windows line end, which GoNB cannot read
}

var commandWord = regexp.MustCompile(`(?:[^\s"]|"[^"]*")+`)

// Words splits the command at spaces outside quotes. The first word is its name, such as "%rm".
func (c Command) Words() []string {
	words := commandWord.FindAllString(c.Text, -1)
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, `"`, "")
	}
	return words
}

// OpensMain reports whether the rest of the cell is the body of func main.
func (c Command) OpensMain() bool { return c.Words()[0] == "%%" || c.Words()[0] == "%main" }

// takesCell reports whether the rest of the cell is the command's input, as for %%bash.
func (c Command) takesCell() bool {
	return c.Line == 1 && strings.HasPrefix(c.Text, "%%") && !c.OpensMain()
}

// Split takes the commands out of a cell. What is left is Go, with every line at its number.
func Split(source string) (code string, commands []Command) {
	lines := strings.Split(source, "\n")
	closing, continued := "", false
	for i, line := range lines {
		// GoNB takes this prefix, which hides a command from an editor of Go files.
		text := strings.TrimRight(strings.TrimPrefix(line, "//gonb:"), " \t\r")
		switch {
		case continued:
			last := &commands[len(commands)-1]
			last.Text, lines[i] = strings.TrimSuffix(last.Text, `\`)+" "+text, ""
		case len(text) < 2 || text[0] != '%' && text[0] != '!':
			lines[i] = strings.TrimSuffix(line, "\r")
			continue
		default:
			command := Command{i + 1, text, strings.HasSuffix(line, "\r")}
			if commands, lines[i] = append(commands, command), ""; command.takesCell() {
				return "", commands
			} else if command.OpensMain() {
				lines[i], closing = "func main() {", "\n}"
			}
		}
		continued = strings.HasSuffix(text, `\`)
	}
	return withoutPackageClause(strings.TrimRight(strings.Join(lines, "\n"), " \t\n")) + closing, commands
}
