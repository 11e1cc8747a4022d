// Package cells is the Go part of the browser's kernel, which runs it as WebAssembly
// through the command in tool. Package cell says what a cell means. This one adds
// what a browser needs: it refuses what cannot run there, and makes loops pause.
package cells

import (
	"fmt"
	"slices"

	"github.com/prunelab/prunelab/scripts/internal/cell"
)

// A Program is what a cell asks for. With an error, only Before and Printed are set.
type Program struct {
	Source  string   `json:"source"` // empty if the cell has no Go code
	Args    []string `json:"args"`
	Runs    bool     `json:"runs"`    // false if running it could have no effect
	Printed string   `json:"printed"` // by %ls and the like

	Before cell.Memory `json:"before"` // to remember if Source does not compile
	After  cell.Memory `json:"after"`  // to remember if it does
}

// Compose joins a cell to the declarations of earlier ones.
func Compose(memory cell.Memory, c cell.Cell, library *cell.Library) (Program, error) {
	needsInstalledCourse := func(line int, what string) error {
		return fmt.Errorf("%s:%d: %s needs the installed course, and cannot run in a browser", c.File(), line, what)
	}
	parts, program := c.Parse(), Program{Before: memory}
	for _, command := range parts.Commands {
		printed, obeyed := program.Before.Obey(command)
		switch words := command.Words(); {
		case obeyed:
			program.Printed += printed
		case command.OpensMain() || words[0] == "%args":
			program.Args = words[1:]
		case command.Text[0] == '!':
			return program, needsInstalledCourse(command.Line, "A shell command")
		default:
			return program, needsInstalledCourse(command.Line, words[0])
		}
	}
	if parts.Err != nil {
		return program, parts.Err
	}
	for _, d := range parts.Decls {
		if d.Path != "" && !library.Has(d.Path) {
			return program, needsInstalledCourse(d.Line, fmt.Sprintf("The package %q", d.Path))
		}
	}
	if len(parts.Decls) == 0 {
		return program, nil
	}
	all := program.Before.With(parts.Decls...)
	program.After, program.Runs = all.Remembered(), slices.ContainsFunc(all, cell.Decl.RunsUncalled)
	program.Source = forBrowser(all.Program(library), slices.ContainsFunc(parts.Commands, cell.Command.OpensMain))
	return program, nil
}
