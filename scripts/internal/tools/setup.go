// Package tools installs what the course runs on, in its .prunelab folder: Jupyter,
// the Go kernel, and the Python and npm packages that only some commands need.
//
// Every installation holds the folder's lock (withSetup), tries the installers
// that the machine has in turn (firstRoute), and leaves a stamp when it is whole (once).
package tools

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/prunelab/prunelab/scripts/internal/atomicfile"
)

// Dir returns a path inside the git-ignored folder of the course at root.
func Dir(root string, elem ...string) string {
	return filepath.Join(root, ".prunelab", filepath.Join(elem...))
}

// setup writes in a course's .prunelab folder. Unless it runs in the background, it holds the lock.
type setup struct {
	root       string
	progress   io.Writer
	background string // the scratch folder of the JupyterLab that it runs beside, if any
}

func withSetup(ctx context.Context, root string, progress io.Writer, work func(*setup) error) error {
	if err := os.MkdirAll(Dir(root), 0o755); err != nil {
		return fmt.Errorf("the course folder must be writable: %w", err)
	}
	lock, err := os.OpenFile(Dir(root, "lock"), os.O_CREATE|os.O_RDWR, 0o644)
	if err != nil {
		return fmt.Errorf("the course folder must be writable: %w", err)
	}
	defer lock.Close()
	if err := acquire(ctx, lock, progress); err != nil {
		return err
	}
	// An installer may have outlived a prunelab that was killed, and would still be writing here.
	EndProcesses(Dir(root))
	if err = work(&setup{root: root, progress: progress}); err != nil && ctx.Err() != nil {
		return fmt.Errorf("set-up interrupted, and the next run takes it up again: %w", ctx.Err())
	}
	return err
}

func acquire(ctx context.Context, lock *os.File, progress io.Writer) error {
	for try := 0; ; try++ {
		// Any other error means a file system without locks, where going on is better than never starting.
		if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); !errors.Is(err, syscall.EWOULDBLOCK) {
			return nil
		}
		if try == 20 {
			fmt.Fprintln(progress, "Waiting for another set-up of this course to finish...")
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(50 * time.Millisecond):
		}
	}
}

// once does work unless it has been completed for the same inputs and its
// products are still there. The stamp is written last, so interrupted work is done again.
func (s *setup) once(name, inputs string, products []string, work func() error) error {
	if s.done(name, inputs, products) {
		return nil
	}
	if err := s.undo(name); err != nil {
		return err
	}
	if err := work(); err != nil {
		return err
	}
	return atomicfile.Write(s.stamp(name), []byte(digest(inputs)), 0o644)
}

func (s *setup) stamp(name string) string { return Dir(s.root, "done", name) }

func (s *setup) undo(name string) error { return os.RemoveAll(s.stamp(name)) }

func (s *setup) done(name, inputs string, products []string) bool {
	stamp, err := os.ReadFile(s.stamp(name))
	return err == nil && string(stamp) == digest(inputs) && allExist(products...)
}

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

func allExist(paths ...string) bool {
	for _, path := range paths {
		if _, err := os.Stat(path); err != nil {
			return false
		}
	}
	return true
}

// read joins the contents of some of the course's files.
func (s *setup) read(names ...string) (string, error) {
	var all []byte
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(s.root, name))
		if err != nil {
			return "", fmt.Errorf(`%w; "prunelab init" on the course folder restores missing files`, err)
		}
		all = append(all, data...)
	}
	return string(all), nil
}

// run runs an installer in the course folder. An error quotes the end of its output.
func (s *setup) run(ctx context.Context, env []string, program string, args ...string) error {
	owner, argv := Dir(s.root), append([]string{program}, args...)
	if s.background != "" {
		// The lab's kernels have its scratch folder as their owner. These need another, or stopping them would end the kernels too.
		owner = filepath.Join(s.background, "builds")
		env, argv = s.inBackground(slices.Clone(env), argv)
	}
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir = s.root
	cmd.Env = append(append(cmd.Environ(), env...), OwnerMark(owner))
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { EndProcesses(owner); return cmd.Process.Kill() }
	cmd.WaitDelay = time.Second
	if out, err := cmd.CombinedOutput(); err != nil && !errors.Is(err, exec.ErrWaitDelay) {
		return fmt.Errorf("%s: %w\n%s", filepath.Base(program), err, Tail(string(out), 12))
	}
	return nil
}
