// Package referee is linked into each program that is marked, and reports how far its check got.
//
// Prunelab itself never imports it. The marker carries its source, and shows it to the
// go command as a package of the course, so that a course folder of any version has it.
// It imports only what package os does, so it starts before any package that could use a file.
package referee

import (
	"io"
	"os"
)

// wordLength is that of crypto/rand.Text.
const wordLength = 26

var (
	report = os.NewFile(3, "report")

	// word goes with each event. The marker chose it, and an answer finds the input empty.
	word string
)

func init() {
	input, err := io.ReadAll(os.Stdin)
	if err != nil {
		panic(err)
	}
	word = string(input[:wordLength])
	if filter := input[wordLength:]; len(filter) > 0 {
		loadFilter(filter)
	}
	say("started")
}

// say writes a cellwire.Event. It starts a new line, whatever else has been written.
func say(kind string) {
	_, _ = report.WriteString("\n" + `{"kind":"` + kind + `","text":"` + word + `"}` + "\n") // it fails only if the marker has gone
}

// Exercise wraps nb.Exercise.
func Exercise(exercise func(title string, check func())) func(string, func()) {
	return func(title string, check func()) {
		exercise(title, func() {
			check()
			say("passed")
		})
	}
}

// Todo wraps nb.Todo.
func Todo[T any](todo func() T) func() T {
	return func() T {
		say("todo")
		return todo()
	}
}

// Main runs the check's main function.
func Main(main func()) {
	main()
	say("finished")
}
