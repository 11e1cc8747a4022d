package nb

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/prunelab/prunelab/internal/digits"
	"github.com/prunelab/prunelab/pkg/view"
)

const (
	atAGlance  = 24 // characters; in longer values the eye does not find a difference
	mostItems  = 20 // a longer list is shown only around its difference
	itemsAbout = 4  // on each side of that
)

// tellApart writes two values that differ, in Go's syntax if they would otherwise look the same.
// If they are long, where says at which place they first differ. It starts with a space.
func tellApart(a, b any) (first, second, where string) {
	first, second = textsOf(a, b)
	x, y := reflect.ValueOf(a), reflect.ValueOf(b)
	if max(utf8.RuneCountInString(first), utf8.RuneCountInString(second)) <= atAGlance || !areAlike(x, y) {
		return first, second, ""
	}
	if _, printsItself := a.(fmt.Stringer); isList(x) && !printsItself && max(x.Len(), y.Len()) > mostItems {
		at := firstUnequal(x, y)
		first, second = around(x, at), around(y, at)
	}
	if place, how := locate(x, y); place != "" {
		where = " They first differ at " + place + ": " + how + "."
	}
	if isList(x) && x.Len() != y.Len() {
		where += " They have " + view.Format(x.Len()) + " and " + digits.Count(y.Len(), "item") + "."
	}
	return first, second, where
}

func textsOf(a, b any) (string, string) {
	if first, second := view.Format(a), view.Format(b); first != second {
		return first, second
	}
	return fmt.Sprintf("%#v", a), fmt.Sprintf("%#v", b)
}

func areAlike(x, y reflect.Value) bool { return x.IsValid() && y.IsValid() && x.Type() == y.Type() }

func isList(v reflect.Value) bool { return v.Kind() == reflect.Slice || v.Kind() == reflect.Array }

// firstUnequal is the length of the shorter list, if that is the start of the other.
func firstUnequal(x, y reflect.Value) (at int) {
	for at < min(x.Len(), y.Len()) && equal(x.Index(at), y.Index(at)) {
		at++
	}
	return at
}

func around(list reflect.Value, at int) string {
	from, to := max(0, at-itemsAbout), min(list.Len(), at+itemsAbout+1)
	var items []string
	if from > 0 {
		items = append(items, "…")
	}
	for i := from; i < to; i++ {
		items = append(items, fmt.Sprint(list.Index(i)))
	}
	if to < list.Len() {
		items = append(items, "…")
	}
	return "[" + strings.Join(items, " ") + "]"
}

// locate follows two unequal values down to their first difference. place is as in "[3][1]", or empty if they have no parts.
func locate(x, y reflect.Value) (place, how string) {
	if areAlike(x, y) {
		if step, a, b := unequalParts(x, y); step != "" {
			place, how = locate(a, b)
			return step + place, how
		}
	}
	switch {
	case !x.IsValid():
		return "", "nothing against " + view.Format(y.Interface())
	case !y.IsValid():
		return "", view.Format(x.Interface()) + " against nothing"
	}
	first, second := textsOf(x.Interface(), y.Interface())
	return "", first + " against " + second
}

// unequalParts goes one level down. A part that one value lacks is the zero Value.
func unequalParts(x, y reflect.Value) (step string, a, b reflect.Value) {
	switch x.Kind() {
	case reflect.Slice, reflect.Array:
		at := firstUnequal(x, y)
		return fmt.Sprintf("[%d]", at), item(x, at), item(y, at)
	case reflect.String:
		if s, t := x.String(), y.String(); max(len(s), len(t)) > atAGlance && x.Type() != reflect.TypeFor[tail]() {
			at := sharedStart(s, t)
			return fmt.Sprintf("[%d:]", at), reflect.ValueOf(tail(s[at:])), reflect.ValueOf(tail(t[at:]))
		}
	case reflect.Map:
		keys := append(x.MapKeys(), y.MapKeys()...)
		keys = slices.DeleteFunc(keys, func(key reflect.Value) bool { return equal(x.MapIndex(key), y.MapIndex(key)) })
		if len(keys) > 0 {
			key := slices.MinFunc(keys, func(k, l reflect.Value) int { return strings.Compare(fmt.Sprint(k), fmt.Sprint(l)) })
			return fmt.Sprintf("[%v]", key), x.MapIndex(key), y.MapIndex(key)
		}
	case reflect.Struct:
		for i := range x.NumField() {
			if x.Field(i).CanInterface() && !equal(x.Field(i), y.Field(i)) {
				return "." + x.Type().Field(i).Name, x.Field(i), y.Field(i)
			}
		}
	}
	return "", a, b
}

// sharedStart counts the bytes of the whole characters that both start with.
func sharedStart(s, t string) (at int) {
	for at < len(s) {
		_, size := utf8.DecodeRuneInString(s[at:])
		if !strings.HasPrefix(t[at:], s[at:at+size]) {
			break
		}
		at += size
	}
	return at
}

// A tail is a string from where it differs. Only its start is shown.
type tail string

func (t tail) String() string {
	if start := fmt.Sprintf("%.10s", string(t)); start != string(t) {
		return "“" + start + "…”"
	}
	return "“" + string(t) + "”"
}

func item(list reflect.Value, at int) reflect.Value {
	if at < list.Len() {
		return list.Index(at)
	}
	return reflect.Value{}
}
