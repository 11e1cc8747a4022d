package export

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

func wantRefusal(t *testing.T, opts Options, cause string, paths ...string) {
	t.Helper()
	if _, err := Plan(paths, opts); err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an error with %q", err, cause)
	}
}

func TestPlanRefusesWhatWouldLoseAFile(t *testing.T) {
	dir := t.TempDir()
	mine, twin := save(t, dir, "mine.ipynb"), save(t, t.TempDir(), "Mine.ipynb")
	wantRefusal(t, Options{Out: dir, To: Site}, "would both become", mine, twin)
	wantRefusal(t, Options{Out: mine, To: Site}, "not a directory", mine)
	for _, file := range []string{indexFile, "mine.html"} {
		out := t.TempDir()
		check(t, os.WriteFile(filepath.Join(out, file), []byte("<h1>My own page</h1>"), 0o644))
		wantRefusal(t, Options{Out: out, To: Site}, file+" was not written by", mine)
	}
}

func TestTwoNotebooksOfOneNameNeverShareAPage(t *testing.T) {
	course := filepath.Join(t.TempDir(), "course")
	first, second := save(t, course+"/week1", "lecture.ipynb", prose("", "# One")), save(t, course+"/week2", "lecture.ipynb", prose("", "# Two"))
	exportNow(t, Options{Out: course + "/site", To: Site}, first)
	exportNow(t, Options{Out: course + "/site", To: Site}, save(t, course, "next.ipynb")) // this links the first page anew
	for _, kind := range []Kind{Site, Slides, Lab} {
		wantRefusal(t, Options{Out: course + "/site", To: kind}, "site/lecture.html was made of another notebook", second)
	}

	// It is the same notebook after an edit, a move of the site, or a move of them both.
	check(t, os.Rename(course+"/site", course+"/public"))
	check(t, os.Rename(course+"/public", course+"/../public"))
	exportNow(t, Options{Out: course + "/../public", To: Site}, save(t, course+"/week1", "lecture.ipynb", prose("", "# Edited")))
	moved := filepath.Join(t.TempDir(), "moved")
	check(t, os.Rename(filepath.Dir(course), moved))
	exportNow(t, Options{Out: moved + "/public", To: Site}, moved+"/course/week1/lecture.ipynb")
}

func TestAPageThatSheHasChangedIsLeftAlone(t *testing.T) {
	dir, out := t.TempDir(), t.TempDir()
	opts, path := Options{Out: out, To: Site}, save(t, dir, "a.ipynb", prose("", "# Ants"))
	exportNow(t, opts, path)
	// Git may change its line ends, and that is no change of hers.
	check(t, os.WriteFile(out+"/a.html", []byte(strings.ReplaceAll(read(t, out, "a.html"), "\n", "\r\n")), 0o644))
	exportNow(t, opts, path)

	hers := strings.Replace(read(t, out, "a.html"), "</main>", "<p>Due on Friday.</p></main>", 1)
	check(t, os.WriteFile(out+"/a.html", []byte(hers), 0o644))
	wantRefusal(t, opts, "a.html has been changed since", path)
	wantRefusal(t, Options{Out: out, To: Slides, Answers: notebook.NoAnswers}, "a.html has been changed since", path)
	if log := exportNow(t, opts, save(t, dir, "b.ipynb")); read(t, out, "a.html") != hers || !strings.Contains(log, "keeps its old links") {
		t.Errorf("a new neighbour should leave her page, and say so: %q", log)
	}
}

func TestARenamedPageWithAnswersIsInTheWayOfAHandout(t *testing.T) {
	out, path := t.TempDir(), save(t, t.TempDir(), "quiz.ipynb", prose("", "It is 92.", "answer"))
	exportNow(t, Options{Out: out, To: Site}, path)
	check(t, os.Rename(out+"/quiz.html", out+"/quiz (1).html"))
	wantRefusal(t, Options{Out: out, To: Site, Answers: notebook.NoAnswers}, "quiz (1).html is a renamed page", path)
}

func TestAStudentsCopyIsItsMasterUntilSheTypesInIt(t *testing.T) {
	opts, master := Options{Out: t.TempDir(), To: Site}, save(t, t.TempDir(), "01-pruning-queens.ipynb", prose("", "Write it."))
	exportNow(t, opts, master)
	sources, err := readSources([]string{master}, opts)
	check(t, err)
	handout, err := sources[0].File(opts.Out)
	check(t, err)
	path := filepath.Join(t.TempDir(), filepath.Base(master))
	check(t, handout.Write(path))
	exportNow(t, opts, path)
	handout.Cells[0].SetSource("Her answer")
	path = filepath.Join(t.TempDir(), filepath.Base(master))
	check(t, handout.Write(path))
	wantRefusal(t, opts, "was made of another notebook", path)
}

func TestWhatSheHidesLaterLeavesEveryFormAndEachKeepsItsChoiceOfAnswers(t *testing.T) {
	dir, out := t.TempDir(), t.TempDir()
	for _, deck := range []notebook.Answers{notebook.WithAnswers, notebook.NoAnswers} {
		exportNow(t, Options{Out: out, To: Slides, Answers: deck}, save(t, dir, "a.ipynb", prose("", "PRIVATE"), prose("", "ANSWER", "answer")))
		path := save(t, dir, "a.ipynb", prose("", "PRIVATE", "remove-cell"), prose("", "ANSWER", "answer"))
		exportNow(t, Options{Out: out, To: Site, Answers: notebook.WithAnswers}, path)
		if text := read(t, out, "a.slides.html"); strings.Contains(text, "PRIVATE") || strings.Contains(text, "ANSWER") != (deck == notebook.WithAnswers) {
			t.Errorf("with the choice %d, the deck has the private cell, or the wrong answers", deck)
		}
	}
}

func TestAnEarlierReleasesPageOfAMasterIsNamed(t *testing.T) {
	out := t.TempDir()
	check(t, os.CopyFS(out, os.DirFS("testdata/format-1")))
	check(t, os.WriteFile(out+"/c.html", []byte(read(t, out, "c.html")+"// BEGIN HIDDEN TESTS"), 0o644))
	exportNow(t, Options{Out: out, To: Site}, save(t, t.TempDir(), "quiz.ipynb", prose("", "It is 92.", "answer")))
	for answers, want := range map[notebook.Answers]int{notebook.UnlessHomework: 1, notebook.NoAnswers: 2} {
		if paths, err := StillSecret(out, answers); err != nil || len(paths) != want || paths[0] != out+"/c.html" {
			t.Errorf("with the choice %d, it names %q (%v)", answers, paths, err)
		}
	}
}
