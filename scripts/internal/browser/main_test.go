package browser

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/prunelab/prunelab/scripts/internal/course"
	"github.com/prunelab/prunelab/scripts/internal/export"
	"github.com/prunelab/prunelab/scripts/internal/longsuite"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

const firstNotebook = "01-pruning-queens"

// The tests share one browser, one JupyterLab and one export, each made when first needed.
var (
	scratch string
	atExit  []func()
)

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "prunelab-browser-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
	for _, stop := range slices.Backward(atExit) {
		stop()
	}
}

// must is used as must(f())(t).
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// plainHost is a name for 127.0.0.1 that the browser does not take for a secure context, as with a lecturer's laptop.
const plainHost = "plain.test"

var chromium = sync.OnceValues(func() (context.Context, error) {
	path, err := exec.LookPath("chromium")
	if err != nil {
		return nil, err
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.StartTimeout(2*time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true), chromedp.Flag("host-resolver-rules", "MAP "+plainHost+" 127.0.0.1"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0))...)
	ctx, quit := chromedp.NewContext(allocator)
	atExit = append(atExit, release, quit)
	return ctx, chromedp.Do(ctx)
})

func needChromium(t testing.TB) {
	t.Helper()
	if _, err := exec.LookPath("chromium"); err != nil {
		if os.Getenv("PRUNELAB_REQUIRE_BROWSER") != "" {
			t.Fatal("PRUNELAB_REQUIRE_BROWSER is set, and there is no chromium on PATH")
		}
		t.Skip("there is no chromium on PATH")
	}
}

func needLongSuite(t testing.TB) {
	t.Helper()
	longsuite.Need(t)
	needChromium(t)
}

var environment = sync.OnceValues(func() (tools.Python, error) {
	root, err := course.Find(".")
	if err != nil {
		return tools.Python{}, err
	}
	return tools.Jupyter(context.Background(), root, io.Discard)
})

func courseNotebooks() ([]string, error) {
	root, err := course.Find(".")
	if err != nil {
		return nil, err
	}
	return course.Notebooks(root)
}

// forEachNotebook runs a subtest for each notebook of the course.
func forEachNotebook(t *testing.T, test func(t *testing.T, name string)) {
	needChromium(t)
	paths := must(courseNotebooks())(t)
	if len(paths) == 0 {
		t.Fatal("the course has no notebooks")
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".ipynb")
		t.Run(name, func(t *testing.T) { test(t, name) })
	}
}

func readCourseNotebook(t *testing.T, name string) *notebook.Notebook {
	t.Helper()
	return must(notebook.Read(filepath.Join(must(course.Find("."))(t), "notebooks", name+".ipynb")))(t)
}

// excerpt returns some cells of the first notebook, for a test that need not run them all.
func excerpt(ids ...string) (*notebook.Notebook, error) {
	paths, err := courseNotebooks()
	if err != nil {
		return nil, err
	}
	nb, err := notebook.Read(filepath.Join(filepath.Dir(paths[0]), firstNotebook+".ipynb"))
	if err != nil {
		return nil, err
	}
	if nb.Cells = slices.DeleteFunc(nb.Cells, func(c notebook.Cell) bool { return !slices.Contains(ids, c.ID()) }); len(nb.Cells) != len(ids) {
		return nil, fmt.Errorf("the first notebook lacks one of the cells %q", ids)
	}
	return nb, nil
}

func exportTo(dir string, paths []string, log io.Writer, kinds ...export.Kind) error {
	root, err := course.Find(".")
	if err != nil {
		return err
	}
	for _, kind := range kinds {
		job, err := export.Plan(paths, export.Options{Out: dir, To: kind})
		if err != nil {
			return err
		}
		if _, err := job.Run(context.Background(), root, log); err != nil {
			return err
		}
	}
	return nil
}

// courseLog is what the export of the course printed.
var courseLog strings.Builder

// exportedCourse is a folder with the whole site and every deck.
var exportedCourse = sync.OnceValues(func() (string, error) {
	paths, err := courseNotebooks()
	if err != nil {
		return "", err
	}
	dir := filepath.Join(scratch, "clé USB")
	return dir, exportTo(dir, paths, &courseLog, export.Site, export.Slides)
})

func folderURL(dir string) string { return (&url.URL{Scheme: "file", Path: dir + "/"}).String() }

// openExported opens a file of the exported course, as from a USB stick.
func openExported(t *testing.T, file string) *tab {
	t.Helper()
	needChromium(t)
	return openOffline(t, folderURL(must(exportedCourse())(t)), file)
}

// openOffline opens folder+file, and fails the test on a console error or a request outside the folder.
func openOffline(t *testing.T, folder, file string) *tab {
	t.Helper()
	page := newTab(t)
	t.Cleanup(func() { page.wantQuiet(folder) })
	page.open(folder + file)
	return page
}
