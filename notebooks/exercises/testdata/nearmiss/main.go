// Command nearmiss tries edited model answers. TestNearMisses builds it, with one more file that adds them.
//
// Given an answer's name, it runs the exercise's check on that answer, as a cell does.
// Given nothing, it prints the name of each answer that brute force finds right.
package main

import (
	"fmt"
	"os"

	"github.com/prunelab/prunelab/pkg/nb"
)

var (
	checks = map[string]func(){}
	judges = map[string]func() bool{}
)

func main() {
	if len(os.Args) > 1 {
		nb.Exercise("Ex", checks[os.Args[1]])
		return
	}
	for name, judge := range judges {
		if isRight(judge) {
			fmt.Println(name)
		}
	}
}

// isRight counts a panic as a wrong answer.
func isRight(judge func() bool) bool {
	defer func() { _ = recover() }()
	return judge()
}
