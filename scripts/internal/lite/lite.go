// Package lite exports the browser lab: JupyterLite, the notebooks, and a kernel
// that runs Go's own compiler and linker as WebAssembly.
//
// The kernel's JavaScript is in kernel and worker, and its Go part in cells.
// They are taken from the course folder, as the packages are, so that all agree.
package lite

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/prunelab/prunelab/scripts/internal/atomicfile"
	"github.com/prunelab/prunelab/scripts/internal/export"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
	"github.com/prunelab/prunelab/scripts/internal/outfile"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

const (
	// folder is the lab's place in the output folder.
	folder = "lite"

	// mostBytes is the largest file that every common static host accepts.
	mostBytes = 25_000_000

	// sourceDir is this package's place in a course folder.
	sourceDir = "scripts/internal/lite"
)

// Options say where the lab goes.
type Options struct {
	Out     string
	Answers notebook.Answers

	// OnlyToWithhold changes the lab only where it has another version of a notebook from which something is now left out.
	OnlyToWithhold bool
}

// A Job is an export whose input has been read and found good.
type Job struct {
	opts      Options
	notebooks map[string][]byte // by file name
	warnings  []error
}

// Plan reads the notebooks and looks at the output folder, and changes nothing.
// Any error is a fault in what was asked for.
func Plan(paths []string, opts Options) (*Job, error) {
	job := &Job{opts: opts, notebooks: map[string][]byte{}}
	for _, path := range paths {
		if err := job.addNotebook(path); err != nil {
			return nil, err
		}
	}
	if len(job.notebooks) == 0 {
		return job, nil
	}
	if err := job.mayReplace(); err != nil {
		return nil, err
	}
	return job, job.folder().Check()
}

func (j *Job) dir(elem ...string) string {
	return filepath.Join(j.opts.Out, folder, filepath.Join(elem...))
}

func (j *Job) mayReplace() error {
	if _, err := os.Lstat(j.dir()); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return fmt.Errorf("cannot export to %s: %w", j.opts.Out, err)
	}
	if _, err := os.Stat(j.dir("extensions", "prunelab", "package.json")); err != nil {
		return fmt.Errorf("%s was not written by prunelab export, so it is left alone: move it, or choose another --out", j.dir())
	}
	return nil
}

func (j *Job) folder() outfile.Folder { return outfile.Folder{Path: j.dir(), Flag: "--out"} }

// Run builds the lab and links the pages beside it to it. It returns the paths
// of the pages that it wrote, the index last. Progress and warnings go to log.
func (j *Job) Run(ctx context.Context, root string, log io.Writer) ([]string, error) {
	if len(j.notebooks) == 0 {
		return nil, nil
	}
	if err := j.replaceLab(ctx, root, log); err != nil {
		return nil, err
	}
	linked, err := export.LinkLab(j.opts.Out, log)
	return append([]string{j.dir("index.html")}, linked...), err
}

// replaceLab leaves an earlier lab as it is until the new one is whole.
func (j *Job) replaceLab(ctx context.Context, root string, log io.Writer) error {
	if _, err := os.Stat(filepath.Join(root, sourceDir)); err != nil {
		return fmt.Errorf(`the course at %s has no browser kernel: make a new course folder with "prunelab init"`, root)
	}
	work, remove, err := atomicfile.DraftFolder(j.opts.Out)
	if err != nil {
		return err
	}
	defer remove()
	if work, err = filepath.Abs(work); err != nil {
		return err
	}
	draft := filepath.Join(work, folder)
	if err := j.build(ctx, root, work, draft, log); ctx.Err() != nil {
		return fmt.Errorf("interrupted, and %s was not changed: %w", j.dir(), ctx.Err())
	} else if err != nil {
		return err
	}

	if err := j.mayReplace(); err != nil {
		return err
	}
	return j.folder().Replace(draft, filepath.Join(work, "replaced"), isLecturers)
}

func (j *Job) build(ctx context.Context, root string, work, draft string, log io.Writer) error {
	contents := filepath.Join(work, "contents")
	if err := j.writeContents(contents, root, log); err != nil {
		return err
	}
	builder, err := jupyterLite.Install(ctx, root, log)
	if err != nil {
		return err
	}
	compiler, err := buildToolchain(ctx, root, log)
	if err != nil {
		return err
	}
	err = tools.Announce(log, "Building JupyterLite", func() error { return buildApp(ctx, builder, contents, draft) })
	if err != nil {
		return err
	}
	if err := compiler.write(filepath.Join(draft, "go")); err != nil {
		return err
	}
	if err := writeLicences(ctx, builder, compiler, draft); err != nil {
		return err
	}
	return checkSizes(draft)
}

func checkSizes(dir string) error {
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil && info.Size() > mostBytes {
			return tooLarge(filepath.Join(folder, name), info.Size())
		}
		return err
	})
}

func tooLarge(name string, size int64) error {
	return fmt.Errorf("%s takes %.1f MB, and a file of the lab may take %d MB", name, float64(size)/1e6, mostBytes/1_000_000)
}
