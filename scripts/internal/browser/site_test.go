package browser

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/prunelab/prunelab/pkg/queens"
	"github.com/prunelab/prunelab/pkg/view"
	"github.com/prunelab/prunelab/scripts/internal/export"
)

func TestSitePagesAreLegible(t *testing.T) {
	forEachNotebook(t, func(t *testing.T, name string) {
		page := openExported(t, name+".html")
		page.wantNone("on opening", `probe.pictureFaults()`)
		page.wantNone("on opening", `probe.all(".prunelab-stepper:not(.pl-started)").map((s) => probe.quote(s) + " did not start")`)
		page.wantNone("on opening", `probe.shown(".answer :is(p, pre, .output)").map((e) => probe.quote(e) + " gives an answer away")`)
		if !eval[bool](page, `getComputedStyle(probe.shown(".highlight .k")[0]).color !== getComputedStyle(document.body).color`) {
			t.Error("Go's keywords are not highlighted")
		}
		eval[int](page, `probe.all("details").map((d) => d.open = true).length`)
		wantLegible(page)
	})
	t.Run("index", func(t *testing.T) { wantLegible(openExported(t, "index.html")) })
}

// wantLegible looks at a page in both themes, and on a phone.
func wantLegible(page *tab) {
	page.t.Helper()
	for _, scheme := range []string{"light", "dark"} {
		page.emulate("screen", scheme)
		if isDark := eval[bool](page, `probe.luminance(getComputedStyle(document.body).backgroundColor) < 0.1`); isDark != (scheme == "dark") {
			page.t.Errorf("the page ignores the %s theme", scheme)
		}
		page.wantNone("in the "+scheme+" theme", `probe.contrastFaults()`)
	}
	page.resize(360, 740)
	if extra := eval[int](page, `document.documentElement.scrollWidth - document.documentElement.clientWidth`); extra > 0 {
		page.t.Errorf("on a phone the page scrolls sideways by %d px", extra)
	}
	page.wantNone("on a phone", `probe.shown("img").filter((i) => i.getBoundingClientRect().right > 360).map((i) => probe.quote(i) + " is cropped")`)
}

func TestAnAnswerUnfoldsOnAClick(t *testing.T) {
	page := openExported(t, firstNotebook+".html")
	page.click(`probe.all(".answer:has(.code) summary")[0]`)
	if shown := eval[int](page, `probe.shown(".answer .code, .answer .output").length`); shown != 2 {
		t.Errorf("%d parts of model answers are shown, want one's code and its output", shown)
	}
}

func TestSitePrintsAsAHandout(t *testing.T) {
	page := openExported(t, firstNotebook+".html")
	eval[bool](page, `(addEventListener("beforeprint", () => window.printedHints = probe.shown(".prose details p").length), true)`)
	if pdf := must(run(page, chromedp.PrintToPDF()))(t); !bytes.HasPrefix(pdf, []byte("%PDF")) {
		t.Error("it gave no PDF")
	}
	if !eval[bool](page, `printedHints > 0 && printedHints === probe.all(".prose details p").length`) {
		t.Error("some hints or answers print folded")
	}
	page.waitFor(`!document.querySelector("details[open]")`)

	page.emulate("print", "dark")
	page.wantNone("on paper", `probe.shown("nav a, button, input, select").map((e) => probe.quote(e) + " is of no use")`)
	if !eval[bool](page, `probe.luminance(getComputedStyle(document.body).color) < 0.1`) {
		t.Error("a dark theme prints pale text")
	}
	if got := eval[[]string](page, `probe.shown("img", %s).map(probe.queens)`, page.stepper(nineScenes).root); !slices.Equal(got, cardBoards) {
		t.Errorf("the stepper prints the boards %q", got)
	}
}

func TestAPageOnPaperHasItsTreeAndWholeTablesAndNoTalkOfButtons(t *testing.T) {
	dir := exportOwn(t, export.Site, prose("", `Watch the tree. <span class="screen-only">Press **Play**.</span>`),
		showing("", view.Stack(queensStepper(t, 4), view.PlayQueens(queens.Board(4, nil)), numberedTable(1_000_000, 2, 16))))
	page := openOffline(t, folderURL(dir), "own.html")
	s := page.stepper(0)
	if text := eval[string](page, `document.body.innerText`); !strings.Contains(text, "Press Play.") {
		t.Errorf("a screen lacks its own words:\n%s", text)
	}

	eval[bool](page, `dispatchEvent(new Event("beforeprint"))`)
	page.emulate("print", "light")
	page.resize(673, 1000) // A4, less the margins
	if words := regexp.MustCompile(`(?i)press|click|drag|scroll|run this`).FindString(eval[string](page, `document.body.innerText`)); words != "" {
		t.Errorf("paper says %q", words)
	}
	page.wantNone("on paper", `probe.all("td").filter((cell) => cell.getBoundingClientRect().right > innerWidth).map((cell) => probe.quote(cell) + " is cut off")`)
	if solutions := eval[int](page, `probe.shown(".pl-tree [role=img] .pl-node-solved").length`); solutions != 1 {
		t.Errorf("the printed tree has %d solutions, want the last step's one", solutions)
	}

	eval[bool](page, `dispatchEvent(new Event("afterprint"))`)
	page.wantNone("after printing", `probe.all(".pl-tree").slice(1).map(() => "a second tree stays")`)
	s.want("printing", 1, "0")
}

// serveCourse puts the exported course on a web host, below its root, and returns the folder's address.
func serveCourse(t *testing.T) string {
	t.Helper()
	needChromium(t)
	host := httptest.NewServer(http.StripPrefix("/course/", http.FileServer(http.Dir(must(exportedCourse())(t)))))
	t.Cleanup(host.Close)
	return host.URL + "/course/"
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	folder := serveCourse(t)
	dir := must(exportedCourse())(t)
	// Export mends a link to a missing file, and warns of it under the notebook's name.
	if strings.Contains(courseLog.String(), ".ipynb") {
		t.Errorf("export warns:\n%s", &courseLog)
	}
	page := openOffline(t, folder, "")

	files := []string{"index.html"}
	var links []string
	ids := map[string][]string{}
	for i := 0; i < len(files); i++ {
		page.open(folder + files[i])
		ids[files[i]] = eval[[]string](page, `["", ...probe.all("[id]").map((e) => e.id)]`)
		for _, link := range eval[[]string](page, `probe.all("a[href]:not(.slide-number a)").map((a) => decodeURI(a.href))`) {
			if !strings.HasPrefix(link, strings.TrimSuffix(folder, "course/")) {
				continue
			}
			link = strings.TrimPrefix(link, folder)
			if file, _, _ := strings.Cut(link, "#"); !slices.Contains(files, file) {
				if _, err := os.Stat(filepath.Join(dir, file)); err != nil {
					t.Fatalf("%s has a dead link: %v", files[i], err)
				}
				files = append(files, file)
			}
			links = append(links, link)
		}
	}
	for _, link := range links {
		if file, id, _ := strings.Cut(link, "#"); !slices.Contains(ids[file], id) {
			t.Errorf("the link %s leads to no heading", link)
		}
	}
	for _, file := range must(os.ReadDir(dir))(t) {
		if !slices.Contains(files, file.Name()) {
			t.Errorf("no link leads to %s", file.Name())
		}
	}
}

func TestNoiseIsNoticed(t *testing.T) {
	page := newTab(t)
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/course/" {
			http.NotFound(w, r)
			return
		}
		_, _ = w.Write([]byte(`<!DOCTYPE html><script src="/elsewhere.js"></script><script>console.error("logged"); thrown()</script>`))
	}))
	t.Cleanup(host.Close)
	page.open(host.URL + "/course/")
	noise := strings.Join(page.noise(host.URL+"/course/"), "\n")
	for _, want := range []string{"a request for " + host.URL + "/elsewhere.js", "404", "logged", "thrown is not defined"} {
		if !strings.Contains(noise, want) {
			t.Errorf("%q went unnoticed in:\n%s", want, noise)
		}
	}
}
