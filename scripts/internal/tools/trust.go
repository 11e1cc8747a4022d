package tools

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"github.com/prunelab/prunelab/scripts/internal/course"
)

// trustCourse signs the notebooks that this program carries, so that their
// steppers work before any cell has run. Whoever runs this program already
// trusts its code. A signature covers a notebook's content, so a changed copy
// is not trusted. It signs once for each course folder: scripts/lab builds the
// program anew, and would otherwise sign whatever was put in notebooks/ since.
func (s *setup) trustCourse(ctx context.Context, python Python) error {
	return s.once("trust", "", nil, func() error {
		files, err := course.Files()
		if err != nil {
			return err
		}
		cmd, err := python.Command(ctx, "trust")
		if err != nil {
			return err
		}
		defer cmd.Close()
		for _, file := range files {
			if path.Ext(file.Name) != ".ipynb" {
				continue
			}
			copied := filepath.Join(cmd.Scratch, path.Base(file.Name))
			if err := os.WriteFile(copied, file.Data, 0o600); err != nil {
				return err
			}
			cmd.Args = append(cmd.Args, copied)
		}
		if out, err := cmd.CombinedOutput(); err != nil && ctx.Err() == nil {
			fmt.Fprintf(s.progress, "Steppers will work once their cells have run, as signing the notebooks failed:\n%s\n", Tail(string(out), 3))
		}
		return ctx.Err()
	})
}
