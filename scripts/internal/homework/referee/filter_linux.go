package referee

import (
	"runtime"
	"syscall"
	"unsafe"
)

// loadFilter adds a filter of system calls to every thread. See confine.Job.Tripwire.
func loadFilter(filter []byte) {
	const setModeFilter, allThreads = 1, 1
	seccomp := map[string]uintptr{"amd64": 317, "arm64": 277}[runtime.GOARCH] // package syscall lacks the first
	program := syscall.SockFprog{Len: uint16(len(filter) / syscall.SizeofSockFilter), Filter: (*syscall.SockFilter)(unsafe.Pointer(&filter[0]))}
	if _, _, errno := syscall.Syscall(seccomp, setModeFilter, allThreads, uintptr(unsafe.Pointer(&program))); errno != 0 {
		panic(errno)
	}
}
