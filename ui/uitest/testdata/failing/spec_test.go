//go:build js

package failing

import (
	"os"
	"syscall/js"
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

func TestPanicsInAListener(t *testing.T) {
	page := uitest.Mount(t, app.Button().Text("Boom"))
	js.Global().Call("addEventListener", "click", js.FuncOf(func(js.Value, []js.Value) any { panic("in a listener") }))
	page.Button("Boom").Click()
}

func TestExits(*testing.T) { os.Exit(0) }

func TestReloads(t *testing.T) {
	page := uitest.Mount(t, app.Button().Text("Again").OnClick(func(ctx app.Context, _ app.Event) { ctx.Reload() }))
	page.Button("Again").Click()
	select {}
}

func TestPauses(t *testing.T) { uitest.Mount(t, app.Div()).Pause() }

func TestMisspeltRole(t *testing.T) { uitest.Mount(t, app.Div()).Role("buton").ExpectAbsent() }

func TestMisspeltProperty(t *testing.T) { uitest.Mount(t, app.Div()).Eval("document.hiden").Bool() }

type keyed struct {
	app.Compo
	Key string
}

func (k *keyed) CompoID() string { return k.Key }

func TestNewKey(t *testing.T) {
	k := &keyed{}
	uitest.Mount(t, k).Update(func() { k.Key = "next" })
}

func TestWrongElement(t *testing.T) {
	for name, try := range map[string]func(*uitest.Page){
		"unchecked":   func(p *uitest.Page) { p.CSS("label").ExpectUnchecked() },
		"value":       func(p *uitest.Page) { p.CSS("label").ExpectValue("") },
		"description": func(p *uitest.Page) { p.CSS("select").ExpectDescription("") },
		"option":      func(p *uitest.Page) { p.CSS("select").Choose("Off") },
		"files":       func(p *uitest.Page) { p.CSS("input").Upload(uitest.File{}, uitest.File{}) },
	} {
		t.Run(name, func(t *testing.T) {
			page := uitest.Mount(t, app.Raw(`<label><select aria-description="Hint"><option>On<option disabled>Off</select><input type="file"></label>`))
			page.Timeout = time.Millisecond
			try(page)
		})
	}
}

func TestAfterThePanics(t *testing.T) {
	uitest.Mount(t, app.Div()).Eval(`console.log("seen", {n: 1})`)
	t.Logf("chosen=%q other=%q", os.Getenv("SPEC_CHOSEN"), os.Getenv("SPEC_OTHER"))
}
