package lite

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// studentsPages are the pages of the manual that the lab has. The folder may also hold
// a lecturer's own files, and the page on homework has a model answer and a hidden check.
var studentsPages = []string{"boards.md", "browser.md", "counting.md", "covering.md", "performance.md", "teaching.md", "writing.md"}

// localLink matches a link to another file. Its groups are the text, the file and any #heading.
var localLink = regexp.MustCompile(`\[([^\]]*)\]\(([^)#:]+\.(?:md|ipynb))([^)]*)\)`)

// writeManual puts the course's manual among the lab's files, whose notebooks are in dir already.
func writeManual(dir, root string) error {
	pages := map[string][]byte{}
	for _, page := range studentsPages {
		text, err := os.ReadFile(filepath.Join(root, "docs", page))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		pages[page] = []byte(relink(string(text), dir))
	}
	manual := filepath.Join(dir, "docs")
	return errors.Join(os.RemoveAll(manual), writeFiles(manual, pages))
}

// relink points a page's links to notebooks at the top folder, where the lab
// has them. Of a link to a file that the lab lacks, only the text stays.
func relink(page, dir string) string {
	return localLink.ReplaceAllStringFunc(page, func(link string) string {
		parts := localLink.FindStringSubmatch(link)
		text, file, heading := parts[1], parts[2], parts[3]
		if name, ok := strings.CutPrefix(file, "../notebooks/"); ok {
			if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
				return "[" + text + "](../" + name + heading + ")"
			}
		} else if slices.Contains(studentsPages, file) {
			return link
		}
		return text
	})
}
