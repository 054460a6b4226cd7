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
// share one tab, so they cannot be parallel.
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
	p := newPage(t, ownTab(t))
	p.must("start the engine", startEngine())
	if theStage.render != nil {
		t.Fatal("a component is already mounted: Close its page first")
	}
	p.mounted, p.start = true, p.log()
	t.Cleanup(p.Close)
	app.Window().GetElementByID("uitest-styles").Set("textContent", strings.Join(styles, "\n"))
	p.Update(func() { theStage.render = render })
	return p
}

// Update runs change on go-app's goroutine, as an event handler would run, and
// waits for the render that follows. It is how a spec plays the backend.
func (p *Page) Update(change func()) {
	p.t.Helper()
	if !p.mounted {
		p.t.Fatal("Update is for a page that Mount or MountFunc made")
	}
	theStage.run(func(app.Context) { change() })
	p.Settle()
}

// unmount leaves the tab as the next spec expects it.
func (p *Page) unmount() {
	p.t.Helper()
	p.Update(func() { theStage.render = nil })
	if p.emulation != driver.Desktop {
		p.must("reset the viewport", p.tab.Emulate(driver.Desktop))
	}
	p.must("park the pointer", p.tab.Input([]driver.Event{{Kind: driver.MouseMove}}))
	p.Eval("uitestReset")
}

// stage is the one root component. go-app's engine cannot stop, so it serves every spec.
type stage struct {
	app.Compo
	render  func() app.UI
	ctx     app.Context
	mounted chan struct{}
}

var theStage = &stage{mounted: make(chan struct{})}

func (s *stage) OnMount(ctx app.Context) {
	s.ctx = ctx
	close(s.mounted)
}

func (s *stage) Render() app.UI {
	return app.Div().Body(app.If(s.render != nil, func() app.UI { return s.render() }))
}

// run calls f on the engine's goroutine, and returns after the next render.
func (s *stage) run(f func(app.Context)) {
	done := make(chan struct{})
	s.ctx.Dispatch(func(ctx app.Context) {
		f(ctx)
		ctx.Defer(func(app.Context) { close(done) })
	})
	<-done
}

// flush waits for the renders that are due. It asks for none, which would hide
// a component's failure to ask.
func (s *stage) flush() { s.run(app.Context.PreventUpdate) }
