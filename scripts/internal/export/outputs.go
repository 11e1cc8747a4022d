package export

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// shownTypes are the media types that a page can show, in the order that JupyterLab prefers them.
var shownTypes = []string{
	"application/json", "text/html", "text/markdown", "text/latex",
	"image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp", "image/bmp",
	"application/javascript", "text/javascript", "text/plain",
}

// joinStreams makes one output of text that was printed in pieces.
func joinStreams(outputs []notebook.Output) (joined []notebook.Output) {
	for _, output := range outputs {
		last := len(joined) - 1
		if last >= 0 && output.Type() == "stream" && joined[last].Type() == "stream" && notebook.Text(output["name"]) == notebook.Text(joined[last]["name"]) {
			joined[last]["text"] = []any{joined[last]["text"], output["text"]}
		} else {
			joined = append(joined, maps.Clone(output))
		}
	}
	return joined
}

func (c *cell) convertOutput(output notebook.Output) *html.Node {
	switch output.Type() {
	case "stream":
		return c.printed(notebook.Text(output["text"]), notebook.Text(output["name"]) == "stderr")
	case "error":
		lines, _ := output["traceback"].([]any)
		traceback := ""
		for _, line := range lines {
			traceback += notebook.Text(line) + "\n"
		}
		return c.printed(cmp.Or(traceback, notebook.Text(output["ename"])+": "+notebook.Text(output["evalue"])), true)
	default:
		return c.display(output)
	}
}

func (c *cell) printed(text string, isFault bool) *html.Node {
	if isFault {
		return c.parse("<pre class=\"stderr\">\n" + terminalHTML(text) + "</pre>")
	}
	return c.parse("<pre>\n" + terminalHTML(text) + "</pre>")
}

func (c *cell) display(output notebook.Output) *html.Node {
	data, media := output.Data(), ""
	if at := slices.IndexFunc(shownTypes, func(media string) bool { return data[media] != nil }); at >= 0 {
		media = shownTypes[at]
	}
	if media == "" || media == "text/plain" {
		for _, other := range slices.Sorted(maps.Keys(data)) {
			if other != media {
				c.warn("an output of type %s is left out, as a page cannot show it", other)
			}
		}
	}
	text := notebook.Text(data[media])
	switch media {
	case "":
		return newElement(atom.Div)
	case "application/json":
		var indented strings.Builder
		encoder := json.NewEncoder(&indented)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "  ")
		_ = encoder.Encode(data[media]) // it was read from JSON
		return c.parse(highlight(indented.String(), "json"))
	case "text/html":
		return fitOutputToThemes(c.parse(text))
	case "text/markdown":
		root := c.markdown(text)
		setAttribute(root, "class", "prose")
		return fitOutputToThemes(root)
	case "text/latex":
		root := newElement(atom.Div)
		root.AppendChild(newText(strings.TrimSpace(text)))
		findFormulas(root.FirstChild, latexDelimiters)
		return root
	case "application/javascript", "text/javascript":
		// JupyterLab gives such a script its output's box as "element".
		return c.parse("<script>((element) => {\n" + strings.ReplaceAll(text, "</script", `<\/script`) + "\n})(document.currentScript.parentElement)</script>")
	case "text/plain":
		return c.printed(text, false)
	default:
		return c.picture(output, media)
	}
}

func (c *cell) picture(output notebook.Output, media string) *html.Node {
	holder := newElement(atom.Div)
	address, err := storedPicture(media, output.Data()[media])
	if err != nil {
		c.warn("a picture is left out: %v", err)
		return holder
	}
	img := newElement(atom.Img)
	setAttribute(img, "src", address)
	setAttribute(img, "alt", cmp.Or(notebook.Text(output.Data()["text/plain"]), "A picture"))
	for _, key := range []string{"width", "height"} {
		if size := output.Pixels(media, key); size != "" {
			setAttribute(img, key, size)
		}
	}
	if output.NeedsDarkBackground() {
		setAttribute(img, "class", "pale-ink")
	}
	holder.AppendChild(img)
	return holder
}

// storedPicture gives an address to a picture that a notebook holds: in base64, or as SVG's own text.
func storedPicture(media string, stored any) (string, error) {
	text := strings.TrimSpace(notebook.Text(stored))
	if strings.HasPrefix(text, "<") {
		if !strings.Contains(text, "xmlns=") {
			text = strings.Replace(text, "<svg", `<svg xmlns="http://www.w3.org/2000/svg"`, 1)
		}
		return dataURL(media, []byte(text)), nil
	}
	data, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return "", fmt.Errorf("its data is damaged (%w)", err)
	}
	return dataURL(media, data), nil
}

func dataURL(media string, data []byte) string {
	return "data:" + media + ";base64," + base64.StdEncoding.EncodeToString(data)
}
