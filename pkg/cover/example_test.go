package cover_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/pkg/cover"
	"github.com/prunelab/prunelab/pkg/search"
)

// Kling's pieces cannot cover the board, but they can cover all but one square.
func ExampleCount() {
	for uncovered := range 2 {
		result, err := cover.Count(context.Background(), cover.Puzzle{Uncovered: uncovered}, cover.Options{})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(64-uncovered, "squares:", result.Positions, "positions in", result.Classes, "classes")
	}
	// Output:
	// 64 squares: 0 positions in 0 classes
	// 63 squares: 1152 positions in 144 classes
}

func ExamplePositions() {
	puzzle := cover.Puzzle{Size: board.Size{Width: 6, Height: 6}, Pieces: []board.Piece("QQQ"), Occupied: cover.Free}
	positions, result, err := cover.Positions(context.Background(), puzzle, cover.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for position := range positions {
		fmt.Println(position.Pieces)
	}
	fmt.Println("finished:", result.Finished)
	// Output:
	// [Qa1 Qe3 Qc5]
	// [Qf1 Qb3 Qd5]
	// [Qc2 Qe4 Qa6]
	// [Qd2 Qb4 Qf6]
	// finished: true
}

// With both bishops on one colour, Kling's pieces can cover the board.
func ExampleClasses() {
	classes, result, err := cover.Classes(context.Background(), cover.Puzzle{Bishops: cover.SameColour}, cover.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for position := range classes {
		fmt.Println(position.FEN())
	}
	fmt.Println(result.Positions, "positions")
	// Unordered output:
	// 7R/8/2K3N1/3B4/4B3/8/2N3R1/Q7
	// 8/3K3N/4B3/5B2/8/3N3R/1Q6/R7
	// R7/8/2B2K2/3N4/4N3/2Q2B2/8/7R
	// 20 positions
}

func ExampleNewMobilitySearch() {
	puzzle := cover.Puzzle{Size: board.Size{Width: 5, Height: 5}, Pieces: []board.Piece("KQ")}
	mobility, err := cover.NewMobilitySearch(puzzle, cover.Placing{})
	if err != nil {
		log.Fatal(err)
	}
	events, _ := search.Trace(context.Background(), mobility.Problem, search.Options{})
	for event := range events {
		if event.Kind == search.Skip {
			fmt.Printf("%s: %s\n", event.Rule, event.Reason)
			break
		}
	}
	// Output:
	// mobility: Qa1 leaves 13 squares uncovered, and the king can cover at most 8
}

func ExampleNewRegionSearch() {
	regions, err := cover.NewRegionSearch(cover.Puzzle{})
	if err != nil {
		log.Fatal(err)
	}
	events, _ := search.Trace(context.Background(), regions.Problem, search.Options{})
	for event := range events {
		if event.Kind == search.Skip {
			path := append(slices.Clone(event.Path), event.Move)
			fmt.Println(event.Reason)
			fmt.Println(event.Move.Piece.Name(), "on", regions.Region(event.Move))
			fmt.Println(len(regions.Board(path).Pieces), "pieces on the board;", regions.Inside(path), "positions cut")
			break
		}
	}
	// Output:
	// with the bishop there, nothing attacks g3, h4, c7 or d8, even weakly
	// bishop on [a1 c1 b2 d2 a3 c3 b4 d4]
	// 93 pieces on the board; 2767590 positions cut
}

func ExampleCountAsBook() {
	puzzle := cover.Puzzle{Size: board.Size{Width: 6, Height: 6}, Pieces: []board.Piece("KQRBN")}
	count, err := cover.CountAsBook(context.Background(), puzzle, cover.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("the last piece is tried", count.Tried, "times out of", count.Space)
	// Output:
	// the last piece is tried 2408796 times out of 10077696
}
