// Package export turns notebooks into a static site and reveal.js decks.
//
// A page shows what JupyterLab shows, or its export warns. Every page is one
// file that holds its own styles, scripts and pictures.
package export

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
)

// A Kind is a sort of page.
type Kind string

// Site and Slides are what a notebook can become.
const (
	Site   Kind = "html"
	Slides Kind = "slides"
	manual Kind = "manual" // a page of docs/ that a notebook links to
	index  Kind = "index"
	inLab  Kind = "lab" // a notebook of the browser lab, which the pages link to
)

// Options say what to make, and where.
type Options struct {
	Out       string
	To        Kind
	NoAnswers bool // leave out the answers, and what gives them away
}

// A Job is an export whose input has been read and found good.
type Job struct {
	opts      Options
	notebooks []*document
	folder    *folder
}

// Plan reads the notebooks and the output folder, and changes nothing. Any
// error is a fault in what was asked for.
func Plan(paths []string, opts Options) (*Job, error) {
	folder, err := openFolder(opts.Out)
	if err != nil {
		return nil, err
	}
	notebooks, err := readNotebooks(paths, opts)
	if err != nil {
		return nil, err
	}
	for _, doc := range notebooks {
		if err := folder.mayWrite(doc.file()); err != nil {
			return nil, err
		}
	}
	return &Job{opts, notebooks, folder}, folder.mayWrite(indexFile)
}

// Run writes the pages and returns their paths, the index last. Progress and
// warnings go to log. Nothing is written until every page has been made.
func (j *Job) Run(ctx context.Context, root string, log io.Writer) ([]string, error) {
	var reveal *revealFiles
	if j.opts.To == Slides {
		var err error
		if reveal, err = loadReveal(ctx, root, log); err != nil {
			return nil, err
		}
	}
	docs, err := readManual(filepath.Join(root, "docs"))
	if err != nil {
		return nil, err
	}
	for _, doc := range append(docs, j.notebooks...) {
		doc.convert()
	}
	if err := typesetAll(ctx, root, j.notebooks, log); err != nil {
		return nil, err
	}
	for _, doc := range j.notebooks {
		j.folder.expect(doc.entry())
		if doc.kind == Site && !j.folder.hasLab {
			doc.warnOfRunKeys()
		}
	}

	var pages []page
	for _, doc := range resolveLinks(j.notebooks, docs, j.folder) {
		for _, warning := range doc.warnings {
			fmt.Fprintln(log, warning)
		}
		page, err := layOut(doc, j.folder, reveal)
		if err != nil {
			return nil, err
		}
		pages = append(pages, page)
	}
	relinked, err := j.folder.relinkOthers(pages)
	if err != nil {
		return nil, err
	}
	contents, err := layOutIndex(j.folder)
	if err != nil {
		return nil, err
	}
	if j.opts.NoAnswers {
		for _, file := range j.folder.withAnswers() {
			fmt.Fprintf(log, "%s is from an earlier export, and still holds answers.\n", file)
		}
	}
	if ctx.Err() != nil {
		return nil, fmt.Errorf("interrupted before any page was written: %w", ctx.Err())
	}
	return j.folder.write(slices.Concat(pages, relinked, []page{contents}))
}
