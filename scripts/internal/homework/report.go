package homework

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"go/scanner"
	"go/token"
	"html/template"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/internal/digits"
	"github.com/prunelab/prunelab/scripts/internal/homework/gradebook"
	"github.com/prunelab/prunelab/scripts/internal/outfile"
)

//go:embed report.tmpl
var reportText string

var reportPage = template.Must(template.New("report").Funcs(template.FuncMap{
	"points": gradebook.FormatPoints, "picture": picture, "count": digits.Count,
	"percent": func(part, whole int) int { return int(math.Round(100 * float64(part) / float64(max(whole, 1)))) },
}).Parse(reportText))

// A Report is one page about the class. It names no student.
type Report struct {
	master      *Master
	file        outfile.File
	withAnswers bool // whether it shows a hidden case

	totals             []float64
	leftOut, unsettled int
	questions          []tally
}

// A tally is how the class did on one question.
type tally struct {
	gradebook.Question
	Right, OnlyHidden int
	Verdicts          map[Verdict]int // of the others

	cases map[string]*failingCase
}

// A failingCase is one on which answers first went wrong.
type failingCase struct {
	Answers int
	shown   map[Display]int
}

// PlanReport sees that the page may be written at path.
func (c *Class) PlanReport(path string, withAnswers bool) (*Report, error) {
	r := &Report{master: c.master, file: c.fileAt(path, "--report"), withAnswers: withAnswers}
	r.file.StampOf = func(page []byte) (outfile.Stamp, bool) {
		stamp, ok := outfile.PageStamp(page)
		return stamp, ok && bytes.Contains(page, []byte(`<meta name="generator" content="prunelab mark --report">`))
	}
	for _, q := range c.master.Questions() {
		r.questions = append(r.questions, tally{Question: q, Verdicts: map[Verdict]int{}, cases: map[string]*failingCase{}})
	}
	return r, r.file.Check()
}

// Add counts a submission.
func (r *Report) Add(marked Marked) {
	if marked.Results == nil && marked.lacksMark || marked.entry.isOneOfTwo {
		r.leftOut++
		return
	}
	if r.totals = append(r.totals, marked.Points); marked.lacksMark {
		r.unsettled++
	}
	for i, mark := range marked.Exercises {
		t := &r.questions[i]
		if mark.Verdict == Right || mark.Verdict == ByHand && mark.Points == t.Points {
			t.Right++
			continue
		}
		if t.Verdicts[mark.Verdict]++; i >= len(marked.Results) || marked.Results[i].Verdict != Wrong {
			continue
		}
		if told := marked.Results[i].told(r.withAnswers); told.Message == hiddenFailed {
			t.OnlyHidden++
		} else if len(told.Shown) > 0 && (r.withAnswers || told.Public == nil || told.Public.Verdict == Wrong) {
			shown := told.Shown[len(told.Shown)-1]
			t.addCase(shown, !r.master.quotesStudent(shown, told.Code))
		}
	}
}

// nb's checks say which case they tried, and then what the answer made of it. Any other refusal is taken whole.
var afterTheCase = regexp.MustCompile(`(?s)[.?] Your code .*`)

func (t *tally) addCase(shown Display, mayBeDrawn bool) {
	name := afterTheCase.ReplaceAllString(shown.Text, "")
	if t.cases[name] == nil {
		t.cases[name] = &failingCase{shown: map[Display]int{}}
	}
	if t.cases[name].Answers++; mayBeDrawn {
		t.cases[name].shown[shown]++
	}
}

var wordInString = regexp.MustCompile(`\\.|%[^a-zA-Z]*.|([\pL\pN]{2,})`)

// quotesStudent reports whether a display has a word from a string in her code, which could be her name.
func (m *Master) quotesStudent(shown Display, code []Snippet) bool {
	for _, snippet := range code {
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile("", -1, len(snippet.Text)), []byte(snippet.Text), nil, 0)
		for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
			for _, word := range wordInString.FindAllStringSubmatch(text, -1) {
				if kind == token.STRING && word[1] != "" && strings.Contains(shown.Text+shown.HTML, word[1]) && !m.hasWord(word[1]) {
					return true
				}
			}
		}
	}
	return false
}

func (m *Master) hasWord(word string) bool {
	pattern := regexp.MustCompile(`(?:^|[^\pL\pN])` + word + `(?:$|[^\pL\pN])`) // a word has no special characters
	return slices.ContainsFunc(m.notebook.Code(), pattern.MatchString)
}

// ToMark counts the answers that still lack a mark.
func (t tally) ToMark() int { return t.Verdicts[ToMark] }

// Commonest is nil if no answer failed on a case that may be shown.
func (t tally) Commonest() *failingCase {
	if len(t.cases) == 0 {
		return nil
	}
	// Sorting first makes the page the same whichever submission was marked first.
	names := slices.Sorted(maps.Keys(t.cases))
	return t.cases[slices.MaxFunc(names, func(a, b string) int { return t.cases[a].Answers - t.cases[b].Answers })]
}

// Drawn is the commonest wrong answer to the case, or nil.
func (c *failingCase) Drawn() *Display {
	if len(c.shown) == 0 {
		return nil
	}
	best := slices.MaxFunc(slices.Collect(maps.Keys(c.shown)), func(a, b Display) int {
		return cmp.Or(c.shown[a]-c.shown[b], strings.Compare(b.HTML+b.Text, a.HTML+a.Text))
	})
	return &best
}

// A bar of the chart counts the totals from its own up to the next bar's.
type bar struct {
	From  float64
	Count int
}

func histogram(totals []float64, maxPoints float64) (bars []bar, tallest int) {
	const mostBars = 21
	width := 1.0
	for step := 0; maxPoints/width >= mostBars; step++ {
		width *= []float64{2, 2.5, 2}[step%3] // 1, 2, 5, 10, 20, …
	}
	for from := 0.0; from <= maxPoints; from += width {
		bars = append(bars, bar{From: from})
	}
	for _, total := range totals {
		at := min(int(total/width), len(bars)-1)
		bars[at].Count++
		tallest = max(tallest, bars[at].Count)
	}
	return bars, tallest
}

// Write writes the page.
func (r *Report) Write() error {
	sorted, median := slices.Sorted(slices.Values(r.totals)), 0.0
	if n := len(sorted); n > 0 {
		median = addPoints(sorted[(n-1)/2]/2, sorted[n/2]/2)
	}
	bars, tallest := histogram(sorted, r.master.MaxPoints())
	var page bytes.Buffer
	err := reportPage.Execute(&page, map[string]any{
		"Homework": r.master.name(), "MaxPoints": r.master.MaxPoints(), "Size": len(sorted), "Median": median,
		"LeftOut": r.leftOut, "Unsettled": r.unsettled, "Bars": bars, "Tallest": tallest, "Questions": r.questions,
	})
	if err != nil {
		return fmt.Errorf("%s: %w", r.file.Path, err)
	}
	return r.file.Write(outfile.StampPage(page.Bytes(), r.file.Origin))
}
