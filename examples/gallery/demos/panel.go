package demos

import (
	"context"
	"net/url"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/consent"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/primitives"
)

// Panel frames a plugin's page. A real one is served from an
// origin of its own, and its calls reach Relay.
type Panel struct {
	app.Compo
	Locale locales.Locale

	offline bool
}

// Render implements app.Composer.
func (d *Panel) Render() app.UI {
	// A frame's preferred colour scheme is that of the page around it.
	page := `<meta name="color-scheme" content="light dark">` +
		`<body style="font: 14px system-ui; margin: 16px">` +
		messages.In(d.Locale).Get("panel.text")
	panel := &consent.Panel{
		Plugin:  consent.Plugin{ID: "tidy", Panel: "data:text/html;charset=utf-8," + url.PathEscape(page)},
		Offline: d.offline,
		Locale:  d.Locale,
		MaxBody: 1 << 20,
		Relay: func(context.Context, consent.Call) (string, *consent.Refusal) {
			return "", &consent.Refusal{Code: "PERMISSION_DENIED"}
		},
	}
	return app.Div().Class("il-stack").Body(
		app.Div().Class("frame").Body(panel),
		primitives.Actions(&primitives.Button{
			Label:   messages.In(d.Locale).Get(dom.Either(d.offline, "panel.connect", "panel.disconnect")),
			OnClick: dom.Do(func() { d.offline = !d.offline }),
		}),
	)
}
