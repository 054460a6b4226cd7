package primitives

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
)

// Variant is a button's weight. The zero value is a plain outlined button.
type Variant string

const (
	// Primary is for the expected action.
	Primary Variant = "primary"
	// Danger is for an action that gives away access or destroys something.
	Danger Variant = "danger"
	// Quiet has no outline, for toolbars.
	Quiet Variant = "quiet"
)

// Button is a native button.
type Button struct {
	app.Compo

	Label string
	Icon  app.UI
	// IconOnly keeps Label for screen readers and the tooltip.
	IconOnly bool
	Variant  Variant
	Disabled bool
	// Busy shows a spinner and ignores input, but keeps the focus.
	Busy bool
	// Submit makes it submit its form.
	Submit bool
	// AutoFocus gives it the focus when its Modal opens.
	AutoFocus bool
	ID        string
	ClassName string
	OnClick   app.EventHandler
}

// Render implements app.Composer.
func (b *Button) Render() app.UI {
	iconName := dom.Either(b.IconOnly, b.Label, "")
	var content []app.UI
	if b.Busy {
		content = append(content, icon.Spinner.UI())
	} else if b.Icon != nil {
		content = append(content, b.Icon)
	}
	if !b.IconOnly {
		content = append(content, dom.Text(b.Label))
	}
	return app.Elem("button").
		Class("il-button", b.ClassName).
		ID(b.ID).
		Attr("type", dom.Either(b.Submit, "submit", "button")).
		DataSet("variant", string(b.Variant)).
		DataSet("icon-only", dom.Flag(b.IconOnly)).
		Title(iconName).
		Aria("label", iconName).
		Aria("disabled", dom.Flag(b.Busy)).
		Attr("disabled", dom.Flag(b.Disabled)).
		Attr("autofocus", dom.Flag(b.AutoFocus)).
		OnClick(b.onClick).
		Body(content...)
}

func (b *Button) onClick(ctx app.Context, e app.Event) {
	if b.Disabled || b.Busy {
		e.PreventDefault()
	} else if b.OnClick != nil {
		b.OnClick(ctx, e)
	}
}
