// Package exercises holds the checks of the course's exercises, one function
// for each. A notebook calls it with the reader's answer, inside nb.Exercise.
//
// A check asks the answer about many cases, small ones first and then seeded
// random ones, and compares it with an oracle that works in another way. At the
// first difference it says what the answer gave and what is right, draws the
// case, and ends the cell.
package exercises

import (
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"

	"github.com/prunelab/prunelab/internal/stall"
	"github.com/prunelab/prunelab/internal/traceback"
	"github.com/prunelab/prunelab/pkg/nb"
	"github.com/prunelab/prunelab/pkg/view"
)

// seeded gives each run of a check the same cases, so that a refusal can be reproduced.
func seeded() *rand.Rand { return rand.New(rand.NewPCG(1849, 8)) }

// A question is one case. Its words and picture are made only if it is shown.
type question struct {
	text    func() string
	picture func() view.Picture // may be nil
}

func (q *question) draw(caption string) view.View {
	if q.picture == nil {
		return view.Stack()
	}
	return view.Frame{Picture: q.picture(), Caption: caption}
}

// Steps implements [stall.Work]: a question is a single step.
func (q *question) Steps() int64 { return 0 }

// Waiting implements [stall.Work].
func (q *question) Waiting() string {
	return "Your function has not returned. It was asked: " + q.text()
}

// ask calls the reader's code, so that a panic or an endless loop in it is reported with the case.
func ask[T any](q *question, call func() T) T {
	defer stall.Enter(nb.Context(), q)()
	defer func() {
		if value := recover(); value != nil {
			panic(&crash{q, value, string(debug.Stack())})
		}
	}()
	answer := call()
	if nb.Context().Err() != nil {
		nb.Refuse("The check had not tried all its cases.")
	}
	return answer
}

// askRecursive is ask for a function that is likely to call itself, where a base case that is off by one would
// end in Go's stack overflow, which names no case. It lets the other limits pass, as a slow answer may be right.
func askRecursive[T any](q *question, call func() T) T {
	return ask(q, func() T {
		return withinLimits(q, call, func(passed excess, _ []traceback.Frame) {
			if passed == tooDeep {
				nb.Refuse(q.text()+" Your recursion does not end: it went over 1,000 calls deep. Does every call come nearer to the base case, and stop there?", q.draw(""))
			}
		})
	})
}

// askAbout is ask for a function that is lent a path, which it must not change.
func askAbout[M comparable, T any](q *question, path []M, call func(path []M) T) T {
	lent := slices.Clip(slices.Clone(path))
	answer := ask(q, func() T { return call(lent) })
	if !slices.Equal(lent, path) {
		nb.Refuse(fmt.Sprintf("%s Your code changed %v into %v. It must work on a copy.", q.text(), path, lent), q.draw(""))
	}
	return answer
}

// expect refuses an answer to q that is not the right one.
func expect[T comparable](q *question, yours, right T, caption func() string) {
	if yours != right {
		nb.CheckAnswer(q.text(), yours, right, q.draw(caption()))
	}
}

// A crash is a panic in the reader's code. nb.Exercise shows it, and finds her line in its stack.
type crash struct {
	asked *question
	value any
	stack string
}

func (c *crash) Error() string { return fmt.Sprint(c.value) }
func (c *crash) Stack() string { return c.stack }
func (c *crash) HTML() string  { return c.view().HTML() }
func (c *crash) Text() string  { return c.view().Text() }

func (c *crash) view() view.View {
	return view.Stack(view.Verdict(false, "Your code panicked. It was asked: "+c.asked.text()), c.asked.draw(""))
}
