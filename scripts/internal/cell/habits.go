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
	boolAndNumber  = "mismatched types untyped bool and"

	compares = "<|<=|>|>=|=="

	powerHint  = "Go writes `power := 1; for range k { power *= n }` for `n**k`."
	notHint    = "Go writes `!` for `not`."
	andHint    = "Go writes `&&` for `and`."
	absHint    = "Go writes `max(x, -x)` for `abs(x)`."
	strHint    = "Go writes `fmt.Sprint(n)` for `str(n)`."
	newHint    = "If the variable is new, Go writes `:=` for `=`."
	wrapHint   = "To go on with a condition on a new line, put the `&&` or `||` at the end of the line above."
	repeatHint = "Go writes `make([]bool, n)` for `[False] * n`, and `make([]int, n)` for `[0] * n`."
	countHint  = "If a loop does not use its only variable, leave it out, as in `for range n {`."
	int64Hint  = "Go does not mix an int with an int64. Convert the int, as in `int64(n)`."
	letterHint = "One letter of a string is a number in Go. To add it to a string, write `string(letter)`."
)

// The first habit that fits gives the hint.
var habits = []habit{
	{anySyntaxError, "▶ and", andHint},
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
	{anySyntaxError, "[ [ ] ▶ ]", "Go writes `[][]int{{}}` for `[[]]`."},
	{anySyntaxError, "+ [ … ] ▶ ⏎|)|,", "Go writes `append(slices.Clone(path), x)` for `path + [x]`."},
	{anySyntaxError, ":=|= ▶ { }", "Go writes `map[string]int{}` for `{}`, with the types of your keys and values."},
	{"expected '=='", "⏎|{ IDENT ▶ =", "Between braces, a field is given its value with a colon, as in `Name: \"mine\"`."},
	{"expected '('", "⏎ func ▶ IDENT (", "To make a function inside another, write `var extend func(i int)`, and then `extend = func(i int) {`."},
	{anySyntaxError, "⏎ ▶ else", "Go needs `} else` on one line."},
	{"found '&&'", "⏎ ▶", wrapHint},
	{"found '||'", "⏎ ▶", wrapHint},
	{anySyntaxError, "▶ #", "Go writes `//` for `#`."},
	{anySyntaxError, "▶ −|–|—", "Go's minus is the keyboard's `-`, and this is a longer dash."},
	{anySyntaxError, "▶ “|”|‘|’", "Go's quotes are straight, as in `\"text\"`, and this one is curly."},
	{"illegal rune literal", "▶ CHAR", "Go writes `\"text\"` for `'text'`."},
	{anySyntaxError, "⏎ if|else|for|func … ▶ … : ⏎ / } else … ▶ … : ⏎", "Go opens a block with `{` in place of the colon, and closes it with `}`."},
	{"expected declaration", "▶ IDENT|for|if|switch|return", "A statement goes inside a function, or below a line with only `%%`."},

	{undefined, "▶ True|False", "Go writes `true` for `True`, and `false` for `False`."},
	{undefined, "▶ None", "Go writes `nil` for `None`, though a number or a string cannot be nil."},
	{undefined, "▶ not (", notHint},
	{undefined, "▶ abs (", absHint},
	{undefined, "▶ str (", strHint},
	{undefined, "▶ sum (", "Go writes `total := 0; for _, x := range path { total += x }` for `sum(path)`."},
	{undefined, "▶ pow (", powerHint},
	{undefined, "⏎|{|;|for|if ▶ IDENT = / ⏎ ▶ IDENT , IDENT =", newHint},
	{"neither addressable", "⏎ ▶ IDENT =", newHint}, // total = 0, in a function called total
	{"cannot indirect", "IDENT|INT|FLOAT|)|] ** ▶", powerHint},
	{notOfASlice, ". ▶ append (", "Go writes `path = append(path, x)` for `path.append(x)`."},
	{notOfASlice, ". ▶ pop (", "Go writes `path = path[:len(path)-1]` for `path.pop()`."},
	{"must not be negative", "[|: ▶ -", "Go writes `path[len(path)-1]` for `path[-1]`."},
	{boolAndNumber, compares + " IDENT|INT " + compares, "Go writes `0 <= x && x < n` for `0 <= x < n`."},
	{boolAndNumber, compares + " IDENT|INT & IDENT|INT " + compares, andHint},
	{"array length", "[ ▶ IDENT ] *", repeatHint},
	{"is not a type", "] * ▶", repeatHint},
	{"mismatched types []", "} *", repeatHint},
	{"declared and not used", "for ▶ IDENT := range", countHint},
	{"no new variables", "for _ ▶ := range / ▶ for _ := range", countHint}, // go/types and the compiler name different places
	{"declared and not used", "for ▶ IDENT , IDENT := range", "If a loop does not use its index, call it `_`, as in `for _, x := range path`."},
	{"missing return", "▶ }", "A function with a result must return one in every case. Add a `return` before this brace."},
	{"used as value", "▶ slices . Sort (", "Write `slices.Sort(path)` on a line by itself. It sorts in place, and returns nothing."},
	{"cannot use math.Pow(", "▶", powerHint},
	{"in argument to math.Pow", "▶", powerHint},
	{"in argument to math.Abs", "▶", absHint},
	{"type int) as string value", "▶", strHint},
	{"type int) as int64 value", "▶", int64Hint},
	{"types int and int64)", "▶", int64Hint},
	{"types int64 and int)", "▶", int64Hint},
	{"types string and rune)", "▶", letterHint},
	{"types string and byte)", "▶", letterHint},
}
