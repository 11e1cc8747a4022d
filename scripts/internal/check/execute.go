package check

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/prunelab/prunelab/scripts/internal/jupyter"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

//go:embed nbconvert_config.py
var nbconvertConfig []byte

// execute runs the notebook's code in dir, and returns one cell for each of its cells.
func execute(ctx context.Context, python tools.Python, saved *notebook.Notebook, dir string, opts Options) ([]notebook.Cell, error) {
	// nbconvert gets the code alone, so no tag or metadata can excuse a cell or choose another kernel.
	sources := saved.Code()
	input, err := notebook.New(sources...).Marshal()
	if err != nil {
		return nil, err
	}
	timeout := seconds(cmp.Or(opts.Timeout, DefaultTimeout))
	cmd, err := jupyter.Nbconvert(ctx, python, "--stdin", "--stdout", "--to=notebook", "--execute",
		"--ExecutePreprocessor.kernel_name="+tools.KernelName,
		fmt.Sprint("--ExecutePreprocessor.timeout=", timeout),
		fmt.Sprint("--ExecutePreprocessor.iopub_timeout=", seconds(cmp.Or(opts.outputWait, 30*time.Second))))
	if err != nil {
		return nil, err
	}
	defer cmd.Close()
	config := filepath.Join(cmd.Scratch, "config.py")
	if err := os.WriteFile(config, nbconvertConfig, 0o600); err != nil {
		return nil, err
	}
	cmd.Args = append(cmd.Args, "--config="+config)
	cmd.Dir, cmd.Stdin = dir, bytes.NewReader(input)

	output, log, runErr := runToFiles(cmd)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	for _, entry := range readJournal(filepath.Join(cmd.Scratch, "cells.jsonl")) {
		cause, detail := diagnose(entry.Cell.Outputs())
		if !entry.Ended {
			cause, detail = diagnoseUnended(log, timeout)
		}
		if cause == causeCompile {
			detail = strings.TrimSpace(detail + "\n" + syntaxHint(sources[entry.Index]))
		}
		if cause == "" && unattemptedModel(saved.Cells[entry.Index], entry.Cell.Outputs()) {
			cause, detail = "a model answer is not attempted", `a cell tagged "answer" still calls nb.Todo`
		}
		if cause != "" && hasWindowsCommand(sources[entry.Index]) {
			cause, detail = "Windows line ends", `the kernel cannot read a % or ! line that ends in CRLF; "prunelab check --update" changes them to LF`
		}
		if cause != "" {
			return nil, &Failure{entry.Index, saved.Cells[entry.Index], cause, detail}
		}
	}
	if runErr != nil {
		return nil, fmt.Errorf("nbconvert could not run it: %w\n%s", runErr, tools.Tail(withoutTracebacks(log), 12))
	}
	fresh, err := notebook.Parse(output)
	if err != nil {
		return nil, fmt.Errorf("nbconvert's result: %w", err)
	}
	if len(fresh.Cells) != len(saved.Cells) {
		return nil, fmt.Errorf("nbconvert returned %d cells of %d", len(fresh.Cells), len(saved.Cells))
	}
	return fresh.Cells, nil
}

func seconds(d time.Duration) int { return int(math.Ceil(d.Seconds())) }

// runToFiles collects output in files, as a process that a cell leaves behind would hold a pipe open.
func runToFiles(cmd *tools.Cmd) (stdout []byte, stderr string, err error) {
	var files [2]*os.File
	for i := range files {
		if files[i], err = os.CreateTemp(cmd.Scratch, "output"); err != nil {
			return nil, "", err
		}
		defer files[i].Close()
	}
	cmd.Stdout, cmd.Stderr = files[0], files[1]
	if err = cmd.Run(); err == nil {
		stdout, err = os.ReadFile(files[0].Name())
	}
	log, _ := os.ReadFile(files[1].Name()) // it only adds detail to an error
	return stdout, string(log), err
}

// A journalEntry is the last word of nbconvert_config.py on one cell.
type journalEntry struct {
	Index int
	Ended bool
	Cell  notebook.Cell
}

// readJournal returns the cells that were started, in order. There are none if the kernel never came up.
func readJournal(path string) []journalEntry {
	data, _ := os.ReadFile(path)
	var entries []journalEntry
	for line := range bytes.Lines(data) {
		var entry journalEntry
		if json.Unmarshal(line, &entry) != nil {
			break
		}
		if n := len(entries); n > 0 && entries[n-1].Index == entry.Index {
			entries = entries[:n-1]
		}
		entries = append(entries, entry)
	}
	return entries
}

// withoutTracebacks drops the frames of Python's tracebacks, and keeps their messages.
func withoutTracebacks(log string) string {
	var kept strings.Builder
	for line := range strings.Lines(log) {
		if !strings.HasPrefix(line, "  ") && !strings.HasPrefix(line, "Traceback") && strings.TrimSpace(line) != "" {
			kept.WriteString(line)
		}
	}
	return kept.String()
}
