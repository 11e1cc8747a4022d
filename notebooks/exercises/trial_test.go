package exercises_test

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/pkg/nb"
)

// An answer is one attempt at an exercise. refusal is part of what the check must say, and empty if it is right.
type answer[F any] struct {
	name    string
	code    F
	refusal string
}

const answerVariable = "PRUNELAB_TEST_ANSWER"

// runCell runs cell in a process of its own, since a refusal ends it. Within that process it does not return.
func runCell(t *testing.T, cell func()) (output string, exit int) {
	t.Helper()
	if os.Getenv(answerVariable) == t.Name() {
		cell()
		os.Exit(0)
	}
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+strings.ReplaceAll(t.Name(), "/", "$/^")+"$")
	cmd.Env = append(os.Environ(), answerVariable+"="+t.Name())
	out, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatal(err)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

// tryAnswers holds a check to at least three wrong answers, and two right ones.
func tryAnswers[F any](t *testing.T, check func(F), answers ...answer[F]) {
	t.Parallel()
	wrong := 0
	for _, a := range answers {
		if a.refusal != "" {
			wrong++
		}
		t.Run(a.name, func(t *testing.T) {
			output, exit := runCell(t, func() { nb.Exercise("Ex", func() { check(a.code) }) })
			wantVerdict(t, a.refusal, output, exit)
		})
	}
	if wrong < 3 || len(answers)-wrong < 2 {
		t.Errorf("only %d wrong answers and %d right ones", wrong, len(answers)-wrong)
	}
}

// wantVerdict holds the end of a cell to one refusal with those words, or to "done" if there are none.
func wantVerdict(t *testing.T, refusal, output string, exit int) {
	t.Helper()
	done := strings.Contains(output, "✓ Ex: done.")
	switch {
	case refusal == "" && (exit != 0 || !done):
		t.Errorf("a right answer got exit code %d and\n%s", exit, output)
	case refusal != "" && (exit != 1 || done || strings.Count(output, refusal) != 1 || strings.Count(output, "✗") != 1):
		t.Errorf("want one refusal with %q, got exit code %d and\n%s", refusal, exit, output)
	default:
		t.Log(output)
	}
}

const (
	saidTrue  = "Your code answered true, and the right answer is false."
	saidFalse = "Your code answered false, and the right answer is true."
)

func abs(x int) int { return max(x, -x) }
