package homework

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/outfile"
)

// This file says where each submission's feedback goes.

// PlanFeedback gives each submission a page in dir, in folders like those that the submissions are in.
// A submission keeps the page that an earlier run gave it, and never gets another's.
func (m *Master) PlanFeedback(dir string, files []string, withAnswers bool) (*Feedback, error) {
	top := filepath.Dir(absolute(files[0]))
	for _, file := range files {
		for !isBelow(top, absolute(file)) {
			top = filepath.Dir(top)
		}
	}
	f, taken := &Feedback{m, map[string]outfile.File{}, withAnswers}, map[string]bool{}
	for _, file := range files {
		page := outfile.File{Origin: outfile.OriginOf(dir, m.Path, file), Flag: "--feedback", StampOf: feedbackStamp}
		stem := notebookName.ReplaceAllString(absolute(file), "")
		var err error
		if page.Path = earlierPage(dir, stem, page.Origin); page.Path != "" {
			err = page.Check()
		} else {
			err = firstFree(&page, filepath.Join(dir, strings.TrimPrefix(stem, top)), taken)
		}
		if err != nil {
			return nil, err
		}
		f.pages[file], taken[strings.ToLower(page.Path)] = page, true // some file systems ignore case
	}
	return f, nil
}

// absolute resolves no link, so the pages are laid out as the lecturer sees the class.
func absolute(file string) string {
	path, _ := filepath.Abs(file) // it fails only where the file cannot be opened either
	return path
}

func feedbackStamp(page []byte) (outfile.Stamp, bool) {
	stamp, ok := outfile.PageStamp(page)
	return stamp, ok && bytes.Contains(page, []byte(`<meta name="generator" content="prunelab mark">`))
}

func numberedPage(stem string, n int) string {
	if n == 1 {
		return stem + ".html"
	}
	return fmt.Sprintf("%s (%d).html", stem, n)
}

// earlierPage returns the page of that origin, or "". It lies under as many of the submission's folders as its run needed.
func earlierPage(dir, stem string, origin outfile.Origin) string {
	parts := strings.Split(stem, string(filepath.Separator))
	for i := range parts {
		for n := 1; ; n++ {
			path := numberedPage(filepath.Join(dir, filepath.Join(parts[i:]...)), n)
			data, err := os.ReadFile(path)
			if err != nil {
				break
			}
			if stamp, ok := feedbackStamp(data); ok && stamp.Origin.Matches(origin) {
				return path
			}
		}
	}
	return ""
}

// firstFree sets the page's path, passing over those of other submissions.
func firstFree(page *outfile.File, stem string, taken map[string]bool) error {
	for n := 1; ; n++ {
		page.Path = numberedPage(stem, n)
		if err := page.Check(); !taken[strings.ToLower(page.Path)] && !errors.Is(err, outfile.ErrOtherOrigin) {
			return err
		}
	}
}

func isBelow(dir, path string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}
