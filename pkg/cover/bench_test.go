package cover_test

import (
	"testing"
	"time"

	"github.com/prunelab/prunelab/internal/baseline"
	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/cover"
)

// BenchmarkRatioCover reports how many times faster than the baseline's count
// of 15 queens each puzzle is settled, tables included, on one core.
func BenchmarkRatioCover(b *testing.B) {
	start := time.Now()
	if got := baseline.Queens(15); got != 2_279_184 {
		b.Fatalf("the baseline counted %d", got)
	}
	yardstick := time.Since(start)

	for _, c := range []struct {
		name      string
		puzzle    cover.Puzzle
		method    cover.Method
		positions int64
	}{
		{"kling", cover.Puzzle{}, cover.Auto, 0},
		{"63-squares", cover.Puzzle{Uncovered: 1}, cover.Auto, 1152},
		{"weak", cover.Puzzle{Attack: board.Weak}, cover.Auto, 6504},
		{"AKRRBBN", puzzle(8, 8, "AKRRBBN"), cover.Auto, 2112},
		{"KQRRRBBN", puzzle(8, 8, "KQRRRBBN"), cover.Auto, 8560},
		{"QQQRRN", puzzle(8, 8, "QQQRRN"), cover.Auto, 384},
		{"kling-by-regions", cover.Puzzle{}, cover.Regions, 0},
	} {
		b.Run(c.name, func(b *testing.B) {
			var result cover.Result
			for b.Loop() {
				result = count(b, c.puzzle, cover.Options{Method: c.method, Threads: 1})
			}
			if !result.Finished || result.Positions != c.positions {
				b.Fatalf("got %+v, want %d positions", result, c.positions)
			}
			b.ReportMetric(yardstick.Seconds()*float64(b.N)/b.Elapsed().Seconds(), "x-baseline")
			b.ReportMetric(float64(result.Nodes), "nodes")
		})
	}
}
