package outfile

import (
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/prunelab/prunelab/scripts/internal/atomicfile"
)

// A CSV file has no room for a stamp, so that lies in a hidden file beside it.
type stampBeside struct {
	Origin Origin `json:"origin"`
	// By the file's digest. The version before is here too, as a run may be killed between the two files.
	Versions map[string]version `json:"versions"`
}

// A version is empty but for a [Table].
type version struct {
	Scale string   `json:"scale"`
	Rows  []Origin `json:"rows"`
}

// PathBeside names the hidden file that holds what we know of the one at path.
func PathBeside(path string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".prunelab")
}

// readBeside returns an empty stamp if it is missing or damaged, and the file is then taken for somebody else's.
func readBeside(path string) (stamp stampBeside) {
	data, _ := os.ReadFile(PathBeside(path))
	_ = json.Unmarshal(data, &stamp)
	return stamp
}

// StampedBeside sets the StampOf of a file that [WriteStampedBeside] writes.
func StampedBeside(f File) File {
	f.StampOf = func(data []byte) (Stamp, bool) {
		stamp := readBeside(f.Path)
		_, isAsWritten := stamp.Versions[digest(data)]
		return Stamp{stamp.Origin, !isAsWritten}, stamp.Versions != nil
	}
	return f
}

// WriteStampedBeside is [File.Write] for data that cannot hold its own stamp.
func WriteStampedBeside(f File, data []byte) error { return writeBeside(f, data, version{}) }

func writeBeside(f File, data []byte, v version) error {
	if err := f.Check(); err != nil {
		return err
	}
	versions := map[string]version{}
	if old, err := os.ReadFile(f.Path); err == nil {
		versions[digest(old)] = readBeside(f.Path).Versions[digest(old)]
	}
	versions[digest(data)] = v
	stamp, _ := json.Marshal(stampBeside{f.Origin, versions}) // strings cannot fail
	if err := atomicfile.Write(PathBeside(f.Path), stamp, 0o644); err != nil {
		return err
	}
	return f.Write(data)
}
