package queens_test

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/prunelab/prunelab/internal/baseline"
	"github.com/prunelab/prunelab/pkg/queens"
)

// BenchmarkRatioQueens reports, at n = 16, each path's speed on one thread as a
// multiple of the baseline's, and two threads' speed as a multiple of one's.
func BenchmarkRatioQueens(b *testing.B) {
	const n = 16
	// The baseline runs for seconds, which evens out noise; the others take a median.
	seconds := func(runs int, count func() int64) float64 {
		times := make([]float64, runs)
		for i := range times {
			start := time.Now()
			if got := count(); got != countsByN[n] {
				b.Fatalf("%d solutions, want %d", got, countsByN[n])
			}
			times[i] = time.Since(start).Seconds()
		}
		slices.Sort(times)
		return times[runs/2]
	}
	tuned := func(runs int, simd string, threads int) float64 {
		return seconds(runs, func() int64 {
			return mustCount(b, n, queens.CountOptions{SIMD: simd, Threads: threads}).Solutions
		})
	}
	for b.Loop() {
		textbook := seconds(1, func() int64 { return baseline.Queens(n) })
		b.ReportMetric(textbook, "baseline-s")
		for _, simd := range countPaths(b) {
			if simd == "off" {
				b.ReportMetric(textbook/tuned(5, simd, 1), "portable-x")
			} else {
				b.ReportMetric(textbook/tuned(21, simd, 1), simd+"-x")
			}
		}
		if runtime.GOMAXPROCS(0) >= 2 {
			b.ReportMetric(tuned(21, "auto", 1)/tuned(21, "auto", 2), "two-threads-x")
		}
	}
	b.ReportMetric(0, "ns/op")
}
