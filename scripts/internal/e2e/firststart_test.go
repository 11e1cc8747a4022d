package e2e

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

// BenchmarkFirstStart times scripts/lab to the answer of a first cell, from a fresh copy and an
// empty home folder, so with every download. It also times a start that builds the whole program first.
func BenchmarkFirstStart(b *testing.B) {
	for b.Loop() {
		lab, whole := timeFirstStart(b, "sh scripts/build && exec .prunelab/prunelab lab --")
		lab.stop()
		lab, usual := timeFirstStart(b, "exec sh scripts/lab")
		waitFor(b, "the builds in the background", func() bool {
			_, err := os.Stat(filepath.Join(lab.Dir, ".prunelab", "prunelab")) // the last of them
			return err == nil
		})
		lab.stop()
		kilobytes, err := strconv.Atoi(strings.Fields(shell{t: b, dir: lab.Dir}.run("du", "-sk", ".prunelab"))[0])
		must(b, err)
		b.ReportMetric(usual, "s/start")
		b.ReportMetric(usual/whole, "start/whole-program")
		b.ReportMetric(float64(kilobytes)*1024/1e6, "MB")
	}
	b.ReportMetric(0, "ns/op")
}

func timeFirstStart(b *testing.B, command string) (lab *server, seconds float64) {
	home := b.TempDir()
	sh := shell{t: b, dir: copyCheckout(b)}.with("HOME="+home, "GOCACHE="+filepath.Join(home, "cache"), "GOMODCACHE="+filepath.Join(home, "modules"))
	b.Cleanup(func() { sh.run("go", "clean", "-modcache") }) // its files are read-only
	start := time.Now()
	lab = startLab(sh, "sh", "-c", command+` "$0"`)
	contains(b, lab.startKernel().execute(boardCell), "image/svg+xml")
	return lab, time.Since(start).Seconds()
}
