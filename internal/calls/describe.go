package calls

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Describe writes a value, following its pointers. The text is both what the
// reader sees and what is compared, so a mark always shows two different texts.
//
// It is the same before a move is made and after it is unmade: a nil slice is an
// empty one, a map's entry of false or 0 is no entry, and a float is rounded.
func Describe(value any) string {
	return describer{seen: map[reference]bool{}}.describe(reflect.ValueOf(value))
}

type describer struct {
	seen  map[reference]bool
	inKey bool
}

// A reference is what a pointer, slice or map refers to.
type reference struct {
	kind    reflect.Type
	address uintptr
	length  int
}

func (d describer) describe(v reflect.Value) string {
	if text, ok := standardText(v); ok {
		return text
	}
	switch v.Kind() {
	case reflect.Invalid:
		return "nil"
	case reflect.Interface:
		return d.describe(v.Elem())
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return d.follow(v)
	case reflect.Array:
		return d.list(v)
	case reflect.Struct:
		fields := make([]string, v.NumField())
		for i := range fields {
			fields[i] = d.describe(v.Field(i))
		}
		return "{" + strings.Join(fields, " ") + "}"
	case reflect.String:
		return strconv.Quote(v.String())
	case reflect.Float32:
		return rounded(v.Float(), 4)
	case reflect.Float64:
		return rounded(v.Float(), 9)
	case reflect.Int32:
		if letter := rune(v.Int()); isLetter(letter) {
			return strconv.QuoteRune(letter)
		}
		return fmt.Sprint(v.Int())
	case reflect.Bool:
		return strconv.FormatBool(v.Bool())
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return v.Kind().String() // its address would differ from run to run
	default:
		return fmt.Sprint(v)
	}
}

// standardText lets a type of the standard library, such as big.Int or strings.Builder,
// speak for itself. A reader's own String method might leave out the field that changed.
func standardText(v reflect.Value) (text string, ok bool) {
	if v.Kind() != reflect.Pointer || v.IsNil() || !v.CanInterface() {
		return "", false
	}
	path := v.Type().Elem().PkgPath()
	stringer, ok := v.Interface().(fmt.Stringer)
	if !ok || path == "main" || path == "" || strings.ContainsAny(path, "._") {
		return "", false
	}
	return stringer.String(), true
}

// follow goes round no cycle. It also follows each pointer only once, as a graph has too many paths.
func (d describer) follow(v reflect.Value) string {
	ref := reference{kind: v.Type(), address: v.Pointer()}
	if v.Kind() != reflect.Pointer {
		ref.length = v.Len()
	} else if v.IsNil() {
		return "nil"
	}
	if d.seen[ref] || d.inKey && v.Kind() == reflect.Map {
		return "…"
	}
	d.seen[ref] = true
	if v.Kind() == reflect.Pointer {
		return d.describe(v.Elem())
	}
	defer delete(d.seen, ref)
	if v.Kind() == reflect.Map {
		return d.entries(v)
	}
	return d.list(v)
}

func (d describer) list(v reflect.Value) string {
	if word, ok := asWord(v); ok {
		return strconv.Quote(word)
	}
	items := make([]string, v.Len())
	for i := range items {
		items[i] = d.describe(v.Index(i))
	}
	return "[" + strings.Join(items, " ") + "]"
}

// asWord reads a []byte or a []rune that holds only letters.
func asWord(v reflect.Value) (word string, ok bool) {
	kind := v.Type().Elem().Kind()
	if kind != reflect.Uint8 && kind != reflect.Int32 || v.Len() == 0 {
		return "", false
	}
	letters := make([]rune, v.Len())
	for i := range letters {
		letters[i] = rune(v.Index(i).Convert(reflect.TypeFor[int64]()).Int())
		if !isLetter(letters[i]) {
			return "", false
		}
	}
	return string(letters), true
}

// isLetter is false beyond ASCII, where most large numbers would pass for letters.
func isLetter(r rune) bool { return r <= unicode.MaxASCII && unicode.IsLetter(r) }

func (d describer) entries(v reflect.Value) string {
	type entry struct {
		key   string
		value reflect.Value
	}
	var entries []entry
	for key, value := range v.Seq2() {
		entries = append(entries, entry{describer{seen: map[reference]bool{}, inKey: true}.describe(key), value})
	}
	// Shorter keys first, so that 9 comes before 10.
	slices.SortFunc(entries, func(a, b entry) int {
		if len(a.key) != len(b.key) {
			return len(a.key) - len(b.key)
		}
		return strings.Compare(a.key, b.key)
	})
	element := v.Type().Elem()
	absent := d.describe(reflect.Zero(element))
	var items []string
	for _, e := range entries {
		// In a set made with struct{}, to be there is all that an entry says.
		if text := d.describe(e.value); text != absent || element.Size() == 0 {
			items = append(items, e.key+":"+text)
		}
	}
	return "map[" + strings.Join(items, " ") + "]"
}

// rounded hides the error that is left by adding a number and taking it off again.
func rounded(x float64, places int) string {
	if scale := math.Pow10(places); math.Abs(x) < scale {
		x = math.Round(x*scale) / scale
	}
	if x == 0 {
		return "0" // and not -0
	}
	return strconv.FormatFloat(x, 'g', places+2, 64)
}
