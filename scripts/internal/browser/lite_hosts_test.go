package browser

import (
	"net/http"
	"path"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// fussyHost serves the lab at coursePath, except where fuss has answered. It lets a browser keep nothing.
func fussyHost(t *testing.T, fuss func(w http.ResponseWriter, r *http.Request) (answered bool)) (site string) {
	t.Helper()
	h := courseHost(t)
	h.mu.Lock()
	defer h.mu.Unlock()
	h.intercept = func(w http.ResponseWriter, r *http.Request) bool {
		w.Header().Set("Cache-Control", "no-store")
		return fuss(w, r)
	}
	return h.URL + coursePath
}

const refusalNotice = `document.querySelector("aside[role=alert]")`

// The host does as "npx serve" does: its redirect drops the query, and it serves a folder's page without the last slash.
func TestLiteWorksWhereIndexIsRedirectedAway(t *testing.T) {
	site := fussyHost(t, func(w http.ResponseWriter, r *http.Request) bool {
		if folder, ok := strings.CutSuffix(r.URL.Path, "/index.html"); ok {
			http.Redirect(w, r, folder, http.StatusMovedPermanently)
			return true
		}
		if r.URL.Path == coursePath+"lite" || r.URL.Path == coursePath+"lite/lab" {
			r.URL.Path += "/"
		}
		return false
	})
	page := newTab(t)
	for _, address := range []string{"lite/index.html", "lite/lab/index.html?path=blank.ipynb"} {
		page.do(chromedp.Navigate(site + address))
		page.waitFor(`document.querySelector(".jp-DirListing-content").textContent.includes("blank.ipynb")`)
	}
	page.openNotebook(site+"lite/lab/index.html?path=blank.ipynb#path=blank.ipynb", blankNotebook)
	wantIn(t, page.runCell("%%\nfmt.Println(6 * 7)"), "42")
	if eval[bool](page, `Boolean(%s)`, refusalNotice) {
		t.Errorf("the lab says: %s", eval[string](page, refusalNotice+".innerText"))
	}
}

func TestLiteNamesAFileThatItsHostRefuses(t *testing.T) {
	for refused, named := range map[string]string{
		"*.ipynb":         "lite/files/blank.ipynb",
		"*.json":          "lite/jupyter-lite.json",
		"config-utils.js": "lite/config-utils.js",
		"cursor.js":       "/cursor.js",
	} {
		t.Run(refused, func(t *testing.T) {
			site := fussyHost(t, func(w http.ResponseWriter, r *http.Request) bool {
				matches := must(path.Match(refused, path.Base(r.URL.Path)))(t)
				if matches {
					http.NotFound(w, r)
				}
				return matches
			})
			page := newTab(t)
			page.open(site + "lite/lab/index.html?path=blank.ipynb")
			page.waitFor(`%s.innerText.includes(%q)`, refusalNotice, named)
			if said := eval[string](page, refusalNotice+".innerText"); !strings.Contains(said, "404") || strings.Contains(said, "jupyter-lite.ipynb") {
				t.Errorf("the notice should give the status, and name no file that the lab can do without:\n%s", said)
			}
		})
	}
}
