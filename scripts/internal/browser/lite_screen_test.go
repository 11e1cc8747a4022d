package browser

import (
	"testing"

	"github.com/chromedp/chromedp"
)

// Clicks stand for taps, as a busy machine would make a long press of a touch.
func TestLiteRunsOnAPhoneAndATablet(t *testing.T) {
	host, page := courseHost(t), newTab(t)
	const roomy = `lab.panel.node.offsetWidth > 0.85 * innerWidth`
	for _, width := range []int64{390, 820} {
		page.do(chromedp.EmulateViewport(width, 844, chromedp.EmulateMobile, chromedp.EmulateTouch))
		page.openNotebook(host.URL+coursePath+"lite/lab/index.html?path=rooks.ipynb", rooksNotebook)
		page.waitFor(roomy)

		// The list of files gives way again to the notebook that she opens from it.
		page.click(`document.querySelector('.jp-SideBar [data-id="filebrowser"]')`)
		page.waitFor(`!(` + roomy + `)`)
		page.click(`probe.all(".jp-DirListing-item").find((item) => item.innerText.includes("blank"))`)
		page.waitFor(`lab.panel.context.path === "blank.ipynb" && lab.kernel.status === "idle" && ` + roomy)

		eval[any](page, `lab.select("cell-1", %q).then(() => lab.active.model.outputs.clear())`, "%%\nnb.Show(view.Card(queens.Board(4, []int{1, 3, 0, 2})), view.Note(\"Four\"))")
		page.click(`lab.panel.node.querySelector('[data-jp-item-name="run"]')`)
		page.waitFor(`probe.shown(".jp-OutputArea img", lab.panel.node)[0].naturalWidth`)
		page.wantNone("off the screen", `probe.shown(".lm-MenuBar-item, .jp-Cell .cm-content, .jp-OutputArea img")
			.filter((e) => e.getBoundingClientRect().right > innerWidth).map(probe.quote)`)
		page.waitUntilSaved()
	}
}
