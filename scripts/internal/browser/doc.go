// Package browser holds only tests. They drive Chromium through JupyterLab,
// the exported site and the decks, and assert on what it shows.
//
// With no chromium on PATH they are skipped, unless PRUNELAB_REQUIRE_BROWSER is set.
package browser
