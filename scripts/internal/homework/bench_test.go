package homework

import (
	"crypto/rand"
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/prunelab/prunelab/scripts/internal/cell"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

// uniqueAnswers has three right answers that no build cache has seen.
func uniqueAnswers(b *testing.B) draft {
	own := fmt.Sprintf("_ = %q\n\t", rand.Text())
	return open(b, queensNb).answers(own+rooks, own+saved, own+amazonsBySafe)
}

// cpuOf returns the processor time that work takes, here and in the programs that it runs.
func cpuOf(b *testing.B, work func()) float64 {
	used := func() (seconds float64) {
		for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
			var usage syscall.Rusage
			must(b, syscall.Getrusage(who, &usage))
			seconds += time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
		}
		return seconds
	}
	before := used()
	work()
	return used() - before
}

// BenchmarkRatioMarkingToBuilding divides the processor time of marking a submission by that of the bare "go build" of its programs.
func BenchmarkRatioMarkingToBuilding(b *testing.B) {
	k := newMarker(b, queensNb, courseCopy, Options{})
	folder, library := store{b.TempDir()}, k.builder.library(b.Context(), b.Fail)
	var marking, building float64
	for b.Loop() {
		for range 10 {
			file := uniqueAnswers(b).save(b.TempDir(), "hw.ipynb")
			marking += cpuOf(b, func() {
				e := readClass(b, k.master, file).entries[0]
				if results, _, err := k.resultsOf(b.Context(), e.work, folder); err != nil || k.master.addUp(e, results).Points != 3 {
					b.Fatal(results, err)
				}
			})
			s := k.master.submissionOf(uniqueAnswers(b).Notebook)
			for _, e := range k.master.Exercises {
				for answer := range e.versions(s, library) {
					args, _, err := k.builder.buildArgs(b.TempDir(), sourceOf(cell.Link(e.check, answer, library)))
					must(b, err)
					building += cpuOf(b, func() { _, err = tools.RunGo(b.Context(), courseCopy, tools.GoEnv(), args...) })
					must(b, err)
					break
				}
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(marking/float64(10*b.N), "CPU-s/submission")
	b.ReportMetric(marking/building, "mark/build")
}

// BenchmarkMarkingAClass compares the command on classes of 12 and of 120.
func BenchmarkMarkingAClass(b *testing.B) {
	mark := func(size int) (seconds, megabytes float64) {
		class, want := b.TempDir(), map[string]string{}
		for i := range size {
			name := fmt.Sprint(i, ".ipynb")
			uniqueAnswers(b).save(class, name)
			want[name] = "right, right, right: 3/3"
		}
		cmd, out := command(b, "mark", unmarked(b, open(b, queensNb), "hw.ipynb"), class, "--json", "--feedback", b.TempDir()), new(strings.Builder)
		cmd.Stdout = out
		start, ended := time.Now(), make(chan error)
		must(b, cmd.Start())
		go func() { ended <- cmd.Wait() }()
		// The system's own figure would be the linker's, which is larger.
		for tick := time.Tick(time.Second / 10); ; {
			select {
			case <-tick:
				status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
				if _, peak, ok := strings.Cut(string(status), "VmHWM:"); ok {
					kibibytes, _ := strconv.ParseFloat(strings.Fields(peak)[0], 64)
					megabytes = kibibytes * 1024 / 1e6
				}
			case err := <-ended:
				must(b, err)
				parseReport(b, out.String()).expect(b, class, want)
				return time.Since(start).Seconds(), megabytes
			}
		}
	}
	for b.Loop() {
		mark(1) // warms Go's cache
		smallTime, smallMemory := mark(12)
		largeTime, largeMemory := mark(120)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(largeTime, "s/120")
		b.ReportMetric(largeTime/smallTime, "time-120/12")
		b.ReportMetric(largeMemory, "MB/120")
		b.ReportMetric(largeMemory/smallMemory, "memory-120/12")
	}
}

// BenchmarkMarkingAgain divides the time of a week's second command, which has nothing new to run, by that of its first.
func BenchmarkMarkingAgain(b *testing.B) {
	for b.Loop() {
		dir, files, roster := b.TempDir(), map[string]string{}, "id,name\n"
		for i := range 120 {
			// Each has all of the notebook's saved outputs, as a real one would.
			files[fmt.Sprintf("Student %d_%[1]d_assignsubmission_file/hw.ipynb", i)] = uniqueAnswers(b).bytes()
			roster += fmt.Sprintf("%d,Student %[1]d\n", i)
		}
		write(b, dir+"/class.zip", zipOf(b, files))
		write(b, dir+"/roster.csv", roster)
		exits(b, 0, "mark", unmarked(b, open(b, queensNb), "hw.ipynb"), uniqueAnswers(b).save(dir, "warm.ipynb")) // warms Go's cache
		args := append(weekFlags(dir), unmarked(b, open(b, queensNb), "hw.ipynb"), dir+"/class.zip")
		seconds := func() float64 {
			start := time.Now()
			exits(b, 0, args...)
			return time.Since(start).Seconds()
		}
		first, second := seconds(), seconds()
		if full := strings.Count(contents(b, dir+"/upload.csv"), ",3\n"); full != len(files) {
			b.Fatalf("%d have full marks", full)
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(second, "s/second")
		b.ReportMetric(first/second, "first/second")
	}
}
