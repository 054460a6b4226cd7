package uitest

import (
	"strings"
	"testing"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/uitest/internal/driver"
)

// Mount shows a component in an otherwise empty page, until the test ends. Each
// of styles is the text of a stylesheet.
//
// It is for specs: tests in a file marked //go:build js, run by [Main]. They
// share one tab, so they cannot be parallel. Each mount has an engine of its own,
// and its end clears the browser's storage.
func Mount(t testing.TB, component app.UI, styles ...string) *Page {
	t.Helper()
	return MountFunc(t, func() app.UI { return component }, styles...)
}

// MountFunc is [Mount] for a controlled component. Render stands in for its
// owner: it runs again after each event, and after [Page.Update].
//
//	open := true
//	page := uitest.MountFunc(t, func() app.UI {
//		return &Dialog{Open: open, OnClose: func() { open = false }}
//	})
func MountFunc(t testing.TB, render func() app.UI, styles ...string) *Page {
	t.Helper()
	p := mount(t, chosenEngine(), styles)
	setFallback(p.stage.self)
	p.Update(func() { p.stage.render = render })
	return p
}

// MountRoute is [Mount] for the pages that app.Route and app.RouteWithRegexp have
// registered, starting at path. Links, Context.Navigate and [Page.Back] move
// between them. It always runs on the stock engine, since web/live has no router.
func MountRoute(t testing.TB, path string, styles ...string) *Page {
	t.Helper()
	p := mount(t, stockEngine, styles)
	setFallback(nil)
	p.stage.run(func() { p.stage.body.Navigate(path) })
	p.Settle()
	return p
}

// occupied is set while a spec has the tab.
var occupied bool

func mount(t testing.TB, engine string, styles []string) *Page {
	t.Helper()
	p := newPage(t, ownTab(t))
	if occupied {
		t.Fatal("a component is already mounted: Close its page first")
	}
	s := &stage{ready: make(chan struct{})}
	p.must("start the engine", s.start(engine))
	occupied, p.stage, p.start = true, s, p.log()
	t.Cleanup(p.Close)
	app.Window().GetElementByID("uitest-styles").Set("textContent", strings.Join(styles, "\n"))
	return p
}

// Update runs change on go-app's goroutine, as an event handler would run, and
// waits for the render that follows. It is how a spec plays the backend.
//
// A component that was given to [Mount], or that a route made, is drawn again. Its
// OnUpdate runs if change has set an exported field.
func (p *Page) Update(change func()) {
	p.t.Helper()
	if p.stage == nil || p.final != nil {
		p.t.Fatal("Update is for a page that is mounted")
	}
	p.must("update", p.stage.update(change))
	p.Settle()
}

// unmount leaves the tab as the next spec expects it.
func (p *Page) unmount() {
	p.t.Helper()
	p.stage.clear()
	occupied = false
	// The pointer's move waits for a frame too, so they share one.
	parked := make(chan error, 1)
	go func() { parked <- p.tab.Input(append(p.held, driver.Event{Kind: driver.MouseMove})) }()
	p.Settle()
	p.must("let go, and park the pointer", <-parked)
	if p.emulation != driver.Desktop {
		p.must("reset the viewport", p.tab.Emulate(driver.Desktop))
	}
	origin := p.Eval("uitestReset(), location.origin").String()
	p.Protocol("Storage.clearDataForOrigin", map[string]any{"origin": origin, "storageTypes": "cookies,indexeddb,cache_storage,file_systems"})
}
