package homework

import (
	"archive/zip"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
)

func zipOf(t testing.TB, files map[string]string) string {
	var data strings.Builder
	archive := zip.NewWriter(&data)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, err := archive.Create(name)
		must(t, err)
		_, err = io.WriteString(file, files[name])
		must(t, err)
	}
	must(t, archive.Close())
	return data.String()
}

func TestAZipIsReadLikeAFolder(t *testing.T) {
	m, sound := readMaster(t, kingsNb), contents(t, "testdata/submission-1.ipynb")
	t.Chdir(t.TempDir())
	write(t, "class.zip", zipOf(t, map[string]string{
		"a/hw.ipynb": sound, `b\week1`: sound, "../../up.ipynb": sound, "up.ipynb": sound, "Zo\x89.ipynb": sound, "a/essay.pdf": "%PDF",
		"a/": "", "__MACOSX/a/._hw.ipynb": "", "a/.ipynb_checkpoints/hw.ipynb": sound,
		"c.zip": zipOf(t, map[string]string{"hw.ipynb": sound, "deeper.zip": zipOf(t, map[string]string{"hw.ipynb": sound})}),
		"d.zip": "PK", "e.zip": zipOf(t, nil),
	}))
	class := readClass(t, m, "class.zip", "./class.zip")
	var got []string
	for _, e := range class.entries {
		got = append(got, fmt.Sprintf("%s %.38v", strings.TrimPrefix(e.path, "class.zip/"), e.unmarkable))
	}
	want := []string{"up.ipynb <nil>", "Zo\uFFFD.ipynb <nil>", "a/hw.ipynb <nil>", "b/week1 <nil>", "c.zip/hw.ipynb <nil>",
		"d.zip cannot be read: it is not a whole zip ", "e.zip cannot be read: the zip is empty", "up (again).ipynb <nil>"}
	if _, others := found(class); !slices.Equal(got, want) || !slices.Equal(others, []string{"class.zip/a/essay.pdf", "class.zip/c.zip/deeper.zip"}) {
		t.Errorf("found %q, and left out %q", got, others)
	}
}

// zipClaiming has files that say how large they are, and hold nothing.
func zipClaiming(t *testing.T, count int, size uint64, name string) string {
	var data strings.Builder
	archive := zip.NewWriter(&data)
	for i := range count {
		_, err := archive.CreateRaw(&zip.FileHeader{Name: fmt.Sprint(i, name), UncompressedSize64: size})
		must(t, err)
	}
	must(t, archive.Close())
	return data.String()
}

func TestAZipPastItsLimitsIsRefused(t *testing.T) {
	m, path := readMaster(t, kingsNb), t.TempDir()+"/class.zip"
	for want, data := range map[string]string{
		"20001 files, and the limit is 20000": zipClaiming(t, 20_001, 0, ".txt"),
		"more than 2048 MiB":                  zipClaiming(t, 33, maxSubmission, ".ipynb"),
		"cut short":                           zipClaiming(t, 1, 0, ".ipynb")[:40],
	} {
		write(t, path, data)
		_, err := m.ReadClass(t.Context(), []string{path}, nil)
		contains(t, fmt.Sprint(err), "class.zip: ", want)
	}
	// One student's files cost only her own row.
	for want, data := range map[string]string{
		"larger than 64 MiB": zipClaiming(t, 1, 1<<40, ".ipynb"),
		"the limit is 1000":  zipOf(t, map[string]string{"hers.zip": zipClaiming(t, 1001, 0, ".txt")}),
	} {
		write(t, path, data)
		contains(t, fmt.Sprint(readClass(t, m, path).entries[0].unmarkable), want)
	}
}
