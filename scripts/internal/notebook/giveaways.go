package notebook

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var pointsToAnswers = regexp.MustCompile(`(?i)\b(model|folded|hidden) answers?\b|\banswers? (is |are )?(below|follows?)\b|\b(unfold|reveal|see) the answers?\b`)

// guessGiveaways tags the cells that should be with-answers, and remarks on each. It leaves that to an author who has tagged any.
func (nb *Notebook) guessGiveaways() (remarks []string) {
	if !slices.ContainsFunc(nb.Cells, Cell.IsAnswer) || slices.ContainsFunc(nb.Cells, func(c Cell) bool { return c.HasTag(TagWithAnswers) }) {
		return nil
	}
	var (
		told        []string // the figures in the prose so far
		secrets     []string // those that only this section's answers hold
		answered    bool     // whether this section has had an answer in prose
		awaitsProof bool     // whether no output has followed that answer yet
	)
	for i, c := range nb.Cells {
		isProse, reason := c.Type() != "code", ""
		if !c.IsAnswer() && c.hasHeading() {
			secrets, answered, awaitsProof = nil, false, false
		}
		switch {
		case c.IsAnswer() && isProse:
			secrets = append(secrets, slices.DeleteFunc(figures(c.Source()), func(f string) bool { return slices.Contains(told, f) })...)
			answered, awaitsProof = true, true
		case c.IsAnswer(), calls(c.Source(), "Exercise"):
		case awaitsProof && len(c.Outputs()) > 0:
			reason, awaitsProof = "its output is the first after an answer", false
		case repeatsAny(c, secrets):
			reason = "it repeats a figure from an answer"
		case isProse && c.SlideType() == SpeakerNotes && !c.hasHeading() && (answered || nb.answerFollows(i)):
			reason = "it is a speaker note beside an answer"
		case isProse:
			told = append(told, figures(c.Source())...)
			if words := pointsToAnswers.FindString(c.Source()); words != "" {
				remarks = append(remarks, fmt.Sprintf("cell %d: it says %q, and this copy has none. Move that sentence to a cell tagged %s.", i+1, words, TagWithAnswers))
			}
		}
		if reason != "" {
			c.AddTag(TagWithAnswers)
			remarks = append(remarks, fmt.Sprintf("cell %d: taken as %s, since no cell has that tag and %s.", i+1, TagWithAnswers, reason))
		}
	}
	return remarks
}

func (nb *Notebook) answerFollows(i int) bool {
	return i+1 < len(nb.Cells) && nb.Cells[i+1].IsAnswer()
}

var figure = regexp.MustCompile(`\d+([,_]\d{3})*(\.\d+)?`)

// figures lists the numbers in text, without separators. One digit alone says too little.
func figures(text string) (found []string) {
	for _, number := range figure.FindAllString(text, -1) {
		if len(number) > 1 {
			found = append(found, strings.NewReplacer(",", "", "_", "").Replace(number))
		}
	}
	return found
}

// repeatsAny counts a decimal that goes on for more places, as 99.452 repeats 99.45.
func repeatsAny(c Cell, secrets []string) bool {
	text := c.Source()
	for _, output := range c.Outputs() {
		text += "\n" + Text(output["text"]) + Text(output.Data()["text/plain"])
	}
	return slices.ContainsFunc(figures(text), func(f string) bool {
		return slices.ContainsFunc(secrets, func(secret string) bool {
			return f == secret || strings.Contains(secret, ".") && strings.HasPrefix(f, secret)
		})
	})
}
