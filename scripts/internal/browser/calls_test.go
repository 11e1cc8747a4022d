package browser

import (
	"regexp"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/prunelab/prunelab/pkg/queens"
	"github.com/prunelab/prunelab/pkg/search"
	"github.com/prunelab/prunelab/pkg/view"
)

const ownSearchNotebook = "01b-write-it-yourself"

func (p *tab) stepperTitled(title string) stepper {
	p.t.Helper()
	p.waitFor(`document.querySelector('[aria-label="Stepper: %s"]')`, title)
	return p.stepper(eval[int](p, `probe.all(".prunelab-stepper").findIndex((s) => s.ariaLabel === "Stepper: " + %q)`, title))
}

func TestAStepperOfCallsOpensAtTheFirstMark(t *testing.T) {
	page := openExported(t, ownSearchNotebook+".html")
	s := page.stepperTitled("No undo")
	texts := func(selector string) []string {
		return eval[[]string](page, `probe.shown(%q, %s).map((e) => e.textContent.trim())`, selector, s.root)
	}
	want := func(after string, step int, stack string, counters ...string) {
		t.Helper()
		got := eval[string](page, `%s.querySelector(".pl-picture").alt`, s.root)
		if shown := texts(".pl-counters > span"); s.state().Step != step || got != stack || !slices.Equal(shown, counters) {
			t.Errorf("%s: step %d, with %q and the stack %q", after, s.state().Step, shown, got)
		}
	}
	const heading = "The stack; extend(i, chosen); extend(0, [])"
	want("at first", 7, heading+"; extend(1, [1]); values now: (1, [1 2])", "4 calls", "1 marked")
	if got := texts(".pl-tree [class^=pl-label]"); !slices.Equal(got, []string{"[]", "[1]", "[1 2]", "[1 2]"}) {
		t.Errorf("the tree is labelled %q", got)
	}
	s.clickButton("Next marked call")
	want("at the next mark", 13, heading+"; extend(1, [1 2]); values now: (1, [1 2 2])", "7 calls", "2 marked")
	s.press(kb.Home)
	want("at the start", 1, heading, "1 call", "0 marked")
}

// wantNodesApart looks at the tree at each of some 60 steps.
func (s stepper) wantNodesApart(name string) {
	s.t.Helper()
	s.wantNone(name, `((root) => {
		const slider = root.querySelector(".pl-slider"), faults = [];
		for (let step = Number(slider.max); step > 0 && !faults.length; step -= Math.ceil(slider.max / 60)) {
			slider.value = step;
			slider.dispatchEvent(new Event("input"));
			const boxes = probe.all(".pl-tree [role=img] > [class^=pl-node]", root).map((node) => node.getBBox());
			const meet = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
			if (boxes.some((a, i) => boxes.slice(0, i).some((b) => meet(a, b)))) faults.push("nodes overlap at step " + step);
		}
		return faults;
	})(`+s.root+`)`)
}

func TestNodesOfAStepperDoNotOverlap(t *testing.T) {
	// As in a tour, the last move has no rival, so many a node stands over a single skip.
	orders := func(n int) view.View {
		p := queens.Problem(n)
		p.Moves = func(path, buf []int) []int {
			for col := range n {
				if !slices.Contains(path, col) {
					buf = append(buf, col)
				}
			}
			return buf
		}
		trace, result := search.Trace(t.Context(), p, search.Options{})
		return view.Stepper("", trace, result, nil)
	}
	page := openViews(t, orders(4), orders(5), orders(7), queensStepper(t, 6))
	for _, width := range []int64{1024, 360} {
		page.resize(width, 768)
		for i := range 4 {
			page.stepper(i).wantNodesApart("a search")
		}
	}
	page = openExported(t, ownSearchNotebook+".html")
	for _, title := range []string{"The subsets of [1 2 3]", "No base case", "Four guests, filtered", "Four guests, pruned"} {
		page.stepperTitled(title).wantNodesApart(title)
	}
}

func TestLiteShowsTheCallsSoFarHoweverTheyEnd(t *testing.T) {
	page := courseHost(t).openLite(t, blankNotebook)
	page.runCell(`func grow(depth int, atLeaf func()) {
	defer nb.Call(depth)()
	if depth == 0 {
		atLeaf()
		return
	}
	grow(depth-1, atLeaf)
	grow(depth-1, atLeaf)
}`)
	// This stands in for a slow machine, which is still busy when any other stopped cell would be ended.
	const slow = `fmt.Println("slow")
for nb.Context().Err() == nil {
}
start := time.Now()
for range 1 << 62 {
	if time.Since(start) > time.Second {
		break
	}
}`
	for _, c := range []struct {
		depth, atLeaf string
		stopAt        string // what it has printed when the stop button is pressed
		want          string
	}{
		{"-1", "", "", `seems to have no end(?s:.*)10,000 calls so far`},
		{"2", "_ = []int{}[len(os.Args)]", "", `panicked: .*index out of range(?s:.*)3 calls so far(?s:.*)Cell \[3\] Line 4\n`},
		{"60", "", "on", `the stop button stopped the recursion(?s:.*)calls? so far`},
		{"2", "fmt.Println(\"stuck\"); for {\n}", "stuck", `the stop button stopped the recursion(?s:.*)3 calls so far(?s:.*)Cell \[5\] Line 4\n`},
		{"2", slow, "slow", `the stop button stopped the recursion(?s:.*)3 calls so far`},
	} {
		page.startCell("cell-1", "%%\nfmt.Println(\"on\")\nnb.Calls(\"\", func() { grow("+c.depth+", func() {\n"+c.atLeaf+"\n}) })")
		if c.stopAt != "" {
			page.waitFor(`lab.text().includes(%q)`, c.stopAt)
			page.pressStop()
		}
		if got := page.cellText(); !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("at depth %s, with %q at a leaf, it should match %s, and shows:\n%.600s\n…%s", c.depth, c.atLeaf, c.want, got, got[max(0, len(got)-400):])
		}
	}
}
