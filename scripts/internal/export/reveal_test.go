package export

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRevealIsFetchedOnceAndVerified(t *testing.T) {
	cache := environment(t).Dir()
	_, err := loadReveal(t.Context(), cache, io.Discard)
	check(t, err)

	programs := t.TempDir()
	t.Setenv("PATH", programs)
	if files, err := loadReveal(t.Context(), cache, io.Discard); err != nil || !strings.Contains(files.Licence, "Permission is hereby granted") {
		t.Fatalf("a second export, with no npm: %v", err)
	}

	damaged := t.TempDir()
	check(t, os.WriteFile(filepath.Join(damaged, revealArchive), []byte("half a file"), 0o644))
	wantError := func(cause string) {
		t.Helper()
		if _, err := loadReveal(t.Context(), damaged, io.Discard); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
	setNpm := func(script string) {
		check(t, os.WriteFile(filepath.Join(programs, "npm"), []byte("#!/bin/sh\n"+script), 0o755))
	}
	wantError("install npm")
	setNpm("echo no route to the registry; exit 1")
	wantError("no route to the registry")
	setNpm("echo something else >" + revealArchive)
	wantError("wrong checksum")
}
