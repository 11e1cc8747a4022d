package nb

import (
	"fmt"
	"os"
	"reflect"
	"slices"

	"github.com/prunelab/prunelab/internal/cellwire"
	"github.com/prunelab/prunelab/pkg/search"
	"github.com/prunelab/prunelab/pkg/view"
)

// Check shows a claim beside the value that was computed, and fails the cell
// if they differ. Slices and structs are compared by their contents, and floats
// exactly: for a rounded figure use [CheckThat]. Of long values, it says where
// they first differ.
func Check[T any](what string, claimed, computed T) {
	same := equal(reflect.ValueOf(claimed), reflect.ValueOf(computed))
	claim, value := view.Format(claimed), view.Format(computed)
	if !same {
		var where string
		if claim, value, where = tellApart(claimed, computed); where != "" {
			value += "." + where
		}
	}
	judge(same, fmt.Sprintf("%s: claimed %s, computed %s", what, claim, value))
}

// CheckThat is [Check] for a claim that is not an equality, such as "above
// 9,000". It shows the computed value, and fails the cell unless holds is true.
func CheckThat(claim string, computed any, holds bool) {
	judge(holds, fmt.Sprintf("%s: computed %s", claim, view.Format(computed)))
}

// CheckAudit shows a report as [view.Audit] does, and fails the cell unless
// the claim held at every size.
func CheckAudit[M comparable](report search.Report[M], drawer func(size int) func(search.Event[M]) view.Frame) {
	leaveIfNotAttempted()
	Show(view.Audit(report, drawer))
	if slices.ContainsFunc(report.Trials, func(t search.Trial[M]) bool { return t.Verdict != search.Held }) {
		fail(report.String())
	}
}

// Must returns value if err is nil. Otherwise it shows the error, without a
// stack trace, and fails the cell.
func Must[T any](value T, err error) T {
	if err != nil {
		judge(false, err.Error())
	}
	return value
}

func judge(ok bool, text string) {
	leaveIfNotAttempted()
	if !ok {
		leaveIfStopped(text)
	}
	Show(view.Verdict(ok, text))
	if !ok {
		fail(text)
	}
}

// leaveIfStopped keeps a partial count from being called a wrong one.
func leaveIfStopped(text string) {
	if stopped() {
		Show(view.Pending("Not checked, as the cell was stopped. " + text))
		fail("the cell was stopped")
	}
}

// fail ends the cell. The line on stderr is what a headless run reports.
func fail(cause string) {
	if checkingModel.Load() {
		cause = fmt.Sprintf("the model answer to “%s”: %s", *exerciseTitle.Load(), cause)
	}
	report(cellwire.Event{Kind: cellwire.Refused})
	fmt.Fprintln(os.Stderr, cellwire.CheckFailed, cause)
	os.Exit(1)
}
