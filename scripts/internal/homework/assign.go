package homework

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/prunelab/prunelab/scripts/internal/check"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

// MayAssignTo returns an error unless path is free, or is a students' copy in which nobody has typed.
func MayAssignTo(path string) error {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if old, err := notebook.Read(path); err != nil || !isUntouchedHandout(old) {
		return fmt.Errorf("%s is there already, and is not a students' copy as assign wrote it: move it, or choose another --out", path)
	}
	return nil
}

// Assign writes the students' copy at path, once it has seen that the model answers are
// right, that the starters are not, and that the copy runs in the course's Jupyter.
// The remarks tell the lecturer what was guessed.
func (k *Marker) Assign(ctx context.Context, jupyter tools.Python, path string) (remarks []string, err error) {
	handout, remarks, err := k.master.handout()
	if err != nil {
		return nil, err
	}
	// The run's failure is reported last, as a fault in an exercise has a clearer message.
	running, stop := context.WithCancel(ctx)
	defer stop()
	ran := make(chan error)
	go func() { ran <- runAlone(running, jupyter, handout) }()
	if err := k.confirmExercises(ctx, handout); err != nil {
		stop()
		<-ran
		return nil, err
	}
	if err := <-ran; err != nil {
		return nil, fmt.Errorf("%s: the students' copy, which has no hidden checks or model answers, does not run: %w", k.master.Path, err)
	}
	if err := MayAssignTo(path); err != nil {
		return nil, err
	}
	return remarks, handout.Write(path)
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
