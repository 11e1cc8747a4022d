package homework

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/prunelab/prunelab/scripts/internal/atomicfile"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

const storeFormat = 1

// A store is a marking folder. It has a file for each submission that has been
// marked, named by the digest of its cells, so an interrupted marking can go on.
type store struct{ dir string }

type stored struct {
	Format  int      `json:"format"`
	Results []Result `json:"exercises"`
}

// markingFolder is named by everything but the submission that a verdict depends on:
// this program, the master, the options, Go, and the packages that cells import.
func (k *Marker) markingFolder() (store, error) {
	self, err := os.Executable()
	if err != nil {
		return store{}, err
	}
	program, err := os.Open(self)
	if err != nil {
		return store{}, err
	}
	defer program.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, program); err != nil {
		return store{}, err
	}
	fmt.Fprintf(sum, "%s %v %v %x", k.master.notebook.Digest(), k.master.students.ReachesHidden, k.Options, k.builder.fingerprint)
	s := store{tools.Dir(k.builder.root, "marking", fmt.Sprintf("%x", sum.Sum(nil)[:8]))}
	return s, os.MkdirAll(s.dir, 0o700) // it holds students' work and marks
}

func (s store) path(name string) string { return filepath.Join(s.dir, name+".json") }

// once does work, unless it has succeeded before in this folder.
func (s store) once(name string, work func() error) error {
	if _, err := os.Stat(s.path(name)); err == nil {
		return nil
	}
	if err := work(); err != nil {
		return err
	}
	return s.save(name, nil)
}

// load returns nothing for a submission that has not been marked, or whose file is damaged.
func (s store) load(name string) ([]Result, error) {
	var file stored
	data, err := os.ReadFile(s.path(name))
	if errors.Is(err, fs.ErrNotExist) || err == nil && json.Unmarshal(data, &file) != nil {
		return nil, nil //nolint:nilerr // marking it again mends both
	}
	if file.Format > storeFormat {
		return nil, fmt.Errorf("%s is a marking folder of format %d, and this prunelab reads up to %d: use a newer one", s.dir, file.Format, storeFormat)
	}
	return file.Results, err
}

func (s store) save(name string, results []Result) error {
	data, err := json.Marshal(stored{storeFormat, results})
	if err != nil {
		return err
	}
	return atomicfile.Write(s.path(name), data, 0o600)
}
