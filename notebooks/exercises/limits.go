package exercises

import (
	"regexp"
	"runtime"
	"sync"
	"time"

	"github.com/prunelab/prunelab/internal/traceback"
	"github.com/prunelab/prunelab/pkg/view"
)

// mostMemory and mostTime are the limits on one call of a reader's search.
// A right answer takes a few megabytes, and some milliseconds.
const mostMemory = 100 << 20

// Go's stack overflow cannot be recovered, so a recursion has to be caught on its way there.
// The way takes tenths of a second. A right answer goes about 100 calls deep, so 1,000 give it away.
const (
	lookEvery = 5 * time.Millisecond
	deepStack = 1 << 20
)

var deepTrace = regexp.MustCompile(`\.\.\.\d{4,} frames elided`)

// An excess is the limit that a call passed.
type excess int

const (
	tooDeep excess = iota
	tooLong
	tooLarge
)

// withinLimits runs call. If that passes a limit, another goroutine calls giveUp with
// the reader's lines. giveUp must end the cell, as nothing else can stop the call.
func withinLimits[T any](q *question, call func() T, giveUp func(excess, []traceback.Frame)) T {
	setLastWords(view.Verdict(false, "Your code had not returned when the cell ended. It was asked: "+q.text()))
	defer setLastWords(nil)

	var watcher sync.WaitGroup
	returned, before := make(chan struct{}), memoryInUse()
	watcher.Go(func() { watchCall(returned, before, giveUp) })
	defer watcher.Wait()
	defer close(returned)
	return call()
}

func watchCall(returned <-chan struct{}, before memory, giveUp func(excess, []traceback.Frame)) {
	for spent := time.Duration(0); ; {
		began := time.Now()
		select {
		case <-returned:
			return
		case <-time.After(lookEvery):
		}
		now := memoryInUse()
		// A long gap is the machine's doing, as when a laptop sleeps.
		spent += min(time.Since(began), 100*time.Millisecond)
		stack, heap := now.stack-before.stack, now.heap-before.heap
		if spent < mostTime && stack < deepStack && stack+heap < mostMemory {
			continue
		}
		trace := make([]byte, 1<<16)
		trace = trace[:runtime.Stack(trace, true)]
		switch {
		case deepTrace.Match(trace):
			giveUp(tooDeep, traceback.Readers(string(trace)))
		case stack+heap >= mostMemory:
			giveUp(tooLarge, traceback.Readers(string(trace)))
		case spent >= mostTime:
			giveUp(tooLong, traceback.Readers(string(trace)))
		}
	}
}

type memory struct{ stack, heap int64 }

func memoryInUse() memory {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return memory{int64(stats.StackInuse), int64(stats.HeapAlloc)}
}
