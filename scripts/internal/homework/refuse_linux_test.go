package homework

import (
	"runtime"
	"strings"
	"testing"

	seccomp "github.com/elastic/go-seccomp-bpf"

	"github.com/prunelab/prunelab/scripts/internal/longsuite"
)

func TestASystemThatCannotConfineIsRefused(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	args := []string{"mark", unmarked(t, open(t, doubleNb), "hw.ipynb"), handIn(t, doubling(rightly))}
	refused, unconfined := command(t, args...), command(t, append(args, "--unconfined")...)

	// Whatever this thread starts can load no filter. It is never unlocked, so it ends with the test.
	runtime.LockOSThread()
	must(t, seccomp.LoadFilter(seccomp.Filter{NoNewPrivs: true, Policy: seccomp.Policy{DefaultAction: seccomp.ActionAllow,
		Syscalls: []seccomp.SyscallGroup{{Action: seccomp.ActionErrno, Names: []string{"seccomp"}}}}}))
	if out, _ := refused.CombinedOutput(); refused.ProcessState.ExitCode() != 2 || !strings.Contains(string(out), "--unconfined") || strings.Contains(string(out), "/3") {
		t.Errorf("%v\n%s", refused.ProcessState, out)
	}
	if out, err := unconfined.CombinedOutput(); err != nil || !strings.Contains(string(out), "3/3") {
		t.Errorf("%v\n%s", err, out)
	}
}
