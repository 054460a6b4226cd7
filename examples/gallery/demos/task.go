package demos

import (
	"context"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/primitives"
)

// Task confirms something that takes time, and fails every other try.
type Task struct {
	app.Compo
	Locale locales.Locale

	gate    primitives.Gate
	tries   int
	outcome string
}

// Render implements app.Composer.
func (d *Task) Render() app.UI {
	t := messages.In(d.Locale)
	return column(
		&primitives.Button{Label: t.Get("task.open"), OnClick: d.ask},
		d.gate.Bind(&primitives.RiskConfirmation{
			Title:            t.Get("task.title"),
			Description:      t.Get("task.warning"),
			AcknowledgeLabel: t.Get("task.acknowledge"),
			ConfirmLabel:     t.Get("task.confirm"),
			Locale:           d.Locale,
			InitialFocus:     primitives.FocusAcknowledge,
		}),
		result(t.Get(d.outcome)),
	)
}

func (d *Task) ask(app.Context, app.Event) {
	d.outcome = ""
	d.gate.OpenContext(func(context.Context) error {
		roundTrip()
		if d.tries++; d.tries%2 == 1 {
			return messages.Text("failure").Err()
		}
		return nil
	}, func() { d.outcome = "task.done" })
}
