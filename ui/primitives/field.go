package primitives

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
)

// Field lays out one setting: its title and description, then its control. The
// control still needs an accessible name of its own.
func Field(title, description string, control app.UI) app.UI {
	return app.Div().Class("il-setting il-root").Body(
		app.Div().Class("il-item-text").Body(
			app.Elem("span").Class("il-item-label").Body(dom.Text(title)),
			app.Elem("span").Class("il-item-detail").Body(dom.Text(description)),
		),
		control,
	)
}
