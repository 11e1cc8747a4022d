package main

import (
	"strings"
	"testing"
)

// prunelab runs one command line in this process.
func prunelab(t *testing.T, stdin string, args ...string) (stdout, stderr string, code int) {
	t.Helper()
	var out, errs strings.Builder
	code = run(t.Context(), console{strings.NewReader(stdin), &out, &errs}, args)
	return out.String(), errs.String(), code
}

func TestHelpGivesAnExampleOfEachCommand(t *testing.T) {
	overview, _, _ := prunelab(t, "", "--help")
	for name := range commands {
		own, _, code := prunelab(t, "", name, "--help")
		if code != exitDone || !strings.Contains(own, "Example:\n  prunelab "+name) {
			t.Errorf("%s --help: exit %d, no example in\n%s", name, code, own)
		}
		if !strings.Contains(overview, "$ prunelab "+name) {
			t.Errorf("the overview has no example of %s", name)
		}
	}
}

func TestUnknownWordsAreBadUsage(t *testing.T) {
	if _, stderr, code := prunelab(t, "", "rooks"); code != exitBadInput || !strings.Contains(stderr, `"rooks"`) {
		t.Errorf("unknown command: exit %d, %q", code, stderr)
	}
	for name := range commands {
		if _, stderr, code := prunelab(t, "", name, "--nonsense"); code != exitBadInput || !strings.Contains(stderr, "nonsense") {
			t.Errorf("%s --nonsense: exit %d, %q", name, code, stderr)
		}
	}
}
