// Package released gives tests the releases that today's code is held to.
package released

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The releases, whose programs, notebooks and stored files must keep working. .ci/apidiff reads the line of Latest.
const (
	First  = "563c7c389750731175183ab052e3937896634965"
	Latest = "98026bc950de8e8134c33d1210a27574460babcc"
)

// Unpack writes a commit's files in a temporary folder, and returns it.
// It skips the test in a copy that lacks git's history, such as a shallow clone.
func Unpack(tb testing.TB, commit string) string {
	tb.Helper()
	top, err := exec.Command("git", "rev-parse", "--show-toplevel").Output()
	if err != nil || exec.Command("git", "cat-file", "-e", commit+"^{commit}").Run() != nil {
		tb.Skipf("this needs a git clone that holds commit %.7s; \"git fetch --unshallow\" completes a shallow one", commit)
	}
	archive, dir := filepath.Join(tb.TempDir(), "files.tar"), tb.TempDir()
	for _, cmd := range []*exec.Cmd{
		exec.Command("git", "-C", strings.TrimSpace(string(top)), "archive", "--output", archive, commit),
		exec.Command("tar", "-xf", archive, "-C", dir),
	} {
		if out, err := cmd.CombinedOutput(); err != nil {
			tb.Fatalf("%s: %v\n%s", cmd, err, out)
		}
	}
	return dir
}
