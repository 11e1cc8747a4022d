package lite

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"

	"github.com/prunelab/prunelab"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

const licencesNote = `This folder redistributes work under these licences.

prunelab/     the course's packages, its notebooks and the kernel
go/           Go's compiler, linker and standard library, which are in ../go/
jupyterlite/  JupyterLite, which builds on JupyterLab
others        any Go module that the course's packages import

The JavaScript packages in ../build/ are listed, with their licences, in
../build/third-party-licenses.json.
`

const printLiteLicence = `from importlib.metadata import files
print(*(f.read_text() for f in files("jupyterlite-core") if f.name == "LICENSE"))`

var licenceFile = regexp.MustCompile(`(?i)^(LICEN[CS]E|COPYING|NOTICE|PATENTS)(\.(txt|md))?$`)

func writeLicences(ctx context.Context, builder tools.Python, compiler *toolchain, lab string) error {
	cmd, err := builder.Script(ctx, "-c", printLiteLicence)
	if err != nil {
		return err
	}
	defer cmd.Close()
	files := map[string][]byte{"README.txt": []byte(licencesNote)}
	if files["jupyterlite/LICENSE"], err = cmd.Output(); err != nil {
		return fmt.Errorf("reading JupyterLite's licence: %w", err)
	}

	if files["prunelab/LICENSE"], err = fs.ReadFile(prunelab.Course(), "LICENSE"); err != nil {
		return err
	}

	folders := maps.Clone(compiler.modules)
	// Some installers move Go's own licence out of GOROOT. Its vendored x/sys has the same text.
	folders["go"] = filepath.Join(compiler.GOROOT, "src", "cmd", "vendor", "golang.org", "x", "sys")
	for name, folder := range folders {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if !licenceFile.MatchString(entry.Name()) || entry.IsDir() {
				continue
			}
			if files[path.Join(name, entry.Name())], err = fs.ReadFile(os.DirFS(folder), entry.Name()); err != nil {
				return err
			}
		}
	}
	return writeFiles(filepath.Join(lab, "licences"), files)
}
