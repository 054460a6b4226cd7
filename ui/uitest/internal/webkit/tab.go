//go:build !js

package webkit

import (
	"encoding/json"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
	"github.com/interlock/interlock/ui/uitest/internal/webdriver"
)

type tab struct {
	browser *browser
	session
	handle string
	// inFrame says that the session's commands go to one of the tab's frames.
	inFrame  bool
	scripts  int
	recorder driver.Recorder
}

// NewTab opens a window, since a tab in the background draws no frames.
func (b *browser) NewTab() (driver.Tab, error) {
	t, err := b.newWindow()
	if err != nil {
		return nil, err
	}
	b.proxy.open(&t.recorder)
	return t, t.Emulate(driver.Desktop)
}

func (b *browser) newWindow() (*tab, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.current = nil
	if err := b.session.post("/window", params{"handle": b.first}, nil); err != nil {
		return nil, err
	}
	var created struct{ Handle string }
	err := b.session.post("/window/new", params{"type": "window"}, &created)
	return &tab{browser: b, session: b.session, handle: created.Handle}, err
}

// with runs commands against the tab's own document.
func (t *tab) with(commands func() error) error {
	b := t.browser
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.current != t || t.inFrame {
		if err := t.post("/window", params{"handle": t.handle}, nil); err != nil {
			return err
		}
		b.current, t.inFrame = t, false
	}
	return commands()
}

// Protocol posts to a path under the session, such as "/window/maximize".
func (t *tab) Protocol(command driver.Command) (result json.RawMessage, err error) {
	err = t.with(func() error { return t.post(command.Method, command.Params, &result) })
	return result, err
}

func (t *tab) Navigate(url string) error {
	return t.with(func() error {
		t.collectProblems()
		if url == "" {
			return t.post("/refresh", params{}, nil)
		}
		return t.post("/url", params{"url": url}, nil)
	})
}

// problems is a page's list of them. WebDriver cannot start it before the page's own
// scripts, so every script of the driver's begins with this.
const problems = `(window[Symbol.for("uitest.problems")] ??= (() => {
	const problems = [];
	for (const level of ["error", "warn"]) {
		const write = console[level];
		console[level] = (...parts) => { problems.push(parts.join(" ")); write(...parts) };
	}
	addEventListener("error", e => problems.push(e.message));
	addEventListener("unhandledrejection", e => problems.push(String(e.reason)));
	addEventListener("securitypolicyviolation", e => problems.push(e.violatedDirective + " blocked " + e.blockedURI));
	return problems;
})())`

func (t *tab) collectProblems() {
	var found []string
	_ = t.run("() => "+problems+".splice(0)", nil, &found) // it fails only between two documents
	for _, problem := range found {
		t.recorder.Problem(problem)
	}
}

// Emulate sizes the window, with room for its toolbar.
func (t *tab) Emulate(e driver.Emulation) error {
	if e != (driver.Emulation{Width: e.Width, Height: e.Height}) {
		return webdriver.Unsupported("emulating media or the network")
	}
	return t.with(func() error {
		var extra struct{ Width, Height int }
		if err := t.run(`() => ({width: outerWidth - innerWidth, height: outerHeight - innerHeight})`, nil, &extra); err != nil {
			return err
		}
		return t.post("/window/rect", params{"width": e.Width + extra.Width, "height": e.Height + extra.Height}, nil)
	})
}

func (t *tab) Screenshot() (png []byte, err error) {
	err = t.with(func() error { return t.get("/screenshot", &png) })
	return png, err
}

func (t *tab) Usage() (driver.Usage, error) {
	return driver.Usage{}, webdriver.Unsupported("counting nodes")
}

func (t *tab) Log() (driver.Log, error) {
	err := t.with(func() error {
		t.collectProblems()
		return nil
	})
	return t.recorder.Snapshot(), err
}

func (t *tab) Close() error {
	t.browser.proxy.close(&t.recorder)
	return t.with(func() error { return t.delete("/window") })
}
