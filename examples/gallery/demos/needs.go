package demos

import (
	"time"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/primitives"
	"github.com/interlock/interlock/ui/sessions"
)

// Needs lets a session ask for the user. Watch the tab's title.
type Needs struct {
	app.Compo
	Locale locales.Locale

	needs  []sessions.Need
	notify bool
}

// Render implements app.Composer.
func (d *Needs) Render() app.UI {
	return column(
		&sessions.NotifyRow{On: d.notify, Locale: d.Locale, OnChange: func(on bool) { d.notify = on }},
		row(
			&primitives.Button{Label: messages.In(d.Locale).Get("needs.ask"), OnClick: d.askSoon},
			&sessions.Attention{Needs: d.needs, Title: "Interlock", Notify: d.notify, Locale: d.Locale, OnOpen: func(string) { d.needs = nil }},
		),
	)
}

// askSoon leaves time to turn to another window.
func (d *Needs) askSoon(ctx app.Context, _ app.Event) {
	time.AfterFunc(3*time.Second, func() {
		ctx.Dispatch(func(app.Context) { d.needs = []sessions.Need{{Session: "cart", Number: 3, Waiting: true}} })
	})
}
