package lesson_test

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/prunelab/prunelab/notebooks/lesson"
	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/nb"
	"github.com/prunelab/prunelab/pkg/queens"
)

func pressStop() {
	ctx := nb.Context()
	if err := syscall.Kill(os.Getpid(), syscall.SIGINT); err != nil {
		panic(err)
	}
	<-ctx.Done()
}

func complete(diagram string) func() {
	return func() { lesson.CompleteQueens(nb.Must(board.Parse(diagram)), 1000) }
}

var cells = map[string]struct {
	run          func()
	says, avoids []string
	fails        bool
}{
	"solved":        {run: func() { lesson.ExploreQueens(4, 100) }, says: []string{"The first solution\n.Q..\n"}},
	"none":          {run: func() { lesson.ExploreQueens(3, 100) }, says: []string{"There is no solution"}},
	"out of budget": {run: func() { lesson.ExploreQueens(30, 100) }, says: []string{"budget of 100", "there may be one"}, avoids: []string{"no solution", "stop button"}},
	"stopped":       {run: func() { pressStop(); lesson.ExploreQueens(30, 100) }, says: []string{"stop button", "there may be one"}, avoids: []string{"no solution", "budget"}},
	"too large":     {run: func() { lesson.ExploreQueens(65, 100) }, says: []string{"from 1 to 64"}, fails: true},

	"own, solved":        {run: complete("4/4/4/2Q1"), says: []string{"Solved: the columns by row are 1 3 0 2."}, avoids: []string{"no solution"}},
	"own, none":          {run: complete("Q3/4/4/4"), says: []string{"has no solution"}, avoids: []string{"outline of a queen on row 0", "remove it"}},
	"own, out of budget": {run: func() { lesson.CompleteQueens(queens.Board(30, nil), 40) }, says: []string{"budget of 40", "there may be one"}, avoids: []string{"no solution"}},
	"own, stopped":       {run: func() { pressStop(); complete("Q3/4/4/4")() }, says: []string{"stop button", "there may be one"}, avoids: []string{"no solution", "budget"}},
	"own, clashing":      {run: complete("Q3/1Q2/4/4"), says: []string{"attack each other"}, avoids: []string{"goroutine"}, fails: true},
}

// The stop button and a refusal both last for the rest of a process, so each cell gets its own.
func TestMain(m *testing.M) {
	if name := os.Getenv("LESSON_CELL"); name != "" {
		cells[name].run()
		return
	}
	m.Run()
}

func TestEachEndingIsToldTruly(t *testing.T) {
	for name, cell := range cells {
		cmd := exec.CommandContext(t.Context(), os.Args[0])
		cmd.Env = append(cmd.Environ(), "LESSON_CELL="+name)
		out, err := cmd.CombinedOutput()
		if (err != nil) != cell.fails {
			t.Errorf("%s: the error is %v", name, err)
		}
		for _, text := range cell.says {
			if !strings.Contains(string(out), text) {
				t.Errorf("%s: no %q in\n%s", name, text, out)
			}
		}
		for _, text := range cell.avoids {
			if strings.Contains(string(out), text) {
				t.Errorf("%s: %q in\n%s", name, text, out)
			}
		}
	}
}
