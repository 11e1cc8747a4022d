package main

import (
	"os"
	"strings"
	"testing"
)

func TestInitSaysWhatItDid(t *testing.T) {
	t.Chdir(t.TempDir())
	expect := func(want string) {
		t.Helper()
		if stdout, stderr, code := prunelab(t, "", "init", "Zoë's course"); code != exitDone || !strings.Contains(stdout, want) {
			t.Errorf("exit %d, %q, %q; want %q", code, stdout, stderr, want)
		}
	}
	expect(`cd 'Zoë'\''s course' && prunelab lab`)
	expect("Nothing is missing")
	if err := os.Remove("Zoë's course/environment.yml"); err != nil {
		t.Fatal(err)
	}
	expect("and wrote:\n  environment.yml\n")
}
