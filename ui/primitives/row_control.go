package primitives

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
)

// rowControl keeps a control's focus and presses with its subject, when rows move.
type rowControl struct {
	// pressed is what the control was about when the mouse went down, until the click.
	pressed *string
}

func (r *rowControl) attach(control app.HTMLElem, kind, subject string) app.HTMLElem {
	return control.Attr(dom.Subject, dom.Either(subject == "", "", kind+" "+subject)).OnFocus(holdFocus).OnMouseDown(r.onMouseDown)
}

func holdFocus(ctx app.Context, _ app.Event) {
	ctx.PreventUpdate()
	dom.HoldFocus(ctx.JSSrc())
}

func (r *rowControl) onMouseDown(ctx app.Context, _ app.Event) {
	ctx.PreventUpdate()
	r.pressed = new(ctx.JSSrc().Call("getAttribute", dom.Subject).String())
}

// strayed reports whether a click began on another row.
func (r *rowControl) strayed(ctx app.Context, click app.Event) bool {
	pressed := r.pressed
	r.pressed = nil
	return pressed != nil && click.Get("detail").Int() > 0 && *pressed != ctx.JSSrc().Call("getAttribute", dom.Subject).String()
}

// contain keeps an event from the row.
func contain(ctx app.Context, e app.Event) {
	ctx.PreventUpdate()
	e.Call("stopPropagation")
}
