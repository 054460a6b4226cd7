package demos

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/duration"
)

// Durations shows the line that each choice would send.
type Durations struct {
	app.Compo
	Locale locales.Locale

	value preset.Duration
}

// Render implements app.Composer.
func (d *Durations) Render() app.UI {
	return column(
		&duration.Select{
			Value:    d.value,
			Locale:   d.Locale,
			OnChange: func(to preset.Duration) { d.value = to },
		},
		result(preset.FullAccess.CommandFor(d.value)),
	)
}
