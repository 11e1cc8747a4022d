package browser

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/prunelab/prunelab/scripts/internal/export"
)

// exportedCases is a site made from notebooks that are not the course's.
var exportedCases = sync.OnceValues(func() (string, error) {
	paths, err := filepath.Glob("../export/testdata/cases/*.ipynb")
	if err != nil {
		return "", err
	}
	dir := filepath.Join(scratch, "cases")
	return dir, exportTo(dir, paths, io.Discard, export.Site, export.Slides)
})

func openCase(t *testing.T, file string) *tab {
	t.Helper()
	needChromium(t)
	return openOffline(t, folderURL(must(exportedCases())(t)), file)
}

// pixels counts what is drawn in the box of the element that a JavaScript expression gives.
func (p *tab) pixels(element string, counts func(color.NRGBA) bool) (count, area int) {
	p.t.Helper()
	box := eval[[4]int](p, `((e) => (e.scrollIntoView(), e = e.getBoundingClientRect(), [e.left, e.top, e.right, e.bottom].map(Math.round)))(%s)`, element)
	screen := must(png.Decode(bytes.NewReader(must(run(p, chromedp.CaptureScreenshot()))(p.t))))(p.t)
	for y := box[1]; y < box[3]; y++ {
		for x := box[0]; x < box[2]; x++ {
			if counts(color.NRGBAModel.Convert(screen.At(x, y)).(color.NRGBA)) {
				count++
			}
		}
	}
	size := image.Rect(box[0], box[1], box[2], box[3]).Size()
	return count, size.X * size.Y
}

func isRed(c color.NRGBA) bool   { return c.R > 100 && c.G < 60 && c.B < 60 }
func isGreen(c color.NRGBA) bool { return c.G > 100 && c.R < 60 && c.B < 60 }
func isWhite(c color.NRGBA) bool { return min(c.R, c.G, c.B) > 200 }
func isBlack(c color.NRGBA) bool { return max(c.R, c.G, c.B) < 60 }

func TestPastedAndInlinePicturesAreDrawn(t *testing.T) {
	for _, test := range []struct {
		file   string
		colour func(color.NRGBA) bool
		pixels int
	}{
		{"attachment-resized.html", isRed, 120 * 120},
		{"attachment-accent.html", isRed, 40 * 40},
		{"svg-ids.html", isGreen, 80 * 30},
	} {
		if got, _ := openCase(t, test.file).pixels(`probe.all("main :is(img, svg)")[0]`, test.colour); got < test.pixels*9/10 || got > test.pixels {
			t.Errorf("%s: %d pixels have the picture's colour, want %d", test.file, got, test.pixels)
		}
	}
}

func TestBlackInkIsLegibleInTheDarkTheme(t *testing.T) {
	page := openCase(t, "dark-picture.html")
	page.emulate("screen", "dark")
	for _, picture := range []string{`probe.all("main img")[0]`, `probe.all("main svg")[0]`} {
		paper, area := page.pixels(picture, isWhite)
		if ink, _ := page.pixels(picture, isBlack); ink == 0 || paper < area/2 {
			t.Errorf("%s has %d dark and %d pale pixels of %d", picture, ink, paper, area)
		}
	}
}

func TestAuthorsColoursAreLegibleInBothThemes(t *testing.T) {
	wantLegible(openCase(t, "pale-box.html"))
	page := openCase(t, "own-colours.html")
	page.emulate("screen", "dark")
	if paper, area := page.pixels(`probe.all(".formula svg")[1]`, isWhite); paper < area/3 {
		t.Errorf("a dark blue formula has %d pale pixels of %d", paper, area)
	}
	if ink, _ := page.pixels(`probe.all(".formula svg")[2]`, isBlack); ink == 0 {
		t.Error("a formula on yellow has no dark ink")
	}
	wantLegible(page)
}

func TestAReferenceIsLegibleInTheDarkTheme(t *testing.T) {
	page := openCase(t, "forward-reference.html")
	page.emulate("screen", "dark")
	if ink, _ := page.pixels(`probe.all(".formula a")[0]`, func(c color.NRGBA) bool { return c.G > 130 }); ink == 0 {
		t.Error("the reference has no pale ink")
	}
}

func TestATextCellsScriptAndStyleSheetDoNotAct(t *testing.T) {
	page := openCase(t, "script-in-text.html")
	if got := eval[[]string](page, `[document.title, ...probe.shown("main p").map((p) => p.innerText)]`); !slices.Equal(got, []string{"Notes", "Some text."}) {
		t.Errorf("the title and the text are %q", got)
	}
}

func TestADrawingsStyleSheetActsOnItAlone(t *testing.T) {
	const square = `<rect class="square" width="40" height="40"/>`
	deck := openOwnDeck(t, prose("slide", `<div><svg id="first" width="40" height="40"><defs><style>
		:root { --own: green } svg#first > .square { fill: var(--own) } p, :scope ~ *, body:has(&) { display: none }
		</style></defs>`+square+`</svg><svg id="second" width="40" height="40">`+square+"</svg><p>Words</p></div>"))
	if green, area := deck.pixels(`probe.all(".content svg")[0]`, isGreen); green < area*9/10 {
		t.Errorf("%d of the drawing's %d pixels have the colour that its style sheet gives", green, area)
	}
	if black, area := deck.pixels(`probe.all(".content svg")[1]`, isBlack); black < area*9/10 {
		t.Errorf("only %d of the next drawing's %d pixels are left black", black, area)
	}
	if eval[int](deck, `probe.shown(".content p").length`) != 1 {
		t.Error("the style sheet hides the words")
	}
}

func TestAReferenceLeadsToItsSlide(t *testing.T) {
	deck := openOwnDeck(t, prose("slide", `By \eqref{cut}.`), prose("slide", "Between"), prose("slide", `$$c \le b \tag{1}\label{cut}$$`))
	deck.click(`probe.shown(".formula a")[0]`)
	deck.waitFor(`Reveal.isLastSlide()`)
}

func TestTablesAreReadAsInJupyterLab(t *testing.T) {
	got := eval[[]string](openCase(t, "tables.html"), `probe.shown("table").map((table) => [...table.tBodies[0].rows].map((row) =>
		[...row.cells].map((cell) => cell.querySelector(".formula:has(svg)")?.ariaLabel ?? cell.textContent).join(",")).join("; "))`)
	if want := []string{"column,c_i = c_j; diagonal,|c_i - c_j| = j - i", "4,2; 5,; 6,4", "4,?", "a | b,union of masks"}; !slices.Equal(got, want) {
		t.Errorf("the tables hold %q, want %q", got, want)
	}
}

func TestRawCellsAndOtherOutputsAreShown(t *testing.T) {
	page := openCase(t, "dropped.html")
	page.wantNone("on opening", `probe.pictureFaults()`)
	page.wantNone("on opening", `Object.entries({b: "raw HTML cell", pre: "plain raw cell", ".output pre": '"queens": 8', "img[src^='data:image/gif']": ""})
		.filter(([part, text]) => !probe.shown(part).some((e) => e.textContent.includes(text))).map((lost) => lost + " is not shown")`)
}

func TestTerminalColoursAreShown(t *testing.T) {
	page := openCase(t, "terminal-colours.html")
	for dot, what := range []string{"a red ground", "red ink"} {
		if red, _ := page.pixels(fmt.Sprintf(`probe.all(".output span")[%d]`, dot), func(c color.NRGBA) bool { return int(c.R) > int(c.G)+60 }); red == 0 {
			t.Errorf("a dot lacks %s", what)
		}
	}
	if weight := eval[string](page, `getComputedStyle(probe.all(".output span")[2]).fontWeight`); weight != "700" {
		t.Errorf("the bold dot has the weight %s", weight)
	}
	wantLegible(page)
}

func TestFormulasAreDrawnInPagesDecksAndTheIndex(t *testing.T) {
	for _, file := range []string{"formulas.html", "formulas.slides.html", "index.html"} {
		page := openCase(t, file)
		page.waitFor(`probe.shown(":is(h1, h2) .formula svg").length`)
		page.wantNone(file, `probe.all(".formula:not(:has(svg))").map((e) => probe.quote(e) + " is not typeset")`)
		page.emulate("screen", "dark")
		if ink, area := page.pixels(`probe.shown(":is(h1, h2) .formula svg")[0]`, func(c color.NRGBA) bool { return c.B > 150 }); ink == 0 || ink > area/2 {
			t.Errorf("%s: in the dark theme, %d of a formula's %d pixels are pale", file, ink, area)
		}
	}
	page := openCase(t, "formulas.html")
	if printed := eval[string](page, `probe.shown(".output pre")[0].innerText`); printed != "$x$ costs $5\n" {
		t.Errorf("the output reads %q", printed)
	}
	wantLegible(page)
}
