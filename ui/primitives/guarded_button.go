package primitives

import (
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

	armed    bool
	armsAt   float64 // on the clock of Event.timeStamp
	tooEarly bool    // the press under way began before that
	timer    *time.Timer
	effects  dom.Effects
}

// CompoID implements app.DismountEnforcer.
func (g *GuardedButton) CompoID() string { return g.Key }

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
	g.armed = false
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

// early goes by when the input was made: a busy page delivers it late.
func (g *GuardedButton) early(e app.Event) bool {
	return !g.armed || e.Get("timeStamp").Float() < g.armsAt
}

func (g *GuardedButton) onPress(ctx app.Context, e app.Event) {
	ctx.PreventUpdate()
	// A run of clicks is one gesture, so only its first can count.
	g.tooEarly = g.early(e) || dom.Repeat(e) || e.Get("detail").Int() > 1
}

func (g *GuardedButton) onClick(_ app.Context, e app.Event) {
	if !g.tooEarly && !g.early(e) && !g.Disabled {
		dom.Call(g.OnClick)
	}
	g.tooEarly = false
}
