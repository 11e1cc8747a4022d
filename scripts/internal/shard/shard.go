// Package shard is the stored form of a count's result, and adds up the parts of one count.
package shard

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// Format is the version of Result's JSON. It changes only if a key changes its meaning.
const Format = 1

// A Result is what "prunelab count --json" prints. A whole count is shard 1 of 1.
type Result struct {
	Format    int    `json:"format"`
	N         int    `json:"n"`
	Shard     int    `json:"shard"`
	Shards    int    `json:"shards"`
	Split     string `json:"split"`
	Solutions int64  `json:"solutions"`
	Nodes     int64  `json:"nodes"`
	SIMD      string `json:"simd"`
	Finished  bool   `json:"finished"`
}

// A Part is a result, and the name of the file that it came from.
type Part struct {
	Result
	Source string
}

// Parse reads the results in a file's text: one, or several in a row.
func Parse(source string, text []byte) ([]Part, error) {
	var parts []Part
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(text, []byte("\ufeff"))))
	for {
		var raw json.RawMessage
		err := decoder.Decode(&raw)
		switch {
		case errors.Is(err, io.EOF) && len(parts) == 0:
			return nil, fmt.Errorf("%s is empty: its count is still running, or was killed", source)
		case errors.Is(err, io.EOF):
			return parts, nil
		case errors.Is(err, io.ErrUnexpectedEOF):
			return nil, fmt.Errorf("%s ends in the middle of a result", source)
		case err != nil || raw[0] != '{':
			return nil, fmt.Errorf(`%s holds text that is not a result of "prunelab count --json"`, source)
		}
		result, err := decode(raw)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", source, err)
		}
		parts = append(parts, Part{result, source})
	}
}

func decode(object []byte) (Result, error) {
	var keys map[string]any
	if err := json.Unmarshal(object, &keys); err != nil {
		return Result{}, err
	}
	if format, ok := keys["format"].(float64); ok && format != Format {
		return Result{}, fmt.Errorf("the result has format %v, but this prunelab reads format %d", format, Format)
	}
	// A key left out would read as 0, and make the total silently wrong.
	for _, key := range []string{"format", "n", "shard", "shards", "split", "solutions", "nodes", "finished"} {
		if keys[key] == nil {
			return Result{}, fmt.Errorf(`no %q key, so this is not a result of "prunelab count --json"`, key)
		}
	}
	var r Result
	if err := json.Unmarshal(object, &r); err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return Result{}, fmt.Errorf("%q cannot be %s", wrong.Field, wrong.Value)
		}
		return Result{}, err
	}
	switch {
	case r.N < 1:
		return Result{}, fmt.Errorf("n cannot be %d", r.N)
	case r.Shard < 1 || r.Shard > r.Shards:
		return Result{}, fmt.Errorf("there is no shard %d/%d", r.Shard, r.Shards)
	case r.Solutions < 0 || r.Nodes < 0:
		return Result{}, errors.New("a count cannot be negative")
	}
	return r, nil
}
