package demos

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/control/ask"
	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/consent"
)

// Grants lists a plugin whose files have changed, and one that did not load.
type Grants struct {
	app.Compo
	Locale locales.Locale

	granted map[string]bool
}

// OnInit implements app.Initializer.
func (d *Grants) OnInit() { d.granted = map[string]bool{} }

// Render implements app.Composer.
func (d *Grants) Render() app.UI {
	files := ask.Pinned
	if d.granted[ask.KeepOnChange] {
		files = ask.Unpinned
	} else if len(d.granted) == 0 {
		files = ask.Changed
	}
	return app.Div().Body(&consent.Grants{
		Plugins: []consent.Plugin{{ID: "voice-notes", Name: "Voice notes", Files: files, Permissions: map[string]bool{
			consent.DesktopControl: d.granted[consent.DesktopControl],
			consent.Microphone:     d.granted[consent.Microphone],
		}}},
		Broken: []locales.Text{messages.Text("grants.broken")},
		Locale: d.Locale,
		Set: func(_, permission string, granted bool) error {
			d.granted[permission] = granted
			return nil
		},
	})
}
