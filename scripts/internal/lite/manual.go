package lite

import (
	"errors"
	"os"
	"path/filepath"
)

// writeManual puts the course's manual among the lab's files, whose notebooks are in dir already.
func writeManual(dir, root string) error {
	manual := filepath.Join(dir, "docs")
	return errors.Join(os.RemoveAll(manual), os.CopyFS(manual, os.DirFS(filepath.Join(root, "docs"))))
}
