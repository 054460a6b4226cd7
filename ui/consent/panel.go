package consent

import (
	"context"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
)

// Panel runs a plugin's page in a sandboxed frame, and gives that frame the one
// port that its calls travel over.
type Panel struct {
	app.Compo

	Plugin Plugin
	// MaxBody is the most bytes of a call that are read.
	MaxBody int
	// Relay carries a call of this plugin's to the host, and returns the result
	// as JSON. It is called on a goroutine of its own, and ctx ends when the
	// page that made the call has gone.
	Relay func(ctx context.Context, call Call) (result string, refusal *Refusal)

	listening, connection dom.Effects
}

// CompoID implements app.DismountEnforcer. A frame's permissions are fixed when
// it loads, so a new frame is what grants the microphone, or ends a capture.
func (p *Panel) CompoID() string { return p.Plugin.ID + " " + p.Plugin.Panel + " " + p.allow() }

func (p *Panel) allow() string { return dom.Either(p.Plugin.Permissions[Microphone], "microphone", "") }

// OnMount implements app.Mounter.
func (p *Panel) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	p.listening.Add(dom.Listen(app.Window(), "message", p.onMessage))
}

// OnDismount implements app.Dismounter.
func (p *Panel) OnDismount() {
	p.listening.Undo()
	p.connection.Undo()
}

// Render implements app.Composer.
func (p *Panel) Render() app.UI {
	// allow-same-origin keeps the plugin's own origin, which a microphone needs.
	return app.Elem("iframe").
		Class("il-panel").
		Attr("title", p.Plugin.ID).
		Attr("sandbox", "allow-scripts allow-same-origin allow-forms").
		Attr("allow", p.allow()).
		Attr("src", p.Plugin.Panel)
}

func (p *Panel) onMessage(e app.Event) {
	frame := p.JSValue().Get("contentWindow")
	if !e.Get("source").Equal(frame) || e.Get("origin").String() != p.Plugin.Origin || !e.Get("data").Equal(app.ValueOf("interlock:ready")) {
		return
	}
	p.connection.Undo() // the frame has loaded another page
	channel := app.Window().Get("MessageChannel").New()
	p.connection.Add(serve(channel.Get("port1"), p.MaxBody, p.Relay))
	frame.Call("postMessage", "interlock:port", p.Plugin.Origin, []any{channel.Get("port2")})
}
