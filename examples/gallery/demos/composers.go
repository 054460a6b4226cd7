package demos

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/conversation"
)

// Composers shows the message form in each of its states.
type Composers struct {
	app.Compo
	Locale locales.Locale

	running bool
}

// Render implements app.Composer.
func (d *Composers) Render() app.UI {
	t := messages.In(d.Locale)
	return column(
		state(t.Get("state.ready"), &conversation.Composer{
			Locale:  d.Locale,
			Toolbar: &Chip{Locale: d.Locale},
			Running: d.running,
			Send:    func(string) error { roundTrip(); d.running = true; return nil },
			OnStop:  func() { d.running = false },
		}),
		state(t.Get("state.failing"), &conversation.Composer{
			Locale:    d.Locale,
			Monospace: true,
			Send:      func(string) error { return messages.Text("failure").Err() },
		}),
		state(t.Get("state.locked"), &conversation.Composer{Locale: d.Locale, Locked: true}),
	)
}
