package lite

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

// notebookLink matches a link from the manual to a notebook. Its groups are the text, the file and any #heading.
var notebookLink = regexp.MustCompile(`\[([^\]]*)\]\(\.\./notebooks/([^)#]+)([^)]*)\)`)

// writeManual puts the course's manual among the lab's files, whose notebooks are in dir already.
func writeManual(dir, root string) error {
	manual := filepath.Join(dir, "docs")
	if err := errors.Join(os.RemoveAll(manual), os.CopyFS(manual, os.DirFS(filepath.Join(root, "docs")))); err != nil {
		return err
	}
	pages, err := fs.Glob(os.DirFS(manual), "*.md")
	if err != nil {
		return err
	}
	relinked := map[string][]byte{}
	for _, page := range pages {
		text, err := os.ReadFile(filepath.Join(manual, page))
		if err != nil {
			return err
		}
		relinked[page] = linkToLabNotebooks(text, dir)
	}
	return writeFiles(manual, relinked)
}

// linkToLabNotebooks points a page's links at the top folder, where the lab has its
// notebooks. Of a link to a notebook that was not exported, only the text stays.
func linkToLabNotebooks(page []byte, dir string) []byte {
	return notebookLink.ReplaceAllFunc(page, func(link []byte) []byte {
		if _, err := os.Stat(filepath.Join(dir, string(notebookLink.FindSubmatch(link)[2]))); err != nil {
			return notebookLink.ReplaceAll(link, []byte("$1"))
		}
		return notebookLink.ReplaceAll(link, []byte("[$1](../$2$3)"))
	})
}
