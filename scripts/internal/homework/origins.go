package homework

import (
	"path/filepath"
	"slices"

	"github.com/prunelab/prunelab/scripts/internal/outfile"
)

// This file says what each output is made of, so that package outfile lets only the same replace it.

// stamped is the origin that a file of the class's marks gets.
func (c *Class) stamped(origin outfile.Origin) outfile.Origin {
	if c.hasByHand {
		return origin.WithMarksByHand()
	}
	return origin
}

// fileAt is a file about the whole class.
func (c *Class) fileAt(path, flag string) outfile.File {
	return outfile.File{Path: path, Origin: c.stamped(outfile.OriginOf(filepath.Dir(path), c.master.Path)), Flag: flag}
}

// origin tells the entry from any other, for a file in dir that is made of it and of the other sources.
// A student is the same in next week's download of the zip, whatever that is called.
func (e *entry) origin(dir string, sources ...string) outfile.Origin {
	origin := outfile.OriginOf(dir, append(slices.Clone(sources), e.path)...)
	for _, place := range outfile.OriginOf(dir, sources...) {
		if e.isKnown() {
			origin = append(origin, outfile.Named(place, e.student.Key())...)
		}
	}
	return origin
}
