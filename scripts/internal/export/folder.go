package export

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
	"github.com/prunelab/prunelab/scripts/internal/outfile"
)

const (
	indexFile   = "index.html"
	entryFormat = 1
)

// An entry stands in the head of each page, as <meta name="prunelab">. It marks
// the file as ours, and lets a later export list it in the index.
type entry struct {
	Format   int    `json:"format"`
	Kind     Kind   `json:"kind"`
	Name     string `json:"name"`
	Title    string `json:"title"`
	Summary  string `json:"summary"`
	Answers  bool   `json:"answers"`
	Withheld bool   `json:"withheld,omitempty"` // it was made without answers or speaker notes

	// These are set where the title or the summary has a formula.
	TypesetTitle   template.HTML `json:"typeset_title,omitempty"`
	TypesetSummary template.HTML `json:"typeset_summary,omitempty"`

	Picture thumbnail `json:"picture,omitzero"`
	Welcome welcome   `json:"welcome,omitzero"` // only the index has one

	origin outfile.Origin // from the page's stamp
	hidden bool           // it has a marker of hidden checks
}

func fileName(name string, kind Kind) string {
	switch {
	case kind == index:
		return indexFile
	case kind == Lab:
		return labFiles + name + ".ipynb"
	case kind == manual:
		return name + ".docs.html"
	case kind == Slides:
		return name + ".slides.html"
	case strings.EqualFold(name+".html", indexFile):
		return name + ".notebook.html"
	default:
		return name + ".html"
	}
}

func (e entry) file() string { return fileName(e.Name, e.Kind) }

// Href is the page's address from any other page.
func (e entry) Href() string {
	if e.Kind == Lab {
		return labAddress(e.Name)
	}
	return (&url.URL{Path: e.file()}).String()
}

func (e entry) hrefTo(anchor string) string { return strings.TrimSuffix(e.Href()+"#"+anchor, "#") }

// A folder is the output folder, with the pages that it has or is about to have.
type folder struct {
	dir     string
	entries map[string]entry // by file name
	copies  map[string]entry // pages under another name than an export gave them, which are somebody's own
	hasLab  bool
	welcome welcome
}

func openFolder(dir string) (*folder, error) {
	files, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot export to %s: %w", dir, err)
	}
	f := &folder{dir: dir, entries: map[string]entry{}, copies: map[string]entry{}}
	for _, file := range files {
		if filepath.Ext(file.Name()) != ".html" {
			continue
		}
		page, _ := os.ReadFile(filepath.Join(dir, file.Name())) // if it is in the way, it is reported then
		if e, ok := readEntry(page); ok && e.file() == file.Name() {
			stamp, _ := outfile.PageStamp(page)
			e.origin, e.hidden = stamp.Origin, hasHidden(page)
			f.expect(e)
		} else if ok {
			f.copies[file.Name()] = e
		}
	}
	f.welcome = f.entries[indexFile].Welcome
	f.readLab()
	return f, nil
}

func hasHidden(file []byte) bool { return bytes.Contains(file, []byte("HIDDEN TESTS")) }

func readEntry(page []byte) (e entry, ok bool) {
	for tokens := html.NewTokenizer(bytes.NewReader(page)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		if tag := (&html.Node{Attr: token.Attr}); token.Data == "meta" && attribute(tag, "name") == "prunelab" {
			err := json.Unmarshal([]byte(attribute(tag, "content")), &e)
			return e, err == nil && e.Format == entryFormat
		}
		if token.Data == "body" {
			break
		}
	}
	return e, false
}

func (f *folder) expect(e entry) { f.entries[e.file()] = e }

// find returns a notebook's page of the first of the kinds that it has, or nil.
func (f *folder) find(name string, kinds ...Kind) *entry {
	for _, kind := range kinds {
		if e, ok := f.entries[fileName(name, kind)]; ok {
			return &e
		}
	}
	return nil
}

// names lists the notebooks that have a page of any of the kinds, in reading order.
func (f *folder) names(kinds ...Kind) []string {
	names := map[string]bool{}
	for _, e := range f.entries {
		if slices.Contains(kinds, e.Kind) {
			names[e.Name] = true
		}
	}
	return slices.SortedFunc(maps.Keys(names), func(a, b string) int { return cmp.Or(cmp.Compare(sortKey(a), sortKey(b)), cmp.Compare(a, b)) })
}

var digits = regexp.MustCompile(`\d+`)

// sortKey pads each number, so that week 2 comes before week 10.
func sortKey(name string) string {
	return digits.ReplaceAllStringFunc(strings.ToLower(name), func(number string) string { return fmt.Sprintf("%020s", number) })
}

// StillSecret lists the pages, the decks and the lab's notebooks in dir that hold what she may not mean to publish.
// An earlier release published homework whole, by default.
func StillSecret(dir string, answers notebook.Answers) (paths []string, err error) {
	f, err := openFolder(dir)
	if err != nil {
		return nil, err
	}
	for _, file := range slices.Sorted(maps.Keys(f.entries)) {
		e := f.entries[file]
		isEarlier := len(e.origin) == 0 && e.Kind != manual
		if e.Answers && answers == notebook.NoAnswers || isEarlier && (e.hidden || e.Answers && !notebook.IsCourses(e.Name)) {
			paths = append(paths, filepath.Join(f.dir, file))
		}
	}
	return paths, nil
}

// mayPublish refuses a notebook if another has its name here, in any form, as the index would take the two for one.
// Nor may its answers be withheld in name only, while a renamed page that may hold them stays.
func (f *folder) mayPublish(s *source) error {
	var inTheWay []error
	for _, file := range slices.Sorted(maps.Keys(f.entries)) {
		if e := f.entries[file]; strings.EqualFold(e.Name, stem(s.path)) && !e.origin.Matches(s.origin) {
			inTheWay = append(inTheWay, fmt.Errorf("%s was made of another notebook than %s: rename that one, choose another --out, or delete this file",
				filepath.Join(f.dir, file), s.path))
		}
	}
	for _, file := range slices.Sorted(maps.Keys(f.copies)) {
		if e := f.copies[file]; s.Withheld && !e.Withheld && e.Name == stem(s.path) && (e.Answers || e.Kind == Slides && s.HasNotes) {
			inTheWay = append(inTheWay, fmt.Errorf("%s is a renamed page of %s, and may hold its answers or speaker notes: move it, or choose another --out",
				filepath.Join(f.dir, file), s.path))
		}
	}
	return errors.Join(inTheWay...)
}

func (f *folder) file(name string, origin outfile.Origin) outfile.File {
	return outfile.File{Path: filepath.Join(f.dir, name), Origin: origin, Flag: "--out", StampOf: stampOf}
}

// stampOf takes a page of an earlier release, which has an entry and no stamp, to be as it was written.
func stampOf(page []byte) (outfile.Stamp, bool) {
	stamp, _ := outfile.PageStamp(page)
	_, ours := readEntry(page)
	return stamp, ours
}

// A page is a finished file, but for its stamp.
type page struct {
	entry
	html []byte
}

func (f *folder) write(pages []page) (paths []string, err error) {
	for _, p := range pages {
		if err := f.file(p.file(), p.origin).Check(); err != nil {
			return nil, err
		}
	}
	for _, p := range pages {
		file := f.file(p.file(), p.origin)
		if err := file.Write(outfile.StampPage(p.html, p.origin)); err != nil {
			return paths, err
		}
		paths = append(paths, file.Path)
	}
	return paths, nil
}
