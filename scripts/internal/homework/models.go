package homework

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/prunelab/prunelab/scripts/internal/cell"
	"github.com/prunelab/prunelab/scripts/internal/homework/confine"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

// findModels pairs each of the exercise's starters with a declaration in a cell tagged "answer".
func (m *Master) findModels(e Exercise, models []cell.Decl) error {
	// A starter that has lost its nb.Todo would be handed out solved, and its check taken for one more of an earlier starter.
	for _, d := range m.decls {
		isModel := func(model cell.Decl) bool { return strings.EqualFold(model.Name(), modelName(d.Name())) }
		if e.startedIn != nil && d.Cell == e.main.Cell && !d.IsMain() && d.Path == "" && !e.isAnswer(d) && slices.ContainsFunc(models, isModel) {
			return fmt.Errorf("%s has a model answer, so as a starter it must call nb.Todo", d.Name())
		}
	}
	for _, answer := range e.check.Answers {
		if _, ok := m.models[answer]; ok { // an earlier check has found it
			continue
		}
		usual := modelName(answer)
		found := slices.DeleteFunc(slices.Clone(models), func(d cell.Decl) bool { return !strings.EqualFold(d.Name(), usual) })
		if len(found) == 0 && len(e.check.Answers) == 1 {
			found = checkedUnder(e.Title, models)
		}
		if len(found) != 1 || found[0].Name() == answer {
			return fmt.Errorf("write one model answer, named %s, in a cell tagged \"answer\"", usual)
		}
		m.models[answer] = found[0]
	}
	return nil
}

func modelName(answer string) string {
	_, name := cell.SplitMethod(answer)
	initial, size := utf8.DecodeRuneInString(name)
	return strings.TrimSuffix(answer, name) + "model" + string(unicode.ToUpper(initial)) + name[size:]
}

// checkedUnder finds a model of any name: the one that its own cell checks under the exercise's title.
func checkedUnder(title string, models []cell.Decl) []cell.Decl {
	for _, main := range models {
		if runsCheck(main, title) {
			return slices.DeleteFunc(slices.Clone(models), func(d cell.Decl) bool {
				_, name := cell.SplitMethod(d.Name())
				return d.Cell != main.Cell || d.IsMain() || d.Path != "" || !cell.Mentions(main.Text, name)
			})
		}
	}
	return nil
}

func (m *Master) isModel(name string) bool {
	for _, model := range m.models {
		if model.Name() == name {
			return true
		}
	}
	return false
}

// withModels returns what decls declare at a cell, with a copy of its model in place of each starter but the given ones.
func (m *Master) withModels(decls []cell.Decl, number int, except []string) cell.Memory {
	memory := cell.AsWritten(decls, number)
	for answer, model := range m.models {
		if !slices.Contains(except, answer) {
			memory = memory.Overridden(model.Renamed(model.Name(), answer))
		}
	}
	return memory
}

// confirmModels returns an error unless each model answer is right. If one is not, the fault is not the students'.
func (k *Marker) confirmModels(ctx context.Context) error {
	return inParallel(ctx, k.master.Exercises, func(ctx context.Context, _ int, e Exercise) error {
		last := e.main.Cell.Number
		for _, answer := range e.check.Answers {
			last = max(last, k.master.models[answer].Cell.Number)
		}
		// A package that cannot be read fails the build, with a better message.
		linked := cell.Link(e.check, cell.Answer{Memory: k.master.withModels(k.master.decls, last, nil)}, k.builder.library(ctx, func() {}))
		result := k.try(ctx, linked, confine.Job{Unconfined: k.Unconfined, Tripwire: true})
		readsVariable := !k.Unconfined && slices.ContainsFunc([]string{"Getenv", "LookupEnv", "Environ"}, k.master.mentions)
		if result.tripped || readsVariable && result.Verdict != Right {
			return fmt.Errorf("%s: the check of %q, or its model answer, needs a file, the network, another process or an environment variable, "+
				"and answers are kept from those. Put its data in a cell. Or use --unconfined, which gives students' code your rights", k.master.Path, e.Title)
		}
		return k.expect("the model answer to", e, result, Right)
	})
}

// expect holds something of the master's own to the verdict that it must get.
func (k *Marker) expect(what string, e Exercise, got Result, want Verdict) error {
	why := got.Message
	switch {
	case got.Verdict == want:
		return nil
	case got.fault != nil:
		return fmt.Errorf("%s: could not try %s %q: %w", k.master.Path, what, e.Title, got.fault)
	case got.Verdict == Right:
		why = "Its check must call the function that students write."
	case got.Verdict == Timeout:
		why += " If not, --timeout allows it more time."
	case got.Verdict != Error:
		for _, shown := range got.Shown {
			why += shown.Text + "\n"
		}
	}
	return fmt.Errorf("%s: %s %q is marked %q, and should be %q:\n%s", k.master.Path, what, e.Title, got.Verdict, want, tools.Tail(why, 20))
}
