package export

import (
	"cmp"
	"errors"
	"maps"
	"mime"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// embed makes an element stand alone: what it would load goes into the page, or is left out with a warning.
func (c *cell) embed(node *html.Node) {
	setAttribute(node, "srcset", "")
	setAttribute(node, "style", c.embedInCSS(attribute(node, "style")))
	if node.FirstChild != nil && node.DataAtom == atom.Style {
		node.FirstChild.Data = c.embedInCSS(node.FirstChild.Data)
	}
	if node.FirstChild != nil && node.DataAtom == atom.Script && !strings.HasSuffix(attribute(node, "type"), "json") {
		c.warnOfDownloads(node.FirstChild.Data)
	}
	for i, a := range node.Attr {
		loads := a.Key == "src" || a.Key == "poster" || a.Key == "data" && node.DataAtom == atom.Object || a.Key == "href" && node.DataAtom != atom.A
		if !loads {
			continue
		}
		address, ok := c.load(a.Val)
		if node.Attr[i].Val = address; !ok {
			replaceWithWords(node, a.Val)
			return
		}
	}
}

// replaceWithWords leaves a picture's description, as a link if it is on the web.
func replaceWithWords(node *html.Node, source string) {
	if node.DataAtom == atom.Script || node.DataAtom == atom.Link || node.Namespace != "" {
		node.Parent.RemoveChild(node)
		return
	}
	words := newElement(atom.A)
	words.AppendChild(newText(cmp.Or(attribute(node, "alt"), source)))
	if isRemote(parseAddress(source)) {
		setAttribute(words, "href", source)
	}
	// A player shows none of the words inside it.
	if player := node.Parent; player.DataAtom == atom.Video || player.DataAtom == atom.Audio {
		if player.Parent != nil {
			player.Parent.InsertBefore(words, player)
		}
		player.RemoveChild(node)
		return
	}
	replace(node, words)
}

// load returns an address that holds the content at source, or warns that it cannot.
func (c *cell) load(source string) (address string, ok bool) {
	address, err := c.read(strings.TrimSpace(source))
	if err != nil {
		c.warn("%s is left out: %v", notebook.Unescaped(source), err)
	}
	return address, err == nil
}

func (c *cell) read(source string) (address string, err error) {
	if source == "" || source[0] == '#' || strings.HasPrefix(source, "data:") {
		return source, nil
	}
	if name, ok := strings.CutPrefix(source, "attachment:"); ok {
		return c.attachment(name)
	}
	target := parseAddress(source)
	if isRemote(target) {
		return "", errors.New("a page loads nothing from the web")
	}
	media := mime.TypeByExtension(filepath.Ext(target.Path))
	if sort, _, _ := strings.Cut(media, "/"); sort != "image" && sort != "audio" && sort != "video" {
		return "", errors.New("it is not a picture, a sound or a video")
	}
	data, err := os.ReadFile(c.doc.beside(target.Path))
	return dataURL(media, data), err
}

// attachment finds a pasted picture. Its name may or may not be escaped as in an address.
func (c *cell) attachment(name string) (address string, err error) {
	attachments, _ := c.Cell["attachments"].(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(attachments)) {
		if bundle, _ := attachments[key].(map[string]any); len(bundle) > 0 && notebook.Unescaped(key) == notebook.Unescaped(name) {
			media := slices.Min(slices.Collect(maps.Keys(bundle)))
			return storedPicture(media, bundle[media])
		}
	}
	return "", errors.New("the cell has no attachment of that name. Paste it again")
}

var (
	cssImport  = regexp.MustCompile(`@import\s*(?:url\(\s*)?["']?([^"')\s]+)[^;]*;?`)
	cssAddress = regexp.MustCompile(`url\(\s*(?:"([^"]*)"|'([^']*)'|([^)]*?))\s*\)`)
)

func (c *cell) embedInCSS(css string) string {
	css = cssImport.ReplaceAllStringFunc(css, func(rule string) string {
		if _, ok := c.load(cssImport.FindStringSubmatch(rule)[1]); !ok {
			return ""
		}
		return rule
	})
	return cssAddress.ReplaceAllStringFunc(css, func(call string) string {
		source := cmp.Or(cssAddress.FindStringSubmatch(call)[1:]...)
		if address, ok := c.load(source); ok {
			return strings.Replace(call, source, address, 1)
		}
		return "none"
	})
}

var (
	downloadCall = regexp.MustCompile(`\.src\s*=|["']src["']|\b(fetch|import|require|requirejs|getScript|importScripts|WebSocket)\s*\(|\bfrom\s*["']|require\.config|XMLHttpRequest`)
	webAddress   = regexp.MustCompile("[\"'`]((?:https?:|wss?:)?//\\w[^\"'`\\s]+)")
	// Jupyter's page has these, and a script that waits for them draws nothing.
	jupyterOnly = regexp.MustCompile(`\bgonb_comm\b|\brequire(js)?\s*\(\s*\[`)
)

// warnOfDownloads can only guess what a script will do. The page's security policy stops the download itself.
func (c *cell) warnOfDownloads(script string) {
	for _, match := range webAddress.FindAllStringSubmatch(script, -1) {
		// The names of XML's namespaces look like addresses.
		if !strings.Contains(match[1], "//www.w3.org/") && downloadCall.MatchString(script) {
			c.warn("what a script draws with %s is left out: a page loads nothing from the web", match[1])
			return
		}
	}
	if jupyterOnly.MatchString(script) {
		c.warn("what a script draws is left out, as it needs a running Jupyter")
	}
}
