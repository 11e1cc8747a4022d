// Tool answers one request of the browser's kernel. It reads /request.json,
// /library.json and /reference.json in the worker's file system, and prints its answer as JSON.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/token"
	"os"

	"github.com/prunelab/prunelab/internal/traceback"
	"github.com/prunelab/prunelab/scripts/internal/cell"
	"github.com/prunelab/prunelab/scripts/internal/lite/cells"
)

type request struct {
	Memory        cell.Memory
	Cell          cell.Cell // to compose
	Before, After string    // the text on each side of the cursor
	Messages      string    // from the compiler
	Crash         string    // what a program wrote as it died
}

func main() {
	if err := serve(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func serve(verb string) error {
	var r request
	var packages []cells.Package
	if err := errors.Join(read("/request.json", &r), read("/library.json", &packages)); err != nil {
		return err
	}
	library := cells.NewLibrary(packages, token.NewFileSet())
	answer := map[string]any{}
	switch verb {
	case "compose":
		program, err := cells.Compose(r.Memory, r.Cell, library)
		if answer["program"] = program; err != nil {
			answer["error"] = cells.Annotate(err.Error(), func(string) string { return r.Cell.Source })
		}
	case "annotate":
		answer["text"] = cells.Annotate(r.Messages, func(file string) string {
			source, _ := os.ReadFile(file) // a file that is no cell is not quoted
			return string(source)
		})
	case "complete":
		answer["word"], answer["names"] = cell.Complete(r.Memory, r.Before, r.After, library)
	case "describe":
		var reference cells.Reference
		if err := read("/reference.json", &reference); err != nil {
			return err
		}
		answer["text"] = reference.Describe(r.Memory, r.Before, r.After, packages)
	case "explain":
		answer["text"] = traceback.Cut(r.Crash)
	}
	return json.NewEncoder(os.Stdout).Encode(answer)
}

func read(file string, into any) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}
