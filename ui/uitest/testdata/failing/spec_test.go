//go:build js

package failing

import (
	"testing"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/uitest"
)

func TestPasses(t *testing.T) { uitest.Mount(t, app.Div()) }

func TestSkipped(t *testing.T) { t.Fatal("-skip did not reach the specs") }

func TestWrongName(t *testing.T) {
	page := uitest.Mount(t, app.Button().Text("Save"))
	page.Timeout = time.Millisecond
	page.Button("Send").Click()
}

func TestDisabled(t *testing.T) {
	page := uitest.Mount(t, app.Button().Text("Save").Disabled(true))
	page.Timeout = time.Millisecond
	page.Button("Save").Click()
}

func TestConsoleError(t *testing.T) {
	uitest.Mount(t, app.Div()).Eval(`console.error("something broke")`)
}

func TestInaccessible(t *testing.T) { uitest.Mount(t, app.Button()).ExpectAccessible() }

// The first count includes nodes that soon go, and which outnumber the leak.
func TestLeaks(t *testing.T) {
	page := uitest.Mount(t, app.Div())
	page.Timeout = time.Millisecond
	page.Eval(`void (window.kept = [], window.passing = Array.from({ length: 5 }, () => new Text()))`)
	page.ExpectNoLeak(3, func() { page.Eval(`void (kept.push(new Text()) > 2 && delete window.passing)`) })
}

func TestPanics(t *testing.T) {
	page := uitest.Mount(t, app.Button().Text("Boom").OnClick(func(app.Context, app.Event) { panic("in a handler") }))
	page.Button("Boom").Click()
}
