package atomicfile

import (
	"bytes"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestWriteFollowsALinkAndKeepsPermissions(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	must(t, os.WriteFile(file, []byte("old"), 0o600))
	must(t, os.Symlink("file", link))
	must(t, Write(link, []byte("new"), 0o644))
	data, err := os.ReadFile(file)
	must(t, err)
	info, err := os.Stat(file)
	must(t, err)
	if string(data) != "new" || info.Mode().Perm() != 0o600 {
		t.Errorf("the file holds %q with mode %v", data, info.Mode())
	}
}

func TestAWriteThatFailsHalfwayLosesNothing(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "file")
	must(t, os.WriteFile(file, []byte("old"), 0o644))

	// A limit on file size stands in for a full disk.
	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	err := Write(file, bytes.Repeat([]byte("x"), 2<<20), 0o644)
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))

	data, _ := os.ReadFile(file)
	entries, _ := os.ReadDir(dir)
	if err == nil || string(data) != "old" || len(entries) != 1 {
		t.Errorf("error %v, %d bytes in the file, %d files", err, len(data), len(entries))
	}
}

func TestAWriteClearsTheDraftsOfKilledRunsAndNoOthers(t *testing.T) {
	dir := t.TempDir()
	live, remove, err := DraftFolder(dir)
	must(t, err)
	must(t, Write(filepath.Join(dir, "file"), []byte("same"), 0o644))
	must(t, os.Mkdir(filepath.Join(live, "still there"), 0o755))
	remove()

	must(t, os.MkdirAll(filepath.Join(dir, draftPrefix+"1", "lite"), 0o755))
	must(t, os.WriteFile(filepath.Join(dir, draftPrefix+"2"), []byte("answers"), 0o644))
	must(t, Write(filepath.Join(dir, "file"), []byte("same"), 0o644))
	if left, _ := os.ReadDir(dir); len(left) != 1 {
		t.Errorf("the folder holds %v", left)
	}
}
