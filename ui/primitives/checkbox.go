package primitives

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
)

// Checkbox is a box with no visible label, as in a table's row. It always shows
// Checked, whatever was clicked, which go-app's own does not once rows have moved.
type Checkbox struct {
	app.Compo

	// Name is its accessible name. In a label element it needs none.
	Name      string
	Checked   bool
	Disabled  bool
	AutoFocus bool
	OnChange  func(ticked bool)
}

// Render implements app.Composer.
func (c *Checkbox) Render() app.UI {
	return app.Elem("input").
		Class("il-checkbox").
		Attr("type", "checkbox").
		Aria("label", c.Name).
		Attr("checked", dom.Either(c.Checked, "true", "false")).
		Attr("disabled", dom.Flag(c.Disabled)).
		Attr("autofocus", dom.Flag(c.AutoFocus)).
		OnChange(c.onChange)
}

func (c *Checkbox) onChange(ctx app.Context, _ app.Event) {
	box := ctx.JSSrc()
	if !c.Disabled && c.OnChange != nil {
		c.OnChange(box.Get("checked").Bool())
	}
	// go-app writes the property only when Checked changes.
	ctx.Defer(func(app.Context) { box.Set("checked", c.Checked) })
}
