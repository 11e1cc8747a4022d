package nb

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/prunelab/prunelab/internal/digits"
	"github.com/prunelab/prunelab/pkg/view"
)

// CheckAll is [CheckAnswer] for a list of results that may come in any order.
// It is silent if yours has each of right's results, as often as right has it.
// Otherwise it names a few that are missing, extra or repeated, and refuses as
// [Refuse] does. If results seem to have overwritten each other, it says so.
//
// Results are compared by their contents, through pointers. A nil slice or map
// is the same as an empty one. The order within a result counts.
func CheckAll[T any](question string, yours, right []T, pictures ...view.View) {
	leaveIfNotAttempted()
	var missing, extra, repeated []*resultCount
	for _, c := range countResults(yours, right) {
		switch {
		case len(c.yours) < c.right:
			missing = append(missing, c)
		case c.right == 0:
			extra = append(extra, c)
		case len(c.yours) > c.right:
			repeated = append(repeated, c)
		}
	}
	if len(missing)+len(extra)+len(repeated) == 0 {
		return
	}
	why := fmt.Sprintf("%s Your code gave %s, and the right answer has %s.", asSentence(question), digits.Count(len(yours), "result"), digits.Group(len(right)))
	why += aFew("Missing", missing) + aFew("Extra", extra) + aFew("Repeated", repeated)
	// Copies would not change the number of results, so sharing cannot explain a wrong number.
	if len(yours) == len(right) {
		why += sharingAdvice(yours, append(extra, repeated...))
	}
	Refuse(strings.TrimSpace(why), pictures...)
}

// A resultCount is one result, and how often each answer has it.
type resultCount struct {
	result reflect.Value
	yours  []int // its places in the reader's answer
	right  int
}

// countResults keeps the order in which results are first met, so a report is the same on each run.
func countResults[T any](yours, right []T) (counts []*resultCount) {
	contents, byContent := newContents(), map[int]*resultCount{}
	countOf := func(result T) *resultCount {
		value := reflect.ValueOf(result)
		id := contents.id(value)
		if byContent[id] == nil {
			byContent[id] = &resultCount{result: value}
			counts = append(counts, byContent[id])
		}
		return byContent[id]
	}
	for _, result := range right {
		countOf(result).right++
	}
	for i, result := range yours {
		c := countOf(result)
		c.yours = append(c.yours, i)
	}
	return counts
}

// aFew writes a sentence with the first few results, and how many more there are.
func aFew(label string, counts []*resultCount) string {
	const few, longest = 3, 160
	if len(counts) == 0 {
		return ""
	}
	var texts []string
	for _, c := range counts[:min(few, len(counts))] {
		text := writeResult(c.result, 0)
		if runes := []rune(text); len(runes) > longest {
			text = string(runes[:longest/2]) + "…" + string(runes[len(runes)-longest/2:])
		}
		if text == "[]" {
			text = "the empty list []" // "Missing: []" would read as if nothing were missing
		}
		switch times := digits.Count(len(c.yours), "time"); {
		case c.right > 1:
			text += fmt.Sprintf(" (%s, not %s)", times, digits.Group(c.right))
		case len(c.yours) > 1:
			text += " (" + times + ")"
		}
		texts = append(texts, text)
	}
	if len(counts) > few {
		texts = append(texts, "and "+digits.Group(len(counts)-few)+" more")
	}
	return " " + label + ": " + strings.Join(texts, ", ") + "."
}

// sharingAdvice is empty unless one of the wrong results shares its storage with another result.
func sharingAdvice[T any](yours []T, wrong []*resultCount) string {
	storages, users := make([]string, len(yours)), map[string]int{}
	for i, result := range yours {
		storages[i] = storageOf(reflect.ValueOf(result))
		users[storages[i]]++
	}
	for _, c := range wrong {
		for _, i := range c.yours {
			if storages[i] == "" || users[storages[i]] == 1 {
				continue
			}
			remedy := "Keep a copy of each, made with slices.Clone."
			switch kind := c.result.Kind(); {
			case kind == reflect.Map:
				remedy = "Keep a copy of each, made with maps.Clone."
			case kind == reflect.Pointer:
				remedy = "Keep a pointer to a new copy of each."
			case kind != reflect.Slice || c.result.Type().Elem().Kind() == reflect.Slice:
				remedy = "Keep a copy of each, and copy what is inside it too, with slices.Clone or maps.Clone."
			}
			return " Your results share their storage, so a later move changes one that was already kept. " + remedy
		}
	}
	return ""
}

// storageOf names the memory that holds a result's values. It is empty if assignment copies them all.
func storageOf(result reflect.Value) string {
	if result.Kind() == reflect.Pointer && !result.IsNil() {
		return fmt.Sprint(result.Pointer())
	}
	return innermostStorage(result)
}

// innermostStorage looks inside slices, since a copy of a board may still share its rows.
// It passes over pointers, which mostly lead to what results may share, such as their graph.
func innermostStorage(v reflect.Value) string {
	var inner strings.Builder
	for _, part := range partsOf(v) {
		inner.WriteString(innermostStorage(part))
	}
	if inner.Len() == 0 && (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.Len() > 0 {
		return fmt.Sprint(v.Pointer(), " ")
	}
	return inner.String()
}
