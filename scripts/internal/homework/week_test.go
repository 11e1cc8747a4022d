package homework

import (
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/prunelab/prunelab/scripts/internal/longsuite"
)

// weekFlags is the manual's command, for the files in dir.
func weekFlags(dir string) []string {
	return []string{"mark", "--roster", dir + "/roster.csv", "--by-hand", dir + "/by-hand.csv", "--upload", dir + "/upload.csv",
		"--feedback", dir + "/feedback", "--report", dir + "/report.html", "--csv", dir + "/marks.csv"}
}

// A website names files and writes rosters as the real one's source does.
type website struct {
	file   func(name string, id, upload int, late bool, file string) string
	page   func(name string, id, upload int, late bool) string
	head   string
	row    func(name string, id int, grade string) string
	half   string // how it writes 11.5
	column []string
}

func canvasPrefix(name string, id, upload int, late bool) string {
	first, last, _ := strings.Cut(name, " ")
	if strings.HasPrefix(name, "Team") {
		first, last = last, first
	}
	return fmt.Sprintf("%s%s_%d_%d_", strings.ToLower(last+first), map[bool]string{true: "_LATE"}[late], id, upload)
}

var websites = map[string]website{
	"Moodle": {
		file: func(name string, id, _ int, _ bool, file string) string {
			return fmt.Sprintf("%s_%d_assignsubmission_file/%s", name, id, file)
		},
		page: func(name string, id, _ int, _ bool) string {
			return fmt.Sprintf("%s_%d_assignsubmission_file_/feedback.html", name, id)
		},
		head: "\ufeffIdentifier,\"Full name\",Status,Grade,\"Maximum grade\",\"Last modified (grade)\",\"Feedback comments\"\n",
		row: func(name string, id int, grade string) string {
			return fmt.Sprintf("\"Participant %d\",\"%s\",\"Submitted for grading\",%s,13.00,-,\"Seen,\r\nthanks\"\n", id, name, grade)
		},
		half: "11.5",
	},
	"Canvas": {
		file: func(name string, id, upload int, late bool, file string) string {
			return canvasPrefix(name, id, upload, late) + file
		},
		page: func(name string, id, upload int, late bool) string {
			return canvasPrefix(name, id, upload, late) + "feedback.html"
		},
		head: "Student;ID;SIS Login ID;Section;Week 0 (70);Week 1 (71);Current Score\r\n;;;;;Manual Posting;\r\n    Points Possible;;;;5,00;13,00;(read only)\r\n",
		row: func(name string, id int, grade string) string {
			first, last, _ := strings.Cut(name, " ")
			return fmt.Sprintf("%s, %s;%d;00%[3]d;A;4,50;%s;90,00\r\n", last, first, id, grade)
		},
		half: "11,5", column: []string{"--column", "Week 1"},
	},
}

func filesBelow(t *testing.T, dir string) (files []string) {
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, path)
		}
		return err
	}))
	return files
}

func TestAWeekFromTheWebsitesZipToItsGradebook(t *testing.T) {
	longsuite.Need(t)
	t.Parallel()
	master := unmarked(t, manualMaster(t), "week1.ipynb") // the second website finds its checks run already
	handout := handoutOf(t, master).save(t.TempDir(), "week1.ipynb")
	work := func(body, words string) string { return open(t, handout).answer("count", body).writes(words).bytes() }
	const formula = `=HYPERLINK("x"); <b>it stays</b>`
	names := []string{"Zoë Núñez", "Late Comer", "Only Paper", "Absent Member", "Two Minds", "Lucky Guess", "Never Came"}
	const zoe, late, paper, member, torn, guess, never = 101, 102, 103, 104, 105, 106, 107

	for name, site := range websites {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			roster := func(grades map[int]string) string {
				text := site.head
				for i, name := range names {
					text += site.row(name, zoe+i, map[bool]string{false: grades[zoe+i], true: "2"}[zoe+i == never])
				}
				return text
			}
			write(t, dir+"/roster.csv", roster(nil))
			files := map[string]string{
				site.file("Zoë Núñez", zoe, 1, false, "week1.ipynb"):     work(unpruned, formula),
				site.file("Zoë Núñez", zoe, 2, false, "last week.ipynb"): contents(t, "testdata/submission-1.ipynb"),
				site.file("Only Paper", paper, 3, false, "week1.pdf"):    "%PDF",
				site.file("Team A", member, 4, false, "week1.ipynb"):     work(pruned, ""),
				site.file("Two Minds", torn, 5, false, "week1.ipynb"):    work(pruned, ""),
				site.file("Two Minds", torn, 6, false, "final.ipynb"):    work(lucky, ""),
				site.file("Lucky Guess", guess, 7, false, "week1.ipynb"): work(lucky, ""),
				"stray.pdf": "%PDF",
			}
			runs := 0
			mark := func(grades map[int]string) (rows report, log string) {
				t.Helper()
				runs++
				download := fmt.Sprintf("%s/class (%d).zip", dir, runs)
				write(t, download, zipOf(t, files))
				out, log := exits(t, 0, slices.Concat(weekFlags(dir), site.column, []string{master, download, "--json"})...)
				if got := contents(t, dir+"/upload.csv"); got != roster(grades) {
					t.Fatalf("run %d uploads\n%s\nwant\n%s\n%s", runs, got, roster(grades), log)
				}
				return parseReport(t, out), log
			}
			byHand := func(edit func(string) string) { write(t, dir+"/by-hand.csv", edit(contents(t, dir+"/by-hand.csv"))) }
			lastEmptyCells := regexp.MustCompile(`,,\n$`)

			rows, log := mark(map[int]string{guess: "0"})
			contains(t, fmt.Sprint(rows), "Zoë", "101 the total lacks a mark by hand", "{Why it is safe to mark 0}", "103 no notebook: ",
				"104 the name and the id disagree", "two different notebooks", "101 wrong notebook")
			contains(t, log, "belongs to nobody on the roster: "+dir+"/class (1).zip/stray.pdf", "Still to mark: 1 answer", "last week.ipynb: wrong notebook")
			if absent := regexp.MustCompile(`Handed in nothing.*\((\d+)\)`).FindAllStringSubmatch(log, -1); len(absent) != 3 || absent[1][1] != "104" {
				t.Errorf("the absent are %q", absent)
			}
			contains(t, contents(t, dir+"/by-hand.csv"), `(101)","Why it is safe","'=HYPERLINK(""x""); <b>it stays</b>",,`)

			// She marks the words, and grants an appeal. Late work has come too.
			byHand(func(text string) string {
				return lastEmptyCells.ReplaceAllString(text, `,3,Good <i>thinking`+"\n") + "101,pruning,,1.5,Half of it.\n"
			})
			typed := contents(t, dir+"/by-hand.csv")
			files[site.file("Late Comer", late, 8, true, "week1.zip")] = zipOf(t, map[string]string{"hw/week1.ipynb": work(pruned, "")})
			mark(map[int]string{zoe: site.half, late: "10", guess: "0"})
			page := site.page("Zoë Núñez", zoe, 1, false)
			contains(t, contents(t, dir+"/feedback/"+page), "11.5 of 13 points<", "Good &lt;i&gt;thinking", "Half of it.", "&lt;b&gt;it stays", "turned back")
			if contents(t, dir+"/by-hand.csv") != typed {
				t.Errorf("her file became\n%s", contents(t, dir+"/by-hand.csv"))
			}
			summary := contents(t, dir+"/report.html")
			contains(t, summary, "counts 4 submissions", "leaves out 4 files", "75% (3 of 4)", "stopped 1 answer", "answered 92", "<img ")
			if named := regexp.MustCompile(`(?i)zoë|lucky|minds|class \(`).FindString(summary); named != "" {
				t.Errorf("the report has %q", named)
			}

			for _, output := range [][]string{{"--upload", "upload.csv"}, {"--csv", "marks.csv"}, {"--feedback", "feedback"}, {"--report", "report.html"}} {
				args := []string{"mark", master, dir + "/class (2).zip", "--roster", dir + "/roster.csv", output[0], dir + "/" + output[1]}
				if output[0] == "--upload" {
					args = append(args, site.column...)
				}
				_, log = exits(t, 2, args...)
				contains(t, log, "give --by-hand again")
			}

			// Zoë hands in other code, and the same words. So her appeal is in doubt, and her mark for the words is not.
			delete(files, site.file("Zoë Núñez", zoe, 1, false, "week1.ipynb"))
			files[site.file("Zoë Núñez", zoe, 9, false, "week1.ipynb")] = work(pruned, formula)
			_, log = mark(map[int]string{late: "10", guess: "0"})
			contains(t, log, `row 3: the answer of `, `to "Pruning" has changed since you marked it`)
			byHand(func(text string) string { return lastEmptyCells.ReplaceAllString(text, ",3,\n") })
			// Full marks by hand for the small cases free the points that need them.
			byHand(func(text string) string { return text + "Lucky Guess,Small cases,,4,\n" })
			mark(map[int]string{zoe: "13", late: "10", guess: "10"})
			if !strings.HasPrefix(contents(t, dir+"/by-hand.csv"), typed) {
				t.Errorf("her file became\n%s", contents(t, dir+"/by-hand.csv"))
			}

			want := []string{site.page("Zoë Núñez", zoe, 9, false), site.page("Late Comer", late, 8, true),
				site.page("Only Paper", paper, 3, false), site.page("Lucky Guess", guess, 7, false)}
			pages := filesBelow(t, dir+"/feedback")
			uploadable := slices.DeleteFunc(slices.Clone(pages), func(page string) bool { return !strings.Contains(page, "_") })
			if slices.Sort(want); !slices.Equal(uploadable, want) || len(pages) != 8 {
				t.Errorf("the pages are %q", pages)
			}
			if table := contents(t, dir+"/marks.csv"); strings.Count(table, "\n") != 1+8 || strings.Count(table, "class (4).zip") < 8 {
				t.Errorf("the CSV is\n%s", table)
			}
		})
	}
}
