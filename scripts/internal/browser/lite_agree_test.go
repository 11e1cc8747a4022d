package browser

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// This is the test that the two kernels agree: the saved outputs are GoNB's.
func TestLiteGivesEveryCellsSavedOutputs(t *testing.T) {
	needLongSuite(t)
	t.Parallel()
	forEachNotebook(t, func(t *testing.T, name string) {
		t.Parallel() // a tab's Go has one thread
		host := courseHost(t)
		page := host.openLite(t, name)
		page.runAllAfresh()
		fresh := must(notebook.Parse([]byte(eval[string](page, `JSON.stringify(lab.panel.model.toJSON())`))))(t)
		for i, saved := range readCourseNotebook(t, name).Cells {
			if saved.Type() != "code" {
				continue
			}
			if fresh.Cells[i]["execution_count"] == nil {
				t.Errorf("cell %s did not run", saved.ID())
			}
			if !saved.HasTag(notebook.TagVaries) {
				wantSameOutputs(t, saved.ID(), flatten(saved), flatten(fresh.Cells[i]))
			}
		}
		page.wantQuiet(host.URL + coursePath + "lite/")
		for _, path := range host.takeRequests() {
			if !strings.HasPrefix(path, coursePath+"lite/") {
				t.Errorf("the lab asked for %s, outside its folder", path)
			}
		}
	})
}

// runAllAfresh first clears the saved outputs, so that none can pass for a new one.
func (p *tab) runAllAfresh() {
	p.t.Helper()
	eval[any](p, `jupyterapp.commands.execute("notebook:clear-all-cell-outputs")`)
	p.waitFor(`%s.every((c) => !c.executionCount && !c.outputs?.length)`, cells)
	eval[any](p, `lab.start("notebook:run-all-cells")`)
	p.waitUpTo(10*patience, "!lab.running")
	p.wantNone("Run All", cells+`.flatMap((c) => c.outputs?.toJSON() ?? []).filter((o) => o.traceback || o.name === "stderr").map((o) => JSON.stringify(o))`)
}

// flatten names each part of a cell's outputs. Printed text is kept apart from
// the displays, as GoNB sends the two in no fixed order.
func flatten(cell notebook.Cell) map[string]string {
	parts, displays := map[string]string{}, 0
	for _, output := range cell.Outputs() {
		if output.Type() == "stream" {
			parts[notebook.Text(output["name"])] += notebook.Text(output["text"])
			continue
		}
		displays++
		parts[fmt.Sprint("output ", displays)] = output.Type()
		for media, content := range output.Data() {
			parts[fmt.Sprint("output ", displays, ", ", media)] = notebook.Text(content)
		}
	}
	return parts
}

func wantSameOutputs(t *testing.T, id string, saved, fresh map[string]string) {
	t.Helper()
	if was, now := slices.Sorted(maps.Keys(saved)), slices.Sorted(maps.Keys(fresh)); !slices.Equal(was, now) {
		t.Errorf("cell %s: GoNB gave %q, and the browser %q", id, was, now)
		return
	}
	for part, was := range saved {
		if now := fresh[part]; now != was {
			at := 0
			for at < min(len(was), len(now)) && was[at] == now[at] {
				at++
			}
			from := max(0, at-60)
			t.Errorf("cell %s, %s, from byte %d:\nGoNB:    %.200q\nbrowser: %.200q", id, part, from, was[from:], now[from:])
		}
	}
}
