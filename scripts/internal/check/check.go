// Package check runs a notebook in a fresh kernel, and compares what it shows with what was saved.
package check

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"github.com/prunelab/prunelab/scripts/internal/atomicfile"
	"github.com/prunelab/prunelab/scripts/internal/cell"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

// DefaultTimeout is how long a cell may run.
const DefaultTimeout = 3 * time.Minute

// Options adjust a check. The zero value compares, with the default limits.
type Options struct {
	Update  bool          // save the new outputs, instead of comparing them
	Timeout time.Duration // for each cell

	outputWait time.Duration // for output that is still on its way when a cell has ended
}

// An Outcome says how a notebook passed.
type Outcome string

// The ways to pass.
const (
	Current  Outcome = "saved outputs are current"
	NoneKept Outcome = "no saved outputs to compare"
	Updated  Outcome = "saved outputs updated"
)

// A Failure is a cell that did not pass.
type Failure struct {
	Index  int // among all the notebook's cells, from 0
	Cell   notebook.Cell
	Cause  string
	Detail string // any number of lines
}

func (f *Failure) Error() string {
	where := fmt.Sprintf("cell %d", f.Index+1)
	if id := f.Cell.ID(); id != "" {
		where += fmt.Sprintf(" (id %s)", id)
	}
	lines := []string{where + ": " + f.Cause}
	for line := range strings.Lines(f.Detail) {
		lines = append(lines, strings.TrimRight(line, "\n"))
	}
	return strings.Join(append(lines, "the cell with: "+clip(cell.Opening(f.Cell.Source()), 0)), "\n    ")
}

// File checks the notebook at path. The error holds a [Failure] for the first
// cell that fails or, if all run, for each whose saved output is stale.
// A notebook that fails is never updated.
func File(ctx context.Context, python tools.Python, path string, opts Options) (Outcome, error) {
	before, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	saved, err := notebook.Parse(before)
	if err != nil {
		return "", err
	}
	if opts.Update {
		if err := writable(path); err != nil {
			return "", err
		}
		mendLineEnds(saved)
	}
	fresh, err := execute(ctx, python, saved, filepath.Dir(path), opts)
	if err != nil {
		return "", err
	}
	if opts.Update {
		return update(path, before, saved, fresh)
	}
	if !slices.ContainsFunc(saved.Cells, func(c notebook.Cell) bool { return len(c.Outputs()) > 0 }) {
		return NoneKept, nil
	}
	var stale []error
	for i, cell := range saved.Cells {
		if cell.Type() != "code" {
			continue
		}
		diff := savedFailure(cell.Outputs())
		if !cell.HasTag(notebook.TagVaries) {
			diff = difference(cell.Outputs(), fresh[i].Outputs())
		}
		if diff != "" {
			stale = append(stale, &Failure{i, cell, CauseStale, diff})
		}
	}
	return Current, errors.Join(stale...)
}

// writable respects a read-only file, which an update's rename would replace without asking.
func writable(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	// The system lets root write to any file, so the mode is looked at too.
	if info.Mode()&0o222 == 0 || unix.Access(path, unix.W_OK) != nil {
		return errors.New("it is read-only, so it was not updated")
	}
	return nil
}

// hasWindowsCommand reports whether a cell has a CRLF where it would stop the kernel, in JupyterLab too.
func hasWindowsCommand(source string) bool {
	_, commands := cell.Split(source)
	return slices.ContainsFunc(commands, func(c cell.Command) bool { return c.CRLF })
}

func mendLineEnds(nb *notebook.Notebook) {
	for i, source := range nb.Code() {
		if hasWindowsCommand(source) {
			nb.Cells[i].SetSource(strings.ReplaceAll(source, "\r\n", "\n"))
		}
	}
}

// update changes only outputs, execution counts and the note on the language.
func update(path string, before []byte, saved *notebook.Notebook, fresh []notebook.Cell) (Outcome, error) {
	for i, cell := range saved.Cells {
		if cell.Type() != "code" {
			continue
		}
		cell["execution_count"] = fresh[i]["execution_count"]
		if cell["outputs"] == nil || difference(cell.Outputs(), fresh[i].Outputs()) != "" {
			cell.SetOutputs(joinStreams(fresh[i].Outputs()))
		}
	}
	saved.SetLanguage()
	after, err := saved.Marshal()
	if err != nil || bytes.Equal(before, after) {
		return Current, err
	}
	if now, err := os.ReadFile(path); err != nil || !bytes.Equal(now, before) {
		return "", errors.New("the file changed while it ran, so it was not updated")
	}
	if err := atomicfile.Write(path, after, 0o644); err != nil {
		return "", fmt.Errorf("could not update it, and left it as it was: %w", err)
	}
	return Updated, nil
}
