// Package export turns notebooks into a static site and reveal.js decks.
//
// A page shows what JupyterLab shows, or its export warns. Every page is one
// file that holds its own styles, scripts and pictures.
package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// A Kind is a sort of page.
type Kind string

// Site, Slides and Lab are what a notebook can become. Package lite builds the lab, and the pages link to it.
const (
	Site   Kind = "html"
	Slides Kind = "slides"
	Lab    Kind = "lite"
	manual Kind = "manual" // a page of docs/ that a notebook links to
	index  Kind = "index"
)

// Options say what to make, and where.
type Options struct {
	Out     string
	To      Kind
	Answers notebook.Answers

	// Title and Intro are plain text for the index. Nil keeps what the index has, and an empty one brings back the default.
	Title, Intro *string
}

// A Job is an export whose input has been read and found good.
type Job struct {
	to        Kind
	sources   []*source
	notebooks []*document
	folder    *folder
	reworded  bool // the index is to have another title or introduction
}

// Plan reads the notebooks and the output folder, and changes nothing. Any error is a fault in what was asked for.
//
// Where something of a notebook's is left out, its page and its deck are made again if the folder has them, whatever opts.To is.
func Plan(paths []string, opts Options) (*Job, error) {
	folder, err := openFolder(opts.Out)
	if err != nil {
		return nil, err
	}
	sources, err := readSources(paths, opts)
	if err != nil {
		return nil, err
	}
	job := &Job{to: opts.To, sources: sources, folder: folder}
	words := folder.welcome.with(opts)
	job.reworded, folder.welcome = words != folder.welcome, words
	var inTheWay []error
	for _, s := range sources {
		inTheWay = append(inTheWay, folder.mayPublish(s))
		for _, kind := range []Kind{Site, Slides} {
			shown := s
			if kind != opts.To {
				if shown, err = s.inPlaceOf(folder.find(stem(s.path), kind)); err != nil {
					return nil, err
				}
			}
			if shown != nil {
				doc := newDocument(shown, kind)
				job.notebooks, inTheWay = append(job.notebooks, doc), append(inTheWay, folder.file(doc.file(), nil).Check())
			}
		}
	}
	if job.notebooks != nil || job.reworded {
		inTheWay = append(inTheWay, folder.file(indexFile, nil).Check())
	}
	return job, errors.Join(inTheWay...)
}

// Published says what students get of each notebook.
func (j *Job) Published() (lines []string) {
	for _, s := range j.sources {
		lines = append(lines, s.published(j.to)...)
	}
	return lines
}

// Run writes the pages and returns their paths, the index last. Progress and
// warnings go to log. Nothing is written until every page has been made.
func (j *Job) Run(ctx context.Context, root string, log io.Writer) ([]string, error) {
	if j.notebooks == nil && !j.reworded {
		return nil, nil
	}
	var reveal *revealFiles
	if slices.ContainsFunc(j.notebooks, func(doc *document) bool { return doc.kind == Slides }) {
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
	warned := map[string]bool{} // a page and its deck have the same faults
	for _, doc := range resolveLinks(j.notebooks, docs, j.folder) {
		for _, warning := range doc.warnings {
			if !warned[warning] {
				fmt.Fprintln(log, warning)
			}
			warned[warning] = true
		}
		page, err := layOut(doc, j.folder, reveal)
		if err != nil {
			return nil, err
		}
		pages = append(pages, page)
	}
	relinked, err := j.folder.relinkOthers(pages, log)
	if err != nil {
		return nil, err
	}
	contents, err := layOutIndex(j.folder)
	if err != nil {
		return nil, err
	}
	if ctx.Err() != nil {
		return nil, fmt.Errorf("interrupted before any page was written: %w", ctx.Err())
	}
	return j.folder.write(slices.Concat(pages, relinked, []page{contents}))
}
