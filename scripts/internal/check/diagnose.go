package check

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/prunelab/prunelab/internal/cellwire"
	"github.com/prunelab/prunelab/internal/traceback"
	"github.com/prunelab/prunelab/scripts/internal/cell"
	"github.com/prunelab/prunelab/scripts/internal/notebook"
	"github.com/prunelab/prunelab/scripts/internal/tools"
)

// CauseStale is the cause of a [Failure] that an update would mend.
const CauseStale = "stale output"

const (
	causeCompile = "compile error"
	detailLines  = 12
)

var (
	colour     = regexp.MustCompile("\x1b\\[[0-9;]*m")
	kernelTemp = regexp.MustCompile(`\S*/gonb_[0-9a-f]+/`)
	exitLine   = regexp.MustCompile(`(?m)^(exit status \d+|signal: .*)\n?\z`)
	panicLine  = regexp.MustCompile(`(?m)^(panic|fatal error): .*`)
	cellSpot   = regexp.MustCompile(`^Cell\[(\d+)\]: Line (\d+)`)
	frameSpot  = regexp.MustCompile(`\[\[ Cell \[(\d+)\] Line (\d+) \]\].*`)
	sourceSpot = regexp.MustCompile(`(?m)^\S*\.go:\d+:\d+: `)
	guardsWord = regexp.MustCompile(`(?m)^((?:` + cellwire.TooMuch + `|` + cellwire.Waits + `)[^.]*)\. (.*)`)

	// These go to stderr, and are no failure: %%writefile's receipt, and the note below an audit of a faulty rule.
	notices = regexp.MustCompile(`(?m)^Cell contents (written|appended) to ".*"\.\n|^` + traceback.Heading + `\n(\S+\(\)\n(\t.*\n)+)+`)
)

// diagnose names what went wrong in a cell that ended with these outputs, if anything did.
// It gives a position as "In [3], line 7".
func diagnose(outputs []notebook.Output) (cause, detail string) {
	stderr := tidy(stream(outputs, "stderr"))
	if !slices.ContainsFunc(outputs, isError) {
		stderr = notices.ReplaceAllString(stderr, "")
	}
	exit := strings.TrimSpace(exitLine.FindString(stderr))
	said := strings.TrimSpace(frameSpot.ReplaceAllString(exitLine.ReplaceAllString(stderr, ""), "In [$1], line $2"))
	var raised notebook.Output
	if i := slices.IndexFunc(outputs, isError); i >= 0 {
		raised = outputs[i]
	}
	message := strings.TrimSpace(tidy(notebook.Text(raised["evalue"])))
	switch {
	case raised == nil && stderr == "":
		return "", ""
	case guardsWord.MatchString(said):
		word := guardsWord.FindStringSubmatch(said)
		return "the" + strings.TrimPrefix(word[1], "The"), word[2]
	case raised == nil && exit != "":
		return "a shell command failed (" + exit + ")", head(said)
	case raised == nil:
		// nbconvert passes these: an unknown %magic, a %test that matches nothing.
		return "wrote to stderr", head(said)
	case panicLine.MatchString(said):
		at := panicLine.FindStringIndex(said)
		return said[at[0]:at[1]], head(said[at[1]:])
	case exit == "" && sourceSpot.MatchString(message):
		return causeCompile, head(compilerMessage(raised))
	case exit == "":
		return "the kernel could not run it", head(message + "\n" + said)
	case said != "":
		// A failed check writes one line, then exits.
		last := strings.LastIndexByte(said, '\n') + 1
		return said[last:] + " (" + exit + ")", head(said[:last] + refusal(outputs, said[last:]))
	default:
		// A failing %test reports on stdout.
		return "failed (" + exit + ")", tools.Tail(tidy(stream(outputs, "stdout")), detailLines)
	}
}

// refusal finds why an exercise was refused, which the cell draws and does not print.
func refusal(outputs []notebook.Output, said string) string {
	for _, output := range displays(outputs) {
		for line := range strings.Lines(notebook.Text(output.Data()["text/plain"])) {
			if why, ok := strings.CutPrefix(strings.TrimSpace(line), "✗ "); ok && !strings.Contains(said, why) {
				return why
			}
		}
	}
	return ""
}

// unattemptedModel reports whether a cell tagged "answer" ran an exercise that still calls nb.Todo.
func unattemptedModel(saved notebook.Cell, outputs []notebook.Output) bool {
	return saved.IsAnswer() && slices.ContainsFunc(outputs, func(o notebook.Output) bool {
		return strings.HasSuffix(notebook.Text(o.Data()["text/plain"]), ": not attempted yet.")
	})
}

// compilerMessage gives positions in the cells, where it can, rather than in the file that GoNB makes of them.
func compilerMessage(raised notebook.Output) string {
	traceback, _ := raised["traceback"].([]any) // one entry for each line of the message
	var lines []string
	for i, line := range strings.Split(tidy(notebook.Text(raised["evalue"])), "\n") {
		if i < len(traceback) {
			if spot := cellSpot.FindStringSubmatch(notebook.Text(traceback[i])); spot != nil {
				line = sourceSpot.ReplaceAllString(line, fmt.Sprintf("In [%s], line %s: ", spot[1], spot[2]))
			}
		}
		if !strings.HasPrefix(line, "# gonb_") {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

// syntaxHint explains a syntax error, which GoNB finds itself. Any other compile error has its hint from the kernel.
func syntaxHint(source string) string {
	if err := (cell.Cell{Source: source}).Parse().Err; err != nil {
		return cell.Hint(source, *err)
	}
	return ""
}

// diagnoseUnended reads from nbconvert's log why it gave up on a cell.
func diagnoseUnended(log string, timeoutSeconds int) (cause, detail string) {
	switch {
	case strings.Contains(log, "Timeout waiting for IOPub output"):
		return "truncated output", "the cell ended, but not all of its output arrived: it may print too much"
	case strings.Contains(log, "CellTimeoutError"):
		return fmt.Sprintf("timeout after %d s", timeoutSeconds), "--timeout allows a cell more time"
	case strings.Contains(log, "DeadKernelError"):
		return "the kernel died", ""
	default:
		return "nbconvert stopped", tools.Tail(withoutTracebacks(log), detailLines)
	}
}

func tidy(text string) string {
	return kernelTemp.ReplaceAllString(colour.ReplaceAllString(text, ""), "")
}

func head(text string) string {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	if len(lines) > detailLines {
		lines = append(lines[:detailLines], "…")
	}
	return strings.Join(lines, "\n")
}
