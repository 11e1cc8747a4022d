package prunelab

import (
	"encoding/json"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

type cell struct {
	Type     string `json:"cell_type"`
	ID       string
	Source   []string
	Outputs  json.RawMessage
	Metadata struct{ Tags []string }
}

func (c cell) text() string { return strings.Join(c.Source, "") }

func readNotebooks(t *testing.T) map[string][]cell {
	t.Helper()
	names, err := fs.Glob(Course(), "notebooks/*.ipynb")
	if err != nil || len(names) < 5 {
		t.Fatalf("found %v, %v", names, err)
	}
	notebooks := map[string][]cell{}
	for _, name := range names {
		var notebook struct{ Cells []cell }
		if err := json.Unmarshal([]byte(readFile(t, name)), &notebook); err != nil {
			t.Fatal(name, err)
		}
		notebooks[name] = notebook.Cells
	}
	return notebooks
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	data, err := fs.ReadFile(Course(), name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// "prunelab check" holds the saved outputs to a real run, so they can stand for one here.
func TestEachExerciseHasAStarterAHintAndAModelAnswer(t *testing.T) {
	for name, cells := range readNotebooks(t) {
		exercises := 0
		for i, starter := range cells {
			if starter.Type != "code" || !strings.Contains(starter.text(), "nb.Todo[") {
				continue
			}
			exercises++
			hint, answer := cells[i+1], cells[i+2]
			if !strings.Contains(string(starter.Outputs), "not attempted yet") || !strings.HasPrefix(hint.text(), "<details><summary>Hint") ||
				!slices.Contains(answer.Metadata.Tags, "answer") || !strings.Contains(string(answer.Outputs), ": done.") {
				t.Errorf("%s: %s is not a starter, a hint and a model answer that passes", name, starter.ID)
			}
		}
		if exercises < 2 || exercises > 3 {
			t.Errorf("%s has %d exercises", name, exercises)
		}
	}
}

// GoNB lets a later cell replace a declaration in silence, a student's own included.
func TestNoNameIsDeclaredTwice(t *testing.T) {
	declaration := regexp.MustCompile(`(?m)^(?:func|type|var|const) (?:\(\w+ \w+\) )?\w+`)
	for name, cells := range readNotebooks(t) {
		declaredIn := map[string]string{}
		for _, c := range cells {
			if c.Type != "code" {
				continue
			}
			topLevel, _, _ := strings.Cut(c.text(), "%%\n")
			for _, declared := range declaration.FindAllString(topLevel, -1) {
				if earlier, ok := declaredIn[declared]; ok {
					t.Errorf("%s: %q is in both %s and %s", name, declared, earlier, c.ID)
				}
				declaredIn[declared] = c.ID
			}
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages := map[string]string{"README.md": readFile(t, "README.md")}
	docs, _ := fs.Glob(Course(), "docs/*.md")
	for _, name := range docs {
		pages[name] = readFile(t, name)
	}
	for name, cells := range readNotebooks(t) {
		for _, c := range cells {
			if c.Type == "markdown" {
				pages[name] += c.text() + "\n"
			}
		}
	}

	link := regexp.MustCompile(`\[[^\]\n]+\]\(([\w./-]+\.\w+)?(?:#([\w-]+))?\)`)
	for name, text := range pages {
		for _, match := range link.FindAllStringSubmatch(text, -1) {
			target, anchor := name, match[2]
			if match[1] != "" {
				target = path.Join(path.Dir(name), match[1])
			}
			heading := regexp.MustCompile(`(?mi)^#+ \W*` + strings.ReplaceAll(anchor, "-", `\W+`) + `\W*$`)
			if _, err := fs.Stat(Course(), target); err != nil || anchor != "" && !heading.MatchString(pages[target]) {
				t.Errorf("%s: %s leads nowhere", name, match[0])
			}
		}
	}
}
