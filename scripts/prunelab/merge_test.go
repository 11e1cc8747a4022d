package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/shard"
)

// The files in testdata/shards were written by the first release. Never write
// them again: results that people have stored must go on fitting new ones.
func storedShard(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", "shards", name+".json"))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTodaysShardsAreTheStoredOnes(t *testing.T) {
	for _, name := range []string{"part-1", "part-2", "part-3", "large"} {
		stored, err := shard.Parse(name, []byte(storedShard(t, name)))
		if err != nil {
			t.Fatal(err)
		}
		for _, want := range stored {
			stdout, _, _ := prunelab(t, "", "count", strconv.Itoa(want.N), "--shard", fmt.Sprintf("%d/%d", want.Shard, want.Shards), "--json")
			got, err := shard.Parse("today", []byte(stdout))
			if err != nil || got[0].Split != want.Split || got[0].Solutions != want.Solutions {
				t.Errorf("today %q, %v; stored %+v", stdout, err, want)
			}
		}
	}
}

func TestMergeAddsUpFilesAndStandardInput(t *testing.T) {
	today, _, _ := prunelab(t, "", "count", "13", "--shard", "2/3", "--simd", "off", "--json")
	stdin := "\ufeff" + strings.ReplaceAll(today+storedShard(t, "part-1"), "\n", "\r\n")
	stdout, stderr, code := prunelab(t, stdin, "merge", "testdata/shards/part-3.json", "-")
	if code != exitDone || !strings.HasPrefix(stdout, "n = 13: 73,712 solutions (") {
		t.Errorf("exit %d, %q, %q", code, stdout, stderr)
	}
	stdout, _, _ = prunelab(t, storedShard(t, "part-1")+storedShard(t, "part-2")+storedShard(t, "part-3"), "merge", "--json", "-")
	if want := `{"n":13,"shards":3,"solutions":73712,"nodes":446458,"finished":true}` + "\n"; stdout != want {
		t.Errorf("got %q, want %q", stdout, want)
	}
}

func TestMergeRefusesByName(t *testing.T) {
	one, two, three := storedShard(t, "part-1"), storedShard(t, "part-2"), storedShard(t, "part-3")
	twoWith := func(old, replacement string) []string {
		return []string{strings.Replace(two, old, replacement, 1), one, three}
	}
	t.Chdir(t.TempDir())
	for want, texts := range map[string][]string{
		"missing: shard 2/3":                               {one, three},
		"missing: shard 1/3, shard 3/3":                    {two},
		"missing: shards 2/3 to 3/3":                       {one},
		"repeated: shard 1/3 is in a and again in d":       {one, two, three, one},
		"repeated: shard 2/3 is in b and again in b":       {one, two + two, three},
		"unfinished: shard 2/3 in a":                       twoWith("true", "false"),
		"mismatched: a has n = 12 in 3 shards":             twoWith(`"n":13`, `"n":12`),
		"mismatched: a has n = 13 in 4 shards":             twoWith(`"shards":3`, `"shards":4`),
		`mismatched: a has n = 13 in 3 shards, split "new`: twoWith(`"split":"`, `"split":"new`),
		"a: the result has format 2":                       twoWith(`"format":1`, `"format":2`),
		`a: no "solutions" key`:                            twoWith(`"solutions"`, `"answers"`),
		`a: "solutions" cannot be string`:                  twoWith(`24888`, `"24888"`),
		"a: a count cannot be negative":                    twoWith(`24888`, `-1`),
		"too large to be true":                             twoWith(`24888`, `9223372036854775807`),
		"a: there is no shard 4/3":                         twoWith(`"shard":2`, `"shard":4`),
		"a is empty":                                       {"\n", one, three},
		"a ends in the middle":                             {two[:40], one, three},
		`a holds text that is not a result of "prunelab`:   {"n = 13, shard 2/3: 24,888 solutions\n"},
		"b is above the limit of 1 MiB":                    {one, two + strings.Repeat(" ", 1<<20), three},
		"to 9223372036854775807/9223372036854775807":       {strings.Replace(one, `"shards":3`, `"shards":9223372036854775807`, 1)},
	} {
		args := []string{"merge", "--json"}
		for i, text := range texts {
			name := string(rune('a' + i))
			if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			args = append(args, name)
		}
		if stdout, stderr, code := prunelab(t, "", args...); code != exitBadInput || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("exit %d, %q, %q; want %q", code, stdout, stderr, want)
		}
	}
	for want, args := range map[string][]string{"absent.json": {"merge", "absent.json"}, "needs the shards' files": {"merge"}} {
		if _, stderr, code := prunelab(t, "", args...); code != exitBadInput || !strings.Contains(stderr, want) {
			t.Errorf("%v: exit %d, %q", args, code, stderr)
		}
	}
}
