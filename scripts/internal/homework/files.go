package homework

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/homework/gradebook"
	"github.com/prunelab/prunelab/scripts/internal/outfile"
)

// This file finds what the class has handed in. zip.go looks inside the zips.

// maxSubmission is many times a course notebook with all its outputs.
const maxSubmission = 64 << 20

var (
	// A browser may add .json or .txt to a notebook that it downloads, or put one in place of .ipynb.
	notebookName  = regexp.MustCompile(`(?i)\.ipynb(\.json|\.txt)?$`)
	notebookStart = regexp.MustCompile(`(?s)^\x{FEFF}?\s*\{.*"(cells|nbformat)"\s*:`)
)

// A file is one that was handed in, on the disk or in a zip.
type file struct {
	path   string // a zip counts as a folder: class.zip/ann/hw.ipynb
	below  string // the end of the path, from the folder or zip that the lecturer named
	sender gradebook.Sender

	isNotebook bool
	open       func() (io.ReadCloser, error)
}

func (f file) read() ([]byte, error) {
	in, err := f.open()
	if err != nil {
		return nil, err
	}
	defer in.Close()
	return io.ReadAll(in)
}

// startsLikeANotebook is true of a damaged one too, so that it gets a row.
func (f file) startsLikeANotebook() bool {
	in, err := f.open()
	if err != nil {
		return false
	}
	defer in.Close()
	start, _ := io.ReadAll(io.LimitReader(in, 1<<16))
	return notebookStart.Match(start)
}

var errTooLarge = fmt.Errorf("it is larger than %d MiB", maxSubmission>>20)

func onDisk(path string) file {
	return file{path: path, open: func() (io.ReadCloser, error) {
		switch info, err := os.Stat(path); {
		case err != nil:
			return nil, err
		case !info.Mode().IsRegular():
			return nil, errors.New("it is not a file")
		case info.Size() > maxSubmission:
			return nil, errTooLarge
		}
		return os.Open(path)
	}}
}

// unreadable stands for something that may hold a notebook, so that it gets a row which says why.
func unreadable(path string, why error) file {
	return file{path: path, isNotebook: true, open: func() (io.ReadCloser, error) { return nil, why }}
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") || name == "__MACOSX" }

// A finder lists each file once, but for hidden ones and the master. Close it once they have been read.
type finder struct {
	master string
	seen   map[string]bool
	files  []file
	links  []link
	zips   []io.Closer
}

// A link leads to a folder. top is the one that the lecturer named.
type link struct{ top, path string }

func (f *finder) Close() {
	for _, zip := range f.zips {
		_ = zip.Close() // it was only read
	}
}

// find lists each file in args, and each in or below each folder or zip there.
func (m *Master) find(args []string) (*finder, error) {
	f := &finder{master: outfile.RealPath(m.Path), seen: map[string]bool{}}
	for _, arg := range args {
		if err := f.addNamed(filepath.Clean(arg)); err != nil {
			f.Close()
			return nil, err
		}
	}
	// Links come last, so that work which can be reached in two ways goes by its own path.
	for i := 0; i < len(f.links); i++ { //nolint:intrange // walking adds to the list
		f.add(f.links[i].top, f.walk(f.links[i].top, f.links[i].path))
	}
	return f, nil
}

func (f *finder) addNamed(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		f.add(path, f.walk(path, path))
	case !f.isNew(outfile.RealPath(path)):
	case isZip(path):
		files, err := f.inZipOnDisk(path)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		f.add(path, files)
	default:
		named := onDisk(path)
		named.isNotebook = true // whatever its name
		f.add(filepath.Dir(path), []file{named})
	}
	return nil
}

// add notes who sent each of the files, which are below top. Its own name counts too, as it may be one student's.
func (f *finder) add(top string, files []file) {
	paths := make([]string, len(files))
	for i, found := range files {
		below, _ := filepath.Rel(top, found.path) // its path starts with top
		paths[i] = filepath.ToSlash(below)
	}
	for i, sender := range gradebook.Senders(filepath.Base(absolute(top)), paths) {
		files[i].below, files[i].sender = filepath.Base(absolute(top))+"/"+paths[i], sender
	}
	f.files = append(f.files, files...)
}

func (f *finder) isNew(place string) bool {
	defer func() { f.seen[place] = true }()
	return !f.seen[place]
}

func (f *finder) walk(top, dir string) (files []file) {
	place := outfile.RealFolder(dir)
	if !f.isNew(place + "/") {
		return nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		files = append(files, unreadable(dir, err))
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		info, err := os.Stat(path)
		switch isFolder := err == nil && info.IsDir(); {
		case isHidden(entry.Name()) || outfile.RealPath(path) == f.master:
		case entry.IsDir():
			files = append(files, f.walk(top, path)...)
		case isFolder && !isBelow(outfile.RealFolder(path), place): // a link upwards would bring in what lies beside the class
			f.links = append(f.links, link{top, path})
		case !f.isNew(outfile.RealPath(path)):
		case isZip(path) && err == nil && info.Mode().IsRegular():
			inside, err := f.inZipOnDisk(path)
			files = append(files, orUnreadable(path, inside, err)...)
		default:
			found := onDisk(path)
			found.isNotebook = notebookName.MatchString(path) || found.startsLikeANotebook()
			files = append(files, found)
		}
	}
	return files
}
