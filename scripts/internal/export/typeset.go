package export

import (
	"context"
	"errors"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"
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
	vm                    *goja.Runtime
	toSVG, forgetCommands goja.Callable
	files                 mathJaxFiles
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
	defer context.AfterFunc(ctx, func() { t.vm.Interrupt(ctx.Err()) })()
	for _, doc := range docs {
		if err := t.typeset(ctx, doc); err != nil {
			return fmt.Errorf("typesetting %s: %w", doc.path, err)
		}
	}
	return nil
}

func newTypesetter(mathJax map[string][]byte) (*typesetter, error) {
	t := &typesetter{vm: goja.New()}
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
	t.toSVG, _ = goja.AssertFunction(t.vm.Get("toSVG"))
	t.forgetCommands, _ = goja.AssertFunction(t.vm.Get("forgetCommands"))
	return t, nil
}

// typeset draws a document's formulas in order, since one may define a command for the next.
func (t *typesetter) typeset(ctx context.Context, doc *document) error {
	if _, err := t.forgetCommands(goja.Undefined()); err != nil {
		return err
	}
	doc.mathJax = &t.files
	for _, c := range doc.cells {
		for _, formula := range c.formulas() {
			drawing, err := t.draw(formula)
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err != nil {
				c.warn("the formula $%.60s$ is shown as it was typed: %v", strings.Join(strings.Fields(texOf(formula)), " "), err)
				replace(formula, c.parse(`<code class="stderr">`+template.HTMLEscapeString(formula.FirstChild.Data)+"</code>").FirstChild)
				continue
			}
			replace(formula.FirstChild, c.parse(drawing).FirstChild)
		}
	}
	return nil
}

func (t *typesetter) draw(formula *html.Node) (string, error) {
	value, err := t.toSVG(goja.Undefined(), t.vm.ToValue(texOf(formula)), t.vm.ToValue(isDisplayed(formula)))
	if err != nil {
		return "", err
	}
	// The interpreter settles every promise before it returns.
	promise := value.Export().(*goja.Promise)
	if promise.State() != goja.PromiseStateFulfilled {
		return "", errors.New(fmt.Sprint(promise.Result()))
	}
	return promise.Result().String(), nil
}
