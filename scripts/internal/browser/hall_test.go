package browser

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/prunelab/prunelab/internal/calls"
	"github.com/prunelab/prunelab/pkg/queens"
	"github.com/prunelab/prunelab/pkg/view"
	"github.com/prunelab/prunelab/scripts/internal/export"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// Six queens take 197 steps, and these are the key frames.
var sixQueensKeyFrames = []int{1, 2, 22, 197}

// forBothSteppers gives a test a deck whose second slide of three is a long
// stepper: today's, and one as the first release saved it. Never regenerate that file.
func forBothSteppers(t *testing.T, test func(t *testing.T, cells []notebook.Cell)) {
	saved := must(os.ReadFile("testdata/first-release-stepper.html"))(t)
	for name, html := range map[string]string{"today's": queensStepper(t, 6).HTML(), "saved": string(saved)} {
		t.Run(name, func(t *testing.T) {
			test(t, []notebook.Cell{prose("slide", "Before"), showingHTML("slide", html), prose("slide", "After")})
		})
	}
}

// wantStep is for the decks of forBothSteppers.
func (s stepper) wantStep(after string, step int) {
	s.t.Helper()
	s.wantSlide(after, 2)
	if got := s.state().Step; got != step {
		s.t.Fatalf("after %s the stepper is at step %d, want %d", after, got, step)
	}
}

func (s stepper) slideTo(step int) {
	s.t.Helper()
	eval[bool](s.tab, `((slider) => (slider.value = %d, slider.dispatchEvent(new Event("input"))))(%s.querySelector(".pl-slider"))`, step, s.root)
}

func (p *tab) reloadDeck() {
	p.t.Helper()
	p.do(chromedp.Reload())
	p.do(chromedp.Evaluate[chromedp.Void](probeScript))
	p.waitFor(deckIsReady)
}

func TestAClickerTakesALongStepperByItsKeyFrames(t *testing.T) {
	forBothSteppers(t, func(t *testing.T, cells []notebook.Cell) {
		s := openOwnDeck(t, cells...).stepper(0)
		for _, keys := range [][2]string{{kb.PageDown, kb.PageUp}, {kb.ArrowRight, kb.ArrowLeft}} {
			for _, step := range sixQueensKeyFrames {
				s.press(keys[0])
				s.wantStep("a press forward", step)
			}
			s.press(keys[0])
			s.wantSlide("the last key frame", 3)
			for _, step := range slices.Backward(sixQueensKeyFrames) {
				s.press(keys[1])
				s.wantStep("a press back", step)
			}
			s.press(keys[1])
			s.wantSlide("the first key frame", 1)
		}

		s.press(kb.PageDown)
		s.do(chromedp.MouseClickXY(10, 400))
		s.press(kb.PageDown)
		s.wantStep("a click beside it, and a press", 2)
		s.clickButton("Next")
		s.wantStep("its own button", 3)
		s.press(kb.PageDown)
		s.wantStep("a press between key frames", 22)
		s.slideTo(53)
		s.press(kb.PageUp)
		s.wantStep("a press back between key frames", 22)
		s.do(chromedp.MouseClickXY(10, 400))
		s.press(kb.Enter, kb.PageUp, kb.PageUp, kb.PageDown)
		s.wantStep("Enter, two back and one on", 21)
		s.press(" ", kb.PageUp)
		s.wantStep("skipping it, and coming back", 197)
	})
}

func TestReloadingKeepsTheStep(t *testing.T) {
	forBothSteppers(t, func(t *testing.T, cells []notebook.Cell) {
		s := openOwnDeck(t, cells...).stepper(0)
		s.press(kb.PageDown)
		s.slideTo(53)
		s.reloadDeck()
		s.wantStep("a reload", 53)
		s.press(kb.PageDown, kb.PageDown)
		s.reloadDeck()
		s.wantSlide("a reload on the next slide", 3)
		s.press(kb.PageUp)
		s.wantStep("coming back", 197)
	})
}

// A file's frames are closed to scripts, so this one uses a web host.
func TestTheSpeakersWindowFollowsAStepper(t *testing.T) {
	forBothSteppers(t, func(t *testing.T, cells []notebook.Cell) {
		host := httptest.NewServer(http.FileServer(http.Dir(exportOwn(t, export.Slides, cells...))))
		t.Cleanup(host.Close)
		s := openOffline(t, host.URL+"/", "own.slides.html").stepper(0)
		s.waitFor(deckIsReady)
		s.press(kb.PageDown, kb.PageDown)
		openSpeakerWindow(s.tab)
		waitForPreviews := func(current, upcoming int) {
			s.waitFor(`String([0, 1].map((i) => speaker.frames[i].document.querySelector(".pl-slider").value)) === "%d,%d"`, current, upcoming)
		}
		waitForPreviews(2, 22)
		s.slideTo(53)
		waitForPreviews(53, 197)
		eval[bool](s.tab, `speaker.document.dispatchEvent(new KeyboardEvent("keydown", {keyCode: 34}))`)
		s.waitFor(`document.querySelector(".pl-slider").value === "197"`)
		s.wantSlide("Page Down in the speaker's window", 2)
		s.slideTo(60)
		s.reloadDeck()
		s.press(kb.Enter, kb.PageDown)
		eval[bool](s.tab, `Boolean(window.speaker = open("", "reveal.js - Notes"))`)
		waitForPreviews(61, 197)
	})
}

const question = "Why?\n\n<details><summary>Answer</summary>\n\nBecause.\n\n</details>"

func TestADeckPrintsASlideToAPage(t *testing.T) {
	forBothSteppers(t, func(t *testing.T, cells []notebook.Cell) {
		cells = append(cells, prose("slide", question), prose("fragment", `And so. <span class="screen-only">Press Play.</span>`), prose("notes", "Only for the speaker."),
			showing("slide", view.PlayQueens(queens.Board(4, []int{1}))))
		folder := folderURL(exportOwn(t, export.Slides, cells...))
		// What is on the pages as the browser prints them.
		const look = `window.printed = {
			text: document.body.innerText, boards: probe.shown("img").length, controls: probe.shown("button, input, .screen-only").length,
			trees: probe.shown(".pl-tree [role=img] .pl-node-solved").length,
			cropped: probe.shown(".sheet").filter((sheet) => sheet.scrollHeight > sheet.clientHeight).length,
		}`
		for _, address := range []string{"own.slides.html?print-pdf", "own.slides.html#/1/0/0"} {
			deck := openOffline(t, folder, address)
			deck.waitFor(`document.querySelector(".pages") || Reveal.isReady()`)
			eval[bool](deck, `(addEventListener("beforeprint", () => %s), true)`, look)
			pdf := must(chromedp.Call(deck.ctx, page.PrintToPDF, page.PrintToPDFParams{PreferCSSPageSize: new(true)}))(t).Data
			if pages := len(regexp.MustCompile(`/Type /Page\b`).FindAll(pdf, -1)); pages != 5 || !bytes.Contains(pdf, []byte("/MediaBox [0 0 768 576]")) {
				t.Errorf("%s: %d pages, want 5 in the shape of a slide", address, pages)
			}
			got := eval[map[string]any](deck, `printed`)
			text := fmt.Sprint(got["text"])
			for _, want := range []string{"Before", "Step 22 of 197", "Step 197 of 197", "After", "Because.", "And so.", "1 of 4"} {
				if !strings.Contains(text, want) {
					t.Errorf("%s: %q is not printed", address, want)
				}
			}
			if strings.Contains(text, "speaker") || got["boards"] != 5.0 || got["trees"] != 1.0 || got["controls"] != 0.0 || got["cropped"] != 0.0 {
				t.Errorf("%s prints %v", address, got)
			}
			if strings.Contains(address, "#") {
				deck.waitFor(`probe.shown(".present .pl-slider").length`)
				deck.stepper(0).wantStep("printing", 2)
			}
		}
	})
}

func TestAScreenReaderHearsWhatTheClassSees(t *testing.T) {
	deck := openOwnDeck(t, prose("slide", "Title"), prose("slide", question), prose("fragment", "And so."), prose("notes", "Only for the speaker."),
		showing("slide", queensStepper(t, 4)))
	const live = `probe.all("[aria-live]:not(.pl-words)").map((e) => e.textContent).join("|")`
	hear := func(want string) {
		t.Helper()
		deck.waitFor(`%s === %q`, live, want)
	}
	hear("Title")
	for _, want := range []string{"Why? Answer", "Because.", "And so."} {
		deck.press(kb.PageDown)
		hear(want)
	}
	deck.press(kb.PageUp, kb.PageUp)
	hear("")
	deck.click(`document.querySelector(".present summary")`)
	hear("Because.")

	deck.press(kb.PageDown, kb.PageDown, kb.PageDown)
	deck.waitFor(`%s.includes("Place a queen at row 0, column 0.")`, live)
	if heard := eval[string](deck, live); strings.Contains(heard, "Solved") || strings.Contains(heard, "Next dead end") {
		t.Errorf("a stepper's slide reads out its last frame or its buttons: %s", heard)
	}
}

func photo(t *testing.T, width, height int) string {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, width, height))); err != nil {
		t.Fatal(err)
	}
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(file.Bytes())
}

func TestAPhotoFitsItsSlide(t *testing.T) {
	const words = "## A photo\n\nSome words about it.\n\n"
	wide, tall := photo(t, 1640, 1240), photo(t, 1000, 3000)
	deck := openOwnDeck(t,
		prose("slide", words+"![wide]("+wide+")"),
		prose("slide", words+"![tall]("+tall+")\n\nA credit."),
		prose("slide", words+`<img alt="sized" width="900" src="`+tall+`">`),
		prose("slide", words+"![one]("+wide+")\n\n![two]("+wide+")"),
		prose("slide", words), showingHTML("-", `<img alt="an output" src="`+wide+`">`),
	)
	for slide := 1; slide <= 5; slide++ {
		where := fmt.Sprint("slide ", slide)
		deck.wantNone(where, `probe.slideFaults()`)
		deck.wantNone(where, `probe.shown(".present img").flatMap((img) => {
			const { width, height } = img.getBoundingClientRect();
			const isTrue = Math.abs(width / height - img.naturalWidth / img.naturalHeight) < 0.02;
			return isTrue && height >= 260 ? [] : [img.alt + " is " + width + " by " + height];
		})`)
		if zoom := eval[float64](deck, `document.querySelector(".present .content").currentCSSZoom`); zoom < 0.9 {
			t.Errorf("%s: the words shrank to %.2f of their size", where, zoom)
		}
		deck.press(" ")
	}
}

// numberedTable has a different number in each cell, counting on from first.
func numberedTable(first, rows, columns int) view.Table {
	table := view.Table{Head: slices.Repeat([]string{"head"}, columns)}
	for row := range rows {
		table.Add()
		for column := range columns {
			table.Rows[row] = append(table.Rows[row], first+row*columns+column)
		}
	}
	return table
}

// wholeTexts gives the table cells and paragraphs of a sheet that no edge cuts, and no table's head covers.
const wholeTexts = `((sheet) => probe.shown("td, p", sheet).filter((part) => {
	const [box, edge] = [part, sheet].map((e) => e.getBoundingClientRect());
	const head = part.closest("table")?.tHead.getBoundingClientRect().bottom ?? 0;
	return box.top > Math.max(edge.top, head) - 2 && box.bottom < edge.bottom + 2 && box.left > edge.left - 2 && box.right < edge.right + 2;
}).map((part) => part.textContent))`

func TestNothingOnALongSlideIsOutOfReach(t *testing.T) {
	markdownTable := "| head |\n|--|\n"
	for row := range 27 {
		markdownTable += fmt.Sprintf("| row %d |\n", row)
	}
	deck := openOwnDeck(t,
		prose("slide", "## Long\n\nSome words.\n\n"+markdownTable),
		showing("slide", numberedTable(1_000_000, 3, 25)),
		showing("slide", numberedTable(2_000_000, 60, 20)), prose("-", question), prose("fragment", "And so."),
		showing("-", queensStepper(t, 1)), showing("-", numberedTable(0, 20, 1)),
	)
	all := eval[[]string](deck, `probe.all(".sheet :is(td, p)").map((part) => part.textContent)`)
	wantAll := func(where string, seen []string) {
		t.Helper()
		if missed := slices.DeleteFunc(slices.Clone(all), func(text string) bool { return slices.Contains(seen, text) }); len(missed) > 0 {
			t.Errorf("%s, %d texts are never whole: %.200s", where, len(missed), strings.Join(missed, " "))
		}
	}
	type state struct {
		Texts                []string
		Sign, Step           string
		More, Stepper, Ended bool
	}
	look := func() state {
		return eval[state](deck, `((slide) => {
			const sheet = slide.querySelector(".sheet"), stepper = slide.querySelector(".pl-started");
			const [box, edge] = [stepper ?? sheet, sheet].map((e) => e.getBoundingClientRect());
			return {
				Texts: %s(sheet), Sign: getComputedStyle(slide.querySelector("footer"), "::before").content,
				Step: stepper?.querySelector(".pl-slider").value, Stepper: box.top > edge.top - 2 && box.bottom < edge.bottom + 2,
				More: sheet.scrollTop + sheet.clientHeight < sheet.scrollHeight - 2, Ended: Reveal.isLastSlide() && !Reveal.availableFragments().next,
			};
		})(Reveal.getCurrentSlide())`, wholeTexts)
	}
	states := []state{look()}
	seen := states[0].Texts
	for last := states[0]; !last.Ended; last = states[len(states)-1] {
		deck.press(kb.PageDown)
		now := look()
		states, seen = append(states, now), slices.Concat(seen, now.Texts)
		if last.More && !strings.Contains(last.Sign, "more") {
			t.Errorf("there is more below, and the footer says %s", last.Sign)
		}
		if last.Step != "" && now.Step != last.Step && (!last.Stepper || !now.Stepper) {
			t.Errorf("the stepper moved to step %s out of view", now.Step)
		}
	}
	wantAll("with a clicker", seen)
	if got := states[0].Sign + states[1].Sign + states[2].Sign; !strings.HasPrefix(got, `"Part 1 of 2: more below ↓""Part 2 of 2""Part 1 of 3: more to the right →"`) {
		t.Errorf("the first footers are %s", got)
	}
	deck.reloadDeck()
	for i, want := range slices.Backward(states) {
		if got := look(); got.Sign != want.Sign || !slices.Equal(got.Texts, want.Texts) {
			t.Fatalf("going back to press %d shows %s, %.80s; want %s, %.80s", i, got.Sign, fmt.Sprint(got.Texts), want.Sign, fmt.Sprint(want.Texts))
		}
		deck.press(kb.PageUp)
	}

	eval[bool](deck, `dispatchEvent(new Event("beforeprint"))`)
	wantAll("on paper", eval[[]string](deck, `probe.all(".page .sheet").flatMap(%s)`, wholeTexts))
}

func TestAStepperUsesItsSlide(t *testing.T) {
	forBothSteppers(t, func(t *testing.T, cells []notebook.Cell) {
		deck := openOwnDeck(t, cells...)
		deck.press(kb.PageDown)
		deck.wantNone("its slide", `probe.slideFaults()`)
		got := eval[[]float64](deck, `[".pl-picture", ".pl-tree"].map((part) => document.querySelector(part).getBoundingClientRect()).flatMap((box) => [box.width, box.height])`)
		if got[0] < 400 || got[1] < 400 || got[2] < 500 {
			t.Errorf("the picture is %.0f by %.0f, and the tree %.0f wide", got[0], got[1], got[2])
		}
	})
}

func TestATreeOfCallsIsGivenFromItsFirstStepAndPrinted(t *testing.T) {
	recorder := calls.NewRecorder(t.Context())
	var chosen []int
	var noUndo func(depth int)
	noUndo = func(depth int) {
		defer recorder.Enter([]any{depth, &chosen})()
		if depth == 1 {
			chosen = append(chosen, depth)
		} else {
			noUndo(1)
			noUndo(1)
		}
	}
	noUndo(0)
	s := openOwnDeck(t, prose("slide", "Before"), showing("slide", view.Recursion("No undo", recorder.Finish(calls.Returned))), prose("slide", "After")).stepper(0)
	for step := 1; step <= 6; step++ {
		s.press(kb.PageDown)
		s.wantStep("a press", step)
	}
	s.wantNone("its last step", `probe.slideFaults()`)
	s.press(kb.PageDown)
	s.wantSlide("its last step", 3)

	eval[bool](s.tab, `dispatchEvent(new Event("beforeprint"))`)
	text := eval[string](s.tab, `document.body.innerText`)
	for _, want := range []string{"not unmade?", "Step 3 of 6", "3 calls in all."} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not printed in:\n%s", want, text)
		}
	}
	if trees := eval[int](s.tab, `probe.shown(".prunelab-tree, .pl-tree").length`); trees != 1 {
		t.Errorf("%d trees are printed", trees)
	}
}
