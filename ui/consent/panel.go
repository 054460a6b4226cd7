package consent

import (
	"context"
	"strings"
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
)

// Panel runs a plugin's page in a sandboxed frame, and gives that frame the one
// port that its calls travel over. While it cannot, it says why.
type Panel struct {
	app.Compo

	Plugin Plugin
	// Offline takes the frame away. Set it unless the host is known to be up: whatever
	// else has the panel's port could put its own code in the frame.
	Offline bool
	// Locale is also told to the plugin.
	Locale locales.Locale
	// MaxBody is the most bytes of a call that are read.
	MaxBody int
	// Relay carries a call of this plugin's to the host, and returns the result
	// as JSON. It is called on a goroutine of its own, and ctx ends when the
	// page that made the call has gone.
	Relay func(ctx context.Context, call Call) (result string, refusal *Refusal)

	ctx   app.Context
	stage stage
	// leave has the carrier give up on what it could not carry.
	leave bool
	// told is the language that the plugin's page was last told.
	told string

	listening, connection, waiting dom.Effects
}

// stage is how far a panel has got with opening.
type stage int

const (
	probing stage = iota
	carrying
	open
	unreachable
	// forbidden is a frame that the page's own policy does not allow.
	forbidden
	stuck
	// blocked is stuck because the browser denies the panel storage. Its page then can
	// store nothing that a later move would overwrite.
	blocked
)

// probeGrace is how long after its frame's load event a probe's message may come.
const probeGrace = 2 * time.Second

// CompoID implements app.DismountEnforcer. A frame's permissions are fixed when
// it loads, so a new frame is what grants the microphone, or ends a capture.
func (p *Panel) CompoID() string {
	return p.Plugin.ID + " " + p.Plugin.Panel + " " + p.allow() + " " + dom.Flag(p.Offline)
}

func (p *Panel) allow() string { return dom.Either(p.Plugin.Permissions[Microphone], "microphone", "") }

// OnMount implements app.Mounter.
func (p *Panel) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	p.ctx = ctx
	p.listening.Add(
		dom.Listen(app.Window(), "message", p.onMessage),
		dom.Listen(dom.Document(), "securitypolicyviolation", p.onViolation),
		dom.Capture(p.JSValue(), "load", p.onLoad),
	)
}

// OnUpdate implements app.Updater.
func (p *Panel) OnUpdate(app.Context) { p.tellLanguage() }

// OnDismount implements app.Dismounter.
func (p *Panel) OnDismount() {
	p.listening.Undo()
	p.connection.Undo()
	p.waiting.Undo()
}

// advance moves on from a stage, unless something else already has.
func (p *Panel) advance(from, to stage) {
	p.ctx.Dispatch(func(app.Context) {
		if p.stage == from {
			p.stage = to
			p.waiting.Undo()
		}
	})
}

// onLoad is all that a page hears of a frame that failed to load.
func (p *Panel) onLoad(app.Event) {
	if p.current() == probing {
		timer := time.AfterFunc(probeGrace, func() { p.advance(probing, unreachable) })
		p.waiting.Add(func() { timer.Stop() })
	}
}

func (p *Panel) onViolation(e app.Event) {
	if p.current() == probing && strings.HasPrefix(p.Plugin.Probe, e.Get("blockedURI").String()) {
		p.advance(probing, forbidden)
	}
}

// window returns that of the frame of a class, or null.
func (p *Panel) window(class string) app.Value {
	frame := p.JSValue().Call("querySelector", "."+class)
	if frame.IsNull() {
		return frame
	}
	return frame.Get("contentWindow")
}

func (p *Panel) onMessage(e app.Event) {
	is := func(class, message string) bool {
		return e.Get("data").Equal(app.ValueOf("interlock:"+message)) && !e.Get("source").IsNull() && e.Get("source").Equal(p.window(class))
	}
	switch {
	case is(probeFrame, "reached"):
		p.advance(probing, dom.Either(p.Plugin.Carrier == "", open, carrying))
	case is(carrierFrame, "carry"):
		p.window(probeFrame).Call("postMessage", e.Get("data"), p.Plugin.Origin, e.Get("ports"))
	case is(carrierFrame, "carried"):
		p.advance(carrying, open)
	case is(carrierFrame, "stuck"):
		p.advance(carrying, stuck)
	case is(probeFrame, "blocked"):
		p.advance(carrying, blocked)
	case is(pageFrame, "ready") && e.Get("origin").String() == p.Plugin.Origin:
		p.connection.Undo() // the frame has loaded another page
		channel := app.Window().Get("MessageChannel").New()
		p.connection.Add(serve(channel.Get("port1"), p.MaxBody, p.Relay))
		e.Get("source").Call("postMessage", "interlock:port", p.Plugin.Origin, []any{channel.Get("port2")})
		p.told = ""
		p.tellLanguage()
	}
}

func (p *Panel) tellLanguage() {
	if language := messages.Match(p.Locale.Lang); len(p.connection) > 0 && language != p.told {
		p.told = language
		p.window(pageFrame).Call("postMessage", map[string]any{"type": "interlock:language", "language": language}, p.Plugin.Origin)
	}
}

func (p *Panel) current() stage { return dom.Either(p.Plugin.Probe == "", open, p.stage) }
