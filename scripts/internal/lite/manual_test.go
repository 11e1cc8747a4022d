package lite

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTheManualLinksToTheLabsNotebooks(t *testing.T) {
	root, lab := t.TempDir(), t.TempDir()
	const page = "[One](../notebooks/1.ipynb), [its end](../notebooks/1.ipynb#End), [two](../notebooks/2.ipynb) and [more](more.md)."
	const want = "[One](../1.ipynb), [its end](../1.ipynb#End), two and [more](more.md)."
	must(t, writeFiles(root, map[string][]byte{"docs/guide.md": []byte(page)}))
	must(t, writeFiles(lab, map[string][]byte{"1.ipynb": nil}))
	must(t, writeManual(lab, root))
	if got, err := os.ReadFile(filepath.Join(lab, "docs", "guide.md")); string(got) != want {
		t.Errorf("got %q (error: %v), want %q", got, err, want)
	}
}
