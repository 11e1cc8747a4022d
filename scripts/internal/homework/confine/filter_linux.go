package confine

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"unsafe"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// allowed is what Go's runtime needs for memory, threads, timers and the pipes that it has. Any other call fails.
var allowed = strings.Fields(`
	read write close fcntl fstat pipe2 eventfd2 epoll_create1 epoll_ctl epoll_pwait
	mmap munmap mprotect madvise mincore
	clone futex sched_yield sched_getaffinity arch_prctl getpid gettid getrandom getrusage
	rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack tgkill restart_syscall
	clock_gettime nanosleep clock_nanosleep execve exit exit_group`)

// exceptions refuses some of the allowed calls by an argument.
func exceptions(execKey uint64) map[string]seccomp.Condition {
	return map[string]seccomp.Condition{
		"clone":   {Argument: 0, Operation: seccomp.BitsNotSet, Value: unix.CLONE_THREAD}, // it would start a process
		"tgkill":  {Argument: 0, Operation: seccomp.NotEqual, Value: uint64(os.Getpid())},
		"fcntl":   {Argument: 1, Operation: seccomp.GreaterThan, Value: unix.F_SETFL},       // a later one has a pipe signal any process
		"mmap":    {Argument: 3, Operation: seccomp.BitsSet, Value: unix.MAP_SHARED},        // such memory can be hidden from the count
		"madvise": {Argument: 2, Operation: seccomp.GreaterThan, Value: unix.MADV_COLLAPSE}, // later ones act on the hardware
		// The launcher must call execve once. It passes a random number in a register that the call ignores.
		"execve": {Argument: 3, Operation: seccomp.NotEqual, Value: execKey},
	}
}

// reachesOut has the calls with which Go starts to use a file, the network or another process.
var reachesOut = strings.Fields(`openat newfstatat fstatat statx readlinkat faccessat mkdirat unlinkat getcwd socket socketpair kill`)

func (l launch) becomeConfined() error {
	if runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		return errors.New("there is no list of system calls for " + runtime.GOARCH)
	}
	// Pipes hold memory that is not counted, and a program that sleeps must not outlive a marker that is killed.
	if err := errors.Join(keepOnlyJobsFiles(), lower(unix.RLIMIT_NOFILE, 64), unix.Prctl(unix.PR_SET_PDEATHSIG, uintptr(unix.SIGKILL), 0, 0, 0)); err != nil {
		return err
	}
	execKey := rand.Uint64()
	for _, policy := range l.policies(execKey) {
		if err := seccomp.LoadFilter(seccomp.Filter{NoNewPrivs: true, Policy: policy}); err != nil {
			return err
		}
	}
	if l.Program == "" {
		return nil
	}
	texts, err := syscall.SlicePtrFromStrings([]string{l.Program, "check"})
	if err != nil {
		return err
	}
	env, err := syscall.SlicePtrFromStrings(os.Environ())
	if err != nil {
		return err
	}
	_, _, errno := syscall.RawSyscall6(unix.SYS_EXECVE,
		uintptr(unsafe.Pointer(texts[0])), uintptr(unsafe.Pointer(&texts[1])), uintptr(unsafe.Pointer(&env[0])), uintptr(execKey), 0, 0)
	return fmt.Errorf("could not start the program: %w", errno)
}

// policies are loaded in order, and a call must pass them all. Each exception has one to itself: after an
// argument has failed a test, the library's code takes that argument for the number of the call.
func (l launch) policies(execKey uint64) (all []seccomp.Policy) {
	for name, condition := range exceptions(execKey) {
		refused := []seccomp.NameWithConditions{{Name: name, Conditions: []seccomp.Condition{condition}}}
		all = append(all, seccomp.Policy{DefaultAction: seccomp.ActionAllow,
			Syscalls: []seccomp.SyscallGroup{{Action: seccomp.ActionErrno, NamesWithCondtions: refused}}})
	}
	names := known(allowed)
	if l.Tripwire {
		// The logger that gonbui imports asks for the host's name as it starts. Without uname, Go would try a file.
		names = append(names, "seccomp", "uname")
	}
	return append(all, seccomp.Policy{DefaultAction: seccomp.ActionErrno, Syscalls: []seccomp.SyscallGroup{{Action: seccomp.ActionAllow, Names: names}}})
}

// known leaves out the calls that only other processors have.
func known(names []string) []string {
	info, err := arch.GetInfo("")
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		if err != nil {
			return true
		}
		_, ok := info.SyscallNames[name]
		return !ok
	})
}

// keepOnlyJobsFiles keeps from the program any file that the marker's own shell left open.
func keepOnlyJobsFiles() error {
	open, err := os.ReadDir("/proc/self/fd")
	for _, entry := range open {
		if fd, _ := strconv.Atoi(entry.Name()); fd > 3 {
			syscall.CloseOnExec(fd)
		}
	}
	return err
}

// tripwire returns a filter as the kernel takes it.
func tripwire() ([]byte, error) {
	policy := seccomp.Policy{DefaultAction: seccomp.ActionAllow, Syscalls: []seccomp.SyscallGroup{{Action: seccomp.ActionKillProcess, Names: known(reachesOut)}}}
	instructions, err := policy.Assemble()
	if err != nil {
		return nil, err
	}
	raw, err := bpf.Assemble(instructions)
	if err != nil {
		return nil, err
	}
	return binary.Append(nil, binary.NativeEndian, raw)
}
