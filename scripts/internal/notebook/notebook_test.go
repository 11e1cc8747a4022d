package notebook

import (
	"strings"
	"testing"
)

const asJupyterWrites = `{
 "cells": [
  {
   "attachments": {},
   "cell_type": "markdown",
   "id": "intro",
   "metadata": {
    "tags": [
     "answer"
    ]
   },
   "source": [
    "a < b & é\n",
    "♛"
   ]
  }
 ],
 "metadata": {
  "unknown": [
   1.0,
   12345678901234567890
  ]
 },
 "nbformat": 4,
 "nbformat_minor": 5,
 "novelty": null
}
`

func TestARoundTripChangesNoByte(t *testing.T) {
	nb, err := Parse([]byte(asJupyterWrites))
	if err != nil {
		t.Fatal(err)
	}
	if cell := nb.Cells[0]; cell.Source() != "a < b & é\n♛" || cell.ID() != "intro" || !cell.HasTag("answer") || cell.HasTag("varies") {
		t.Errorf("misread %v", cell)
	}
	if got, err := nb.Marshal(); err != nil || string(got) != asJupyterWrites {
		t.Errorf("got %v and\n%s", err, got)
	}
}

func TestParseNamesTheFault(t *testing.T) {
	for input, want := range map[string]string{
		"":                               "line 1: unexpected end",
		"{\n\n<<<<<<< HEAD\n":            "line 3: invalid character '<'",
		asJupyterWrites + "}":            "after top-level value",
		"[]":                             "not a JSON object",
		"null":                           `no "nbformat"`,
		`{"nbformat": 3}`:                "nbformat 3",
		`{"nbformat": 4}`:                `no "cells"`,
		`{"nbformat": 4, "cells": [17]}`: "cell 1 lacks",
	} {
		if _, err := Parse([]byte(input)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", input, err, want)
		}
	}
}
