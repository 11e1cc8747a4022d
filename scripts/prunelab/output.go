package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
)

func printJSON(w io.Writer, result any) error {
	return json.NewEncoder(w).Encode(result)
}

// outcome is what a search command returns once its result is printed.
func outcome(ctx context.Context, finished bool) error {
	switch {
	case finished:
		return nil
	case ctx.Err() != nil:
		return fmt.Errorf("%w: interrupted, so the counts are lower bounds", errUnfinished)
	default:
		return fmt.Errorf("%w: the budget ran out, so the counts are lower bounds", errUnfinished)
	}
}

// soFar marks a count that is only a lower bound.
func soFar(finished bool) string {
	if finished {
		return ""
	}
	return " so far (unfinished)"
}
