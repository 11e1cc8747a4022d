// Package atomicfile writes files that are never seen half-written.
package atomicfile

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

// Write replaces the file at path with data, or leaves it as it was. It
// follows a symbolic link, keeps the permissions of a file that exists, and
// does not touch one that already holds data.
func Write(path string, data []byte, perm fs.FileMode) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	defer announceDraft(dir)()
	if info, err := os.Stat(path); err == nil {
		perm = info.Mode().Perm()
		if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
			return nil
		}
	}
	draft, err := os.CreateTemp(dir, draftPrefix)
	if err != nil {
		return err
	}
	_, err = draft.Write(data)
	if err = errors.Join(err, draft.Chmod(perm), draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
	}
	return err
}

// A draft lies beside its target, as a rename is atomic only within one file system.
const draftPrefix = ".prunelab-draft-"

// DraftFolder makes a folder in dir, in which to build something that is then moved into place.
func DraftFolder(dir string) (path string, remove func(), err error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", nil, err
	}
	done := announceDraft(dir)
	if path, err = os.MkdirTemp(dir, draftPrefix); err != nil {
		done()
		return "", nil, err
	}
	return path, func() { _ = os.RemoveAll(path); done() }, nil
}

// announceDraft clears the drafts that killed runs have left in dir, where they might be published.
// Whoever has a draft shares a lock on its folder, so one who gets that lock alone finds only dead ones.
func announceDraft(dir string) (done func()) {
	folder, err := os.Open(dir)
	if err != nil {
		return func() {} // nobody can list its drafts either
	}
	if syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil {
		names, _ := folder.Readdirnames(0)
		for _, name := range names {
			if strings.HasPrefix(name, draftPrefix) {
				_ = os.RemoveAll(filepath.Join(dir, name)) // the next run tries again
			}
		}
	}
	_ = syscall.Flock(int(folder.Fd()), syscall.LOCK_SH) // where there are no locks, nothing is cleared
	return func() { _ = folder.Close() }
}
