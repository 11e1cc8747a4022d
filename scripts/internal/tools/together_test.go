package tools

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestTwoPartsRunAtOnceAndReportInOrder(t *testing.T) {
	var progress strings.Builder
	spoke, failure := make(chan struct{}), errors.New("no compiler")
	err := (&setup{progress: &progress}).together(t.Context(),
		func(_ context.Context, s *setup) error { <-spoke; fmt.Fprint(s.progress, "first "); return nil },
		func(_ context.Context, s *setup) error {
			fmt.Fprint(s.progress, "second")
			close(spoke)
			return failure
		})
	if progress.String() != "first second" || !errors.Is(err, failure) {
		t.Errorf("got %q, %v", &progress, err)
	}
}

func TestAFailureOfTheFirstPartStopsTheSecond(t *testing.T) {
	failure := errors.New("no network")
	err := new(setup).together(t.Context(),
		func(context.Context, *setup) error { return failure },
		func(ctx context.Context, _ *setup) error { <-ctx.Done(); return ctx.Err() })
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
}
