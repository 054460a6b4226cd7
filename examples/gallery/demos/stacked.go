package demos

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/primitives"
)

// Stacked is a long Modal with another inside it. The body
// scrolls under the footer, and Escape closes the top one only.
type Stacked struct {
	app.Compo
	Locale locales.Locale

	open bool
}

// Render implements app.Composer.
func (d *Stacked) Render() app.UI {
	t := messages.In(d.Locale)
	lines := make([]app.UI, 40)
	for i := range lines {
		lines[i] = app.P().Text(t.Get("stacked.line", "Number", strconv.Itoa(i+1)))
	}
	return row(
		&primitives.Button{
			Label:   t.Get("stacked.open"),
			OnClick: func(app.Context, app.Event) { d.open = true },
		},
		&primitives.Modal{
			Open:    d.open,
			Title:   t.Get("stacked.title"),
			Locale:  d.Locale,
			Body:    column(lines...),
			Footer:  primitives.Actions(&Dialog{Locale: d.Locale}),
			OnClose: func() { d.open = false },
		},
	)
}
