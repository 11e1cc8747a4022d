package outfile

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var pageStamp = regexp.MustCompile(`<!-- prunelab wrote ([0-9a-f]+) of ([0-9a-f ]*)-->`)

// StampPage puts a stamp in the head of an HTML page, in place of any that it has.
func StampPage(page []byte, origin Origin) []byte {
	before, after, _ := bytes.Cut(unstamped(page), []byte("<head>"))
	stamp := fmt.Appendf(nil, "<head><!-- prunelab wrote %s of %s -->", pageDigest(page), strings.Join(origin, " "))
	return slices.Concat(before, stamp, after)
}

// PageStamp reads what [StampPage] wrote.
func PageStamp(page []byte) (Stamp, bool) {
	found := pageStamp.FindSubmatch(page)
	if found == nil {
		return Stamp{}, false
	}
	return Stamp{Origin: strings.Fields(string(found[2])), Changed: string(found[1]) != pageDigest(page)}, true
}

func unstamped(page []byte) []byte { return pageStamp.ReplaceAll(page, nil) }

// pageDigest ignores line ends, which git may change.
func pageDigest(page []byte) string {
	return digest(bytes.ReplaceAll(unstamped(page), []byte("\r"), nil))
}
