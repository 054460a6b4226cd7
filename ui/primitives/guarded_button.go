package primitives

import (
	"cmp"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
)

// GuardDelay is how long a GuardedButton ignores input.
const GuardDelay = 500 * time.Millisecond

// GuardedButton says yes to a question that appears unasked, and so might be
// timed to land under a click. It ignores key repeat, and any press that starts
// within GuardDelay of its mounting or of its window regaining the focus.
type GuardedButton struct {
	app.Compo

	Label    string
	Variant  Variant
	Disabled bool
	// Key starts the delay again whenever it changes.
	Key     string
	OnClick func()

	key   string
	armed bool
	// armsAt, and the start of the press under way, are on the clock of Event.timeStamp.
	armsAt, pressedAt float64
	continued         bool // that press is the rest of an earlier one
	timer             *time.Timer
	effects           dom.Effects
}

// OnUpdate implements app.Updater.
func (g *GuardedButton) OnUpdate(app.Context) {
	if g.timer != nil && g.Key != g.key {
		g.disarm()
	}
}

// OnMount implements app.Mounter.
func (g *GuardedButton) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	g.timer = time.AfterFunc(GuardDelay, func() {
		ctx.Dispatch(func(app.Context) { g.armed = true })
	})
	restart := func(app.Event) { ctx.Dispatch(func(app.Context) { g.disarm() }) }
	g.disarm()
	g.effects.Add(
		func() { g.timer.Stop() },
		dom.Listen(app.Window(), "focus", restart),
		dom.Listen(dom.Document(), "visibilitychange", restart),
	)
}

// OnDismount implements app.Dismounter.
func (g *GuardedButton) OnDismount() { g.effects.Undo() }

func (g *GuardedButton) disarm() {
	g.armed, g.key = false, g.Key
	g.armsAt = app.Window().Get("performance").Call("now").Float() + float64(GuardDelay.Milliseconds())
	g.timer.Reset(GuardDelay)
}

// Render implements app.Composer.
func (g *GuardedButton) Render() app.UI {
	return app.Elem("button").
		Class("il-button").
		Attr("type", "button").
		DataSet("variant", string(g.Variant)).
		Aria("disabled", dom.Flag(!g.armed)).
		Attr("disabled", dom.Flag(g.Disabled)).
		OnMouseDown(g.onPress).
		OnKeyDown(g.onPress).
		OnClick(g.onClick).
		Body(dom.Text(g.Label))
}

func (g *GuardedButton) onPress(ctx app.Context, e app.Event) {
	ctx.PreventUpdate()
	if key := dom.Key(e); key == "" || key == "Enter" || key == " " {
		// A run of clicks is one gesture, so only its first can count.
		g.pressedAt, g.continued = e.Get("timeStamp").Float(), !g.armed || dom.Repeat(e) || e.Get("detail").Int() > 1
	}
}

// onClick goes by when the input was made: a busy page delivers it late. A screen
// reader's click has no press.
func (g *GuardedButton) onClick(_ app.Context, e app.Event) {
	if began := cmp.Or(g.pressedAt, e.Get("timeStamp").Float()); g.armed && began >= g.armsAt && !g.continued && !g.Disabled {
		dom.Call(g.OnClick)
	}
	g.pressedAt, g.continued = 0, false
}
