//go:build !linux

package confine

import (
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

var errNotLinux = errors.New("only Linux can")

func (launch) becomeConfined() error { return errNotLinux }

func tripwire() ([]byte, error) { return nil, errNotLinux }

const lookEvery = 100 * time.Millisecond

// look is as on Linux, but has to ask ps.
func look(pid int) (memory int64, asleep bool) {
	out, _ := exec.Command("ps", "-o", "rss=,state=", "-p", strconv.Itoa(pid)).Output()
	var state string
	_, _ = fmt.Sscan(string(out), &memory, &state) // a process that has ended has neither
	return memory << 10, strings.HasPrefix(state, "S") || strings.HasPrefix(state, "I")
}
