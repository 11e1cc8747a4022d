package homework

import (
	"fmt"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/homework/gradebook"
)

func TestAnAppealIsNotConfusedWithAGroupThatHasHerID(t *testing.T) {
	master := manualMaster(t).save(t.TempDir(), "week1.ipynb")
	m, moodle := readMaster(t, master), websites["Moodle"]
	work := func(body string) string { return handoutOf(t, master).answer("count", body).bytes() }

	for _, group := range []string{"A Team", "Z Team"} { // its file comes before hers, or after
		dir := t.TempDir()
		write(t, dir+"/roster.csv", moodle.head+moodle.row("Late Pruner", 7, ""))
		roster, err := gradebook.ReadRoster(dir + "/roster.csv")
		must(t, err)
		remarks := func(hers string) string {
			write(t, dir+"/class.zip", zipOf(t, map[string]string{
				moodle.file("Late Pruner", 7, 0, false, "week1.ipynb"): work(hers), moodle.file(group, 7, 0, false, "week1.ipynb"): work(lucky)}))
			class, err := m.ReadClass(t.Context(), []string{dir + "/class.zip"}, roster)
			must(t, err)
			file, err := class.UseByHand(dir + "/by-hand.csv")
			must(t, err)
			must(t, file.Save())
			return fmt.Sprint(class.Remarks)
		}
		remarks(unpruned)
		write(t, dir+"/by-hand.csv", contents(t, dir+"/by-hand.csv")+"Late Pruner,Pruning,,2,\n"+group+",Pruning,,1,\n")
		if got := remarks(unpruned); got != "[]" {
			t.Errorf("beside %s, with no answer changed: %s", group, got)
		}
		contains(t, remarks(pruned), `the answer of Late Pruner (7) to "Pruning" has changed`)
	}
}
