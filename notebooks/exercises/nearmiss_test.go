package exercises_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestNearMisses makes each edit of nearMisses in the notebook's own model answer, and runs the check on the result.
// An edit may pass only if a judge in testdata/nearmiss finds it right. A judge is asked about its exercise's
// refused edits too, which shows that it can fail. An exercise with no edit that passes needs no judge.
func TestNearMisses(t *testing.T) {
	t.Parallel()
	program := buildNearMisses(t)
	judged, err := exec.CommandContext(t.Context(), program).Output()
	if err != nil {
		t.Fatal(err)
	}
	for check, edits := range nearMisses {
		for i, e := range edits {
			t.Run(check+"/"+e.to, func(t *testing.T) {
				name := editedName(check, i)
				if right := slices.Contains(strings.Fields(string(judged)), name); right != (e.refusal == stillRight) {
					t.Errorf("brute force finds it right: %t", right)
				}
				cmd := exec.CommandContext(t.Context(), program, name)
				output, err := cmd.CombinedOutput()
				if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
					t.Fatal(err)
				}
				wantVerdict(t, e.refusal, string(output), cmd.ProcessState.ExitCode())
			})
		}
	}
}

func editedName(check string, i int) string { return fmt.Sprint("edited", check, i) }

// editedHeader has what the model answers need.
const editedHeader = `package main

import (
	"math"
	"math/bits"
	"slices"

	"github.com/prunelab/prunelab/notebooks/exercises"
	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/cover"
	"github.com/prunelab/prunelab/pkg/nb"
	"github.com/prunelab/prunelab/pkg/search"
)

type Fill struct{ Row, Col, Box, Digit int }

`

// buildNearMisses builds one program that has every model answer, and every edit of it.
func buildNearMisses(t *testing.T) (program string) {
	t.Helper()
	var code strings.Builder
	code.WriteString(editedHeader)
	for _, m := range readModels(t) {
		if len(nearMisses[m.check]) < 3 {
			t.Errorf("%s needs at least three near misses", m.check)
		}
		code.WriteString(m.code)
		judged := slices.ContainsFunc(nearMisses[m.check], func(e modelEdit) bool { return e.refusal == stillRight })
		for i, e := range nearMisses[m.check] {
			if count := strings.Count(m.code, e.from); count != 1 {
				t.Fatalf("%s has %q %d times, and an edit needs it once", m.name, e.from, count)
			}
			name := editedName(m.check, i)
			code.WriteString(strings.ReplaceAll(strings.Replace(m.code, e.from, e.to, 1), m.name, name))
			fmt.Fprintf(&code, "func init() { checks[%q] = func() { exercises.%s(%[1]s) } }\n", name, m.check)
			if judged && !strings.Contains(e.refusal, "does not end") { // a judge would not survive it
				fmt.Fprintf(&code, "func init() { judges[%q] = func() bool { return judge%s(%[1]s, %[3]s) } }\n", name, m.check, m.name)
			}
		}
	}
	dir := t.TempDir()
	if err := errors.Join(os.CopyFS(dir, os.DirFS("testdata/nearmiss")), os.WriteFile(filepath.Join(dir, "edited.go"), []byte(code.String()), 0o600)); err != nil {
		t.Fatal(err)
	}
	program = filepath.Join(dir, "nearmiss")
	files, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	if output, err := exec.CommandContext(t.Context(), "go", append([]string{"build", "-o", program}, files...)...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return program
}

// A modelAnswer is a function in a notebook, and the check that the notebook gives it to.
type modelAnswer struct{ name, code, check string }

// readModels reads the answer cells of notebooks 01 to 06.
func readModels(t *testing.T) (models []modelAnswer) {
	t.Helper()
	paths, _ := filepath.Glob("../0[1-6]-*.ipynb")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var notebook struct{ Cells []struct{ Source []string } }
		if err := json.Unmarshal(data, &notebook); err != nil {
			t.Fatal(err)
		}
		for _, cell := range notebook.Cells {
			declarations, call, _ := strings.Cut(strings.Join(cell.Source, ""), "%%\nnb.ModelAnswer(")
			if _, call, found := strings.Cut(call, "exercises."); found {
				check, rest, _ := strings.Cut(call, "(")
				name, _, _ := strings.Cut(rest, ")")
				_, code, _ := strings.Cut(declarations, "func "+name)
				models = append(models, modelAnswer{name, "func " + name + code, check})
			}
		}
	}
	return models
}
