package homework

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A zipLimit is held to the sizes that a zip declares. archive/zip fails on a file that outgrows its own.
type zipLimit struct {
	files int
	bytes uint64 // of the notebooks and zips in it, once unpacked. Other files are not read.
}

var (
	classLimit   = zipLimit{files: 20_000, bytes: 2 << 30}
	studentLimit = zipLimit{files: 1_000, bytes: maxSubmission} // for a zip inside a zip
)

func isZip(name string) bool { return strings.EqualFold(filepath.Ext(name), ".zip") }

func (f *finder) inZipOnDisk(at string) ([]file, error) {
	archive, err := zip.OpenReader(at)
	if err != nil {
		return nil, notAZip(err)
	}
	f.zips = append(f.zips, archive)
	files, err := inZip(at, &archive.Reader, classLimit)
	var all []file
	for _, found := range files {
		if isZip(found.path) && !found.isNotebook {
			inside, err := inZipInMemory(found)
			all = append(all, orUnreadable(found.path, inside, err)...)
		} else {
			all = append(all, found)
		}
	}
	return all, err
}

// inZipInMemory opens a student's own zip. One inside that is not opened.
func inZipInMemory(outer file) ([]file, error) {
	data, err := outer.read()
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, notAZip(err)
	}
	return inZip(outer.path, archive, studentLimit)
}

func notAZip(err error) error {
	if errors.Is(err, zip.ErrFormat) {
		return errors.New("it is not a whole zip file: its download may have been cut short")
	}
	return err
}

// orUnreadable keeps one student's bad or empty zip from stopping the class, or from passing unseen.
func orUnreadable(zip string, files []file, err error) []file {
	if err == nil && files == nil {
		err = errors.New("the zip is empty")
	}
	if err != nil {
		return []file{unreadable(zip, err)}
	}
	return files
}

func inZip(at string, archive *zip.Reader, limit zipLimit) (files []file, err error) {
	if len(archive.File) > limit.files {
		return nil, fmt.Errorf("the zip has %d files, and the limit is %d", len(archive.File), limit.files)
	}
	var size uint64
	taken := map[string]bool{}
	for _, entry := range archive.File {
		// No name may lead out of the zip, as feedback is laid out by these paths.
		name := path.Clean("/" + strings.ToValidUTF8(strings.ReplaceAll(entry.Name, `\`, "/"), "\uFFFD"))
		if entry.FileInfo().IsDir() || name == "/" || slices.ContainsFunc(strings.Split(name, "/"), isHidden) {
			continue
		}
		for taken[name] { // a zip can hold two files of one name
			name = strings.TrimSuffix(name, path.Ext(name)) + " (again)" + path.Ext(name)
		}
		taken[name] = true
		found := file{path: filepath.Join(at, name), open: func() (io.ReadCloser, error) {
			const encrypted = 1
			if entry.Flags&encrypted != 0 {
				return nil, errors.New("it is locked by a password")
			} else if entry.UncompressedSize64 > maxSubmission {
				return nil, errTooLarge
			}
			return entry.Open()
		}}
		found.isNotebook = notebookName.MatchString(name) || found.startsLikeANotebook()
		if (found.isNotebook || isZip(name)) && entry.UncompressedSize64 <= maxSubmission {
			size += entry.UncompressedSize64
		}
		if size > limit.bytes {
			return nil, fmt.Errorf("the zip's notebooks come to more than %d MiB, which is the limit", limit.bytes>>20)
		}
		files = append(files, found)
	}
	return files, nil
}
