package search

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Verdict is the outcome of an audit at one size.
type Verdict int

// The verdicts.
const (
	Unchecked Verdict = iota // the budget or the context stopped a search first
	Held                     // the claim is true at this size
	Failed                   // the claim is false at this size, or a rule is faulty
)

func (v Verdict) String() string {
	if v < Unchecked || v > Failed {
		return fmt.Sprintf("Verdict(%d)", int(v))
	}
	return [...]string{Unchecked: "unchecked", Held: "held", Failed: "failed"}[v]
}

// A Report is the result of an [Audit].
type Report[M comparable] struct {
	Cut    string     // the cut's name, at the smallest size that failed if one did
	Factor int64      // the claim's Factor
	Trials []Trial[M] // one for each size, smallest first
}

// A Trial is the audit of one size.
type Trial[M comparable] struct {
	Size    int
	Verdict Verdict

	// Without and With count the two searches. They are lower bounds unless
	// Finished is set, which says that both ran to their end.
	Without, With Counts
	Finished      bool

	// Classes and ClassesKept are set if the claim has a Class and the
	// trial finished.
	Classes, ClassesKept int64

	// Lost is the first solution that the cut lost or, if the claim has a
	// Class, the first of a class that it lost whole. It is nil when only a
	// Factor is wrong, since no one solution is then to blame.
	Lost *Loss[M]

	// Fault is set if a rule panicked or changed its path.
	Fault *Fault[M]

	erratic bool // the cut kept other solutions in the second search than in the first
}

// A Loss is a solution that a cut dropped, by refusing Next after Path.
type Loss[M comparable] struct {
	Solution []M
	Path     []M
	Next     M
	Reason   string // from the cut's Why, if it has one
}

// Counterexample returns the smallest size that failed, or nil if none did.
func (r Report[M]) Counterexample() *Trial[M] {
	for i := range r.Trials {
		if r.Trials[i].Verdict == Failed {
			return &r.Trials[i]
		}
	}
	return nil
}

// String gives the verdict in a sentence, and names any unchecked sizes.
func (r Report[M]) String() string {
	var unchecked []string
	var held *Trial[M] // the last of an unbroken run from the smallest size
	for i, trial := range r.Trials {
		if trial.Verdict == Unchecked {
			unchecked = append(unchecked, strconv.Itoa(trial.Size))
		} else if len(unchecked) == 0 {
			held = &r.Trials[i]
		}
	}

	var verdict string
	switch failed := r.Counterexample(); {
	case failed != nil && failed.Fault != nil && failed.Fault.Rule != r.Cut:
		verdict = fmt.Sprintf("%q: the problem itself is faulty at n = %d: %v.", r.Cut, failed.Size, failed.Fault)
	case failed != nil:
		verdict = fmt.Sprintf("%q fails at n = %d: %s.", r.Cut, failed.Size, r.cause(failed))
	case held != nil:
		verdict = fmt.Sprintf("%q: no counterexample up to n = %d, starting from %d.", r.Cut, held.Size, r.Trials[0].Size)
		if !slices.ContainsFunc(r.Trials, func(t Trial[M]) bool { return t.Without.Solutions > 0 }) {
			verdict += " But there were no solutions to lose."
		}
	default:
		verdict = fmt.Sprintf("%q: no verdict.", r.Cut)
	}
	if len(unchecked) > 0 {
		verdict += " Unchecked, as the search stopped early: n = " + strings.Join(unchecked, ", ") + "."
	}
	return verdict
}

func (r Report[M]) cause(t *Trial[M]) string {
	kept, total := t.With.Solutions, t.Without.Solutions
	switch {
	case t.Fault != nil:
		return t.Fault.Error()
	case t.erratic:
		return "it does not give the same answers twice; any state that it keeps must be made inside the claim's Cut"
	case r.Factor > 0 && kept*r.Factor != total:
		return fmt.Sprintf("it keeps %d of %d solutions, and %d × %d is %d", kept, total, kept, r.Factor, kept*r.Factor)
	case t.Lost == nil:
		return "the claim is false"
	case t.Classes > 0:
		return fmt.Sprintf("it keeps %d of %d classes%s", t.ClassesKept, t.Classes, t.Lost.mention(", and loses that of"))
	case t.Finished:
		return fmt.Sprintf("it loses %d of %d solutions%s", total-kept, total, t.Lost.mention(", the first being"))
	default:
		return "it loses a solution" + t.Lost.mention(",")
	}
}

// mention names the lost solution after lead, unless that would swamp a sentence.
func (l *Loss[M]) mention(lead string) string {
	const longest = 60
	if text := fmt.Sprint(l.Solution); len(text) <= longest {
		return lead + " " + text
	}
	return ""
}
