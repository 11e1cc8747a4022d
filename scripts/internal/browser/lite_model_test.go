package browser

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"
)

// A driveModel says what the lab's drive must hold, in the plainest terms.
type driveModel struct {
	files     files
	versions  map[string]int // by path; a move keeps the number, and a copy gets a new one
	published []string
	latest    int
}

// An edit is a notebook that a tab has open.
type edit struct {
	path, hash string
	version    int
}

func isWithin(name, top string) bool { return name == top || strings.HasPrefix(name, top+"/") }

func (m *driveModel) within(top string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(m.files)), func(name string) bool { return !isWithin(name, top) })
}

func (m *driveModel) inUse(name string) bool {
	return len(m.within(name)) > 0 || slices.Contains(m.published, name)
}

func (m *driveModel) free(name, label string) string {
	stem := strings.TrimSuffix(name, ".ipynb")
	for n := 1; m.inUse(name); n++ {
		name = strings.Replace(fmt.Sprintf("%s (%s %d).ipynb", stem, label, n), label+" 1).ipynb", label+").ipynb", 1)
	}
	return name
}

func (m *driveModel) put(name, text string) {
	m.latest++
	m.files[name], m.versions[name] = text, m.latest
}

func (m *driveModel) remove(top string) {
	for _, name := range m.within(top) {
		delete(m.files, name)
		delete(m.versions, name)
	}
}

func (m *driveModel) rename(from, to string) (allowed bool) {
	moved := m.within(from)
	if len(moved) == 0 || m.inUse(to) {
		return len(moved) > 0 && from == to
	}
	for _, name := range moved {
		target := to + strings.TrimPrefix(name, from)
		m.files[target], m.versions[target] = m.files[name], m.versions[name]
	}
	m.remove(from)
	return true
}

// save returns where the text went.
func (m *driveModel) save(e edit, text string) string {
	target := m.free(e.path, "other tab")
	for name, version := range m.versions {
		if version == e.version {
			target = name
		}
	}
	m.put(target, text)
	return target
}

const asContents = `((source) => ({format: "json", content: {cells: [{cell_type: "code", source}]}}))`

func TestLitesDriveAgreesWithAModel(t *testing.T) {
	host := hostWithoutCompiler(t)
	host.URL = strings.Replace(host.URL, "127.0.0.1", plainHost, 1)
	tabs := []*tab{host.openLite(t, blankNotebook), host.openLite(t, blankNotebook)}
	if eval[bool](tabs[0], `isSecureContext`) {
		t.Fatal("the test is meant to run over plain http")
	}
	for seed := range uint64(2) {
		actAtRandom(t, tabs, seed)
	}

	// Both tabs save the same version at once, and ask for the same free name.
	for round := range 3 {
		eval[any](tabs[0], `lab.drive.delete("race")`)
		hash := eval[string](tabs[0], `lab.drive.save("race/a.ipynb", %s("old")).then((file) => file.hash)`, asContents)
		eval[any](tabs[0], `lab.hold(%q)`, storageName)
		for i, page := range tabs {
			eval[any](page, `void (window.race = Promise.all([lab.drive.saveEdit("race/a.ipynb", %s("tab %d"), %q), lab.drive.newUntitled({path: "race"})]))`, asContents, i, hash)
		}
		eval[any](tabs[0], `lab.release()`)
		for _, page := range tabs {
			eval[any](page, `race`)
		}
		got := eval[files](tabs[0], `lab.stored()`)
		maps.DeleteFunc(got, func(name, _ string) bool { return !isWithin(name, "race") })
		if texts := slices.Sorted(maps.Values(got)); !slices.Equal(texts, []string{"", "", "tab 0", "tab 1"}) {
			t.Fatalf("round %d left %q", round, got)
		}
	}
}

func actAtRandom(t *testing.T, tabs []*tab, seed uint64) {
	eval[any](tabs[0], `lab.drive.delete("")`)
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	folder := func() string { return pick("f", "f (1)", "50%") }
	anyPath := func() string {
		return path.Join(pick("", "", folder()), pick("a", "a (copy)", "100% done", "%41", "A", "#?é")+".ipynb")
	}
	model := &driveModel{files: files{}, versions: map[string]int{}, published: []string{"rooks.ipynb", "docs"}}
	edits := make([]edit, len(tabs))
	for step := range 200 {
		who, text := random.IntN(len(tabs)), fmt.Sprint("text ", step)
		page, open := tabs[who], &edits[who]
		// Most steps aim at a file that some tab has open, since that is where work is lost.
		name := pick(append(slices.Sorted(maps.Keys(model.files)), anyPath())...)
		if other := edits[random.IntN(len(edits))].path; other != "" && random.IntN(3) > 0 {
			name = other
		}
		_, exists := model.files[name]
		var call string
		allowed := true
		switch action := pick("open", "save", "save", "save", "upload", "rename", "rename", "move folder", "copy", "delete", "delete folder"); {
		case action == "open" && exists:
			*open = edit{name, eval[string](page, `lab.drive.get(%q).then((file) => file.hash)`, name), model.versions[name]}
			continue
		case action == "save" && open.path != "":
			call = fmt.Sprintf(`saveEdit(%q, %s(%q), %q)`, open.path, asContents, text, open.hash)
			open.path = model.save(*open, text)
			open.version, open.hash = model.latest, ""
		case action == "rename":
			to := pick(anyPath(), anyPath(), anyPath(), "rooks.ipynb")
			call, allowed = fmt.Sprintf(`rename(%q, %q)`, name, to), model.rename(name, to)
		case action == "move folder":
			from, to := folder(), pick(folder(), folder(), "docs")
			call, allowed = fmt.Sprintf(`rename(%q, %q)`, from, to), model.rename(from, to)
		case action == "copy":
			to := pick("", folder())
			if call, allowed = fmt.Sprintf(`copy(%q, %q)`, name, to), exists; exists {
				model.put(model.free(path.Join(to, path.Base(name)), "copy"), model.files[name])
			}
		case action == "delete" || action == "delete folder":
			if action == "delete folder" {
				name = folder()
			}
			call = fmt.Sprintf(`delete(%q)`, name)
			model.remove(name)
		default:
			call = fmt.Sprintf(`save(%q, %s(%q))`, name, asContents, text)
			model.rename(name, model.free(name, "mine"))
			model.put(name, text)
		}
		got := eval[struct {
			Hash, Refusal string
			Files         files
		}](page, `lab.drive.%s.then((file) => ({Hash: file?.hash}), (error) => ({Refusal: String(error)})).then(async (got) => ({...got, Files: await lab.stored()}))`, call)
		if (got.Refusal == "") != allowed || !maps.Equal(got.Files, model.files) {
			t.Fatalf("seed %d, step %d: %s was refused with %q, and left\n%q, want\n%q", seed, step, call, got.Refusal, got.Files, model.files)
		}
		if open.hash == "" {
			open.hash = got.Hash
		}
	}
}
