package search

import "slices"

// A judge puts moves to a problem's rules. It remembers the question being
// asked, so that a rule's panic can be reported with it.
type judge[M comparable] struct {
	rules []Rule[M]

	asking *Rule[M] // nil between questions
	path   []M
	next   M
}

// refuser returns the first rule that refuses next, or nil.
func (j *judge[M]) refuser(path []M, next M) *Rule[M] {
	j.path, j.next = path, next
	for i := range j.rules {
		rule := &j.rules[i]
		j.asking = rule
		if !rule.Allow(path, next) {
			j.asking = nil
			return rule
		}
	}
	j.asking = nil
	return nil
}

// explain asks rule why it refused the move last put to it.
func (j *judge[M]) explain(rule *Rule[M]) string {
	if rule.Why == nil {
		return ""
	}
	j.asking = rule
	reason := rule.Why(j.path, j.next)
	j.asking = nil
	return reason
}

// blame must be deferred. It turns a rule's panic into a Fault, and leaves
// any other panic alone.
func (j *judge[M]) blame() {
	if j.asking == nil {
		return
	}
	switch value := recover().(type) {
	case nil: // runtime.Goexit
	case *Fault[M]:
		panic(value)
	default:
		panic(&Fault[M]{Rule: j.asking.Name, Path: slices.Clone(j.path), Next: j.next, Panic: value})
	}
}
