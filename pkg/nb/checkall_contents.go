package nb

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// contents gives values the same number if they have the same contents. So results
// of any type can be counted in a map, and no two need be compared.
type contents struct {
	ids   map[content]int
	known map[reference]int // each is read once, however many results lead to it
	open  map[reference]int // those being read, by depth
}

// A content is a plain value, or else the numbers of a value's parts.
type content struct {
	of    reflect.Type
	plain any
	parts string
}

// A reference is a pointer or a map.
type reference struct {
	of      reflect.Type
	address uintptr
}

func newContents() *contents {
	return &contents{map[content]int{}, map[reference]int{}, map[reference]int{}}
}

func (c *contents) id(v reflect.Value) int {
	if !v.IsValid() {
		return 0
	}
	if v.Kind() != reflect.Pointer && v.Kind() != reflect.Map {
		return c.read(v)
	}
	ref := reference{v.Type(), v.Pointer()}
	if depth, isCycle := c.open[ref]; isCycle {
		return depth - len(c.open) // how far back it leads, as a number that no value has
	}
	if _, ok := c.known[ref]; !ok {
		c.open[ref] = len(c.open)
		c.known[ref] = c.read(v)
		delete(c.open, ref)
	}
	return c.known[ref]
}

func (c *contents) read(v reflect.Value) int {
	key := content{of: v.Type()}
	var parts []byte
	add := func(id int) { parts = binary.AppendVarint(parts, int64(id)) }
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		add(c.id(v.Elem()))
	case reflect.Slice, reflect.Array, reflect.Struct:
		for _, part := range partsOf(v) {
			add(c.id(part))
		}
	case reflect.Map:
		var entries [][2]int
		for k, value := range v.Seq2() {
			entries = append(entries, [2]int{c.id(k), c.id(value)})
		}
		slices.SortFunc(entries, func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
		for _, entry := range entries {
			add(entry[0])
			add(entry[1])
		}
	default:
		key.plain = plainValue(v)
	}
	if key.parts = string(parts); c.ids[key] == 0 {
		c.ids[key] = len(c.ids) + 1
	}
	return c.ids[key]
}

// plainValue can read an unexported field, which v.Interface cannot.
func plainValue(v reflect.Value) any {
	switch {
	case v.CanInt():
		return v.Int()
	case v.CanUint():
		return v.Uint()
	case v.CanFloat():
		return fmt.Sprint(v.Float() + 0) // as text, NaN equals itself; the sum turns -0 into 0
	case v.CanComplex():
		return fmt.Sprint(v.Complex())
	case v.Kind() == reflect.String:
		return v.String()
	case v.Kind() == reflect.Bool:
		return v.Bool()
	}
	return v.Pointer() // a function or a channel
}

// partsOf returns the fields of a struct, or the elements of a slice or an array.
func partsOf(v reflect.Value) (parts []reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			parts = append(parts, v.Field(i))
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			parts = append(parts, v.Index(i))
		}
	}
	return parts
}

// writeResult is like fmt.Sprint, but quotes strings, and writes what a pointer leads to and not its address.
func writeResult(v reflect.Value, depth int) string {
	const deepest = 4 // which also ends a cycle
	switch kind := v.Kind(); {
	case !v.IsValid() || kind == reflect.Pointer && v.IsNil():
		return "nil"
	case v.CanInterface() && v.Type().Implements(reflect.TypeFor[fmt.Stringer]()):
		return fmt.Sprint(v)
	case depth > deepest:
		return "…"
	}
	var texts []string
	for _, part := range partsOf(v) {
		texts = append(texts, writeResult(part, depth+1))
	}
	switch v.Kind() {
	case reflect.String:
		return strconv.Quote(v.String())
	case reflect.Interface:
		return writeResult(v.Elem(), depth)
	case reflect.Pointer:
		return "&" + writeResult(v.Elem(), depth+1)
	case reflect.Struct:
		return "{" + strings.Join(texts, " ") + "}"
	case reflect.Slice, reflect.Array:
		return "[" + strings.Join(texts, " ") + "]"
	case reflect.Map:
		for k, value := range v.Seq2() {
			texts = append(texts, writeResult(k, depth+1)+":"+writeResult(value, depth+1))
		}
		slices.Sort(texts)
		return "map[" + strings.Join(texts, " ") + "]"
	}
	return fmt.Sprint(v)
}
