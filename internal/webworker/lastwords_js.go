package webworker

import "strconv"

// The kernel shows last words only in place of a display, so an empty one holds their
// place. The cell's next view takes it over, and so the cell has the outputs that GoNB gives.
var (
	placeholder  string // its id, while it is there
	placeholders int
)

// SetLastWords leaves data to be shown if the cell ends, as it does without warning
// when its calls go too deep for the browser. With nil, it takes them back.
func SetLastWords(data map[string]any) {
	if !InKernel() || placeholder == "" && data == nil {
		return
	}
	if placeholder == "" {
		placeholders++
		placeholder = "last-words-" + strconv.Itoa(placeholders)
	}
	Display(placeholder, map[string]any{"text/html": "", "text/plain": ""}, data)
}
