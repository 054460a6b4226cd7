package consent

import (
	"strings"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
	"github.com/interlock/interlock/ui/primitives"
)

// The classes of a panel's frames.
const (
	pageFrame    = "il-panel-page"
	probeFrame   = "il-panel-probe"
	carrierFrame = "il-panel-carrier"
)

// Render implements app.Composer.
func (p *Panel) Render() app.UI {
	stage := p.current()
	frame := func(shown bool, class, title, url, allow string) app.UI {
		return dom.When(shown && !p.Offline, func() app.UI {
			// allow-same-origin keeps the plugin's own origin, which a microphone needs.
			return app.Elem("iframe").
				Class(class).
				Attr("title", title).
				Attr("sandbox", "allow-scripts allow-same-origin allow-forms").
				Attr("allow", allow).
				Attr("src", url)
		})
	}
	return app.Div().Class("il-panel il-root").Body(
		frame(stage <= carrying, probeFrame, "", p.Plugin.Probe, ""),
		frame(stage == carrying, carrierFrame, "", p.Plugin.Carrier+dom.Either(p.leave, "#leave", ""), ""),
		frame(stage == open, pageFrame, p.Plugin.ID, p.Plugin.Panel, p.allow()),
		dom.When(stage != open || p.Offline, p.notice),
	)
}

func (p *Panel) notice() app.UI {
	t := messages.In(p.Locale)
	retry := &primitives.Button{Label: t.Get("panel.retry"), OnClick: p.onRetry}
	picture, state := icon.Problem, "failed"
	var text string
	var buttons []app.UI
	switch {
	case p.Offline:
		picture, text, state = icon.Plug, t.Get("panel.offline"), "offline"
	case p.stage == unreachable:
		origin := p.Plugin.Origin
		text, buttons = t.Get("panel.unreachable", "Port", origin[strings.LastIndexByte(origin, ':')+1:]), []app.UI{retry}
	case p.stage == forbidden:
		text, buttons = t.Get("panel.forbidden"), []app.UI{&primitives.Button{Label: t.Get("panel.reload"), OnClick: p.onReload}}
	case p.stage == stuck:
		text, buttons = t.Get("panel.stuck"), []app.UI{retry, &primitives.Button{Label: t.Get("panel.leave"), OnClick: p.onLeave}}
	case p.stage == blocked:
		text, buttons = t.Get("panel.blocked"), []app.UI{retry, &primitives.Button{Label: t.Get("panel.skip"), OnClick: p.onSkip}}
	default:
		picture, text, state = icon.Plug, t.Get("panel.opening"), "opening"
	}
	return app.Div().Class("il-panel-notice").DataSet("state", state).Body(
		picture.UI(),
		app.P().Role("status").Body(dom.Text(text)),
		app.Div().Body(buttons...),
	)
}

func (p *Panel) onRetry(app.Context, app.Event) { p.advance(p.stage, probing) }

func (p *Panel) onSkip(app.Context, app.Event) { p.advance(blocked, open) }

func (p *Panel) onLeave(ctx app.Context, e app.Event) {
	p.leave = true
	p.onRetry(ctx, e)
}

func (p *Panel) onReload(ctx app.Context, _ app.Event) { ctx.Reload() }
