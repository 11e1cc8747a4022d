package main

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

func jsonFlag(flags *flag.FlagSet) *bool {
	return flags.Bool("json", false, "print one JSON object")
}

// budgetFlag takes a number as the commands print it, with commas, or as Go writes it.
func budgetFlag(flags *flag.FlagSet, budget *int64) {
	flags.Func("budget", "stop after so many `NODES` (default 0: no limit)", func(text string) (err error) {
		plain := strings.NewReplacer(",", "", "_", "").Replace(strings.TrimSpace(text))
		if *budget, err = strconv.ParseInt(plain, 10, 64); err != nil || *budget < 0 {
			return errors.New("use a whole number that is not negative, such as 1,000,000")
		}
		return nil
	})
}

// wordFlag declares a flag that takes one of a few words, in either letter case.
func wordFlag[T any](flags *flag.FlagSet, target *T, name, usage string, words map[string]T) {
	flags.Func(name, usage, func(word string) error {
		value, ok := words[strings.ToLower(strings.TrimSpace(word))]
		if !ok {
			return fmt.Errorf("use one of %s", strings.Join(slices.Sorted(maps.Keys(words)), ", "))
		}
		*target = value
		return nil
	})
}
