// Package notebook reads and writes .ipynb files. It keeps the fields that it
// does not know, and writes as Jupyter does, so that a diff shows only real changes.
//
// [Notebook.ForStudents] says what a student may see of one.
package notebook

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/prunelab/prunelab/scripts/internal/atomicfile"
)

// A Notebook is a document in nbformat 4.
type Notebook struct {
	Cells    []Cell
	Metadata map[string]any
	rest     map[string]any
}

// A Cell is one cell's JSON object.
type Cell map[string]any

// An Output is the JSON object of one output of a code cell.
type Output map[string]any

// New returns a notebook with one code cell for each source.
func New(sources ...string) *Notebook {
	nb := &Notebook{Metadata: map[string]any{}, rest: map[string]any{"nbformat": 4, "nbformat_minor": 5}}
	for i, source := range sources {
		nb.Cells = append(nb.Cells, Cell{
			"cell_type": "code", "id": fmt.Sprintf("cell-%d", i+1), "metadata": map[string]any{},
			"source": Lines(source), "outputs": []any{}, "execution_count": nil,
		})
	}
	return nb
}

// Read parses the file at path.
func Read(path string) (*Notebook, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	nb, err := Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return nb, nil
}

// Parse reads a notebook from its JSON.
func Parse(data []byte) (*Notebook, error) {
	// The decoder would replace each bad byte in silence, and a save would then lose it for good.
	for number, line := range bytes.Split(data, []byte("\n")) {
		if !utf8.Valid(line) {
			return nil, fmt.Errorf("line %d is not UTF-8, as a notebook must be: save it again as UTF-8", number+1)
		}
	}
	top, err := decode(bytes.TrimPrefix(data, []byte("\ufeff")))
	if err != nil {
		return nil, fmt.Errorf("not a notebook: %w", err)
	}
	if version, ok := top["nbformat"].(json.Number); !ok {
		return nil, errors.New(`not a notebook: it has no "nbformat" number`)
	} else if version != "4" {
		return nil, fmt.Errorf("the notebook is in nbformat %s, and only 4 can be read", version)
	}
	cells, ok := top["cells"].([]any)
	if !ok {
		return nil, errors.New(`not a notebook: it has no "cells" list`)
	}
	nb := &Notebook{rest: top}
	if nb.Metadata, ok = top["metadata"].(map[string]any); !ok {
		nb.Metadata = map[string]any{}
	}
	for i, value := range cells {
		cell, _ := value.(map[string]any)
		if Cell(cell).Type() == "" || !isText(cell["source"]) {
			return nil, fmt.Errorf(`not a notebook: cell %d lacks a "cell_type" or a "source"`, i+1)
		}
		nb.Cells = append(nb.Cells, cell)
	}
	return nb, nil
}

func decode(data []byte) (top map[string]any, err error) {
	// Unmarshal sees what follows the first value, which a Decoder would ignore.
	var syntax *json.SyntaxError
	if errors.As(json.Unmarshal(data, new(json.RawMessage)), &syntax) {
		return nil, fmt.Errorf("line %d: %w", 1+bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n")), syntax)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if decoder.Decode(&top) != nil {
		return nil, errors.New("it is not a JSON object")
	}
	return top, nil
}

// Marshal returns the notebook's JSON in Jupyter's layout.
func (nb *Notebook) Marshal() ([]byte, error) {
	top := maps.Clone(nb.rest)
	top["cells"], top["metadata"] = append([]Cell{}, nb.Cells...), nb.Metadata
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	err := encoder.Encode(top)
	return out.Bytes(), err
}

// Write saves the notebook at path, whole or not at all.
func (nb *Notebook) Write(path string) error {
	data, err := nb.Marshal()
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data, 0o644)
}

func (nb *Notebook) clone() (*Notebook, error) {
	data, err := nb.Marshal()
	if err != nil {
		return nil, err
	}
	return Parse(data)
}

// Digest changes when somebody types in the notebook, and not when she runs it. Stored files hold these.
func (nb *Notebook) Digest() string {
	sum := sha256.New()
	for _, c := range nb.Cells {
		fmt.Fprintf(sum, "%s %t %q\n", c.Type(), c.IsAnswer(), c.Source())
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:16])
}

// Code returns the source of each code cell, and "" for the others.
func (nb *Notebook) Code() []string {
	sources := make([]string, len(nb.Cells))
	for i, c := range nb.Cells {
		if c.Type() == "code" {
			sources[i] = c.Source()
		}
	}
	return sources
}

// Markdown returns a text cell.
func Markdown(source string) Cell {
	return Cell{"cell_type": "markdown", "metadata": map[string]any{}, "source": Lines(source)}
}

// Type is "code", "markdown" or "raw".
func (c Cell) Type() string { return Text(c["cell_type"]) }

// ID is empty before nbformat 4.5.
func (c Cell) ID() string { return Text(c["id"]) }

// Source is the cell's text.
func (c Cell) Source() string { return Text(c["source"]) }

// SetSource replaces the cell's text.
func (c Cell) SetSource(source string) { c["source"] = Lines(source) }

// WasRun reports whether the cell has an execution count or an output.
func (c Cell) WasRun() bool { return c["execution_count"] != nil || len(c.Outputs()) > 0 }

// ClearOutputs leaves a code cell as if it had never run.
func (c Cell) ClearOutputs() {
	if c.Type() == "code" {
		c.SetOutputs(nil)
		c["execution_count"] = nil
	}
}

// Outputs are the cell's own objects, so a change to one changes the cell.
func (c Cell) Outputs() []Output {
	list, _ := c["outputs"].([]any)
	var outputs []Output
	for _, value := range list {
		if output, ok := value.(map[string]any); ok {
			outputs = append(outputs, output)
		}
	}
	return outputs
}

// SetOutputs replaces the cell's outputs.
func (c Cell) SetOutputs(outputs []Output) {
	list := []any{}
	for _, output := range outputs {
		list = append(list, map[string]any(output))
	}
	c["outputs"] = list
}

// Type is "stream", "display_data", "execute_result" or "error".
func (o Output) Type() string { return Text(o["output_type"]) }

// Data maps the media types of a display to their content.
func (o Output) Data() map[string]any {
	data, _ := o["data"].(map[string]any)
	return data
}

// Text joins a value that nbformat stores as a string or as a list of lines.
func Text(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	lines, _ := value.([]any)
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(Text(line))
	}
	return text.String()
}

// Lines splits text into the list that nbformat stores.
func Lines(text string) []any {
	lines := []any{}
	for line := range strings.Lines(text) {
		lines = append(lines, line)
	}
	return lines
}

func isText(value any) bool {
	switch value.(type) {
	case string, []any:
		return true
	}
	return false
}
