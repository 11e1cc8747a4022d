package check

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/scripts/internal/notebook"
)

// difference shows where two runs of a cell first differ, or returns "".
// Printed text and displays are compared apart, as the kernel sends them by
// two channels, in no fixed order.
func difference(saved, fresh []notebook.Output) string {
	if diff := savedFailure(saved); diff != "" {
		return diff
	}
	if diff := textDifference("stdout", overstrike(stream(saved, "stdout")), overstrike(stream(fresh, "stdout"))); diff != "" {
		return diff
	}
	saved, fresh = displays(saved), displays(fresh)
	for i := range min(len(saved), len(fresh)) {
		was, now := saved[i].Data(), fresh[i].Data()
		// Plain text first: it is the easier to read.
		for _, media := range slices.Concat([]string{"text/plain"}, slices.Sorted(maps.Keys(now)), slices.Sorted(maps.Keys(was))) {
			if diff := textDifference(fmt.Sprintf("display %d, %s", i+1, media), content(media, was), content(media, now)); diff != "" {
				return diff
			}
		}
	}
	if len(saved) != len(fresh) {
		return fmt.Sprintf("displays: %d saved, %d now", len(saved), len(fresh))
	}
	return ""
}

// savedFailure says so if a cell that now passes was saved after it had failed.
func savedFailure(saved []notebook.Output) string {
	if cause, _ := diagnose(saved); cause != "" {
		return "the saved output is an error, and the cell now passes"
	}
	return ""
}

func displays(outputs []notebook.Output) []notebook.Output {
	return slices.DeleteFunc(slices.Clone(outputs), isStream)
}

func content(media string, data map[string]any) string {
	if value, ok := data[media]; ok && strings.HasSuffix(media, "json") {
		text, _ := json.Marshal(value) // it came from JSON
		return string(text)
	}
	return notebook.Text(data[media])
}

func stream(outputs []notebook.Output, name string) string {
	var text strings.Builder
	for _, output := range outputs {
		if output.Type() == "stream" && output["name"] == name {
			text.WriteString(notebook.Text(output["text"]))
		}
	}
	return text.String()
}

// joinStreams gathers printed text where it began, as its pieces differ from run to run.
// A cell that passed has only notices on stderr, which are not kept.
func joinStreams(outputs []notebook.Output) []notebook.Output {
	joined := displays(outputs)
	if first := slices.IndexFunc(outputs, isStream); stream(outputs, "stdout") != "" {
		text := notebook.Lines(overstrike(stream(outputs, "stdout")))
		joined = slices.Insert(joined, first, notebook.Output{"output_type": "stream", "name": "stdout", "text": text})
	}
	return joined
}

func isStream(o notebook.Output) bool { return o.Type() == "stream" }
func isError(o notebook.Output) bool  { return o.Type() == "error" }

// overstrike applies carriage returns and backspaces, as JupyterLab does before it saves.
func overstrike(text string) string {
	if !strings.ContainsAny(text, "\r\b") {
		return text
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		var shown []rune
		cursor := 0
		for _, r := range line {
			switch r {
			case '\r':
				cursor = 0
			case '\b':
				if cursor > 0 {
					cursor--
					shown = slices.Delete(shown, cursor, cursor+1)
				}
			default:
				shown = slices.Replace(shown, cursor, min(cursor+1, len(shown)), r)
				cursor++
			}
		}
		lines[i] = string(shown)
	}
	return strings.Join(lines, "\n")
}

func textDifference(what, was, now string) string {
	if was == now {
		return ""
	}
	at := 0
	for at < len(was) && at < len(now) && was[at] == now[at] {
		at++
	}
	start := strings.LastIndexByte(was[:at], '\n') + 1
	column := len([]rune(strings.ToValidUTF8(was[start:at], "")))
	excerpt := func(text string) string {
		if start == len(text) {
			return "(nothing)"
		}
		line, _, _ := strings.Cut(text[start:], "\n")
		return "`" + clip(line, column) + "`"
	}
	return fmt.Sprintf("%s, line %d, column %d\nsaved: %s\nnow:   %s",
		what, 1+strings.Count(was[:at], "\n"), column+1, excerpt(was), excerpt(now))
}

// clip shortens a line to the part around column.
func clip(line string, column int) string {
	const width = 90
	runes := []rune(line)
	if column > width*2/3 {
		runes = append([]rune("…"), runes[column-width/2:]...)
	}
	if len(runes) > width {
		runes = append(runes[:width], '…')
	}
	return string(runes)
}
