package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestHomeworkRefusesBadUsageAndWritesNothing(t *testing.T) {
	const data = "../internal/homework/testdata/"
	const master, submission = data + "master-1.ipynb", data + "submission-1.ipynb"
	out := filepath.Join(t.TempDir(), "out")
	for cause, args := range map[string][]string{
		"where its copy goes":          {"assign", master},
		"it has no exercise":           {"assign", "--out", out, master, submission},
		"would both be written":        {"assign", "--out", out, master, master},
		"would replace the master":     {"assign", "--out", data, master},
		"name the master":              {"mark", master},
		"missing.ipynb":                {"mark", master, submission, "missing.ipynb", "--feedback", out},
		"must be above zero":           {"mark", master, submission, "--timeout", "0s", "--csv", out},
		"would replace the notebook":   {"mark", master, "--csv", submission, data},
		"it needs --roster":            {"mark", master, submission, "--upload", out},
		"it needs --upload":            {"mark", master, submission, "--column", "Week 1"},
		"--by-hand and --csv are both": {"mark", master, submission, "--by-hand", out, "--csv", out},
		"it has no column \"id\"":      {"mark", master, submission, "--roster", master, "--by-hand", out},
		"is not a file":                {"mark", master, submission, "--csv", data},
	} {
		if _, stderr, code := prunelab(t, "", args...); code != exitBadInput || !strings.Contains(stderr, cause) {
			t.Errorf("%q: exit %d, %q", args, code, stderr)
		}
	}
	if _, err := os.Stat(out); err == nil {
		t.Error("a refused command wrote something")
	}
}
