package queens_test

import (
	"runtime"
	"testing"
	"time"

	"github.com/prunelab/prunelab/pkg/queens"
	"github.com/prunelab/prunelab/pkg/search"
)

// plainNodes is the search with no engine, scanning the path in the same way.
func plainNodes(n int, path []int) (nodes int64) {
	if len(path) == n {
		return 0
	}
	for col := range n {
		if _, attacked := queens.Attacker(path, col); !attacked {
			nodes += 1 + plainNodes(n, append(path, col))
		}
	}
	return nodes
}

func BenchmarkRatioEngine(b *testing.B) {
	const n, rounds = 12, 5
	for b.Loop() {
		plain, engine := time.Hour, time.Hour
		var before, after runtime.MemStats
		var nodes int64
		for range rounds {
			start := time.Now()
			nodes = plainNodes(n, make([]int, 0, n))
			plain = min(plain, time.Since(start))

			runtime.ReadMemStats(&before)
			start = time.Now()
			placed := search.Run(b.Context(), queens.Problem(n), search.Options{}).Placed
			engine = min(engine, time.Since(start))
			runtime.ReadMemStats(&after)
			if placed != nodes {
				b.Fatalf("the engine placed %d, and the plain function %d", placed, nodes)
			}
		}
		b.ReportMetric(float64(engine)/float64(plain), "engine/plain")
		b.ReportMetric(float64(after.Mallocs-before.Mallocs), "allocs/search")
		b.ReportMetric(float64(nodes), "nodes/search")
	}
}
