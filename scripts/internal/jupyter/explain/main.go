// Explain passes the compiler's output on to GoNB, and adds what helps a reader: what to type
// in place of a habit of Python, and a column that puts GoNB's caret below its word.
//
// The kernel's go wrapper runs it in GoNB's folder, when a cell's program does not build.
// A syntax error never comes here, since GoNB parses a cell itself.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/cell"
)

// In another version's course folder, a package or a name that is missing may be no fault of the reader's.
var missing = regexp.MustCompile(`package github.com/prunelab/prunelab/|undefined: ([a-z]+\.[A-Z]|(exercises|lesson)$)|unknown field|no field or method`)

func main() {
	said, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	// GoNB writes one of these for each cell, and quotes it once the build has failed.
	file := "main.go"
	code, err := os.ReadFile(file)
	if err != nil {
		file = "main_test.go"
		code, _ = os.ReadFile(file) // without it, the output passes as it is
	}
	fmt.Println(explain(string(said), file, string(code), os.Getenv("PRUNELAB_MISFIT")))
	if shown, _ := cell.Shown(string(code), 0); shown != string(code) {
		_ = os.WriteFile(file, []byte(shown), 0o600) // only the caret depends on it
	}
}

func explain(said, file, code, misfit string) string {
	lines := strings.Split(code, "\n")
	var told []string
	lacking := false
	for message := range strings.SplitSeq(strings.TrimRight(said, "\n"), "\n") {
		hint := ""
		if err, ok := cell.ReadError(message); ok && filepath.Clean(err.Pos.Filename) == file && err.Pos.Line <= len(lines) && err.Pos.Column > 0 {
			hint = cell.Hint(code, err)
			_, indent := cell.Shown(lines[err.Pos.Line-1], err.Pos.Column)
			err.Pos.Column = indent + 1
			message = err.Error()
		}
		if told = append(told, message); hint == "" {
			lacking = lacking || missing.MatchString(message)
		} else if !slices.Contains(told, hint) {
			told = append(told, hint)
		}
	}
	if lacking && misfit != "" {
		told = append(told, misfit)
	}
	return strings.Join(told, "\n")
}
