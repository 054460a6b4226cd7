package demos

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/primitives"
)

// Dialog is a Modal that follows one boolean.
type Dialog struct {
	app.Compo
	Locale locales.Locale

	open bool
}

// Render implements app.Composer.
func (d *Dialog) Render() app.UI {
	t := messages.In(d.Locale)
	return row(
		&primitives.Button{
			Label:   t.Get("dialog.open"),
			OnClick: func(app.Context, app.Event) { d.open = true },
		},
		&primitives.Modal{
			Open:        d.open,
			Title:       t.Get("dialog.title"),
			Description: t.Get("dialog.description"),
			Locale:      d.Locale,
			Footer: primitives.Actions(&primitives.Button{
				Label:     t.Get("done"),
				Variant:   primitives.Primary,
				AutoFocus: true,
				OnClick:   func(app.Context, app.Event) { d.open = false },
			}),
			OnClose: func() { d.open = false },
		},
	)
}
