package lite

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTheManualLinksToTheLabsNotebooks(t *testing.T) {
	root, lab := t.TempDir(), t.TempDir()
	const page = "[One](../notebooks/1.ipynb), [its end](../notebooks/1.ipynb#End), [two](../notebooks/2.ipynb) and [more](boards.md#fen), [hers](marks.md)."
	const want = "[One](../1.ipynb), [its end](../1.ipynb#End), two and [more](boards.md#fen), hers."
	must(t, writeFiles(root, map[string][]byte{"docs/writing.md": []byte(page), "docs/marks.md": nil, "docs/homework.md": nil}))
	must(t, writeFiles(lab, map[string][]byte{"1.ipynb": nil}))
	must(t, writeManual(lab, root))
	if got, err := os.ReadFile(filepath.Join(lab, "docs", "writing.md")); string(got) != want {
		t.Errorf("got %q (error: %v), want %q", got, err, want)
	}
	if pages, _ := os.ReadDir(filepath.Join(lab, "docs")); len(pages) != 1 {
		t.Errorf("the lab has %v, and only the guide is for students", pages)
	}
}
