package lite

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/course"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

func (j *Job) addNotebook(path string) error {
	name := filepath.Base(path)
	// JupyterLite puts a name into addresses as it is, and lists no hidden file.
	if strings.ContainsAny(name, `%#?:\`) || strings.HasPrefix(name, ".") || filepath.Ext(name) != ".ipynb" {
		return fmt.Errorf(`%s: the lab needs a name that ends in .ipynb, does not start with a dot, and has none of %% # ? : \`, path)
	}
	if j.notebooks[name] != nil {
		return fmt.Errorf("%s: the lab already has a notebook called %s", path, name)
	}
	nb, err := notebook.Read(path)
	if err != nil {
		return err
	}
	if j.opts.NoAnswers {
		for _, remark := range nb.RemoveAnswers() {
			j.remarks = append(j.remarks, path+": "+remark)
		}
	}
	adapt(nb)
	if j.notebooks[name], err = nb.Marshal(); err == nil && len(j.notebooks[name]) > mostBytes {
		return tooLarge(path, int64(len(j.notebooks[name])))
	}
	return err
}

// adapt lets the saved steppers work on opening. It also writes what JupyterLab
// would: a notebook that changed on opening would be saved as the student's
// work, and hide the lecturer's later versions from her.
func adapt(nb *notebook.Notebook) {
	nb.UseKernel()
	for _, cell := range nb.Cells {
		if cell.Type() == "code" {
			cell.Trust()
		}
	}
}

// writeContents gathers what the lab's file browser shows: the files of an
// earlier export, the notebooks, and the manual.
func (j *Job) writeContents(dir, root string, log io.Writer) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if err := os.CopyFS(dir, os.DirFS(j.dir("files"))); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for name, data := range j.notebooks {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			return err
		}
	}
	if err := writeManual(dir, root); err != nil {
		return err
	}
	for _, remark := range j.remarks {
		fmt.Fprintln(log, remark)
	}
	if j.opts.NoAnswers {
		j.warnOfKeptAnswers(log)
	}
	return nil
}

func (j *Job) warnOfKeptAnswers(log io.Writer) {
	earlier, _ := course.NotebooksIn(j.dir("files")) // a first export has none
	for _, path := range earlier {
		nb, err := notebook.Read(path)
		if err == nil && j.notebooks[filepath.Base(path)] == nil && slices.ContainsFunc(nb.Cells, notebook.Cell.IsAnswer) {
			fmt.Fprintf(log, "%s is from an earlier export, and still holds answers.\n", path)
		}
	}
}
