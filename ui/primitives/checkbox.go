package primitives

import (
	"cmp"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
)

// Checkbox is a box with no visible label, as in a table's row. It always shows
// Checked, whatever was clicked, which go-app's own does not once rows have moved.
// Its clicks and its Space do not reach the row.
type Checkbox struct {
	app.Compo

	// Key says what it is about, if its Name does not. When rows move, the focus
	// follows that, and a press that is under way ticks nothing.
	Key string
	// Name is its accessible name. In a label element it needs none.
	Name      string
	Checked   bool
	Disabled  bool
	AutoFocus bool
	OnChange  func(ticked bool)

	row rowControl
}

// Render implements app.Composer.
func (c *Checkbox) Render() app.UI {
	return c.row.attach(app.Elem("input"), "checkbox", cmp.Or(c.Key, c.Name)).
		Class("il-checkbox").
		Attr("type", "checkbox").
		Aria("label", c.Name).
		Attr("checked", dom.Either(c.Checked, "true", "false")).
		Attr("disabled", dom.Flag(c.Disabled)).
		Attr("autofocus", dom.Flag(c.AutoFocus)).
		OnClick(c.onClick).
		OnDblClick(contain).
		OnKeyDown(containSpace).
		OnChange(c.onChange)
}

func (c *Checkbox) onClick(ctx app.Context, e app.Event) {
	if contain(ctx, e); c.row.strayed(ctx, e) {
		e.PreventDefault()
	}
}

func containSpace(ctx app.Context, e app.Event) {
	if ctx.PreventUpdate(); dom.Key(e) == " " {
		e.Call("stopPropagation")
	}
}

func (c *Checkbox) onChange(ctx app.Context, _ app.Event) {
	box := ctx.JSSrc()
	if !c.Disabled && c.OnChange != nil {
		c.OnChange(box.Get("checked").Bool())
	}
	// go-app writes the property only when Checked changes.
	ctx.Defer(func(app.Context) { box.Set("checked", c.Checked) })
}
