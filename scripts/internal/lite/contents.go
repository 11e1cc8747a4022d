package lite

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
	"github.com/prunelab/prunelab/scripts/internal/outfile"
)

func (j *Job) addNotebook(path string) error {
	name := filepath.Base(path)
	earlier, err := os.ReadFile(j.dir("files", name))
	if j.opts.OnlyToWithhold && err != nil {
		return nil //nolint:nilerr // the lab does not have it
	}
	// JupyterLite puts a name into addresses as it is, and lists no hidden file.
	if strings.ContainsAny(name, `%#?:\`) || strings.HasPrefix(name, ".") || filepath.Ext(name) != ".ipynb" {
		return fmt.Errorf(`%s: the lab needs a name that ends in .ipynb, does not start with a dot, and has none of %% # ? : \`, path)
	}
	if j.notebooks[name] != nil {
		return fmt.Errorf("%s: the lab already has a notebook called %s", path, name)
	}
	saved, err := notebook.Read(path)
	if err != nil {
		return err
	}
	shown, err := saved.ForStudents(path, j.opts.Answers)
	if err == nil && j.opts.OnlyToWithhold {
		if !shown.Withheld && !shown.HasRemoved {
			return nil
		} else if !holdsAnswers(earlier) { // it must not gain answers that she has not asked for
			shown, err = saved.ForStudents(path, notebook.NoAnswers)
		}
	}
	if err != nil {
		return err
	}
	nb, missing := shown.File(j.opts.Out)
	trust(nb)
	data, err := nb.Marshal()
	switch {
	case err != nil:
		return err
	case j.opts.OnlyToWithhold && bytes.Equal(data, earlier):
		return nil
	case len(data) > mostBytes:
		return tooLarge(path, int64(len(data)))
	case missing != nil: // she may have put it among the lab's files
		j.warnings = append(j.warnings, missing)
	}
	j.notebooks[name] = data
	return outfile.File{Path: j.dir("files", name), Origin: shown.Origin(j.opts.Out), Flag: "--out", StampOf: stampOf}.Check()
}

func holdsAnswers(data []byte) bool {
	nb, err := notebook.Parse(data)
	if err != nil {
		return false
	}
	shown, _ := nb.ForStudents("", notebook.WithAnswers)
	return shown != nil && (shown.HasAnswers || shown.HasNotes)
}

// stampOf takes a notebook with no stamp for an earlier release's, if it is trusted as only an export leaves it.
func stampOf(data []byte) (outfile.Stamp, bool) {
	if stamp, ok := notebook.StampOf(data); ok {
		return stamp, true
	}
	nb, err := notebook.Parse(data)
	return outfile.Stamp{}, err == nil && !slices.ContainsFunc(nb.Cells, func(c notebook.Cell) bool { return c.Type() == "code" && !c.IsTrusted() })
}

// trust lets the saved steppers work on opening. It is also what JupyterLab would write: a notebook that
// changed on opening would be saved as the student's work, and hide the lecturer's later versions from her.
func trust(nb *notebook.Notebook) {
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
	for _, warning := range j.warnings {
		fmt.Fprintln(log, warning)
	}
	return nil
}

// isLecturers reports whether a file of the lab is one that she may add, change or delete.
func isLecturers(name string) bool {
	return strings.HasPrefix(name, "files/") && !strings.HasPrefix(name, "files/docs/")
}
