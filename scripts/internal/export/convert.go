package export

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"

	"golang.org/x/net/html"

	"github.com/prunelab/prunelab/scripts/internal/jupyter"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// convert fills in the HTML of every cell. All go through nbconvert as one
// notebook, since starting it takes longer than converting them.
func convert(ctx context.Context, env *jupyter.Env, docs []*document) error {
	all := notebook.New()
	var cells []*cell
	for _, doc := range docs {
		for _, c := range doc.cells {
			all.Cells = append(all.Cells, bareCell(c.Cell, len(cells), doc.language))
			cells = append(cells, c)
		}
	}
	output, err := nbconvert(ctx, env, all)
	if err != nil {
		return err
	}
	// Each part is parsed alone, so a tag left open in one cell cannot swallow the next.
	parts := bytes.Split(output, []byte("<prunelab-part>"))[1:]
	if len(parts) != 2*len(cells) {
		return fmt.Errorf("nbconvert returned %d parts for %d cells", len(parts), len(cells))
	}
	nodes := make([]*html.Node, len(parts))
	for i, part := range parts {
		part, _, _ = bytes.Cut(part, []byte("</prunelab-part>"))
		if nodes[i], err = parseFragment(part); err != nil {
			return fmt.Errorf("nbconvert's result: %w", err)
		}
	}
	for i, c := range cells {
		c.source, c.output = nodes[2*i], nodes[2*i+1]
	}
	return nil
}

// bareCell keeps only what is drawn, so that no odd metadata can upset nbconvert.
func bareCell(c notebook.Cell, number int, language string) notebook.Cell {
	bare := markdownCell("")
	switch c.Type() {
	case "code":
		bare = notebook.Cell{"cell_type": "code", "source": c.Source(), "execution_count": nil}
		var outputs []notebook.Output
		for _, output := range c.Outputs() {
			output = maps.Clone(output)
			delete(output, "transient")
			outputs = append(outputs, output)
		}
		bare.SetOutputs(outputs)
	case "markdown":
		bare["source"] = c.Source()
		if attachments, ok := c["attachments"].(map[string]any); ok {
			bare["attachments"] = attachments
		}
	}
	bare["id"], bare["metadata"] = fmt.Sprint("cell-", number), map[string]any{"language": language}
	return bare
}

func nbconvert(ctx context.Context, env *jupyter.Env, nb *notebook.Notebook) ([]byte, error) {
	input, err := nb.Marshal()
	if err != nil {
		return nil, err
	}
	cmd, err := env.Command(ctx, "nbconvert", "--stdin", "--stdout", "--to=html", "--template=basic",
		"--CoalesceStreamsPreprocessor.enabled=True", "--HTMLExporter.exclude_anchor_links=True")
	if err != nil {
		return nil, err
	}
	defer cmd.Close()
	template := filepath.Join(cmd.Scratch, "cells.html.j2")
	if err := os.WriteFile(template, []byte(asset("cells.html.j2")), 0o600); err != nil {
		return nil, err
	}
	var log bytes.Buffer
	cmd.Args = append(cmd.Args, "--template-file="+template)
	cmd.Dir, cmd.Stdin, cmd.Stderr = cmd.Scratch, bytes.NewReader(input), &log
	output, err := cmd.Output()
	if ctx.Err() != nil {
		return nil, fmt.Errorf("interrupted before any page was written: %w", ctx.Err())
	}
	if err != nil {
		return nil, fmt.Errorf("nbconvert: %w\n%s", err, jupyter.Tail(log.String(), 4))
	}
	return output, nil
}
