package confine

import (
	"bytes"
	"fmt"
	"os"
	"time"
)

// In this time a program can take some tens of megabytes.
const lookEvery = 20 * time.Millisecond

// look returns the most memory that a process has had in use, and whether all its threads sleep.
// A thread that waits for the processor or the disk does not. A process that has ended gives zero and false.
func look(pid int) (memory int64, asleep bool) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if _, peak, ok := bytes.Cut(status, []byte("VmHWM:")); ok {
		_, _ = fmt.Sscan(string(peak), &memory) // in KiB
	}
	threads, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
	for _, thread := range threads {
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%s/stat", pid, thread.Name()))
		// The state follows the thread's name, which is in brackets. Z is a thread that has ended.
		if !bytes.Contains(stat, []byte(") S ")) && !bytes.Contains(stat, []byte(") Z ")) {
			return memory << 10, false
		}
	}
	return memory << 10, len(threads) > 0
}
