package outfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// folderStamp has the digest of each file that a command wrote in a folder.
const folderStamp = "prunelab-wrote.json"

// A Folder is one that a command builds whole, and to which its user may add files.
type Folder struct {
	Path string
	Flag string // as in a [File]
}

// written is nil for a folder of an earlier release, whose files are all taken for the command's.
func (f Folder) written() (digests map[string]string) {
	data, _ := os.ReadFile(filepath.Join(f.Path, folderStamp))
	_ = json.Unmarshal(data, &digests)
	return digests
}

func (f Folder) refusal(name string, why error) error {
	return File{Path: filepath.Join(f.Path, name), Flag: f.Flag}.Refusal(why)
}

// Check returns an error that names each of the command's files that has been changed since.
func (f Folder) Check() error {
	var changed []error
	written := f.written()
	for _, name := range slices.Sorted(maps.Keys(written)) {
		if data, err := os.ReadFile(filepath.Join(f.Path, name)); err == nil && digest(data) != written[name] {
			changed = append(changed, f.refusal(name, ErrChanged))
		}
	}
	return errors.Join(changed...)
}

// Replace puts draft in the folder's place, with the files that the user has added, and moves the old folder to bin.
// isHers picks the files of draft that she may change, since they came from the old folder or have their own stamps.
func (f Folder) Replace(draft, bin string, isHers func(name string) bool) error {
	if err := f.Check(); err != nil {
		return err
	}
	digests := map[string]string{}
	err := eachFile(draft, func(name string) error {
		data, err := os.ReadFile(filepath.Join(draft, name))
		if !isHers(name) {
			digests[name] = digest(data)
		}
		return err
	})
	if err != nil {
		return err
	}
	stamp, _ := json.Marshal(digests) // strings cannot fail
	if err := os.WriteFile(filepath.Join(draft, folderStamp), stamp, 0o644); err != nil {
		return err
	}
	if err := f.copyAdded(draft, digests, isHers); err != nil {
		return err
	}
	if err := os.Rename(f.Path, bin); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.Rename(draft, f.Path)
}

func (f Folder) copyAdded(draft string, fresh map[string]string, isHers func(name string) bool) error {
	written := f.written()
	return eachFile(f.Path, func(name string) error {
		target := filepath.Join(draft, name)
		if written[name] != "" || written == nil && !isHers(name) {
			return nil
		} else if fresh[name] != "" {
			return f.refusal(name, ErrForeign)
		} else if _, err := os.Lstat(target); err == nil {
			return nil
		}
		data, err := os.ReadFile(filepath.Join(f.Path, name))
		if err != nil {
			return fmt.Errorf("cannot keep a file that was added to %s: %w", f.Path, err)
		}
		return errors.Join(os.MkdirAll(filepath.Dir(target), 0o755), os.WriteFile(target, data, 0o644))
	})
}

// eachFile visits the files below dir, which need not exist.
func eachFile(dir string, visit func(name string) error) error {
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == "." && errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil || entry.IsDir():
			return err
		}
		return visit(name)
	})
}
