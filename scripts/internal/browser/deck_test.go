package browser

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/prunelab/prunelab/pkg/view"
	"github.com/prunelab/prunelab/scripts/internal/export"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// Reveal.isReady() is true a moment before the "ready" event, on which the deck finishes its own start. This class comes with the event.
const deckIsReady = `document.querySelector(".reveal.ready")`

func openDeck(t *testing.T, name string) *tab {
	t.Helper()
	deck := openExported(t, name+".slides.html")
	deck.waitFor(deckIsReady)
	return deck
}

// exportOwn exports the cells as own.html or own.slides.html, and returns its folder.
func exportOwn(t *testing.T, kind export.Kind, cells ...notebook.Cell) string {
	t.Helper()
	needChromium(t)
	dir := t.TempDir()
	own, path := notebook.New(), filepath.Join(dir, "own.ipynb")
	own.Cells = cells
	if err := own.Write(path); err != nil {
		t.Fatal(err)
	}
	if err := exportTo(dir, []string{path}, t.Output(), kind); err != nil {
		t.Fatal(err)
	}
	return dir
}

func openOwnDeck(t *testing.T, cells ...notebook.Cell) *tab {
	t.Helper()
	deck := openOffline(t, folderURL(exportOwn(t, export.Slides, cells...)), "own.slides.html")
	deck.waitFor(deckIsReady)
	return deck
}

func prose(slideType, source string) notebook.Cell {
	return notebook.Cell{"cell_type": "markdown", "source": source,
		"metadata": map[string]any{"slideshow": map[string]any{"slide_type": slideType}}}
}

func showing(slideType string, v view.View) notebook.Cell { return showingHTML(slideType, v.HTML()) }

func showingHTML(slideType, html string) notebook.Cell {
	cell := prose(slideType, "")
	cell["cell_type"] = "code"
	cell.SetOutputs([]notebook.Output{{"output_type": "display_data", "metadata": map[string]any{}, "data": map[string]any{"text/html": html}}})
	return cell
}

func (p *tab) slideNumber() int {
	p.t.Helper()
	return eval[int](p, `Reveal.getIndices().h + 1`)
}

func (p *tab) wantSlide(after string, number int) {
	p.t.Helper()
	if got := p.slideNumber(); got != number {
		p.t.Fatalf("after %s the deck is on slide %d, want %d", after, got, number)
	}
}

// deckFaults goes through a deck with Space, and looks at each state that it passes through.
func deckFaults(deck *tab) (faults []string) {
	deck.t.Helper()
	var worst []string // of the states of the current slide
	look := func() {
		if found := eval[[]string](deck, `probe.slideFaults()`); len(found) > len(worst) {
			worst = found
		}
	}
	for {
		look()
		for eval[bool](deck, `probe.shown(".present .pl-slider:not(.seen)").length > 0`) {
			// A short stepper is seen at every step, and a long one at steps spread over its length, up to the last.
			eval[bool](deck, `(window.slider = probe.shown(".present .pl-slider:not(.seen)")[0]).classList.toggle("seen")`)
			steps := eval[int](deck, `Number(slider.max)`)
			for step := (steps-1)%(1+steps/32) + 1; step <= steps; step += 1 + steps/32 {
				eval[bool](deck, `(slider.value = %d, slider.dispatchEvent(new Event("input")))`, step)
				look()
			}
		}
		if !eval[bool](deck, `Reveal.availableFragments().next`) {
			if folded := eval[[]string](deck, `probe.all(".present details:not([open], .plumbing)").map(probe.quote)`); len(folded) > 0 {
				worst = append(worst, fmt.Sprint(folded, " never unfolds"))
			}
			if len(worst) > 0 {
				opening := eval[string](deck, `Reveal.getCurrentSlide().innerText.trim().split("\n")[0]`)
				faults = append(faults, fmt.Sprintf("slide %d, %.70q: %s", deck.slideNumber(), opening, strings.Join(worst, "; ")))
				worst = nil
			}
			if eval[bool](deck, `Reveal.isLastSlide()`) {
				return faults
			}
		}
		before := eval[string](deck, `JSON.stringify(Reveal.getIndices())`)
		deck.press(" ")
		deck.waitFor(`JSON.stringify(Reveal.getIndices()) !== %q`, before)
	}
}

func TestEverySlideFitsAndCanBeRead(t *testing.T) {
	forEachNotebook(t, func(t *testing.T, name string) {
		for _, fault := range deckFaults(openDeck(t, name)) {
			t.Error(fault)
		}
	})
}

func TestCrowdedSlidesAreNoticed(t *testing.T) {
	lines := func(n int) string { return strings.Repeat("A line.\n\n", n) }
	faults := deckFaults(openOwnDeck(t,
		prose("slide", "## Shrunk a little\n\n"+lines(15)),
		prose("slide", "## Shrunk too far\n\n```go\n"+strings.Repeat("x++\n", 36)+"```"),
		prose("slide", "## Too long once open\n\n<details><summary>Answer</summary>\n\n"+lines(60)+"</details>"),
	))
	if len(faults) != 2 || !strings.HasPrefix(faults[0], `slide 2, "Shrunk too far`) || !strings.Contains(faults[0], "too small to read") ||
		!strings.HasPrefix(faults[1], "slide 3") || !strings.Contains(faults[1], "overflows") {
		t.Errorf("want slide 2 too small and slide 3 overflowing, got:\n%s", strings.Join(faults, "\n"))
	}
}

func TestAClickerWalksThroughTheSteppersAndOn(t *testing.T) {
	deck := openDeck(t, firstNotebook)
	scenes, events := deck.stepper(nineScenes), deck.stepper(everyEvent)
	clickTo := func(s stepper, key string) {
		for range 50 {
			if deck.press(key); eval[bool](deck, `Reveal.getCurrentSlide().contains(%s)`, s.root) {
				return
			}
		}
		t.Fatal("the clicker does not reach the stepper")
	}
	clickTo(scenes, kb.PageDown)
	slide := deck.slideNumber()
	scenes.walkScenes(kb.PageDown, kb.PageUp)
	deck.wantSlide("stepping there and back", slide)
	deck.press(kb.PageUp)
	deck.wantSlide("going back from the first step", slide-1)

	clickTo(events, kb.PageDown)
	scenes.want("clicking past it", 9, "1 3 0 2")
	slide = deck.slideNumber()
	events.walkEvents(kb.ArrowRight, kb.ArrowLeft)
	deck.press(kb.End, kb.ArrowRight)
	deck.wantSlide("going on from the last step", slide+1)
	deck.press(kb.ArrowLeft, kb.ArrowLeft)
	events.want("coming back to it", 30, "1 3 0 2")

	for _, skip := range [][2]string{{".pl-picture", "."}, {".pl-picture", " "}, {".pl-slider", " "}, {".pl-play", " "}} {
		events.clickOn(skip[0])
		deck.press(skip[1])
		deck.wantSlide(fmt.Sprintf("a click on %s and the key %q", skip[0], skip[1]), slide+1)
		deck.press(kb.PageUp)
	}
	if !eval[bool](deck, `%s.querySelector(".pl-play").textContent === "Play"`, events.root) {
		t.Error("a stepper played on after its slide was left")
	}
}

func TestAClickerTakesEachPartOfASlideInTurn(t *testing.T) {
	deck := openOwnDeck(t,
		prose("slide", "Why?\n\n<details><summary>Answer</summary>\n\nBecause.\n\n</details>"), prose("fragment", "And so."),
		showing("slide", view.Stack(queensStepper(t, 1), queensStepper(t, 1))),
	)
	wantWords := func(want ...string) {
		t.Helper()
		if got := eval[[]string](deck, `probe.shown(".present .prose p").map((p) => p.textContent)`); !slices.Equal(got, want) {
			t.Fatalf("the slide shows %q, want %q", got, want)
		}
	}
	wantWords("Why?")
	deck.press(kb.PageDown)
	wantWords("Why?", "Because.")
	deck.press(kb.PageDown)
	wantWords("Why?", "Because.", "And so.")
	deck.press(kb.PageUp, kb.PageUp)
	wantWords("Why?")

	deck.press(kb.PageDown, kb.PageDown, kb.PageDown, kb.PageDown)
	deck.stepper(0).want("one press on its slide", 2, "0")
	deck.stepper(1).want("a press in the stepper above", 1, "0")
	deck.press(kb.PageDown, kb.PageDown)
	deck.stepper(1).want("its turn came", 2, "0")

	deck.press(kb.PageDown, kb.PageDown, kb.PageDown)
	deck.wantSlide("three presses past the end of the deck", 2)
	deck.press(kb.PageUp)
	deck.stepper(1).want("one press back", 1, "0")
}

func TestSpeakerNotesOpenOffline(t *testing.T) {
	deck := openDeck(t, firstNotebook)
	notes := readCourseNotebook(t, firstNotebook).Cells[0].Notes()
	if notes == "" || strings.Contains(eval[string](deck, `document.body.innerText`), notes) {
		t.Fatalf("the first slide has no notes, or the class can see them: %q", notes)
	}
	openSpeakerWindow(deck)
	showsNotes := fmt.Sprintf(`probe.shown(".speaker-controls-notes", speaker.document).some((e) => e.innerText.includes(%q))`, notes)
	deck.waitFor("%s", showsNotes)
	deck.press(" ")
	deck.waitFor("!%s", showsNotes)
}

// A file's frames are closed to scripts, so this one uses a web host.
func TestSpeakersPreviewStartsOnTheSameSlide(t *testing.T) {
	folder := serveCourse(t)
	deck := openOffline(t, folder, firstNotebook+".slides.html")
	deck.waitFor(deckIsReady)
	deck.press(" ", " ")
	slide := deck.slideNumber()
	openSpeakerWindow(deck)
	const preview = `speaker.document.querySelector("#current-slide iframe").contentWindow.Reveal`
	deck.waitFor(`%s.isReady()`, preview)
	if got := eval[int](deck, `%s.getIndices().h + 1`, preview); got != slide {
		t.Errorf("the preview shows slide %d, and the deck %d", got, slide)
	}
	deck.wantSlide("opening the speaker's window", slide)
}

// openSpeakerWindow leaves the window in the page's variable "speaker".
func openSpeakerWindow(deck *tab) {
	deck.t.Helper()
	eval[bool](deck, `((open) => (window.open = (...args) => window.speaker = open(...args), true))(window.open.bind(window))`)
	deck.press("s")
	deck.t.Cleanup(func() { eval[bool](deck, `(window.speaker?.close(), true)`) })
}
