// Package course finds and writes course folders. A checkout is one too.
package course

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// ErrNotFound means that no course folder holds the given path.
var ErrNotFound = errors.New(`not inside a course folder: change to one, or make one with "prunelab init DIR"`)

var moduleLine = regexp.MustCompile(`(?m)^module\s+github\.com/prunelab/prunelab\s*$`)

// Find returns the absolute path of the course folder that is or holds path.
func Find(path string) (string, error) {
	dir, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	// One folder must have one name, however it is reached.
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	for {
		mod, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
		if _, err := os.Stat(filepath.Join(dir, markerName)); err == nil || moduleLine.Match(mod) {
			_, err := readMarker(dir)
			return dir, err
		}
		if dir == filepath.Dir(dir) {
			return "", ErrNotFound
		}
		dir = filepath.Dir(dir)
	}
}

// Notebooks lists the course's notebooks in reading order.
func Notebooks(root string) ([]string, error) {
	return NotebooksIn(filepath.Join(root, "notebooks"))
}

// NotebooksIn lists the notebooks in dir itself, by name, but for hidden ones.
func NotebooksIn(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	var paths []string
	for _, entry := range entries {
		if name := entry.Name(); filepath.Ext(name) == ".ipynb" && !strings.HasPrefix(name, ".") {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths, err
}

// Opening picks the notebook to begin with, or "" if there is none. It passes over those
// numbered 00, which prepare some readers for the course. The browser lab's welcome.js does the same.
func Opening(paths []string) string {
	for _, path := range paths {
		if !strings.HasPrefix(filepath.Base(path), "00-") {
			return path
		}
	}
	if len(paths) > 0 {
		return paths[0]
	}
	return ""
}
