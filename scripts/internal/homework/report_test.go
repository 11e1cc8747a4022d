package homework

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheReportDrawsTheCommonestCaseAndNoStudentsWords(t *testing.T) {
	m, path := readMaster(t, doubleNb), t.TempDir()+"/report.html"
	wrong := func(text, code string) Result {
		return Result{Mark: Mark{Verdict: Wrong}, Shown: []Display{{Text: "Signed, Zoë"}, {Text: text}}, Code: []Snippet{{Text: code}}}
	}
	page := func(results ...Result) string {
		r, err := classOf(m).PlanReport(path, false)
		must(t, err)
		for _, result := range results {
			r.Add(m.addUp(&entry{}, []Result{result}))
		}
		must(t, r.Write())
		if strings.Contains(contents(t, path), "Zoë") {
			t.Errorf("a student is named:\n%s", contents(t, path))
		}
		return contents(t, path)
	}
	signed := wrong("Of 2? Your code answered Zoë 3", `return fmt.Sprintf("Zoë\t%d", n)`)
	contains(t, page(wrong("Of 1? Your code answered 0", ""), wrong("Of 1? Your code answered 0", ""), signed, signed,
		wrong("Of 2? Your code answered 5", `// Zoë`), Result{Mark: Mark{Verdict: Right, Points: 3}}),
		"stopped 3 answers", "Of 2? Your code answered 5", "17% (1 of 6)", "median total is 0 of 3", "full marks: 1<", "wrong: 5<")
	contains(t, page(signed), "It is not drawn")
	contains(t, page(), "counts 0 submissions")
}

func TestHistogram(t *testing.T) {
	for maxPoints, want := range map[float64]string{
		0: "[{0 4}] 4", 2.5: "[{0 2} {1 1} {2 1}] 2", 100: "{0 2} {5 0}", 21: "{10 1} {12 0} {14 0} {16 0} {18 0} {20 1}] 2",
	} {
		contains(t, fmt.Sprintln(histogram([]float64{0, 0, maxPoints / 2, maxPoints}, maxPoints)), want)
	}
}
