// Package cellwire holds what a cell and the program that runs it agree on.
package cellwire

// A display of work in progress carries, under these media types, what should
// take its place if the cell dies. A crashed cell cannot tidy up after itself.
const (
	CutShortHTML = "text/x.prunelab.cut-short+html"
	CutShortText = "text/x.prunelab.cut-short"
)

// These open the last line of a cell that was ended for the size of its output,
// or because it waited for a reader in a run that has none.
const (
	TooMuch = "The cell prints too much"
	Waits   = "The cell waits for"
)

// CheckFailed opens the line that a failed check writes to standard error.
const CheckFailed = "check failed:"

// A program that is being marked finds ReportVariable set. It then writes each [Event]
// as a line of JSON on the descriptor ReportFile, since it may open no file.
const (
	ReportVariable = "PRUNELAB_REPORT"
	ReportFile     = 3
)

// An Event is something that happened in a program that is being marked.
type Event struct {
	Kind string `json:"kind"`
	HTML string `json:"html,omitempty"`
	Text string `json:"text,omitempty"`
}

// The kinds of event that package nb reports.
const (
	Displayed = "displayed"
	Refused   = "refused" // a check found the answer wrong
)
