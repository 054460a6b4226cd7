package demos

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/primitives"
)

// TypeName also asks for the name of what is about to go.
type TypeName struct {
	app.Compo
	Locale locales.Locale

	gate           primitives.Gate
	typed, outcome string
}

const database = "orders-prod"

// Render implements app.Composer.
func (d *TypeName) Render() app.UI {
	t := messages.In(d.Locale)
	return column(
		&primitives.Button{Label: t.Get("name.open"), OnClick: d.ask},
		d.gate.Bind(&primitives.RiskConfirmation{
			Title:       t.Get("name.title", "Name", database),
			Description: t.Get("name.warning"),
			Body: app.Label().Class("il-stack").Body(
				app.Text(t.Get("name.type", "Name", database)),
				app.Input().Class("il-input").OnInput(d.ValueTo(&d.typed)),
			),
			Incomplete:       d.typed != database,
			InitialFocus:     primitives.FocusBody,
			AcknowledgeLabel: t.Get("confirm.acknowledge"),
			ConfirmLabel:     t.Get("delete"),
			Locale:           d.Locale,
		}),
		result(t.Get(d.outcome)),
	)
}

func (d *TypeName) ask(app.Context, app.Event) {
	d.typed = ""
	d.gate.Open(func() { d.outcome = "confirm.done" })
}
