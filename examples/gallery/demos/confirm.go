package demos

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/primitives"
)

// Confirm puts an action behind a warning and a ticked box.
type Confirm struct {
	app.Compo
	Locale locales.Locale

	gate    primitives.Gate
	outcome string
}

// Render implements app.Composer.
func (d *Confirm) Render() app.UI {
	t := messages.In(d.Locale)
	return column(
		&primitives.Button{Label: t.Get("confirm.open"), OnClick: d.ask},
		d.gate.Bind(&primitives.RiskConfirmation{
			Title:            t.Get("confirm.title"),
			Description:      t.Get("confirm.warning"),
			AcknowledgeLabel: t.Get("confirm.acknowledge"),
			ConfirmLabel:     t.Get("delete"),
			Locale:           d.Locale,
		}),
		result(t.Get(d.outcome)),
	)
}

func (d *Confirm) ask(app.Context, app.Event) {
	d.gate.Open(func() { d.outcome = "confirm.done" })
}
