package export

import (
	"context"
	"html/template"
	"io"

	"github.com/prunelab/prunelab/scripts/internal/tools"
)

var revealPackage = tools.NpmPackage{
	Name: "reveal.js", Version: "5.2.1",
	SHA512: "r7//6mIM5p34hFiDMvYfXgyjXqGRta+/psd9YtytsgRlrpRzFv4RbH76TXd2qD+7ZPZEbpBDhdRhJaFgfQ7zNQ==",
}

// revealFiles are the parts of reveal.js that go into a deck. The scripts are
// data URLs, as their text holds tags that would end an inline script.
type revealFiles struct {
	Script, NotesScript template.URL
	Style               template.CSS
	Licence             string
}

func loadReveal(ctx context.Context, root string, log io.Writer) (*revealFiles, error) {
	files, err := revealPackage.Files(ctx, root, log)
	if err != nil {
		return nil, err
	}
	return &revealFiles{
		Script:      template.URL(dataURL("text/javascript", files["dist/reveal.js"])),
		NotesScript: template.URL(dataURL("text/javascript", files["plugin/notes/notes.js"])),
		Style:       template.CSS(files["dist/reveal.css"]),
		Licence:     string(files["LICENSE"]),
	}, nil
}
