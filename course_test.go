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

type notebook struct{ Cells []cell }

type cell struct {
	Type     string `json:"cell_type"`
	ID       string
	Source   []string
	Outputs  []output
	Metadata struct {
		Tags    []string
		Jupyter struct {
			SourceHidden bool `json:"source_hidden"`
		}
		Prunelab struct {
			Notes   string
			Figures []string          // where the cell's figures are computed, if its section does not say
			Quoted  map[string]string // each figure that is taken from elsewhere, and its source
		}
	}
}

type output struct {
	Text []string
	Data struct {
		Text []string `json:"text/plain"`
	}
}

func (c cell) text() string { return strings.Join(c.Source, "") }

func (c cell) hasTag(tag string) bool { return slices.Contains(c.Metadata.Tags, tag) }

// shown is the plain text of the cell's saved outputs.
func (c cell) shown() string {
	var texts []string
	for _, o := range c.Outputs {
		texts = append(texts, strings.Join(slices.Concat(o.Text, o.Data.Text), ""))
	}
	return strings.Join(texts, "\n")
}

func readNotebooks(t *testing.T) map[string]notebook {
	t.Helper()
	names, err := fs.Glob(Course(), "notebooks/*.ipynb")
	if err != nil || len(names) < 5 {
		t.Fatalf("found %v, %v", names, err)
	}
	notebooks := map[string]notebook{}
	for _, name := range names {
		var n notebook
		if err := json.Unmarshal([]byte(readFile(t, name)), &n); err != nil {
			t.Fatal(name, err)
		}
		notebooks[name] = n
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
	call := regexp.MustCompile(`nb\.Exercise\(("[^"]+"), func\(\) \{\s*(exercises\.\w+)`)
	for name, n := range readNotebooks(t) {
		exercises := 0
		for i, starter := range n.Cells {
			if starter.Type != "code" || !strings.Contains(starter.text(), "nb.Todo[") {
				continue
			}
			exercises++
			hint, answer := n.Cells[i+1], n.Cells[i+2]
			match := call.FindStringSubmatch(starter.text())
			switch {
			case match == nil || !strings.Contains(starter.shown(), "not attempted yet"):
				t.Errorf("%s: %s is not an untouched starter with a check from package exercises", name, starter.ID)
			case !strings.HasPrefix(hint.text(), "<details><summary>Hint"):
				t.Errorf("%s: no folded hint follows %s", name, starter.ID)
			case !answer.hasTag("answer") || !strings.Contains(answer.text(), "nb.ModelAnswer("+match[1]) || !strings.Contains(answer.text(), match[2]):
				t.Errorf("%s: %s is not a model answer with the title and the check of %s", name, answer.ID, starter.ID)
			case len(answer.Outputs) != 1 || strings.Contains(answer.shown(), "\n") || strings.Contains(answer.shown(), "done"):
				t.Errorf("%s: %s should show one neutral line, not %q", name, answer.ID, answer.shown())
			}
		}
		if exercises < 2 || exercises > 4 {
			t.Errorf("%s has %d exercises", name, exercises)
		}
	}
}

// JupyterLab folds by the metadata and shows the first line; the exported pages go by the tags.
func TestFoldedCodeIsFoldedEverywhereAndSaysWhatItIs(t *testing.T) {
	for name, n := range readNotebooks(t) {
		for _, c := range n.Cells {
			tagged := c.Type == "code" && (c.hasTag("hide-code") || c.hasTag("answer"))
			if tagged != c.Metadata.Jupyter.SourceHidden {
				t.Errorf("%s: %s has the tags %q, but source_hidden is %t", name, c.ID, c.Metadata.Tags, !tagged)
			}
			if tagged && !strings.HasPrefix(c.text(), "// ") {
				t.Errorf("%s: %s is folded, and does not open with a comment", name, c.ID)
			}
		}
	}
}

// A misspelt tag would do nothing, in silence.
func TestEachTagIsKnownAndOnItsKindOfCell(t *testing.T) {
	known := map[string][]string{
		"code":     {"answer", "with-answers", "hide-code", "try-it", "varies"},
		"markdown": {"answer", "with-answers", "live-only"},
	}
	for name, n := range readNotebooks(t) {
		for _, c := range n.Cells {
			for _, tag := range c.Metadata.Tags {
				if !slices.Contains(known[c.Type], tag) {
					t.Errorf("%s: %s, a %s cell, has the tag %q", name, c.ID, c.Type, tag)
				}
			}
			if c.Type == "markdown" && strings.Contains(c.text(), "Shift+Enter") && !c.hasTag("live-only") {
				t.Errorf("%s: %s speaks of Shift+Enter, and is not tagged live-only", name, c.ID)
			}
		}
	}
}

// GoNB lets a later cell replace a declaration in silence, a student's own included.
func TestNoNameIsDeclaredTwice(t *testing.T) {
	declaration := regexp.MustCompile(`(?m)^(?:func|type|var|const) (?:\(\w+ \w+\) )?\w+(.*)`)
	for name, n := range readNotebooks(t) {
		declaredIn, firstLines := map[string]string{}, map[string]string{}
		for _, c := range n.Cells {
			if c.Type != "code" {
				continue
			}
			topLevel, _, _ := strings.Cut(c.text(), "%%\n")
			for _, match := range declaration.FindAllStringSubmatch(topLevel, -1) {
				line, declared := match[0], strings.TrimSuffix(match[0], match[1])
				// A starter may repeat a one-line type word for word, so that it works alone.
				harmless := line == firstLines[declared] && strings.HasSuffix(line, "}")
				if earlier, ok := declaredIn[declared]; ok && !harmless {
					t.Errorf("%s: %q is in both %s and %s", name, declared, earlier, c.ID)
				}
				declaredIn[declared], firstLines[declared] = c.ID, line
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
	for name, n := range readNotebooks(t) {
		for _, c := range n.Cells {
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
