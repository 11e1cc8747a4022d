package homework

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/outfile"
)

// This file says where each submission's feedback goes.

// heldBack is the folder for pages that a website would give to the wrong student, or beside her right one.
const heldBack = "not for upload"

// PlanFeedback gives each submission a page in dir, named as its website's bulk upload needs, or else in folders like
// those that the submissions are in. A submission keeps the page that an earlier run gave it, and never gets another's.
func (c *Class) PlanFeedback(dir string, withAnswers bool) (*Feedback, error) {
	top := filepath.Dir(absolute(c.entries[0].path))
	for _, e := range c.entries {
		for !isBelow(top, absolute(e.path)) {
			top = filepath.Dir(top)
		}
	}
	f, taken := &Feedback{master: c.master, pages: map[*entry]outfile.File{}, withAnswers: withAnswers}, map[string]bool{}
	for _, e := range c.entries {
		page := outfile.File{Origin: c.stamped(outfile.OriginOf(dir, c.master.Path, e.path)), Flag: "--feedback", StampOf: feedbackStamp}
		stem := notebookName.ReplaceAllString(absolute(e.path), "")
		var err error
		if e.sender.Page != "" {
			page.Origin = c.stamped(e.origin(dir, c.master.Path))
			err = firstFree(&page, filepath.Join(dir, e.websitePage()), taken)
		} else if page.Path = earlierPage(dir, stem, page.Origin); page.Path != "" {
			err = page.Check()
		} else {
			err = firstFree(&page, filepath.Join(dir, strings.TrimPrefix(stem, top)), taken)
		}
		if err != nil {
			return nil, err
		}
		f.pages[e], taken[strings.ToLower(page.Path)] = page, true // some file systems ignore case
	}
	return f, f.findOutdated(dir, taken)
}

func (e *entry) websitePage() string {
	if e.doubt == nil && !e.isSpare {
		return e.sender.Page
	}
	// Both websites find the student by underscores.
	return filepath.Join(heldBack, strings.ReplaceAll(e.sender.String(), "_", " "))
}

// findOutdated lists the earlier pages of a website's students that this run does not write again.
// She may have handed in a new file since, or the roster may have shown that a file is not hers.
func (f *Feedback) findOutdated(dir string, taken map[string]bool) error {
	for _, pattern := range []string{"*_*.html", "*_*/*.html", heldBack + "/*.html"} {
		names, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are sound
		for _, name := range names {
			path := filepath.Join(dir, name)
			data, _ := os.ReadFile(path) // one that cannot be read has no stamp
			stamp, isOurs := feedbackStamp(data)
			for e, page := range f.pages {
				if page.Path = path; isOurs && !taken[strings.ToLower(path)] && e.sender.Page != "" && stamp.Origin.Matches(page.Origin) {
					if err := page.Check(); err != nil {
						return err
					}
					f.outdated = append(f.outdated, page)
					break
				}
			}
		}
	}
	return nil
}

// RemoveOutdated is for when the new pages are about to be written.
func (f *Feedback) RemoveOutdated() error {
	for _, page := range f.outdated {
		if err := os.Remove(page.Path); err != nil {
			return err
		}
	}
	return nil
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
