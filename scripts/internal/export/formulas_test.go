package export

import (
	"slices"
	"strings"
	"testing"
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
		`$5, or $10 for $n$, $2^n $`:                   {"n", "2^n"},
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
	if log := exportWithNoNpm(save(t, dir, "plain.ipynb", prose("", "$5 or $6, and `$x$`"), code("", "// $x$", "$x$"))); log != "" {
		t.Errorf("with no formula, it says: %s", log)
	}
	log := exportWithNoNpm(save(t, dir, "tex.ipynb", prose("", "Plain"), prose("", "$x^2$")))
	if !strings.Contains(log, "npm pack mathjax") || !strings.Contains(log, "tex.ipynb: cell 2: formulas are shown as they were typed") || !strings.Contains(read(t, dir, "tex.html"), "$x^2$") {
		t.Errorf("want the page, the cell and the cure:\n%s", log)
	}
}
