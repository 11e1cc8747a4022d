package homework

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
	"github.com/prunelab/prunelab/scripts/internal/outfile"
)

// maxSubmission is many times a course notebook with all its outputs.
const maxSubmission = 64 << 20

var (
	// A browser may add .json or .txt to a notebook that it downloads, or put one in place of .ipynb.
	notebookName  = regexp.MustCompile(`(?i)\.ipynb(\.json|\.txt)?$`)
	notebookStart = regexp.MustCompile(`(?s)^\x{FEFF}?\s*\{.*"(cells|nbformat)"\s*:`)
)

// FindSubmissions lists each file in args, and each notebook in or below each
// folder, once. It also lists the other files in those folders, but for hidden ones.
func (m *Master) FindSubmissions(args []string) (files, others []string, err error) {
	f := finder{master: outfile.RealPath(m.Path), seen: map[string]bool{}}
	for _, arg := range args {
		if info, err := os.Stat(arg); err != nil {
			return nil, nil, err
		} else if info.IsDir() {
			f.walk(arg)
		} else {
			f.add(&f.files, arg)
		}
	}
	// Links come last, so that work which can be reached in two ways goes by its own path.
	for i := 0; i < len(f.links); i++ { //nolint:intrange // walking adds to the list
		f.walk(f.links[i])
	}
	if len(f.files) == 0 {
		return nil, nil, fmt.Errorf("there is no submission in %s", strings.Join(args, ", "))
	}
	return f.files, f.others, nil
}

type finder struct {
	master               string
	seen                 map[string]bool
	files, others, links []string
}

func (f *finder) add(list *[]string, path string) {
	if place := outfile.RealPath(path); !f.seen[place] {
		f.seen[place], *list = true, append(*list, path)
	}
}

func (f *finder) walk(dir string) {
	place := outfile.RealFolder(dir)
	if f.seen[place+"/"] {
		return
	}
	f.seen[place+"/"] = true
	entries, err := os.ReadDir(dir)
	if err != nil { // its row will say why
		f.add(&f.files, dir)
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		info, err := os.Stat(path)
		switch isFolder := err == nil && info.IsDir(); {
		case strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__MACOSX" || outfile.RealPath(path) == f.master:
		case entry.IsDir():
			f.walk(path)
		case isFolder && !isBelow(outfile.RealFolder(path), place): // a link upwards would bring in what lies beside the class
			f.links = append(f.links, path)
		case notebookName.MatchString(path) || err == nil && info.Mode().IsRegular() && startsLikeANotebook(path):
			f.add(&f.files, path)
		default:
			f.add(&f.others, path)
		}
	}
}

// startsLikeANotebook is true of a damaged one too, so that it gets a row.
func startsLikeANotebook(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 1<<16))
	return notebookStart.Match(start)
}

// readSubmission's error goes in the submission's row.
func (m *Master) readSubmission(path string) (*submission, error) {
	var data []byte
	info, err := os.Stat(path)
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		err = errors.New("it is not a file")
	case info.Size() > maxSubmission:
		err = fmt.Errorf("it is larger than %d MiB", maxSubmission>>20)
	case strings.EqualFold(filepath.Ext(path), ".zip"):
		err = errors.New("it is a zip archive: unpack it, and mark the folder")
	default:
		data, err = os.ReadFile(path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot be read: %w", err)
	}
	nb, err := notebook.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("damaged file: %w", err)
	}
	for i, cell := range nb.Cells {
		if !slices.Contains([]string{"code", "markdown", "raw"}, cell.Type()) { // it may hold an answer
			return nil, fmt.Errorf("damaged file: cell %d has the unknown type %q", i+1, cell.Type())
		}
	}
	s := m.submissionOf(nb)
	if !s.isFor(m) {
		return nil, errors.New("wrong notebook: it has none of this homework's exercises")
	}
	return s, nil
}
