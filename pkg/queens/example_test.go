package queens_test

import (
	"context"
	"fmt"
	"log"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/queens"
	"github.com/prunelab/prunelab/pkg/search"
)

func ExampleProblem() {
	solutions, _ := search.Solutions(context.Background(), queens.Problem(6), search.Options{})
	for solution := range solutions {
		fmt.Println(solution)
	}
	// Output:
	// [1 3 5 0 2 4]
	// [2 5 1 4 0 3]
	// [3 0 4 1 5 2]
	// [4 2 0 5 3 1]
}

func ExampleFrom() {
	start, err := board.Parse(`
		. x . . .
		. . . . .
		. . Q . .
		. . . . .
		. . . . .`)
	if err != nil {
		log.Fatal(err)
	}
	problem, err := queens.From(start)
	if err != nil {
		log.Fatal(err)
	}
	r := search.Run(context.Background(), problem, search.Options{})
	fmt.Println(r.Solutions, r.First)
	// Output: 1 [3 0 2 4 1]
}

func ExampleBoard() {
	fmt.Println(queens.Board(4, []int{1, 3, 0}))
	// Output:
	// .Q..
	// ...Q
	// Q...
	// ....
}

func ExampleAttacker() {
	fmt.Println(queens.Attacker([]int{0, 2}, 3))
	// Output: 1 true
}
