package lite

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/course"
	"github.com/prunelab/prunelab/scripts/internal/longsuite"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// writeNotebook writes a starter and a model answer.
func writeNotebook(t *testing.T, name, starter string) string {
	nb, path := notebook.New(starter, "// the model answer"), filepath.Join(t.TempDir(), name)
	nb.Cells[1]["metadata"] = map[string]any{"tags": []any{notebook.TagAnswer}}
	must(t, nb.Write(path))
	return path
}

func TestPlanRefusesWhatTheLabCannotHold(t *testing.T) {
	good, taken := writeNotebook(t, "week 1.ipynb", ""), t.TempDir()
	must(t, writeFiles(taken, map[string][]byte{"lite/index.html": []byte("somebody's own")}))
	big, bigPath := notebook.New(""), filepath.Join(t.TempDir(), "big.ipynb")
	big.Cells[0].SetOutputs([]notebook.Output{{"output_type": "stream", "text": strings.Repeat("x", mostBytes)}})
	must(t, big.Write(bigPath))
	for cause, c := range map[string]struct {
		out   string
		paths []string
	}{
		"is left alone":              {taken, []string{good}},
		"not a directory":            {good, []string{good}},
		"already has a notebook":     {t.TempDir(), []string{good, writeNotebook(t, "week 1.ipynb", "")}},
		"has none of":                {t.TempDir(), []string{writeNotebook(t, "week #1.ipynb", "")}},
		"a file of the lab may take": {t.TempDir(), []string{bigPath}},
	} {
		if _, err := Plan(c.paths, Options{Out: c.out}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
}

func TestExportsAddUpInOneFolder(t *testing.T) {
	longsuite.Need(t)
	root, err := course.Find(".")
	must(t, err)
	out := t.TempDir()
	export := func(ctx context.Context, name string, answers notebook.Answers, log io.Writer) error {
		job, err := Plan([]string{writeNotebook(t, name, "// the starter")}, Options{Out: out, Answers: answers})
		must(t, err)
		_, err = job.Run(ctx, root, log)
		return err
	}
	var log strings.Builder
	must(t, export(t.Context(), "first.ipynb", notebook.UnlessHomework, io.Discard))
	must(t, writeFiles(out, map[string][]byte{"lite/web.config": []byte("her host's"), "lite/files/.htaccess": []byte("hers too")}))
	must(t, export(t.Context(), "semaine deux é.ipynb", notebook.NoAnswers, &log))
	if got := log.String(); strings.Contains(got, "Go's compiler") {
		t.Errorf("the second export should find the compiler built. It said:\n%s", got)
	}

	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	if err := export(interrupted, "third.ipynb", notebook.UnlessHomework, io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupted export returned %v", err)
	}
	if left, _ := os.ReadDir(out); len(left) != 2 {
		t.Errorf("the folder should hold the lab and the index, and holds %v", left)
	}

	for _, c := range []struct{ file, has, lacks string }{
		{"index.html", "lite/lab/index.html?path=first.ipynb", "third"},
		{"lite/web.config", "her host's", root},
		{"lite/files/.htaccess", "hers too", root},
		{"lite/prunelab-wrote.json", "lab/index.html", root},
		{"lite/api/contents/all.json", "first.ipynb", "third"},
		{"lite/files/first.ipynb", "the model answer", root},
		{"lite/files/semaine deux é.ipynb", "the starter", "the model answer"},
		{"lite/files/docs/browser.md", "--to lite", root},
		{"lite/go/manifest.json", "prunelab/notebooks/exercises", "gonb"},
		{"lite/go/manifest.json", `"container/heap"`, root},
		{"lite/licences/go/LICENSE", "The Go Authors", root},
		{"lite/licences/prunelab/LICENSE", "The Prunelab Authors", root},
		{"lite/licences/jupyterlite/LICENSE", "JupyterLite Contributors", root},
		{"lite/build/third-party-licenses.json", "@jupyterlab/notebook", root},
	} {
		data, err := os.ReadFile(filepath.Join(out, c.file))
		if text := string(data); err != nil || !strings.Contains(text, c.has) || strings.Contains(text, c.lacks) {
			t.Errorf("%s should have %q and not %q (error: %v)", c.file, c.has, c.lacks, err)
		}
	}

	must(t, writeFiles(out, map[string][]byte{"lite/jupyter-lite.json": []byte("her settings"), "lite/files/own.ipynb": []byte("her own")}))
	for name, cause := range map[string]string{
		"first.ipynb": "first.ipynb was made of another notebook", "own.ipynb": "own.ipynb was not written by", "new.ipynb": "jupyter-lite.json has been changed",
	} {
		if _, err := Plan([]string{writeNotebook(t, name, "")}, Options{Out: out}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
}

func TestAFileTooLargeForAHostIsRefused(t *testing.T) {
	dir := t.TempDir()
	must(t, writeFiles(dir, map[string][]byte{"go/fits.bin": make([]byte, mostBytes)}))
	must(t, checkSizes(dir))
	must(t, writeFiles(dir, map[string][]byte{"files/film.mp4": make([]byte, mostBytes+1)}))
	if err := checkSizes(dir); err == nil || !strings.Contains(err.Error(), "lite/files/film.mp4") {
		t.Errorf("got %v", err)
	}
}
