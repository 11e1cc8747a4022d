// Package digits writes numbers the way the course prints them.
package digits

import (
	"fmt"
	"strings"
)

// Group writes an integer of any type, *big.Int included, with commas between thousands.
func Group(integer any) string {
	plain := fmt.Sprintf("%d", integer)
	first := len(plain) - len(strings.TrimPrefix(plain, "-"))
	for i := len(plain) - 3; i > first; i -= 3 {
		plain = plain[:i] + "," + plain[i:]
	}
	return plain
}

// Count writes an integer with its noun, as in "1 node" or "2,056 nodes".
func Count(integer any, noun string) string {
	if number := Group(integer); number != "1" {
		return number + " " + noun + "s"
	}
	return "1 " + noun
}
