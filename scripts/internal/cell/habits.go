package cell

// A habit is something that Python allows and Go does not. It is known by the compiler's
// message and by the tokens around the place that the message names, so valid Go elsewhere
// on the line, such as a variable called "in", is never taken for one.
type habit struct {
	message string // a part of the compiler's, or anySyntaxError

	// The tokens, with spaces between them and " / " between other ways to have the habit.
	// ▶ is the error's place, ⏎ either end of the line, … any tokens, and a|b either token.
	// A kind of token, such as IDENT, stands for any of that kind.
	pattern string

	hint string // what it quotes is Go that can be pasted, but for the Python after "for"
}

const (
	anySyntaxError = ""
	undefined      = "undefined: "
	notOfASlice    = "undefined (type []"

	powerHint = "Go writes `power := 1; for range k { power *= n }` for `n**k`."
	notHint   = "Go writes `!` for `not`."
)

// The first habit that fits gives the hint.
var habits = []habit{
	{anySyntaxError, "▶ and", "Go writes `&&` for `and`."},
	{anySyntaxError, "▶ or", "Go writes `||` for `or`."},
	{anySyntaxError, "▶ is", "Go writes `==` for `is`, and `!=` for `is not`."},
	{anySyntaxError, "for IDENT ▶ in range / range ( … ▶ , / ▶ range (", "Go writes `for i := range n` for `for i in range(n)`, and `for i := a; i < b; i++` for `range(a, b)`."},
	{anySyntaxError, "for IDENT ▶ in / for ▶ IDENT , IDENT in", "Go writes `for _, x := range path` for `for x in path`, and `for i, x := range path` for `enumerate(path)`."},
	{anySyntaxError, "▶ not in", "Go writes `!slices.Contains(path, x)` for `x not in path`."},
	{anySyntaxError, "▶ in", "Go writes `slices.Contains(path, x)` for `x in path`."},
	{anySyntaxError, "not ▶ IDENT", notHint},
	{anySyntaxError, "⏎ ▶ while / ⏎ while ▶ / ⏎ while ( … ▶ {|:", "Go writes `for row < n {` for `while row < n:`."},
	{anySyntaxError, "▶ elif / ⏎ elif ▶ / ⏎ elif ( … ▶ {|:", "Go writes `} else if` for `elif`, on one line."},
	{anySyntaxError, "▶ def IDENT ( / def ▶ IDENT (", "Go writes `func double(n int) int {` for `def double(n):`."},
	{anySyntaxError, "lambda ▶ IDENT|:", "Go writes `func(n int) int { return 2 * n }` for `lambda n: 2 * n`."},
	{anySyntaxError, ":=|=|return [ … ▶ , / :=|=|return [ ] ▶ ⏎", "Go writes `[]int{1, 2}` for `[1, 2]`, and `[]int{}` for `[]`."},
	{anySyntaxError, "▶ #", "Go writes `//` for `#`."},
	{anySyntaxError, "▶ −|–|—", "Go's minus is the keyboard's `-`, and this is a longer dash."},
	{anySyntaxError, "▶ “|”|‘|’", "Go's quotes are straight, as in `\"text\"`, and this one is curly."},
	{"illegal rune literal", "▶ CHAR", "Go writes `\"text\"` for `'text'`."},
	{anySyntaxError, "⏎ if|else|for|func … ▶ … : ⏎ / } else … ▶ … : ⏎", "Go opens a block with `{` in place of the colon, and closes it with `}`."},
	{"expected declaration", "▶ IDENT|for|if|switch|return", "A statement goes inside a function, or below a line with only `%%`."},

	{undefined, "▶ True|False", "Go writes `true` for `True`, and `false` for `False`."},
	{undefined, "▶ None", "Go writes `nil` for `None`, though a number or a string cannot be nil."},
	{undefined, "▶ not (", notHint},
	{undefined, "▶ abs (", "Go writes `max(x, -x)` for `abs(x)`."},
	{undefined, "▶ pow (", powerHint},
	{undefined, "⏎|{|;|for|if ▶ IDENT = / ⏎ ▶ IDENT , IDENT =", "If the variable is new, Go writes `:=` for `=`."},
	{"cannot indirect", "IDENT|INT|FLOAT|)|] ** ▶", powerHint},
	{notOfASlice, ". ▶ append (", "Go writes `path = append(path, x)` for `path.append(x)`."},
	{notOfASlice, ". ▶ pop (", "Go writes `path = path[:len(path)-1]` for `path.pop()`."},
	{"must not be negative", "[|: ▶ -", "Go writes `path[len(path)-1]` for `path[-1]`."},
}
