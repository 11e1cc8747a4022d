package e2e

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// BenchmarkFirstStart times scripts/lab to the answer of a first cell, from a fresh copy and an empty
// build cache. No download is timed. It also times a start that builds the whole program first.
func BenchmarkFirstStart(b *testing.B) {
	for b.Loop() {
		root := copyCheckout(b)
		usual := timeFirstStart(b, root, "exec sh scripts/lab")
		whole := timeFirstStart(b, copyCheckout(b), "sh scripts/build && exec .prunelab/prunelab lab --")
		b.ReportMetric(usual, "s/start")
		b.ReportMetric(usual/whole, "start/whole-program")

		sh, start := shell{t: b, dir: root}.with("GOCACHE="+filepath.Join(root, "cache")), time.Now()
		lab := startLab(sh, "sh", "scripts/lab")
		for _, product := range [][2]string{{"gopls", "jupyter/data/kernels/prunelab/completion/gopls"}, {"program", "prunelab"}} {
			waitFor(b, product[0], func() bool {
				built, _ := filepath.Glob(filepath.Join(root, ".prunelab", product[1]))
				return len(built) > 0
			})
			b.ReportMetric(time.Since(start).Seconds(), "s/"+product[0])
		}
		lab.stop()
		kilobytes, err := strconv.Atoi(strings.Fields(sh.run("du", "-sk", ".prunelab"))[0])
		must(b, err)
		b.ReportMetric(float64(kilobytes)*1024/1e6, "MB")
	}
	b.ReportMetric(0, "ns/op")
}

func timeFirstStart(b *testing.B, root, command string) (seconds float64) {
	sh := shell{t: b, dir: root}
	sh.run("go", "mod", "download")
	sh.run("go", "mod", "download", "-modfile=scripts/tools.mod")
	// This fills the installer's cache of packages, and leaves nothing in the copy.
	sh.run("sh", "-c", `sh scripts/build && .prunelab/prunelab check "$0" && rm -r .prunelab`, cardNotebook(b, b.TempDir()))

	start := time.Now()
	lab := startLab(sh.with("GOCACHE="+filepath.Join(root, "cache")), "sh", "-c", command+` "$0"`)
	defer lab.stop()
	contains(b, lab.startKernel().execute(boardCell), "image/svg+xml")
	return time.Since(start).Seconds()
}
