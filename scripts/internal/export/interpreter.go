package export

import (
	"context"
	"errors"
	"fmt"
	"runtime/metrics"
	"time"

	"github.com/dop251/goja"
)

// The limits of one call. The first two count work, so a busy machine gives the same page as an idle one.
const (
	// A command that uses itself goes deeper without end. This is room for fractions nested 50 deep.
	maxCallDepth = 4000
	// The interpreter allocates at nearly every step, so this bounds the time as well as the memory.
	// Garbage counts too: a matrix of 20 × 20 subscripted letters takes about a third of it.
	maxAllocation = 2 << 30
	// This is for a loop that allocates nothing.
	maxDuration = 2 * time.Minute
)

var (
	errTooDeep     = errors.New("it nests too deeply, as when a command uses itself")
	errTooMuchWork = errors.New("it takes too much work to draw")
)

// An interpreter runs JavaScript that might never end.
type interpreter struct {
	vm            *goja.Runtime
	maxAllocation uint64
	maxDuration   time.Duration
}

func newInterpreter() *interpreter {
	vm := goja.New()
	vm.SetMaxCallStackSize(maxCallDepth)
	return &interpreter{vm, maxAllocation, maxDuration}
}

// call returns the text that a global function gives or promises, or an error if it passes a limit.
// When ctx ends, call returns at once, and the interpreter must not be used again.
func (in *interpreter) call(ctx context.Context, function string, args ...any) (string, error) {
	type result struct {
		text string
		err  error
	}
	done, start, allocatedBefore := make(chan result, 1), time.Now(), allocated()
	in.vm.ClearInterrupt()
	go func() {
		text, err := in.callUnwatched(function, args)
		done <- result{text, err}
	}()
	for tick := time.Tick(10 * time.Millisecond); ; {
		select {
		case r := <-done:
			return r.text, r.err
		case <-ctx.Done():
			// Waiting could take long, as nothing interrupts a built-in function.
			in.vm.Interrupt(ctx.Err())
			return "", ctx.Err()
		case <-tick:
			if allocated()-allocatedBefore > in.maxAllocation || time.Since(start) > in.maxDuration {
				in.vm.Interrupt(errTooMuchWork)
			}
		}
	}
}

func (in *interpreter) callUnwatched(name string, args []any) (string, error) {
	var values []goja.Value
	for _, arg := range args {
		values = append(values, in.vm.ToValue(arg))
	}
	function, _ := goja.AssertFunction(in.vm.Get(name))
	value, err := function(goja.Undefined(), values...)
	switch {
	case errors.As(err, new(*goja.StackOverflowError)):
		return "", errTooDeep
	case errors.Is(err, errTooMuchWork):
		return "", errTooMuchWork // without the place in the script
	case err != nil:
		return "", err
	}
	promise, isPromise := value.Export().(*goja.Promise)
	if !isPromise {
		return value.String(), nil
	}
	// The interpreter settles every promise before it returns.
	if promise.State() != goja.PromiseStateFulfilled {
		return "", errors.New(fmt.Sprint(promise.Result()))
	}
	return promise.Result().String(), nil
}

// allocated counts the bytes that the whole process has ever asked for. An export does nothing else while it typesets.
func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
