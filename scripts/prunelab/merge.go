package main

import (
	"context"
	"flag"
	"fmt"
	"strings"

	"github.com/prunelab/prunelab/internal/digits"
	"github.com/prunelab/prunelab/pkg/board"
	"github.com/prunelab/prunelab/scripts/internal/shard"
)

func init() {
	register(command{
		name:    "merge",
		usage:   "FILE… [flags]",
		summary: "add up the shards of a count",
		details: "Each FILE holds one or more results of \"prunelab count N --shard I/K --json\";\n" +
			"- is standard input. Missing, repeated, unfinished or mismatched shards are\n" +
			"named, and no total is printed.",
		example: "prunelab merge part-*.json",
		define:  defineMerge,
	})
}

func defineMerge(flags *flag.FlagSet) action {
	asJSON := jsonFlag(flags)
	return func(ctx context.Context, con console, files []string) error {
		if len(files) == 0 {
			return badInput("merge needs the shards' files, as in \"prunelab merge part-*.json\"")
		}
		var parts []shard.Part
		var faults []error
		for _, name := range files {
			read, err := readShards(ctx, con, name)
			if ctx.Err() != nil {
				return fmt.Errorf("%w: interrupted while reading %s", errUnfinished, inputName(name))
			}
			if err != nil {
				faults = append(faults, err)
			}
			parts = append(parts, read...)
		}
		total, mergeFaults := shard.Merge(parts)
		if len(parts) > 0 {
			faults = append(faults, mergeFaults...)
		}
		if len(faults) > 0 {
			return refuseMerge(faults)
		}
		if *asJSON {
			return printJSON(con.stdout, total)
		}
		_, err := fmt.Fprintf(con.stdout, "n = %d: %s (%s, %s)\n", total.N,
			digits.Count(total.Solutions, "solution"), digits.Count(total.Nodes, "node"), digits.Count(total.Shards, "shard"))
		return err
	}
}

func readShards(ctx context.Context, con console, name string) ([]shard.Part, error) {
	text, err := awaitInput(ctx, con.stdin, name)
	if err != nil {
		return nil, err
	}
	if len(text) > board.MaxInput {
		return nil, fmt.Errorf("%s is above the limit of 1 MiB; keep the results in several files", inputName(name))
	}
	return shard.Parse(inputName(name), text)
}

func refuseMerge(faults []error) error {
	var list strings.Builder
	for _, fault := range faults {
		fmt.Fprintf(&list, "\n  %v", fault)
	}
	return badInput("cannot merge:%s", &list)
}
