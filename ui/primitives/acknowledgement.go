package primitives

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
)

// Acknowledgement is the labelled checkbox of a RiskConfirmation, for a dialog
// that needs one among other things. It always shows Checked, whatever was clicked.
type Acknowledgement struct {
	app.Compo

	Label     string
	Checked   bool
	Disabled  bool
	AutoFocus bool
	OnChange  func(ticked bool)
}

// Render implements app.Composer.
func (a *Acknowledgement) Render() app.UI {
	return app.Elem("label").Class("il-acknowledge").Body(
		&Checkbox{Checked: a.Checked, Disabled: a.Disabled, AutoFocus: a.AutoFocus, OnChange: a.OnChange},
		dom.Text(a.Label),
	)
}
