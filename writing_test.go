package prunelab

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// These tests take their code from docs/writing.md, so that what a reader copies from there works.

func goIn(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir = dir
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, output)
	}
	return string(output)
}

func TestTheManualsPuzzleIsBuiltAndDrawn(t *testing.T) {
	puzzle, _, _ := strings.Cut(readFile(t, "docs/writing.md"), "## A plain recursion")
	var declarations, statements string
	for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(puzzle, -1) {
		above, below, _ := strings.Cut(block[1], "\n%%\n")
		declarations, statements = declarations+above, statements+"{\n"+below+"}\n"
	}
	program := filepath.Join(t.TempDir(), "main.go")
	if err := os.WriteFile(program, fmt.Appendf(nil, "package main\n%s\nfunc main() {\n%s}\n", declarations, statements), 0o644); err != nil {
		t.Fatal(err)
	}
	output := goIn(t, ".", "run", program)
	_, drawn, _ := strings.Cut(output, "Spelling\n")
	for _, want := range []string{"a  a  .\ncross: row 0, column 1", "a  b  a\nA solution.", "✓ words drawn: claimed 12, computed 12"} {
		if !strings.Contains(drawn, want) {
			t.Errorf("no %q in\n%s", want, drawn)
		}
	}
	if strings.Contains(output, "\n… ") {
		t.Errorf("the manual's own puzzle gets a warning:\n%s", output)
	}
}

func TestTheManualsGoDocWorksWhereANotebookStarts(t *testing.T) {
	command := regexp.MustCompile(`(?m)^!go (doc .*)`).FindStringSubmatch(readFile(t, "docs/writing.md"))
	if command == nil {
		t.Fatal("the page has no such command")
	}
	for pkg, want := range map[string]string{"search": "type Problem[", "view": "func Grid(", "nb": "func Run["} {
		if !strings.Contains(goIn(t, "notebooks", strings.Fields(strings.Replace(command[1], "search", pkg, 1))...), want) {
			t.Errorf("the reference of %s lacks %q", pkg, want)
		}
	}
}
