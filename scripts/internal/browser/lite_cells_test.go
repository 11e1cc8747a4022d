package browser

import (
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// The cells share one kernel, so each also shows that the ones before left it working.
func TestLiteSurvivesAStudentsMistakes(t *testing.T) {
	page := courseHost(t).openLite(t, blankNotebook)
	page.runCell("func pick(i int) int {\n\treturn []int{7}[i]\n}")

	for _, c := range []struct{ source, want string }{
		{"%%\nfmt.Println(pick(0))", `^7\n$`},
		{"func pick(é int) int {\n\treturn é**é\n}", `^Cell \[3\] Line 2: .*cannot indirect é.*\n\t\| return é\*\*é\n\t\| {11}\^\nGo writes .power := 1.*$`},
		{"%%\n\npick(1)", `^panic: .*index out of range.*\n\nmain.pick\(\)\n\tCell \[1\] Line 2\n.*\nmain.main\(\)\n\tCell \[4\] Line 3\n.*\nexit status 2\n$`},
		{"%%\np := queens.Problem(4)\np.Cuts = append(p.Cuts, search.Rule[int]{Name: \"mine\", Allow: func(_ []int, c int) bool { return pick(c) > 0 }})\n" +
			"nb.Run(\"\", p, search.Options{})", `rule "mine" panicked(?s:.*)\n\nmain.pick\(\)\n\tCell \[1\] Line 2\n(main.*\n|\t(Cell|\|).*\n)+exit status 2\n$`},
		{"!go get example.com/m", `^Cell \[6\] Line 1: A shell command needs the installed course`},
		{`import "github.com/janpfeifer/gonb/gonbui"`, `^Cell \[7\] Line 1: The package ".*gonbui" needs the installed course`},
		{"%%\nfor {\n\tfmt.Println(\"again\")\n}", `^(again\n)+The cell prints too much.*\n$`},
		{"%%\nfor {\n\tfmt.Println(strings.Repeat(\"é \", 5000))\n}", `^[é \n]+The cell prints too much.*\n$`},
		{"%%\nvar all [][]byte\nfor {\n\tall = append(all, make([]byte, 50<<20))\n}", `^The cell ran out of memory.*\n$`},
		{"%%\nfmt.Println(len(make([]byte, pick(0)<<29)))", `^The cell ran out of memory.*\n$`},
		{"func down(n int) int { return down(n+1) + 1 }\n%%\ndown(0)", `^The cell's calls went deeper`},
		{"%%\n<-make(chan int)", `deadlock!\n\nmain.main\(\)\n\tCell \[13\] Line 2\n`},
		{"%%\nvar done atomic.Bool\ntime.AfterFunc(time.Millisecond, func() { done.Store(true) })\nfor !done.Load() {\n}\nfmt.Println(pick(0))", `^7\n$`},
		{"%%\nctx, cancel := context.WithTimeout(nb.Context(), time.Second/10)\ndefer cancel()\n" +
			"fmt.Println(search.Run(ctx, queens.Problem(40), search.Options{}).Finished)", `^false\n$`},
		{"var both = true and false", `^Cell \[16\] Line 1: expected ';', found and\n.*\n\t\| {17}\^\nGo writes .&&. for .and.\.$`},
	} {
		if got := page.runCell(c.source); !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("the cell\n%s\nshould match %s, and shows:\n%.500s\n…%s", c.source, c.want, got, got[max(0, len(got)-200):])
		}
	}

	const typed = "%%\nr := search.Run(nb.Context(), queens.Problem(4), search.Options{})\n"
	for begun, want := range map[string]string{"pic": "pick", "queens.Prob": "queens.Problem", "r.Pla": "r.Placed"} {
		eval[any](page, `lab.select("cell-1", %q)`, typed)
		page.click(`lab.active.node.querySelector(".cm-line:last-child")`)
		page.press(begun, kb.Tab)
		page.wantCompletedTo(typed + want)
	}
}

func TestLitesStopButtonEndsAnyCell(t *testing.T) {
	page := courseHost(t).openLite(t, blankNotebook)
	page.runCell(`func stuck(spin func()) search.Problem[int] {
	p := queens.Problem(4)
	p.Cuts = append(p.Cuts, search.Rule[int]{Name: "mine", Allow: func(path []int, _ int) bool {
		if len(path) == 2 {
			spin()
		}
		return true
	}})
	return p
}`)
	// A range loop never pauses, so only the end of its worker ends it.
	const deaf = "for range 1 << 62 {\n}"
	for _, c := range []struct{ source, running, want string }{
		{"fmt.Println(\"on\")\nfor {\n}", "on", `^on\nThe cell was stopped here:\nmain.main\(\)\n\tCell \[2\] Line 3\n`},
		{"fmt.Println(\"on\")\n" + deaf, "on", `^on\nThe cell was stopped.\n$`},
		{"fmt.Println(\"on\")\ntime.Sleep(time.Hour)", "on", `^on\nThe cell was stopped.\n$`},
		{`nb.Run("Hopeless", queens.Problem(40), search.Options{})`, "Running", `placed [1-9](?s:.*)Unfinished: the stop button`},
		{"nb.Live(func(update func(view.View)) view.View {\nfor i := range 1 << 62 {\nupdate(view.Notef(\"round %d\", i))\n}\nreturn nil\n})",
			"Running", `^round [1-9]\d*\n.*Unfinished.*\nThe cell was stopped.\n$`},
		{"nb.Live(func(update func(view.View)) view.View {\nr, _ := queens.Count(nb.Context(), 22, queens.CountOptions{Progress: func(r queens.CountResult) { update(view.Notef(\"%d nodes\", r.Nodes)) }})\n" +
			"return view.Notef(\"finished: %v\", r.Finished)\n})", "Running", `^finished: false\n`},
		{"nb.Run(\"Stuck\", stuck(func() {\nfor {\n}\n}), search.Options{})", "endless loop", `Stopped.*"mine".*\[0 3\] with next move 1(?s:.*)Cell \[8\] Line 3\n`},
	} {
		page.startCell("cell-1", "%%\n"+c.source)
		page.waitFor(`lab.text().includes(%q)`, c.running)
		page.pressStop()
		if got := page.cellText(); !regexp.MustCompile(c.want).MatchString(got) || strings.Contains(got, "Running") {
			t.Errorf("the cell\n%s\nshould match %s, and shows:\n%s", c.source, c.want, got)
		}
	}

	// GoNB loses a press that comes while it compiles.
	eval[any](page, `lab.select("cell-1", %q).then(() => lab.kernel.statusChanged.connect(function stop() {
		lab.kernel.statusChanged.disconnect(stop);
		lab.kernel.interrupt();
	})).then(() => lab.start())`, "%%\n"+deaf)
	wantIn(t, page.cellText(), "The cell was stopped.")
	wantIn(t, page.runCell("%%\nfmt.Println(search.Run(nb.Context(), stuck(func() {}), search.Options{}).Solutions, \"solutions\")"), "2 solutions")
}
