package export

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

func TestFormulasAreFoundAsInJupyterLab(t *testing.T) {
	for source, want := range map[string][]string{
		`$a_1 * b_2$ and $c*d$, $ e $`:                 {"a_1 * b_2", "c*d", "e"},
		"$$\na \\\\ b\n$$":                             {`a \\ b`},
		`By \eqref{sum}.`:                              {`\eqref{sum}`},
		"$a$$b$ $2$ or $3$":                            {"a", "b", "2", "3"},
		`\\(a\\) \\[b\\] \(c\)`:                        {"a", "b"},
		"\\begin{align*}\na &< b\n\\end{align*}":       {`\begin{align*} a &< b \end{align*}`},
		`$\text{if $x$} \$$`:                           {`\text{if $x$} \$`},
		"> $$\n> a > b\n> $$":                          {"a > b"},
		"<details><summary>$a<b$</summary></details>":  {"a<b"},
		"|h|\n|-|\n|$|a|$|":                            {"|a|"},
		"`$a` then $b$ and `$`":                        {"b"},
		"```\n$a$\n```\n\n    $b$\n\n<code>$c$</code>": nil,
		`$5, or $10 for $n$, $2^n $`:                   {"5, or", "n", "2^n"},
		`$2n - 1 $ diagonals, $n$ rows and $n$ files`:  {"2n - 1", "n", "n"},
		`$\frac{n}{2$ rows, of $n$ squares`:            {`\frac{n}{2`, "n"},
		`$a}{$b$}$`:                                    {"a}{$b$}"},
		"$a `b` c$":                                    {"a `b` c"},
		`<div>\(a\) \[b\] \\(c\\)</div>`:               {"a", "b", "c"},
		`\begin {align}a\end{align} \ref {b}`:          {`\begin {align}a\end{align}`, `\ref {b}`},
		"$$a$":                                         nil,
		"$a\\\n\nb$":                                   nil,
		`\$a\$, \\$b\\$`:                               nil,
		"$a\n\nb$":                                     nil,
		"$a\r\n\r\nb$":                                 nil,
	} {
		if got := texts(converted(prose("", source)).formulas()); !slices.Equal(got, want) {
			t.Errorf("%q has the formulas %q, want %q", source, got, want)
		}
	}
	c := converted(prose("", `\$a \\$b ![$n$ queens](data:,) [link](https://example.com/$c$)`))
	if got, want := string(innerHTML(c.source)), `<p>$a $b <img src="data:," alt="$n$ queens"/> <a href="https://example.com/$c$">link</a></p>`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDollarSignsThatPairUpAreWarnedOf(t *testing.T) {
	for source, want := range map[string]string{
		`$5 or $10`:              `"$5 or $" is a formula, as in JupyterLab`,
		`$5-$10`:                 `"$5-$" is a formula, as in JupyterLab`,
		`$5 for $n$`:             `"$5 for $" is a formula, as in JupyterLab`,
		`\$5 or \$10`:            `"$5 or $" is text on the page`,
		`\$5 for $n$`:            `"$5 for $" is text on the page`,
		`\\$5 or \\$10 for $n$`:  "",
		`$n$ cost \$5`:           "",
		`$2n - 1 $ or the $2$nd`: "",
	} {
		if got := strings.Join(converted(prose("", source)).doc.warnings, "\n"); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s warns %q, want %q", source, got, want)
		}
	}
}

// figuresIn spells out the digits and question marks that MathJax drew, formula by formula.
func figuresIn(root *html.Node) (all []string) {
	for _, formula := range formulasIn(root) {
		figures := ""
		for _, node := range elements(formula) {
			if code, err := strconv.ParseInt(attribute(node, "data-c"), 16, 32); err == nil && strings.ContainsRune("0123456789?", rune(code)) {
				figures += string(rune(code))
			}
		}
		all = append(all, figures)
	}
	return all
}

func TestAReferenceFindsALaterLabel(t *testing.T) {
	dir := t.TempDir()
	path := save(t, dir, "n.ipynb",
		prose("slide", "# Bounds\n\n"+`By \eqref{cut}, $\newcommand{\k}{3} \k \ref{cut}$.`),
		prose("slide", `$$\renewcommand{\k}{4} \k \ref{last} \tag{7}\label{cut}$$ $$\k \tag{8}\label{last}$$`),
		prose("slide", `\ref{nowhere} $$x \label{untagged}$$ \ref{untagged} $$y \tag{9}\label{cut}$$`))
	for kind, file := range map[Kind]string{Site: "n.html", Slides: "n.slides.html"} {
		log := exportNow(t, Options{Out: dir, To: kind}, path)
		if got, want := figuresIn(parse(t, dir, file)), []string{"7", "37", "487", "48", "???", "", "???"}; !slices.Equal(got, want) {
			t.Errorf("%s shows %q, want %q", file, got, want)
		}
		for _, want := range []string{`cell 3: the formula $\ref{nowhere}$ shows ???`, `cell 3: the formula $\ref{untagged}$ shows ???`, "multiply defined"} {
			if !strings.Contains(log, want) || strings.Count(log, "the formula") != 3 {
				t.Errorf("want three warnings, and %q:\n%s", want, log)
			}
		}
	}
	if got := figuresIn(parse(t, dir, indexFile)); !slices.Equal(got, []string{"7", "37"}) {
		t.Errorf("the index shows %q", got)
	}
	if strings.Contains(read(t, dir, indexFile), `href="#`) {
		t.Error("the index links to a formula that it lacks")
	}
}

func TestAnEndlessFormulaSpoilsNoOther(t *testing.T) {
	mathJax, err := mathJaxPackage.Files(t.Context(), courseRoot(t), t.Output())
	check(t, err)
	typesetter, err := newTypesetter(mathJax)
	check(t, err)
	draw := func(tex string) (string, error) { return typesetter.call(t.Context(), "toSVG", tex, true) }
	want, err := draw(`\newcommand{\half}{\frac{1}{2}} \half`)
	check(t, err)

	doubling := `\def\a{x}`
	for name := 'b'; name <= 'z'; name++ {
		doubling += fmt.Sprintf(`\def\%c{\mathbb{\%c}\mathbb{\%[2]c}}`, name, name-1)
	}
	for _, test := range []struct {
		tex        string
		allocation uint64 // less than the real limit, to be quick
		want       error
	}{
		{`\def\R{\mathbb{\R}} \R`, maxAllocation, errTooDeep},
		{`\tag{\ref{self}}\label{self}`, maxAllocation, errTooDeep},
		{doubling + `\z`, 32 << 20, errTooMuchWork},
		{`\begin{alignat}{99999999999} x \end{alignat}`, 32 << 20, errTooMuchWork},
	} {
		typesetter.maxAllocation = test.allocation
		if _, err := draw(test.tex); !errors.Is(err, test.want) {
			t.Errorf("%.40s: got %v, want %v", test.tex, err, test.want)
		}
		typesetter.maxAllocation = maxAllocation
		if got, err := draw(`\half`); got != want {
			t.Errorf("after %.40s, the next formula is %.80q, %v", test.tex, got, err)
		}
	}
}

func TestALoopThatAllocatesNothingEndsToo(t *testing.T) {
	in := newInterpreter()
	in.maxDuration = 0
	_, err := in.vm.RunString(`function spin() { for (;;); }`)
	check(t, err)
	if _, err := in.call(t.Context(), "spin"); !errors.Is(err, errTooMuchWork) {
		t.Errorf("got %v", err)
	}
}

func TestCtrlCDoesNotWaitForTheInterpreter(t *testing.T) {
	ctx, pressCtrlC := context.WithCancel(t.Context())
	defer pressCtrlC()
	in := newInterpreter()
	// Like a built-in function, this one cannot be interrupted. It lasts as long as the test.
	check(t, in.vm.Set("stuck", func() {
		pressCtrlC()
		<-t.Context().Done()
	}))
	if _, err := in.call(ctx, "stuck"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestFormulasAreTypesetOrWarnedOf(t *testing.T) {
	dir := t.TempDir()
	first := save(t, dir, "1.ipynb", prose("", `$\newcommand{\N}{\mathbb{N}}$`), prose("", "# The $n$ queens\n\nFor $n \\in \\N$."),
		prose("", `$\nosuch$ $\require{nosuch}$ $\require{physics}\abs{x}$ $$x \tag{1}\label{one}$$`))
	log := exportNow(t, Options{Out: dir, To: Site}, first, save(t, dir, "2.ipynb", prose("", `$\N$ $$y \label{one}$$`)))
	for _, want := range []string{`1.ipynb: cell 3: the formula $\nosuch$`, `Undefined control sequence \nosuch`, `cell 3: the formula $\require{nosuch}$`, `2.ipynb: cell 1: the formula $\N$`} {
		if !strings.Contains(log, want) || strings.Count(log, "the formula") != 3 {
			t.Errorf("want three formulas refused, and %q:\n%s", want, log)
		}
	}
	// With no formula to typeset, the index and the links still show those of earlier exports.
	exportNow(t, Options{Out: dir, To: Site}, save(t, dir, "1b.ipynb", prose("", "# Plain")))
	for file, want := range map[string]int{"1.html": 5, "1b.html": 1, "2.html": 1, indexFile: 3} {
		if got := strings.Count(read(t, dir, file), "<mjx-container"); got != want {
			t.Errorf("%s has %d drawn formulas, want %d", file, got, want)
		}
	}
	if page := read(t, dir, "1.html"); !strings.Contains(page, "Apache License") || !strings.Contains(page, "<title>The n queens</title>") {
		t.Error("the page lacks MathJax's licence, or a plain title")
	}
}

func TestOnlyAFormulaNeedsMathJax(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	dir := t.TempDir()
	exportWithNoNpm := func(paths ...string) string {
		job, err := Plan(paths, Options{Out: dir, To: Site})
		check(t, err)
		var log strings.Builder
		_, err = job.Run(t.Context(), t.TempDir(), &log)
		check(t, err)
		return log.String()
	}
	if log := exportWithNoNpm(save(t, dir, "plain.ipynb", prose("", "$5, and `$x$`"), code("", "// $x$", "$x$"))); log != "" {
		t.Errorf("with no formula, it says: %s", log)
	}
	log := exportWithNoNpm(save(t, dir, "tex.ipynb", prose("", "Plain"), prose("", "$x^2$")))
	if !strings.Contains(log, "npm pack mathjax") || !strings.Contains(log, "tex.ipynb: cell 2: formulas are shown as they were typed") || !strings.Contains(read(t, dir, "tex.html"), "$x^2$") {
		t.Errorf("want the page, the cell and the cure:\n%s", log)
	}
}
