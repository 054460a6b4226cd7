package duration

import (
	"slices"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/preset"
	"github.com/interlock/interlock/ui/primitives"
)

var usual = []preset.Duration{preset.ThisTurn, "15m", "1h", preset.UntilChanged}

// Select offers this turn, 15 minutes, an hour, or until changed. Any other Value
// is offered too, and stays on offer while the component is mounted.
//
// In a gate, clear the tick in OnChange, as [primitives.Picker.Amend] does.
type Select struct {
	app.Compo

	Value    preset.Duration
	Locale   locales.Locale
	OnChange func(preset.Duration)

	offered []preset.Duration
}

// OnInit implements app.Initializer.
func (s *Select) OnInit() {
	s.offered = usual
	s.offerValue()
}

// OnUpdate implements app.Updater.
func (s *Select) OnUpdate(app.Context) { s.offerValue() }

func (s *Select) offerValue() {
	if !slices.Contains(s.offered, s.Value) {
		s.offered = append([]preset.Duration{s.Value}, usual...)
	}
}

// Render implements app.Composer.
func (s *Select) Render() app.UI {
	t, offered := messages.In(s.Locale), s.offered
	labels := make([]string, len(offered))
	for i, d := range offered {
		labels[i] = d.Label(s.Locale)
	}
	return &primitives.RadioGroup{
		Label:    t.Get("duration.name"),
		Hint:     t.Get("duration.hint"),
		Options:  labels,
		Selected: slices.Index(offered, s.Value),
		OnSelect: func(i int) {
			if s.OnChange != nil {
				s.OnChange(offered[i])
			}
		},
	}
}
