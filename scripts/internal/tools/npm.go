package tools

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha512"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/atomicfile"
)

// An NpmPackage is one pinned package, without those that it depends on.
type NpmPackage struct {
	Name, Version string
	SHA512        string // what "npm view NAME@VERSION dist.integrity" prints, less "sha512-"
}

func (p NpmPackage) String() string { return p.Name + "@" + p.Version }

// archive is the name that "npm pack" gives its file.
func (p NpmPackage) archive() string {
	return strings.NewReplacer("@", "", "/", "-").Replace(p.Name) + "-" + p.Version + ".tgz"
}

// read returns the archive at path, if it is the pinned one.
func (p NpmPackage) read(path string) ([]byte, error) {
	archive, err := os.ReadFile(path)
	if sum := sha512.Sum512(archive); err == nil && base64.StdEncoding.EncodeToString(sum[:]) != p.SHA512 {
		return nil, errors.New("the package has the wrong checksum")
	}
	return archive, err
}

// Files returns the package's files by their paths inside it, such as "dist/reveal.js".
// It fetches the package if it is missing or damaged, and is otherwise silent and offline.
// A read-only course keeps what it lacks in the user's cache folder.
func (p NpmPackage) Files(ctx context.Context, root string, progress io.Writer) (map[string][]byte, error) {
	places := []string{Dir(root, p.archive())}
	if cache, err := os.UserCacheDir(); err == nil {
		places = append(places, filepath.Join(cache, "prunelab", p.archive()))
	}
	for _, path := range places {
		if archive, err := p.read(path); err == nil {
			return untar(archive)
		}
	}
	archive, err := fetchNpm(ctx, p, progress)
	if ctx.Err() != nil {
		return nil, fmt.Errorf("interrupted while fetching %s: %w", p.Name, ctx.Err())
	}
	if err != nil {
		return nil, fmt.Errorf("could not get %s: %w\nOnly its first use needs the network. "+
			"Or run \"npm pack %s\" on another machine, and copy the file to %s", p.Name, err, p, places[0])
	}
	for _, path := range places {
		if atomicfile.Write(path, archive, 0o644) == nil { // with nowhere to keep it, it is fetched each time
			break
		}
	}
	return untar(archive)
}

// fetchNpm goes through npm, which knows the user's registry, proxy and certificates.
func fetchNpm(ctx context.Context, pkg NpmPackage, progress io.Writer) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "prunelab-npm-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	s := &setup{root: scratch, progress: progress}
	err = firstRoute(ctx, append([]route{{program: "npm"}}, condaRoutes...), func(r route) error { return s.packWith(ctx, r, pkg) })
	if errors.Is(err, errNoRoute) {
		return nil, errors.New("install npm (it comes with Node.js), or micromamba, mamba or conda")
	} else if err != nil {
		return nil, err
	}
	return pkg.read(filepath.Join(scratch, pkg.archive()))
}

// packWith has npm write a package's archive in the set-up's folder. Any other route first installs an npm there.
func (s *setup) packWith(ctx context.Context, r route, pkg NpmPackage) error {
	npm := []string{r.path}
	if r.install != nil {
		env := filepath.Join(s.root, "node")
		err := Announce(s.progress, "Installing a temporary npm with "+r.program, func() error {
			return s.installEnv(ctx, r, env, packages{withNeeds: []string{"nodejs"}})
		})
		if err != nil {
			return err
		}
		npm = []string{filepath.Join(env, "bin", "node"), filepath.Join(env, "lib", "node_modules", "npm", "bin", "npm-cli.js")}
	}
	args := append(npm[1:], "pack", pkg.String(), "--ignore-scripts", "--loglevel=error",
		"--no-update-notifier", "--fetch-retries=1", "--fetch-retry-mintimeout=1000", "--cache", filepath.Join(s.root, "cache"))
	return Announce(s.progress, fmt.Sprintf("Fetching %s with npm", pkg), func() error { return s.run(ctx, nil, npm[0], args...) })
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
			_, name, _ := strings.Cut(header.Name, "/") // npm puts everything in one folder
			files[name], err = io.ReadAll(reader)
		}
		if err != nil {
			return nil, err
		}
	}
}
