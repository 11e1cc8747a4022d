package export

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha512"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/prunelab/prunelab/scripts/internal/atomicfile"
	"github.com/prunelab/prunelab/scripts/internal/jupyter"
)

const (
	revealVersion = "5.2.1"
	revealPackage = "reveal.js@" + revealVersion
	revealArchive = "reveal.js-" + revealVersion + ".tgz"
	// revealSHA512 is what "npm view reveal.js@VERSION dist.integrity" prints, less its prefix.
	revealSHA512 = "r7//6mIM5p34hFiDMvYfXgyjXqGRta+/psd9YtytsgRlrpRzFv4RbH76TXd2qD+7ZPZEbpBDhdRhJaFgfQ7zNQ=="
)

// revealFiles are the parts of reveal.js that go into a deck. The scripts are
// data URLs, as their text holds tags that would end an inline script.
type revealFiles struct {
	Script, NotesScript template.URL
	Style               template.CSS
	Licence             string
}

// loadReveal reads reveal.js from the cache folder, and fetches it first if it is missing or damaged.
func loadReveal(ctx context.Context, cache string, log io.Writer) (*revealFiles, error) {
	path := filepath.Join(cache, revealArchive)
	archive, err := os.ReadFile(path)
	if err != nil || !isReveal(archive) {
		if archive, err = fetchReveal(ctx, cache, log); ctx.Err() != nil {
			return nil, fmt.Errorf("interrupted while fetching reveal.js: %w", ctx.Err())
		} else if err != nil {
			return nil, fmt.Errorf("could not get reveal.js: %w\nOnly the first export of slides needs the network. "+
				"Or run \"npm pack %s\" on another machine, and copy the file to %s", err, revealPackage, path)
		}
		if err := atomicfile.Write(path, archive, 0o644); err != nil {
			return nil, err
		}
	}
	files, err := untar(archive)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return &revealFiles{
		Script:      template.URL(dataURL("text/javascript", files["package/dist/reveal.js"])),
		NotesScript: template.URL(dataURL("text/javascript", files["package/plugin/notes/notes.js"])),
		Style:       template.CSS(files["package/dist/reveal.css"]),
		Licence:     string(files["package/LICENSE"]),
	}, nil
}

func isReveal(archive []byte) bool {
	sum := sha512.Sum512(archive)
	return base64.StdEncoding.EncodeToString(sum[:]) == revealSHA512
}

// fetchReveal goes through npm, which knows the user's registry, proxy and certificates.
func fetchReveal(ctx context.Context, cache string, log io.Writer) ([]byte, error) {
	scratch, err := os.MkdirTemp(cache, "npm-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	npm, err := findNpm(ctx, scratch, log)
	if err != nil {
		return nil, err
	}
	fmt.Fprintf(log, "Fetching %s with npm...\n", revealPackage)
	err = runIn(ctx, scratch, append(npm, "pack", revealPackage, "--ignore-scripts", "--loglevel=error",
		"--no-update-notifier", "--fetch-retries=1", "--fetch-retry-mintimeout=1000", "--cache", filepath.Join(scratch, "cache"))...)
	if err != nil {
		return nil, err
	}
	archive, err := os.ReadFile(filepath.Join(scratch, revealArchive))
	if err == nil && !isReveal(archive) {
		return nil, errors.New("the package that npm fetched has the wrong checksum")
	}
	return archive, err
}

// findNpm returns the command that starts npm. With none on PATH, it installs one in scratch.
func findNpm(ctx context.Context, scratch string, log io.Writer) ([]string, error) {
	if npm, err := exec.LookPath("npm"); err == nil {
		return []string{npm}, nil
	}
	for _, name := range []string{"micromamba", "mamba", "conda"} {
		if installer, err := exec.LookPath(name); err == nil {
			fmt.Fprintf(log, "Installing a temporary npm with %s...\n", name)
			prefix := filepath.Join(scratch, "node")
			return []string{filepath.Join(prefix, "bin", "node"), filepath.Join(prefix, "lib", "node_modules", "npm", "bin", "npm-cli.js")},
				runIn(ctx, scratch, installer, "create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge", "nodejs")
		}
	}
	return nil, errors.New("install npm (it comes with Node.js), or micromamba, mamba or conda")
}

func runIn(ctx context.Context, dir string, argv ...string) error {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	if out, err := cmd.CombinedOutput(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return fmt.Errorf("%s: %w\n%s", filepath.Base(argv[0]), err, jupyter.Tail(string(out), 8))
	}
	return nil
}

func untar(archive []byte) (map[string][]byte, error) {
	unzipped, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for reader := tar.NewReader(unzipped); ; {
		header, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return files, nil
		}
		if err == nil {
			files[header.Name], err = io.ReadAll(reader)
		}
		if err != nil {
			return nil, err
		}
	}
}
