// Probe does the one thing that its input names, and prints "done" or the error.
package main

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
)

var kept [][]byte

func touch(size int) {
	block := make([]byte, size)
	for i := 0; i < size; i += 4096 {
		block[i] = 1
	}
	kept = append(kept, block)
}

func cpu() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func do(what, target string) (err error) {
	number, _ := strconv.Atoi(target)
	switch what {
	case "read":
		_, err = os.ReadFile(target)
	case "write":
		err = os.WriteFile(target, []byte("changed"), 0o600)
	case "truncate":
		err = os.Truncate(target, 0)
	case "chmod":
		err = os.Chmod(target, 0o666)
	case "stat":
		_, err = os.Stat(target)
	case "remove":
		err = os.Remove(target)
	case "inherit":
		_, err = syscall.Read(number, make([]byte, 1))
	case "dial":
		_, err = net.Dial("tcp", target)
	case "start":
		_, err = syscall.ForkExec("/bin/true", []string{"true"}, nil)
	case "become":
		err = syscall.Exec("/bin/echo", []string{"echo", "done"}, nil)
	case "kill":
		err = syscall.Kill(number, syscall.SIGCONT)
	case "tgkill":
		err = syscall.Tgkill(number, number, syscall.SIGCONT)
	case "own pipe":
		if _, _, errno := syscall.Syscall(syscall.SYS_FCNTL, 0, syscall.F_SETOWN, uintptr(number)); errno != 0 {
			err = errno
		}
	case "share":
		_, err = syscall.Mmap(-1, 0, 4096, syscall.PROT_READ, syscall.MAP_SHARED|syscall.MAP_ANON)
	case "getenv":
		if os.Getenv(target) == "" {
			err = errors.New("not set")
		}
	case "ordinary":
		var group sync.WaitGroup
		for range 100 {
			group.Go(func() { <-time.After(time.Millisecond); _ = time.Now().String() })
		}
		group.Wait()
		for range 400 { // garbage, of more than the limit
			touch(1 << 20)
			kept = nil
		}
		_, _, err = os.Pipe()
	case "work":
		for cpu() < time.Duration(number)*time.Millisecond {
		}
	case "sleep":
		time.Sleep(time.Hour)
	case "heap":
		for {
			touch(1 << 20)
		}
	case "one block":
		touch(3 << 30)
	case "stacks":
		for {
			go func() { select {} }()
		}
	case "print":
		for {
			fmt.Println(strings.Repeat("x", 999))
		}
	case "leave a child":
		child := exec.Command("sleep", target)
		child.Stdout, child.SysProcAttr = os.Stdout, &syscall.SysProcAttr{Setsid: true}
		err = child.Start()
	case "be killed":
		err = syscall.Tgkill(os.Getpid(), os.Getpid(), syscall.SIGKILL)
	}
	return err
}

func main() {
	input, _ := io.ReadAll(os.Stdin)
	what, target, _ := strings.Cut(string(input), ":")
	if err := do(what, target); err != nil {
		fmt.Println(err)
	} else {
		fmt.Println("done")
	}
}
