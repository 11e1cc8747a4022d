package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
)

func jsonFlag(flags *flag.FlagSet) *bool {
	return flags.Bool("json", false, "print one JSON object")
}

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
