package demos

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/primitives"
)

// Actions is what a table's row has at either end.
type Actions struct {
	app.Compo
	Locale locales.Locale

	ticked bool
	picked string
}

// Render implements app.Composer.
func (d *Actions) Render() app.UI {
	t := messages.In(d.Locale)
	return column(
		row(
			&primitives.Checkbox{
				Name:     t.Get("actions.select"),
				Checked:  d.ticked,
				OnChange: func(ticked bool) { d.ticked = ticked },
			},
			&primitives.Menu{
				Key:      "report.pdf",
				Name:     t.Get("actions.name"),
				IconOnly: true,
				Items: []primitives.MenuItem{
					{Kind: primitives.Heading, Label: "report.pdf"},
					{Kind: primitives.Action, Value: "copy", Label: t.Get("actions.copy")},
					{Kind: primitives.Action, Value: "share", Label: t.Get("actions.share"), Disabled: true},
					{Kind: primitives.Separator},
					{Kind: primitives.Action, Value: "delete", Label: t.Get("delete"), Danger: true},
				},
				OnPick: func(value string) { d.picked = value },
			},
		),
		result(d.picked),
	)
}
