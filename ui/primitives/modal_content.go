package primitives

import (
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/ui/dom"
)

// fitContent keeps up with what a render has put in the dialog.
func (l *layer) fitContent() {
	l.linkForm()
	l.allowKeyboardScroll()
	l.revealAlert()
}

func (l *layer) content() app.Value { return l.dialog.Get("firstElementChild") }

// linkForm gives the footer's submit buttons to the body's form, so that Enter in
// a field and the browser's validation work as well.
func (l *layer) linkForm() {
	form := l.content().Call("querySelector", "form")
	if !form.Truthy() {
		return
	}
	// A form's own id property may be a field of that name.
	id := form.Call("getAttribute", "id")
	if !id.Truthy() {
		id = app.ValueOf(dom.NewID())
		form.Call("setAttribute", "id", id)
	}
	buttons := l.dialog.Call("querySelectorAll", ".il-modal-footer [type=submit]")
	for i := range buttons.Length() {
		if button := buttons.Index(i); !button.Get("form").Truthy() {
			button.Call("setAttribute", "form", id)
		}
	}
}

// allowKeyboardScroll puts content in the tab order while it overflows.
func (l *layer) allowKeyboardScroll() {
	if content := l.content(); content.Get("scrollHeight").Int() > content.Get("clientHeight").Int() {
		content.Set("tabIndex", 0)
	} else if !content.Equal(dom.Focused()) {
		content.Call("removeAttribute", "tabindex")
	}
}

// revealAlert scrolls to an error that is new.
func (l *layer) revealAlert() {
	alerts, before := l.content().Call("querySelectorAll", "[role=alert]"), l.alerts
	l.alerts = nil
	for i := alerts.Length() - 1; i >= 0; i-- { // so that the first wins
		text := alerts.Index(i).Get("textContent").String()
		if l.alerts = append(l.alerts, text); text != "" && !slices.Contains(before, text) {
			alerts.Index(i).Call("scrollIntoView", map[string]any{"block": "nearest"})
		}
	}
}
