package sessions

import (
	"fmt"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/primitives"
)

// NotifyRow is the setting that turns system notifications on, with the browser's
// permission, and off.
type NotifyRow struct {
	app.Compo

	On       bool
	Locale   locales.Locale
	OnChange func(on bool)

	problem string // a message's id
	// takeBack is for the notification which says that they are on.
	takeBack func()
}

// Render implements app.Composer.
func (r *NotifyRow) Render() app.UI {
	t := messages.In(r.Locale)
	on := r.On && permitted()
	return app.Div().Class("il-stack").Body(
		primitives.Field(t.Get("notify.title"), t.Get(dom.Either(on, "notify.hint.on", "notify.hint")), &primitives.Button{
			Label: t.Get(dom.Either(on, "notify.off", "notify.on")), OnClick: r.onClick,
		}),
		dom.When(r.problem != "", func() app.UI { return primitives.Problem(t.Get(r.problem)) }),
	)
}

func (r *NotifyRow) onClick(ctx app.Context, _ app.Event) {
	api := app.Window().Get("Notification")
	switch r.problem = ""; {
	case r.On && permitted():
		r.OnChange(false)
	case !api.Truthy():
		r.problem = "notify.unsupported"
	default:
		api.Call("requestPermission").Then(func(app.Value) { ctx.Dispatch(func(app.Context) { r.turnOn() }) })
	}
}

// turnOn tries one, since a phone's browser may grant the permission and still show none.
func (r *NotifyRow) turnOn() {
	if !permitted() {
		r.problem = "notify.blocked"
	} else if takeBack, err := notify(messages.In(r.Locale).Get("notify.first"), "first", func() {}); err != nil {
		r.problem = "notify.unsupported"
	} else {
		dom.Call(r.takeBack)
		r.takeBack = takeBack
		r.OnChange(true)
	}
}

// OnDismount implements app.Dismounter.
func (r *NotifyRow) OnDismount() { dom.Call(r.takeBack) }

func permitted() bool {
	api := app.Window().Get("Notification")
	return api.Truthy() && api.Get("permission").String() == "granted"
}

// notify shows a notification, a click on which brings the page to the front.
func notify(text, tag string, onClick func()) (takeBack func(), err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			takeBack, err = nil, fmt.Errorf("showing a notification: %v", thrown)
		}
	}()
	shown := app.Window().Get("Notification").New(text, map[string]any{"tag": tag})
	effects := dom.Effects{
		func() { shown.Call("close") },
		dom.Listen(shown, "click", func(app.Event) {
			app.Window().Call("focus")
			onClick()
		}),
	}
	return effects.Undo, nil
}

// setBadge does nothing in a browser that has no badges, such as Firefox.
func setBadge(count int) {
	if navigator := app.Window().Get("navigator"); navigator.Get("setAppBadge").Truthy() {
		// Safari refuses without the permission to notify. Boolean is a handler that does nothing.
		navigator.Call("setAppBadge", count).Call("catch", app.Window().Get("Boolean"))
	}
}
