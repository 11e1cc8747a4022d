package nb

import (
	"math/big"
	"reflect"
)

// equal is reflect.DeepEqual, except that it compares big integers by value,
// and takes an empty slice for the same answer as a nil one.
func equal(a, b reflect.Value) bool {
	if !a.IsValid() || !b.IsValid() || a.Type() != b.Type() {
		return !a.IsValid() && !b.IsValid()
	}
	if reflect.DeepEqual(a.Interface(), b.Interface()) {
		return true
	}
	x, _ := a.Interface().(*big.Int)
	y, _ := b.Interface().(*big.Int)
	if x != nil && y != nil {
		return x.Cmp(y) == 0
	}
	switch a.Kind() {
	case reflect.Slice, reflect.Array:
		same := a.Len() == b.Len()
		for i := 0; same && i < a.Len(); i++ {
			same = equal(a.Index(i), b.Index(i))
		}
		return same
	case reflect.Struct:
		for i := range a.NumField() {
			if !a.Field(i).CanInterface() || !equal(a.Field(i), b.Field(i)) {
				return false
			}
		}
		return true
	default:
		return false
	}
}
