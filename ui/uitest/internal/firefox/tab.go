//go:build !js

package firefox

import (
	"encoding/json"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
	"github.com/interlock/interlock/ui/uitest/internal/webdriver"
)

type tab struct {
	browser  *browser
	context  string
	recorder driver.Recorder
}

// NewTab opens a window, since a tab in the background draws no frames.
func (b *browser) NewTab() (driver.Tab, error) {
	var created struct{ Context string }
	if err := b.conn.call("browsingContext.create", params{"type": "window"}, &created); err != nil {
		return nil, err
	}
	t := &tab{browser: b, context: created.Context}
	b.mu.Lock()
	b.tabs[t.context], b.active = t, t
	b.mu.Unlock()
	return t, t.Emulate(driver.Desktop)
}

// call sends a command about this tab.
func (t *tab) call(method string, in params, out any) error {
	in["context"] = t.context
	return t.browser.conn.call(method, in, out)
}

// activate gives the tab's window the focus, which only one can have.
func (t *tab) activate() error {
	t.browser.mu.Lock()
	was := t.browser.active
	t.browser.active = t
	t.browser.mu.Unlock()
	if was == t {
		return nil
	}
	return t.call("browsingContext.activate", params{}, nil)
}

func (t *tab) Protocol(command driver.Command) (result json.RawMessage, err error) {
	err = t.browser.conn.call(command.Method, command.Params, &result)
	return result, err
}

func (t *tab) Navigate(url string) error {
	if url == "" {
		return t.call("browsingContext.reload", params{"wait": "interactive"}, nil)
	}
	return t.call("browsingContext.navigate", params{"url": url, "wait": "interactive"}, nil)
}

func (t *tab) Input(events []driver.Event) error {
	if err := t.activate(); err != nil {
		return err
	}
	return webdriver.Input(t, events, func(source params) error {
		return t.call("input.performActions", params{"actions": []params{source}}, nil)
	})
}

func (t *tab) Emulate(e driver.Emulation) error {
	if e != (driver.Emulation{Width: e.Width, Height: e.Height}) {
		return webdriver.Unsupported("emulating media or the network")
	}
	return t.call("browsingContext.setViewport", params{"viewport": params{"width": e.Width, "height": e.Height}}, nil)
}

func (t *tab) Screenshot() ([]byte, error) {
	var shot struct{ Data []byte }
	err := t.call("browsingContext.captureScreenshot", params{}, &shot)
	return shot.Data, err
}

func (t *tab) Usage() (driver.Usage, error) {
	return driver.Usage{}, webdriver.Unsupported("counting nodes")
}

func (t *tab) Close() error { return t.call("browsingContext.close", params{}, nil) }
