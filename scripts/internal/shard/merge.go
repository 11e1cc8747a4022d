package shard

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Total is what "prunelab merge --json" prints.
type Total struct {
	N         int   `json:"n"`
	Shards    int   `json:"shards"`
	Solutions int64 `json:"solutions"`
	Nodes     int64 `json:"nodes"`
	Finished  bool  `json:"finished"`
}

// A count is what the parts of one count have in common.
type count struct {
	n, shards int
	split     string
}

func (p Part) count() count { return count{p.N, p.Shards, p.Split} }

func (c count) String() string {
	return fmt.Sprintf("n = %d in %d shards, split %q", c.n, c.shards, c.split)
}

// Merge adds up parts if they are the finished shards of one count, each once.
// Otherwise it returns a fault for each part that is mismatched, repeated or
// unfinished, and one for all that are missing.
func Merge(parts []Part) (Total, []error) {
	if len(parts) == 0 {
		return Total{}, []error{errors.New("no results to add up")}
	}
	model := commonest(parts)
	total := Total{N: model.N, Shards: model.Shards, Finished: true}
	sources := map[int]string{}
	var faults []error
	for _, p := range parts {
		if p.count() != model.count() {
			faults = append(faults, fmt.Errorf("mismatched: %s has %v, but %s has %v", p.Source, p.count(), model.Source, model.count()))
			continue
		}
		if first, ok := sources[p.Shard]; ok {
			faults = append(faults, fmt.Errorf("repeated: shard %d/%d is in %s and again in %s", p.Shard, p.Shards, first, p.Source))
		} else {
			sources[p.Shard] = p.Source
		}
		if !p.Finished {
			faults = append(faults, fmt.Errorf("unfinished: shard %d/%d in %s; count it again", p.Shard, p.Shards, p.Source))
		}
		total.Solutions += p.Solutions
		total.Nodes += p.Nodes
		if total.Solutions < 0 || total.Nodes < 0 {
			return Total{}, append(faults, fmt.Errorf("%s holds a count too large to be true", p.Source))
		}
	}
	if len(sources) < model.Shards {
		faults = append(faults, fmt.Errorf("missing: %s", gaps(slices.Sorted(maps.Keys(sources)), model.Shards)))
	}
	if len(faults) > 0 {
		return Total{}, faults
	}
	return total, nil
}

// commonest returns a part of the count that most parts belong to, so that a stray file takes the blame.
func commonest(parts []Part) Part {
	votes := map[count]int{}
	for _, p := range parts {
		votes[p.count()]++
	}
	return slices.MaxFunc(parts, func(a, b Part) int { return votes[a.count()] - votes[b.count()] })
}

// gaps names the shards that are not among those present, which are in order.
func gaps(present []int, shards int) string {
	var names []string
	add := func(first, last int) {
		if first == last {
			names = append(names, fmt.Sprintf("shard %d/%d", first, shards))
		} else if first < last {
			names = append(names, fmt.Sprintf("shards %d/%d to %d/%[2]d", first, shards, last))
		}
	}
	previous := 0
	for _, shard := range present {
		add(previous+1, shard-1)
		previous = shard
	}
	if previous < shards {
		add(previous+1, shards)
	}
	return strings.Join(names, ", ")
}
