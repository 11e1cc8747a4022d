package stall

import "context"

type buttonKey struct{}

// AsButton marks a context as the one that the stop button cancels.
func AsButton(ctx context.Context) context.Context {
	return context.WithValue(ctx, buttonKey{}, ctx)
}

// ButtonPressed tells the stop button from a deadline, or from a cell's own cancel.
func ButtonPressed(ctx context.Context) bool {
	button, ok := ctx.Value(buttonKey{}).(context.Context)
	return ok && button.Err() != nil
}
