package main

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/prunelab/prunelab/internal/digits"
	"github.com/prunelab/prunelab/pkg/queens"
	"github.com/prunelab/prunelab/pkg/search"
)

func init() {
	register(command{
		name:    "queens",
		usage:   "N | --from FILE [flags]",
		summary: "search for n queens row by row, and count the work",
		details: fmt.Sprintf("N is from 1 to %d. In FILE, a square diagram or FEN, Q is a given queen and x a\n"+
			"forbidden square; - reads standard input. To count fast, use \"prunelab count\".", queens.MaxN),
		example: "prunelab queens 8 --first",
		define:  defineQueens,
	})
}

type queensReport struct {
	Solutions  int64 `json:"solutions"`
	Placed     int64 `json:"placed"`
	Skipped    int64 `json:"skipped"`
	FullBoards int64 `json:"full_boards"`
	First      []int `json:"first"`
	Finished   bool  `json:"finished"`
}

func defineQueens(flags *flag.FlagSet) action {
	var opts search.Options
	from := flags.String("from", "", "complete the board in `FILE`")
	flags.BoolVar(&opts.First, "first", false, "stop at the first solution")
	flags.BoolVar(&opts.Unpruned, "unpruned", false, "check the rules only on full boards")
	budgetFlag(flags, &opts.Budget)
	trace := flags.Bool("trace", false, "print only the events, one a line")
	asJSON := jsonFlag(flags)

	return func(ctx context.Context, con console, args []string) error {
		if *trace && *asJSON {
			return badInput("--trace prints only events, so it cannot go with --json")
		}
		problem, err := queensProblem(ctx, con, *from, args)
		if err != nil {
			return err
		}
		if *trace {
			return printQueensTrace(ctx, con.stdout, problem, opts)
		}
		progress := newProgressLine(con.stderr)
		opts.Progress = func(c search.Counts) { progress.update(c.Placed, unknownShare) }
		r := search.Run(ctx, problem, opts)
		progress.erase()
		if *asJSON {
			err = printJSON(con.stdout, queensReport{r.Solutions, r.Placed, r.Skipped, r.FullBoards, r.First, r.Finished})
		} else {
			_, err = io.WriteString(con.stdout, queensText(r, opts.First))
		}
		if err != nil {
			return err
		}
		return outcome(ctx, r.Finished)
	}
}

func queensProblem(ctx context.Context, con console, file string, args []string) (none search.Problem[int], err error) {
	if file != "" && len(args) == 0 {
		start, err := readBoard(ctx, con, file)
		if err != nil {
			return none, err
		}
		problem, err := queens.From(start)
		if err != nil {
			return none, badInput("%s: %w", inputName(file), err)
		}
		return problem, nil
	}
	if file != "" || len(args) != 1 {
		return none, badInput("give either N or --from FILE, as in \"prunelab queens 8\"")
	}
	n, err := strconv.Atoi(args[0])
	if err != nil || n < 1 || n > queens.MaxN {
		return none, badInput("N must be a whole number from 1 to %d, not %q", queens.MaxN, args[0])
	}
	return queens.Problem(n), nil
}

func printQueensTrace(ctx context.Context, w io.Writer, problem search.Problem[int], opts search.Options) error {
	out := bufio.NewWriter(w)
	trace, result := search.Trace(ctx, problem, opts)
	for e := range trace {
		var err error
		switch e.Kind {
		case search.Solution:
			_, err = fmt.Fprintln(out, e.Kind)
		case search.Place:
			_, err = fmt.Fprintln(out, e.Kind, len(e.Path)-1, e.Move)
		default:
			_, err = fmt.Fprintln(out, e.Kind, len(e.Path), e.Move)
		}
		if err != nil {
			return err
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return outcome(ctx, result.Finished)
}

func queensText(r search.Result[int], firstOnly bool) string {
	solutions := digits.Group(r.Solutions) + soFar(r.Finished)
	if firstOnly && r.First != nil {
		solutions += " (stopped at the first)"
	}
	text := fmt.Sprintf("solutions    %s\nplaced       %s\nskipped      %s\nfull boards  %s\n",
		solutions, digits.Group(r.Placed), digits.Group(r.Skipped), digits.Group(r.FullBoards))
	if r.First != nil {
		text += fmt.Sprintf("first        %s\n\n%v\n", strings.Trim(fmt.Sprint(r.First), "[]"), queens.Board(len(r.First), r.First))
	}
	return text
}
