package primitives

import (
	"cmp"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/icon"
)

// Modal is a native modal dialog, shown directly under body wherever it is
// rendered. Its content is mounted only while it is open or prepared.
//
// Focus starts on the element that has the autofocus attribute, or else on the
// first control, and returns to the opener. A submit button in the Footer submits
// the form in the Body.
type Modal struct {
	app.Compo

	Open bool
	// Prepare mounts the content, unseen, so that it opens sooner. Set it when
	// opening has become likely.
	Prepare bool
	// Title names the dialog, and Description describes it.
	Title       string
	Description string
	// Body scrolls with the title and description. Footer stays in view.
	Body   app.UI
	Footer app.UI
	// Icon is shown beside the title.
	Icon app.UI
	// CloseLabel names the close button. If empty, it is "Close" in Locale.
	CloseLabel string
	Locale     locales.Locale
	// ClassName goes on the card, and ContentClassName on the part that scrolls.
	ClassName        string
	ContentClassName string
	// Alert gives it the role alertdialog.
	Alert bool
	// Yield keeps it from showing while an Alert is open. It is for a dialog
	// that the user did not ask for.
	Yield bool
	// FallbackFocus is the id of the element to focus if the opener is gone.
	// Without one, the focus goes to what the opener was in.
	FallbackFocus string

	// OnClose asks the owner to clear Open. Escape, the close button, a click on
	// the mask and the browser's Back, which also navigates, each call it once.
	OnClose func()
	// OnFront reports that the dialog has become the one in front: when it
	// shows, and when one above it closes.
	OnFront func()

	id    string
	layer *layer // nil until mounted
}

// OnInit implements app.Initializer.
func (m *Modal) OnInit() { m.id = dom.NewID() }

// OnMount implements app.Mounter.
func (m *Modal) OnMount(ctx app.Context) {
	ctx.PreventUpdate()
	m.layer = &layer{modal: m, ctx: ctx}
	m.layer.sync()
}

// OnUpdate implements app.Updater.
func (m *Modal) OnUpdate(ctx app.Context) {
	if m.layer != nil {
		ctx.Defer(func(app.Context) { m.layer.sync() })
	}
}

// OnDismount implements app.Dismounter.
func (m *Modal) OnDismount() {
	if m.layer != nil {
		m.layer.hide()
	}
}

// Render implements app.Composer. The layer moves the dialog to body; go-app
// goes on updating it there, and only ever adds or removes its wrapper.
func (m *Modal) Render() app.UI {
	if !m.Open && !m.Prepare {
		return app.Elem("template")
	}
	return app.Elem("template").Body(app.Div().Body(m.dialog()))
}

func (m *Modal) dialog() app.UI {
	return app.Elem("dialog").
		Class("il-modal", m.ClassName).
		Attr("role", dom.Either(m.Alert, "alertdialog", "")).
		Attr("lang", m.Locale.Lang). // under body, it would not inherit its owner's
		Aria("modal", true).
		Aria("labelledby", m.id+"-title").
		Aria("describedby", dom.Either(m.Description != "", m.id+"-description", "")).
		Body(
			app.Div().Class("il-modal-content", m.ContentClassName).Body(
				app.Elem("h2").Class("il-modal-title").ID(m.id+"-title").Body(dom.Slot(m.Icon), dom.Text(m.Title)),
				dom.When(m.Description != "", func() app.UI {
					return app.P().Class("il-modal-description").ID(m.id + "-description").Body(dom.Text(m.Description))
				}),
				dom.Slot(m.Body),
			),
			dom.When(m.Footer != nil, func() app.UI {
				return app.Div().Class("il-modal-footer").Body(m.Footer)
			}),
			&Button{
				Label:     cmp.Or(m.CloseLabel, messages.In(m.Locale).Get("modal.close")),
				Icon:      icon.Cross.UI(),
				IconOnly:  true,
				Variant:   Quiet,
				ClassName: "il-modal-close",
				OnClick:   dom.Do(m.askToClose),
			},
		)
}

func (m *Modal) askToClose() {
	if m.Open {
		dom.Call(m.OnClose)
	}
}

// Actions lays out a Modal's Footer: a row of buttons that wraps when it must.
func Actions(buttons ...app.UI) app.UI {
	return app.Div().Class("il-actions").Body(buttons...)
}
