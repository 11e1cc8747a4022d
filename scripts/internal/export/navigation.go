package export

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// Where "export --to lite" puts the browser lab and its notebooks, inside the folder.
const (
	labPage  = "lite/lab/index.html"
	labFiles = "lite/files/"
)

// navigation is the part of a page that depends on the rest of the folder.
type navigation struct {
	Site           string // its title, if it has one
	Previous, Next *entry
	Lab            string // the address of the browser lab, if the folder has one
	InLab          bool   // whether that address opens this page's notebook
}

func (f *folder) navigation(e entry) (n navigation) {
	n.Site = f.title()
	if names := f.names(Site); e.Kind == Site {
		at := slices.Index(names, e.Name)
		if at > 0 {
			n.Previous = f.find(names[at-1], Site)
		}
		if at+1 < len(names) {
			n.Next = f.find(names[at+1], Site)
		}
	}
	if f.hasLab {
		n.Lab = labPage
	}
	if lab := f.find(e.Name, Lab); lab != nil && e.Kind == Site {
		n.Lab, n.InLab = lab.Href(), true
	}
	return n
}

// labAddress names the notebook twice, as a host's redirect may drop the query, and a browser keeps the fragment.
func labAddress(name string) string {
	path := "path=" + strings.ReplaceAll(url.QueryEscape(name+".ipynb"), "+", "%20")
	return labPage + "?" + path + "#" + path
}

// readLab notes the browser lab's notebooks, if the folder has one.
func (f *folder) readLab() {
	if _, err := os.Stat(filepath.Join(f.dir, labPage)); err != nil {
		return
	}
	f.hasLab = true
	dir := filepath.Join(f.dir, labFiles)
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		path := filepath.Join(dir, file.Name())
		data, _ := os.ReadFile(path)
		nb, err := notebook.Parse(data)
		if err != nil { // a picture, say
			continue
		}
		stamp, _ := notebook.StampOf(data)
		doc := &document{path: path, kind: Lab, origin: stamp.Origin, hasAnswers: slices.ContainsFunc(nb.Cells, notebook.Cell.IsAnswer)}
		// The index quotes it, and an earlier release may have left hidden checks in it.
		if shown, _ := nb.ForStudents(path, notebook.NoAnswers); shown != nil {
			for _, c := range shown.Cells {
				if c != nil && !c.HasTag(notebook.TagLiveOnly) {
					doc.add(c).slideType = c.SlideType()
				}
			}
		}
		doc.convert()
		e := doc.entry()
		e.hidden = hasHidden(data)
		f.expect(e)
	}
}

// LinkLab links the pages in dir to the browser lab beside them, and returns the files that it wrote.
func LinkLab(dir string, log io.Writer) ([]string, error) {
	f, err := openFolder(dir)
	if err != nil {
		return nil, err
	}
	pages, err := f.relinkOthers(nil, log)
	if err != nil {
		return nil, err
	}
	if f.file(indexFile, nil).Check() == nil {
		contents, err := layOutIndex(f)
		if err != nil {
			return nil, err
		}
		pages = append(pages, contents)
	}
	return f.write(pages)
}

// relinkOthers returns the earlier pages whose links change, now that the folder is about to have the fresh ones.
func (f *folder) relinkOthers(fresh []page, log io.Writer) (changed []page, err error) {
	for _, file := range slices.Sorted(maps.Keys(f.entries)) {
		e := f.entries[file]
		if e.Kind == index || e.Kind == Lab || slices.ContainsFunc(fresh, func(p page) bool { return p.file() == file }) {
			continue
		}
		saved, err := os.ReadFile(filepath.Join(f.dir, file))
		if err != nil {
			return nil, err
		}
		root, err := html.Parse(bytes.NewReader(saved))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", filepath.Join(f.dir, file), err)
		}
		before := outerHTML(root)
		if err := f.relink(root, e); err != nil {
			return nil, err
		}
		switch after := outerHTML(root); {
		case after == before:
		case f.file(file, nil).Check() != nil:
			fmt.Fprintf(log, "%s has been changed since it was written, so it keeps its old links.\n", filepath.Join(f.dir, file))
		default:
			changed = append(changed, page{e, []byte(after)})
		}
	}
	return changed, nil
}

// relink touches only what every page of format 1 has, since the page may be an older release's.
func (f *folder) relink(root *html.Node, e entry) error {
	for _, link := range elements(root, atom.A) {
		if attribute(link, "data-notebook") != "" {
			f.linkToNotebook(link, e.Kind)
		}
	}
	for _, nav := range elements(root, atom.Nav) {
		part := attribute(nav, "class")
		if nav.Parent.DataAtom != atom.Body || part != "top" && part != "turn" {
			continue
		}
		markup, err := execute(part, f.navigation(e))
		if err != nil {
			return err
		}
		fresh, err := parseFragment(string(markup))
		if err != nil {
			return err
		}
		// Its links are replaced, and its table of contents stays.
		for _, child := range slices.Collect(nav.ChildNodes()) {
			if child.DataAtom == atom.A {
				nav.RemoveChild(child)
			}
		}
		contents := nav.FirstChild
		for _, link := range slices.Collect(fresh.ChildNodes()) {
			fresh.RemoveChild(link)
			nav.InsertBefore(link, contents)
		}
	}
	return nil
}
