// Package outfile keeps a command from replacing a file that it did not write, that has been
// changed since, or that it made of something else.
//
// Each file carries a [Stamp] of its own, so nothing depends on a list that could be lost.
// page.go, beside.go and folder.go have the stamps of those kinds, and package notebook has a notebook's.
package outfile

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/prunelab/prunelab/scripts/internal/atomicfile"
)

// An Origin says what a file was made of, in several ways. They are digests, as the file may be published.
type Origin []string

// OriginOf is that of a file in dir which is made of the sources. It holds if
// dir is moved, or if dir and the sources are moved together.
func OriginOf(dir string, sources ...string) Origin {
	var absolute, relative []string
	for _, source := range sources {
		place := RealPath(source)
		way, _ := filepath.Rel(RealFolder(dir), place) // both are absolute
		absolute, relative = append(absolute, place), append(relative, way)
	}
	return append(Named(absolute...), Named(relative...)...)
}

// Named is the origin of whatever is made of something that has these names wherever it is.
func Named(names ...string) Origin { return Origin{digest(fmt.Appendf(nil, "%q", names))[:16]} }

// WithMarksByHand is the origin of a file that holds a lecturer's own marks too. One without them does not replace it.
func (o Origin) WithMarksByHand() Origin { return append(slices.Clone(o), o.byHand()...) }

func (o Origin) byHand() (keys Origin) {
	for _, key := range o {
		keys = append(keys, Named(key, "by hand")...)
	}
	return keys
}

// Matches reports whether the two may be the same. An empty origin is unknown, and matches any.
func (o Origin) Matches(other Origin) bool {
	return len(o) == 0 || len(other) == 0 || slices.ContainsFunc(o, func(key string) bool { return slices.Contains(other, key) })
}

// A Stamp is what a file says of its own making.
type Stamp struct {
	Origin  Origin
	Changed bool // since it was written
}

// The reasons not to replace a file.
var (
	ErrForeign     = errors.New("was not written by this version of this command")
	ErrChanged     = errors.New("has been changed since it was written")
	ErrOtherOrigin = errors.New("was made of another notebook")
)

// A File is one that a command means to write.
type File struct {
	Path   string
	Origin Origin
	Flag   string // the one that chose the path, such as "--out"

	// StampOf reads the stamp of what is there, and reports whether it has one.
	StampOf func(data []byte) (Stamp, bool)
}

// Check returns an error that says what is in the way, unless writing f would lose nothing.
func (f File) Check() error {
	info, err := os.Stat(f.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if _, err := os.Lstat(f.Path); err == nil { // a link that leads nowhere is still somebody's
			return f.Refusal(ErrForeign)
		}
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return f.Refusal(errors.New("is not a file"))
	case info.Size() == 0:
		return nil
	}
	data, err := os.ReadFile(f.Path)
	if err != nil {
		return err
	}
	switch stamp, ok := f.StampOf(data); {
	case !ok:
		return f.Refusal(ErrForeign)
	case !stamp.Origin.Matches(f.Origin):
		return f.Refusal(ErrOtherOrigin)
	case stamp.Changed:
		return f.Refusal(ErrChanged)
	case slices.ContainsFunc(f.Origin.byHand(), func(key string) bool { return slices.Contains(stamp.Origin, key) && !slices.Contains(f.Origin, key) }):
		return fmt.Errorf("%s holds your marks by hand, and this run would drop them: give --by-hand again, or choose another %s", f.Path, f.Flag)
	}
	return nil
}

// Refusal says that f is in the way, why, and what to do.
func (f File) Refusal(why error) error {
	return fmt.Errorf("%s %w, so it is left alone: move it, or choose another %s", f.Path, why, f.Flag)
}

// Write checks again, since making the data may have taken minutes. data must have its stamp in it.
func (f File) Write(data []byte) error {
	if err := f.Check(); err != nil {
		return err
	}
	return atomicfile.Write(f.Path, data, 0o644)
}

func digest(data []byte) string { return fmt.Sprintf("%.16x", sha256.Sum256(data)) }

// RealFolder gives one folder one name, however it is reached, and whether or not it has been made yet.
func RealFolder(dir string) string {
	absolute, _ := filepath.Abs(dir) // it fails only where dir cannot be opened either
	if resolved, err := filepath.EvalSymlinks(absolute); err == nil {
		return resolved
	} else if absolute == filepath.Dir(absolute) {
		return absolute
	}
	return RealPath(absolute)
}

// RealPath gives one file one name, however its folder is reached.
func RealPath(path string) string {
	return filepath.Join(RealFolder(filepath.Dir(path)), filepath.Base(path))
}
