package browser

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/course"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

func TestLiteTakesHomeworkFromAssignToMark(t *testing.T) {
	host, root, dir := courseHost(t), must(course.Find("."))(t), t.TempDir()
	run := func(program string, args ...string) []byte {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), program, args...)
		cmd.Dir, cmd.Stderr = root, t.Output()
		return must(cmd.Output())(t)
	}
	prunelab, master := filepath.Join(dir, "prunelab"), filepath.Join(t.TempDir(), "week1.ipynb")
	if err := must(excerpt(rooksStarter, "answer-1", "starter-2", "answer-2"))(t).Write(master); err != nil {
		t.Fatal(err)
	}
	must(tools.RunGo(t.Context(), root, tools.GoEnv(), "build", "-o", prunelab, "./scripts/prunelab"))(t)
	run(prunelab, "assign", "--out", dir, master)

	page := host.openLite(t, blankNotebook)
	student{page}.drop(filepath.Join(dir, "week1.ipynb"))
	student{page}.openFile("week1.ipynb")
	page.waitFor(`lab.kernel.status === "idle"`)

	page.startCell(rooksStarter, strings.Replace(page.source(rooksStarter), rooksTodo, rooksAnswer, 1))
	wantIn(t, page.cellText(), "Rooks: done.")

	var marks struct {
		Submissions []struct {
			Exercises []struct{ Title, Verdict string }
		}
	}
	if err := json.Unmarshal(run(prunelab, "mark", master, page.download("week1"), "--json"), &marks); err != nil {
		t.Fatal(err)
	}
	if got := marks.Submissions[0].Exercises; got[0].Verdict != "right" || got[1].Verdict != "not attempted" {
		t.Errorf("her marks are %v", got)
	}
}
