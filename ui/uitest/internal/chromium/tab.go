//go:build !js

package chromium

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
)

type params = map[string]any

type tab struct {
	ctx      context.Context
	close    context.CancelFunc
	target   *chromedp.Target
	recorder driver.Recorder
	keyboard keyboard
	pressed  bool
	flushed  chan struct{}

	mu sync.Mutex
	// document ends when the page navigates, since Chromium never answers an
	// accessibility query that a navigation overtakes.
	document      context.Context
	leaveDocument context.CancelFunc
}

// NewTab opens a window, since a tab in the background draws no frames.
func (b *browser) NewTab() (driver.Tab, error) {
	t := &tab{keyboard: keyboard{}, flushed: make(chan struct{}, 1)}
	t.ctx, t.close = chromedp.NewContext(b.ctx, chromedp.WithNewWindow(true))
	t.nextDocument()
	if err := chromedp.Do(t.ctx); err != nil {
		return nil, err
	}
	t.target = chromedp.FromContext(t.ctx).Target
	return t, errors.Join(
		chromedp.Listen(t.ctx, t.record),
		t.call("Accessibility.enable", nil, nil),
		t.call("Runtime.addBinding", params{"name": flushBinding}, nil),
		t.call("Emulation.setFocusEmulationEnabled", params{"enabled": true}, nil),
		t.Emulate(driver.Desktop),
	)
}

func (t *tab) nextDocument() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.leaveDocument != nil {
		t.leaveDocument()
	}
	t.document, t.leaveDocument = context.WithCancel(t.ctx)
}

func (t *tab) call(method string, in params, out any) error {
	return t.callIn(t.ctx, method, in, out)
}

func (t *tab) callIn(ctx context.Context, method string, in, out any) error {
	ctx, cancel := context.WithTimeout(ctx, driver.CallTimeout)
	defer cancel()
	var result json.RawMessage
	if err := t.target.Call(ctx, method, in, &result); err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	if out == nil {
		return nil
	}
	return json.Unmarshal(result, out)
}

func (t *tab) Protocol(command driver.Command) (result json.RawMessage, err error) {
	err = t.callIn(t.ctx, command.Method, command.Params, &result)
	return result, err
}

// Bind implements driver.Binder.
func (t *tab) Bind(name string, answer func(request string) (script string)) error {
	return errors.Join(
		chromedp.Listen(t.ctx, func(event any) {
			if call, ok := event.(*runtime.EventBindingCalled); ok && call.Name == name {
				// The page may be gone by the time of the answer.
				go func() { _ = t.call("Runtime.evaluate", params{"expression": answer(call.Payload)}, nil) }()
			}
		}),
		t.call("Runtime.addBinding", params{"name": name}, nil),
	)
}

func (t *tab) Navigate(url string) error {
	ctx, cancel := context.WithTimeout(t.ctx, driver.CallTimeout)
	defer cancel()
	parsed := chromedp.Events(ctx, page.DomContentEventFired)
	if url == "" {
		if err := t.call("Page.reload", nil, nil); err != nil {
			return err
		}
	} else {
		var result struct{ LoaderID, ErrorText string }
		switch err := t.call("Page.navigate", params{"url": url}, &result); {
		case err != nil:
			return err
		case result.ErrorText != "":
			return errors.New(result.ErrorText)
		case result.LoaderID == "": // only the fragment changed
			return nil
		}
	}
	for _, err := range parsed {
		return err
	}
	return ctx.Err()
}

func (t *tab) Emulate(e driver.Emulation) error {
	feature := func(name string, on bool, yes, no string) params {
		if on {
			return params{"name": name, "value": yes}
		}
		return params{"name": name, "value": no}
	}
	return errors.Join(
		t.call("Emulation.setDeviceMetricsOverride", params{"width": e.Width, "height": e.Height, "deviceScaleFactor": 1, "mobile": false}, nil),
		t.call("Emulation.setEmulatedMedia", params{"features": []params{
			feature("prefers-color-scheme", e.Dark, "dark", "light"),
			feature("forced-colors", e.ForcedColors, "active", "none"),
			feature("prefers-reduced-motion", e.ReducedMotion, "reduce", "no-preference"),
		}}, nil),
		t.call("Network.emulateNetworkConditions", params{"offline": e.Offline, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}, nil),
	)
}

func (t *tab) Screenshot() ([]byte, error) {
	var shot struct{ Data []byte }
	err := t.call("Page.captureScreenshot", nil, &shot)
	return shot.Data, err
}

func (t *tab) Usage() (driver.Usage, error) {
	var counters struct{ Nodes, JSEventListeners int }
	err := errors.Join(t.call("HeapProfiler.collectGarbage", nil, nil), t.call("Memory.getDOMCounters", nil, &counters))
	return driver.Usage{Nodes: counters.Nodes, Listeners: counters.JSEventListeners}, err
}

func (t *tab) Close() error {
	t.close()
	return nil
}
