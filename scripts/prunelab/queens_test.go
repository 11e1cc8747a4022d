package main

import (
	"os"
	"strings"
	"testing"
)

func TestQueensTraceIsTheCards(t *testing.T) {
	want, err := os.ReadFile("testdata/queens-4-trace.txt")
	if err != nil {
		t.Fatal(err)
	}
	if got, _, code := prunelab(t, "", "queens", "4", "--first", "--trace"); got != string(want) || code != exitDone {
		t.Errorf("exit %d, with\n%s", code, got)
	}
}

func TestQueensResults(t *testing.T) {
	for _, test := range []struct {
		args, stdin, want string
		code              int
	}{
		{"4 --json", "", `{"solutions":2,"placed":16,"skipped":44,"full_boards":2,"first":[1,3,0,2],"finished":true}`, exitDone},
		{"--json --unpruned 4", "", `{"solutions":2,"placed":340,"skipped":0,"full_boards":256,"first":[1,3,0,2],"finished":true}`, exitDone},
		{"3 --json", "", `{"solutions":0,"placed":5,"skipped":13,"full_boards":0,"first":null,"finished":true}`, exitDone},
		{"4 --json --budget 1", "", `{"solutions":0,"placed":1,"skipped":2,"full_boards":0,"first":null,"finished":false}`, exitUnfinished},
		{"30 --budget 01,000", "", "solutions    0 so far (unfinished)\nplaced       1,000\n", exitUnfinished},
		{"4 --trace --budget 1", "", "place 0 0\nskip 1 0\nskip 1 1\n", exitUnfinished},
		{"4 --first", "", "first        1 3 0 2\n\n.Q..\n...Q\nQ...\n..Q.\n", exitDone},
		{"--from - --json", ".x..\n....\n....\n....\n", `"first":[2,0,3,1]`, exitDone},
		{"--from - --json", "....\n....\n....\n..Q.\n", `{"solutions":1,`, exitDone},
	} {
		got, stderr, code := prunelab(t, test.stdin, append([]string{"queens"}, strings.Fields(test.args)...)...)
		if code != test.code || !strings.Contains(got, test.want) || (code == exitUnfinished) != strings.Contains(stderr, "budget") {
			t.Errorf("queens %s: exit %d, %q, %q", test.args, code, got, stderr)
		}
	}
}

func TestQueensRefusesBadInput(t *testing.T) {
	for args, want := range map[string]string{
		"":                 "either N or --from",
		"4 5":              "either N or --from",
		"4 --from -":       "either N or --from",
		"0":                "from 1 to 64",
		"-3":               "from 1 to 64",
		"65":               "from 1 to 64",
		"four":             `not "four"`,
		"4 --budget -1":    "not negative",
		"4 --trace --json": "cannot go with --json",
		"--from missing":   "missing",
		"--from -":         "row 0, column 0 and at row 1, column 1 attack each other",
	} {
		stdout, stderr, code := prunelab(t, "Q.\n.Q\n", append([]string{"queens"}, strings.Fields(args)...)...)
		if code != exitBadInput || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("queens %s: exit %d, %q, %q", args, code, stdout, stderr)
		}
	}
}
