package e2e

import (
	"go/importer"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/internal/released"
	"github.com/prunelab/prunelab/scripts/internal/cell"
	"github.com/prunelab/prunelab/scripts/internal/course"
	"github.com/prunelab/prunelab/scripts/internal/longsuite"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

// buildProgram builds the prunelab of a checkout, and returns its path.
func buildProgram(t *testing.T, checkout string) string {
	program := filepath.Join(t.TempDir(), "prunelab")
	shell{t: t, dir: checkout}.with(tools.GoEnv()...).run("go", "build", "-o", program, "./scripts/prunelab")
	return program
}

// todaysLibrary has today's packages, and the standard ones that they import.
func todaysLibrary(t *testing.T) *cell.Library {
	list := shell{t: t, dir: thisCheckout(t)}.with(tools.GoEnv()...).
		run("go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Name}} {{.Export}}", "./pkg/...", "./notebooks/...", "testing")
	var packages []cell.Package
	files := map[string]string{}
	for line := range strings.Lines(list) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3)
		packages, files[fields[0]] = append(packages, cell.Package{Path: fields[0], Name: fields[1]}), fields[2]
	}
	return cell.NewLibrary(packages, importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(files[path]) }))
}

func TestEveryCellOfTheReleasedNotebooksStillCompiles(t *testing.T) {
	longsuite.Need(t)
	library := todaysLibrary(t)
	for commit, count := range map[string]int{released.First: 5, released.Latest: 6} {
		paths, err := course.Notebooks(released.Unpack(t, commit))
		if must(t, err); len(paths) != count {
			t.Fatalf("%.7s has the notebooks %q", commit, paths)
		}
		for _, path := range paths {
			nb, err := notebook.Read(path)
			must(t, err)
			var cells []cell.Cell
			for i, source := range nb.Code() {
				cells = append(cells, cell.Cell{Number: i + 1, Source: source})
			}
			_, errors := cell.RunAll(cells, library)
			for _, err := range errors {
				t.Errorf("%s of %.7s: %v", filepath.Base(path), commit, err)
			}
		}
	}
}

// Every cell and check must pass. The look of a view may have changed, hence --update.
func TestTheFirstReleasesFirstNotebookStillRuns(t *testing.T) {
	longsuite.Need(t)
	path, today := filepath.Join(t.TempDir(), "old.ipynb"), thisCheckout(t)
	must(t, os.Rename(filepath.Join(released.Unpack(t, released.First), firstNotebook), path)) // away from the released packages
	contains(t, shell{t: t, dir: today}.run(buildProgram(t, today), "check", "--update", path), "ok    ")
}

// releasedCourse has a release's own program write a course folder. It fails the test if any file there changes.
func releasedCourse(t *testing.T, commit string) shell {
	sh := shell{t: t, dir: t.TempDir()}
	sh.run(buildProgram(t, released.Unpack(t, commit)), "init", ".")
	listing := func() string {
		return sh.run("sh", "-c", "find . -name .prunelab -prune -o -type f ! -name LICENSE -exec cksum {} + | sort")
	}
	before := listing()
	t.Cleanup(func() {
		if after := listing(); after != before {
			t.Errorf("the folder held\n%s\nand now holds\n%s", before, after)
		}
	})
	return sh
}

func TestACourseFolderOfTheFirstReleaseStillWorks(t *testing.T) {
	longsuite.Need(t)
	sh, prunelab := releasedCourse(t, released.First).withOurJupyter(), buildProgram(t, thisCheckout(t))

	contains(t, sh.run(prunelab, "init", "."), "another version", course.OtherVersionAdvice)
	// Its own packages draw its pictures, so the saved ones still hold.
	contains(t, sh.run(prunelab, "check", keepCells(t, filepath.Join(sh.dir, firstNotebook), "imports", "one-queen", "trace", "boards-1", "stepper-events")), "saved outputs are current")
	contains(t, sh.run(prunelab, "export", "--out", t.TempDir()), "05-pruning-against-tuning.html")

	// Today's notebooks need packages and names that the folder lacks. A plain mistake is still the reader's own.
	newer := filepath.Join(t.TempDir(), "newer.ipynb")
	must(t, notebook.New(`import "`+module+`/notebooks/exercises"`+"\n%%\nexercises.Rooks(nil)").Write(newer))
	contains(t, sh.exits(1, prunelab, "check", newer), "notebooks/exercises", course.OtherVersionAdvice)
	lab := startLab(sh, prunelab, "lab", "--")
	kernel := lab.startKernel()
	contains(t, kernel.execute(boardCell), "image/svg+xml")
	contains(t, kernel.execute("%%\nnb.Show(view.PlayQueens(queens.Board(4, nil)))"), "PlayQueens", "another version")
	if said := kernel.execute("%%\n[]int{}.append(mistyped)"); !strings.Contains(said, "undefined") || strings.Contains(said, "another version") {
		t.Errorf("a habit of Python and a mistyped name gave %s", said)
	}
	lab.stop()
}

// The folder's nb reports no events, so the feedback is in words.
func TestACourseFolderOfTheLatestReleaseStillMarks(t *testing.T) {
	longsuite.Need(t)
	sh, prunelab := releasedCourse(t, released.Latest), buildProgram(t, thisCheckout(t))
	stored := filepath.Join(thisCheckout(t), "scripts", "internal", "homework", "testdata")
	oldMarks := tools.Dir(sh.dir, "marking", "0123456789abcdef")
	must(t, os.CopyFS(oldMarks, os.DirFS(filepath.Join(stored, "marking-1"))))

	class, work := t.TempDir(), t.TempDir()
	master, handout := filepath.Join(work, "kings.ipynb"), read(t, filepath.Join(stored, "handout-1.ipynb"))
	write(t, master, read(t, filepath.Join(stored, "master-1.ipynb")))
	write(t, filepath.Join(class, "a.ipynb"), read(t, filepath.Join(stored, "submission-1.ipynb")))
	write(t, filepath.Join(class, "b.ipynb"), handout)
	write(t, filepath.Join(class, "c.ipynb"), strings.NewReplacer("return nb.Todo[bool]()", "os.Exit(1); return true", "nb.Todo[int]()", "[]int{}[side]").Replace(handout))
	sh.run(prunelab, "mark", master, class, "--csv", filepath.Join(work, "marks.csv"), "--feedback", work, "--with-answers")
	contains(t, read(t, filepath.Join(work, "marks.csv")),
		"a.ipynb,2,2.5,wrong,0,right,2,,,\n", "b.ipynb,0,2.5,not attempted,0,not attempted,0,,,\n", "c.ipynb,0,2.5,error,0,error,0,,,\n")
	contains(t, read(t, filepath.Join(work, "a.html")), "Your code answered true")
	contains(t, read(t, filepath.Join(work, "c.html")), "index out of range", "[]int{}[side]")
	sh.run("diff", "-r", oldMarks, filepath.Join(stored, "marking-1"))
}
