package export

import (
	"context"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/prunelab/prunelab/scripts/internal/tools"
)

// mathJaxPackage is the typesetter that JupyterLab has, so that it knows the same TeX.
var mathJaxPackage = tools.NpmPackage{
	Name: "mathjax", Version: "3.2.2",
	SHA512: "Bt+SSVU8eBG27zChVewOicYs7Xsdt40qm4+UpHyX7k0/O9NliPc+x77k1/FEsPsjKPZGJvtRZM1vO+geW0OhGw==",
}

// A typesetter runs MathJax during the export, in a JavaScript interpreter.
// Pages get finished drawings, and need no script or font to show them.
type typesetter struct {
	*interpreter
	files mathJaxFiles
}

// mathJaxFiles go into each page that has a formula.
type mathJaxFiles struct {
	Style   template.CSS
	Licence string
}

// typesetAll fetches MathJax only if there is a formula. Without it, the pages are still made.
func typesetAll(ctx context.Context, root string, docs []*document, log io.Writer) error {
	docs = slices.DeleteFunc(slices.Clone(docs), func(doc *document) bool { return !doc.hasFormulas() })
	if len(docs) == 0 {
		return nil
	}
	mathJax, err := mathJaxPackage.Files(ctx, root, log)
	if err != nil {
		fmt.Fprintln(log, err)
		for _, doc := range docs {
			for _, c := range doc.cells {
				if len(c.formulas()) > 0 {
					c.warn("formulas are shown as they were typed, as MathJax is missing")
				}
			}
		}
		return nil
	}
	t, err := newTypesetter(mathJax)
	if err != nil {
		return fmt.Errorf("starting MathJax: %w", err)
	}
	for _, doc := range docs {
		if err := t.typeset(ctx, doc); err != nil {
			return fmt.Errorf("typesetting %s: %w", doc.path, err)
		}
	}
	return nil
}

func newTypesetter(mathJax map[string][]byte) (*typesetter, error) {
	t := &typesetter{interpreter: newInterpreter()}
	err := t.vm.Set("loadScript", func(name string) error {
		script, found := mathJax[path.Join("es5", name)]
		if !found {
			return fs.ErrNotExist
		}
		_, err := t.vm.RunScript(name, string(script))
		return err
	})
	if err != nil {
		return nil, err
	}
	if _, err := t.vm.RunString(asset("typeset.js")); err != nil {
		return nil, err
	}
	style, err := t.vm.RunString("styleSheet()")
	if err != nil {
		return nil, err
	}
	t.files = mathJaxFiles{template.CSS(style.String()), string(mathJax["LICENSE"])}
	return t, nil
}

func (t *typesetter) typeset(ctx context.Context, doc *document) error {
	doc.mathJax = &t.files
	drawings, err := t.drawAll(ctx, doc, "forgetAll")
	if err != nil {
		return err
	}
	// As in LaTeX, a reference to a later label needs a second run.
	if slices.ContainsFunc(drawings, drawing.lacksLabel) {
		again, err := t.drawAll(ctx, doc, "forgetAllButLabels")
		if err != nil {
			return err
		}
		for i := range drawings {
			if drawings[i].lacksLabel() {
				drawings[i] = again[i]
			}
		}
	}
	for _, d := range drawings {
		d.show()
	}
	return nil
}

// drawAll calls one of typeset.js's ways to forget. Then it draws a document's
// formulas in order, since one may define a command for the next.
func (t *typesetter) drawAll(ctx context.Context, doc *document, forget string) ([]drawing, error) {
	if _, err := t.call(ctx, forget); err != nil {
		return nil, err
	}
	var drawings []drawing
	for _, c := range doc.cells {
		for _, formula := range c.formulas() {
			svg, fault := t.call(ctx, "toSVG", texOf(formula), isDisplayed(formula))
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			drawings = append(drawings, drawing{c, formula, svg, fault})
		}
	}
	return drawings, nil
}

// A drawing is what MathJax made of a formula.
type drawing struct {
	cell    *cell
	formula *html.Node
	svg     string
	fault   error
}

// lacksLabel looks for the link to nowhere that MathJax makes of a reference that it cannot resolve.
func (d drawing) lacksLabel() bool { return strings.Contains(d.svg, `<a href="#"`) }

// show puts the drawing in its formula's place.
func (d drawing) show() {
	c, tex := d.cell, excerpt(texOf(d.formula))
	if d.fault != nil {
		c.warn("the formula $%s$ is shown as it was typed: %v", tex, d.fault)
		replace(d.formula, c.parse(`<code class="stderr">`+template.HTMLEscapeString(d.formula.FirstChild.Data)+"</code>").FirstChild)
		return
	}
	if d.lacksLabel() {
		c.warn(`the formula $%s$ shows ???, as no formula has both that \label and a \tag`, tex)
	}
	replace(d.formula.FirstChild, c.parse(d.svg).FirstChild)
	for _, node := range elements(d.formula) {
		c.dropUnsafeAddresses(node) // \href takes any
	}
}
