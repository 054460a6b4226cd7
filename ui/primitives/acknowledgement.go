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
		app.Elem("input").
			Class("il-checkbox").
			Attr("type", "checkbox").
			Attr("checked", dom.Either(a.Checked, "true", "false")).
			Attr("disabled", dom.Flag(a.Disabled)).
			Attr("autofocus", dom.Flag(a.AutoFocus)).
			OnChange(a.onChange),
		dom.Text(a.Label),
	)
}

func (a *Acknowledgement) onChange(ctx app.Context, _ app.Event) {
	box := ctx.JSSrc()
	if !a.Disabled && a.OnChange != nil {
		a.OnChange(box.Get("checked").Bool())
	}
	// go-app writes the property only when Checked changes.
	ctx.Defer(func(app.Context) { box.Set("checked", a.Checked) })
}
