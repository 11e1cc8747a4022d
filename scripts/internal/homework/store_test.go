package homework

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/prunelab/prunelab/scripts/internal/course"
	"github.com/prunelab/prunelab/scripts/internal/longsuite"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

func handIn(t *testing.T, cells ...string) string {
	return draft{t, notebook.New(cells...)}.save(t.TempDir(), "hw.ipynb")
}

func TestAStoredVerdictLastsOnlyWhileAllThatItRestsOnDoes(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	own := t.TempDir()
	_, err := course.Init(own)
	must(t, err)
	// The master leaves the import of the lecturer's package to the kernel.
	setCases := func(cases string) {
		write(t, own+"/week1/cases/cases.go", "package cases\n\nvar Sizes = []int{"+cases+"}\n")
	}
	master := open(t, doubleNb).replace("// BEGIN HIDDEN TESTS", "// BEGIN HIDDEN TESTS\nfor _, n := range cases.Sizes { nb.CheckAnswer(\"\", double(n), 2*n) }").save(own, "week1.ipynb")
	file := handIn(t, doubling("return 2 * n % 100"))
	expect := func(what string, opts Options, verdict Verdict, earlier bool) {
		t.Helper()
		if got := markOne(t, newMarker(t, master, own, opts), file); got.Results[0].Verdict != verdict || got.Earlier != earlier {
			t.Errorf("%s: %s, marked earlier: %v", what, got.Results[0].Verdict, got.Earlier)
		}
	}
	setCases("3")
	expect("at first", Options{}, Right, false)
	write(t, own+"/submissions/late/helper.go", "package late")
	expect("again", Options{}, Right, true)
	expect("with more time", Options{Timeout: time.Minute}, Right, false)
	setCases("3, 50")
	expect("after an edit to the lecturer's package", Options{}, Wrong, false)
}

func TestAnotherPrunelabMarksAfresh(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	args := []string{"mark", unmarked(t, open(t, doubleNb), "hw.ipynb"), handIn(t, doubling(rightly))}
	exits(t, 0, args...)
	_, log := exits(t, 0, args...)
	contains(t, log, "already marked")

	cmd, newer := command(t, args...), filepath.Join(t.TempDir(), "prunelab")
	must(t, exec.Command("sh", "-c", `cp "$0" "$1" && echo newer >>"$1"`, cmd.Path, newer).Run())
	cmd.Path = newer
	if out, err := cmd.CombinedOutput(); err != nil || strings.Contains(string(out), "already marked") || !strings.Contains(string(out), "3/3") {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestAFaultOfTheMachineIsNeverStored(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	k := newMarker(t, unmarked(t, open(t, doubleNb), "hw.ipynb"), courseCopy, Options{})
	// The system kills a program in this way when it is short of memory.
	killed := handIn(t, doubling("syscall.Tgkill(os.Getpid(), os.Getpid(), syscall.SIGKILL)\n\t"+rightly))
	for range 2 {
		if got := markOne(t, k, killed); got.Earlier || !strings.Contains(got.Problem, "mark it again: something else ended") {
			t.Errorf("a program that was killed: %+v", got)
		}
	}

	// A build fails for no fault of the answer's, as it does on a full disk.
	file, overlay := handIn(t, doubling(rightly)), filepath.Join(k.builder.scratch, "overlay.json")
	must(t, os.Rename(overlay, overlay+".aside"))
	contains(t, markOne(t, k, file).Problem, "mark it again: go build")
	must(t, os.Rename(overlay+".aside", overlay))
	if got := markOne(t, k, file); got.Earlier || got.Points != 3 || got.Problem != "" {
		t.Errorf("once the machine is mended: %+v", got)
	}
}

func TestACheckThatNeedsWhatIsDeniedIsNamed(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	cases := filepath.Join(t.TempDir(), "cases")
	write(t, cases, "abc")
	for name, lines := range map[string]string{
		"it fails without its file": fmt.Sprintf("nb.Must(os.ReadFile(%q))", cases),
		"it reads a variable":       "nb.CheckThat(\"\", 0, os.Getenv(\"PATH\") != \"\")",
		"it would pass any answer":  fmt.Sprintf("data, _ := os.ReadFile(%q)\nfor n := range data { nb.CheckAnswer(\"\", double(n), 2*n) }", cases),
	} {
		master := open(t, doubleNb).replace("// BEGIN HIDDEN TESTS", "// BEGIN HIDDEN TESTS\n"+lines).save(t.TempDir(), "hw.ipynb")
		k := newMarker(t, master, root, Options{})
		contains(t, name+": "+fmt.Sprint(k.confirmModels(t.Context())), `the check of "Double"`, "needs a file", "--unconfined")
		k.Unconfined = true
		must(t, k.confirmModels(t.Context()))
	}

	// A crash report would open a file to quote its line, and that is no need of the check's.
	master := open(t, doubleNb).replace("return 2 * n", "return []int{}[n]").save(t.TempDir(), "hw.ipynb")
	contains(t, fmt.Sprint(newMarker(t, master, root, Options{}).confirmModels(t.Context())), `is marked "error"`, "index out of range")
}
