package homework

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/prunelab/prunelab/scripts/internal/check"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
	"github.com/prunelab/prunelab/scripts/internal/outfile"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

// A Handout is a students' copy that is yet to be tried and written.
type Handout struct {
	Remarks []string // tell the lecturer what was guessed

	notebook *notebook.Notebook
	file     outfile.File
}

// Handout returns the students' copy, untried, for a file in dir.
func (m *Master) Handout(dir string) (*notebook.Notebook, error) {
	nb, err := m.students.File(dir)
	return nb, errors.Join(m.Unclear, err)
}

// PlanHandout makes the students' copy, and sees that it may go to path.
func (m *Master) PlanHandout(path string) (*Handout, error) {
	if outfile.RealPath(path) == outfile.RealPath(m.Path) {
		return nil, fmt.Errorf("the students' copy would replace the master, %s: choose another --out", path)
	}
	nb, err := m.Handout(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	file := outfile.File{Path: path, Origin: m.students.Origin(filepath.Dir(path)), Flag: "--out", StampOf: notebook.StampOf}
	return &Handout{m.students.Remarks, nb, file}, file.Check()
}

// Assign writes the students' copy, once it has seen that the model answers are
// right, that the starters are not, and that the copy runs in the course's Jupyter.
func (k *Marker) Assign(ctx context.Context, jupyter tools.Python, handout *Handout) error {
	// The run's failure is reported last, as a fault in an exercise has a clearer message.
	running, stop := context.WithCancel(ctx)
	defer stop()
	ran := make(chan error)
	go func() { ran <- runAlone(running, jupyter, handout.notebook) }()
	if err := k.confirmExercises(ctx, handout.notebook); err != nil {
		stop()
		<-ran
		return err
	}
	if err := <-ran; err != nil {
		return fmt.Errorf("%s: the students' copy, which has no hidden checks or model answers, does not run: %w", k.master.Path, err)
	}
	data, err := handout.notebook.Marshal()
	if err != nil {
		return err
	}
	return handout.file.Write(data)
}

func (k *Marker) confirmExercises(ctx context.Context, handout *notebook.Notebook) error {
	if err := k.confirmModels(ctx); err != nil {
		return err
	}
	for i, result := range k.grade(ctx, k.master.submissionOf(handout)) {
		if err := cmp.Or(ctx.Err(), k.expect("the starter of", k.master.Exercises[i], result, NotAttempted)); err != nil {
			return err
		}
	}
	return nil
}

// runAlone runs a notebook in an empty folder, as a student will.
func runAlone(ctx context.Context, jupyter tools.Python, nb *notebook.Notebook) error {
	dir, err := os.MkdirTemp("", "prunelab-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "homework.ipynb")
	if err := nb.Write(path); err != nil {
		return err
	}
	_, err = check.File(ctx, jupyter, path, check.Options{})
	return err
}
