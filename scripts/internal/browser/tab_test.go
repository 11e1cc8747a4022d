package browser

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

//go:embed testdata/probe.js
var probeScript string

// patience is only ever used up by a test that fails.
const patience = 90 * time.Second

// A tab is a page in the shared browser. Its methods end the test on an error.
type tab struct {
	t   testing.TB
	ctx context.Context

	mu       sync.Mutex
	requests []string
	errors   []string
}

func newTab(t testing.TB) *tab {
	t.Helper()
	needChromium(t)
	p := &tab{t: t}
	// A new window would cost Chromium over a second. With its focus emulated, a tab is drawn even behind another.
	ctx, closeTab := chromedp.NewContext(must(chromium())(t), chromedp.WithListener(p.record), chromedp.WithNewWindow(false))
	t.Cleanup(closeTab)
	t.Cleanup(p.photographFailure)
	p.ctx = ctx
	must(chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}))(t)
	p.resize(1024, 768)
	return p
}

// photographFailure leaves a screenshot, which "go test -artifacts" keeps.
func (p *tab) photographFailure() {
	if p.t.Failed() {
		if png, err := run(p, chromedp.CaptureScreenshot()); err == nil {
			_ = os.WriteFile(filepath.Join(p.t.ArtifactDir(), "failure.png"), png, 0o644)
		}
	}
}

func (p *tab) record(event any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		if !strings.HasPrefix(e.Request.URL, "data:") && !strings.HasPrefix(e.Request.URL, "blob:") {
			p.requests = append(p.requests, e.Request.URL)
		}
	case *runtime.EventExceptionThrown:
		p.errors = append(p.errors, fmt.Sprint(e.ExceptionDetails.Text, " ", e.ExceptionDetails.Exception))
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" || e.Type == "assert" {
			p.errors = append(p.errors, fmt.Sprintf("console.%s(%s)", e.Type, e.Args[0].Value))
		}
	case *log.EventEntryAdded:
		if e.Entry.Level == "error" {
			p.errors = append(p.errors, e.Entry.Text+" "+e.Entry.URL)
		}
	}
}

// noise lists the console's errors, and the requests for anything outside folder.
func (p *tab) noise(folder string) (found []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, url := range p.requests {
		if !strings.HasPrefix(url, folder) {
			found = append(found, "a request for "+url)
		}
	}
	for _, text := range p.errors {
		found = append(found, "a console error: "+text)
	}
	return found
}

func (p *tab) wantQuiet(folder string) {
	for _, noise := range p.noise(folder) {
		p.t.Errorf("%.400s", noise)
	}
}

func run[T any](p *tab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func (p *tab) do(action chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	must(run(p, action))(p.t)
}

func (p *tab) open(url string) {
	p.t.Helper()
	p.do(chromedp.Navigate(url))
	p.do(chromedp.Evaluate[chromedp.Void](probeScript))
}

func (p *tab) resize(width, height int64) {
	p.t.Helper()
	p.do(chromedp.EmulateViewport(width, height))
}

// emulate sets the medium, "screen" or "print", and the colour scheme.
func (p *tab) emulate(medium, scheme string) {
	p.t.Helper()
	must(chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Media: medium, Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	}))(p.t)
}

// eval returns the value of a JavaScript expression, which may be a promise.
func eval[T any](p *tab, format string, args ...any) T {
	p.t.Helper()
	script := fmt.Sprintf(format, args...)
	value, err := run(p, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatalf("%s: %v", script, err)
	}
	return value
}

// waitFor polls a JavaScript expression until it is truthy. It may throw until then.
func (p *tab) waitFor(format string, args ...any) {
	p.t.Helper()
	p.waitUpTo(patience, format, args...)
}

func (p *tab) waitUpTo(limit time.Duration, format string, args ...any) {
	p.t.Helper()
	script := fmt.Sprintf(format, args...)
	// A long wait asks less often, and leaves the processor to what it waits for.
	for start := time.Now(); ; time.Sleep(min(50*time.Millisecond+time.Since(start)/50, time.Second)) {
		ok, err := run(p, chromedp.Evaluate[bool]("Boolean("+script+")"))
		if ok {
			return
		}
		if time.Since(start) > limit {
			p.t.Fatalf("waited in vain for %s (error: %v)", script, err)
		}
	}
}

// wantNone reports each fault in the list that a JavaScript expression gives.
func (p *tab) wantNone(where, script string) {
	p.t.Helper()
	for _, fault := range eval[[]string](p, "%s", script) {
		p.t.Errorf("%s: %s", where, fault)
	}
}

func (p *tab) press(keys ...string) {
	p.t.Helper()
	p.pressWith(0, keys...)
}

// pressWith sends a key's text with its keydown, as a keyboard does. Chromedp sends it apart, so it is typed
// even if the page has taken the key: an Enter that comes late picks a completion, and then adds a line too.
func (p *tab) pressWith(modifiers kb.Modifier, keys ...string) {
	p.t.Helper()
	for _, key := range strings.Join(keys, "") {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		if i := slices.IndexFunc(events, func(e *input.DispatchKeyEventParams) bool { return e.Type == kb.KeyChar }); i >= 0 && modifiers&^kb.ModifierShift == 0 {
			down.Text, down.UnmodifiedText = events[i].Text, events[i].UnmodifiedText
		}
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			event.Modifiers |= int64(modifiers)
			p.do(chromedp.Func(func(ctx context.Context, target *chromedp.Target) error {
				_, err := cdp.Call(ctx, target, input.DispatchKeyEvent, *event)
				return err
			}))
		}
	}
}

// click uses the real mouse on the element that a JavaScript expression gives.
func (p *tab) click(format string, args ...any) {
	p.t.Helper()
	at := eval[[2]float64](p, "probe.aimAt(%s)", fmt.Sprintf(format, args...))
	p.do(chromedp.MouseEvent("mouseMoved", at[0], at[1])) // a menu takes the item that the mouse is over
	p.do(chromedp.MouseClickXY(at[0], at[1]))
}
