//go:build !linux

package referee

func loadFilter([]byte) { panic("only Linux has filters of system calls") }
