package conversation

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/dom"
)

// nearlyFull is the percentage from which the meter warns.
const nearlyFull = 85

// UsageMeter shows how full an agent's context window is, and what the session has
// cost. It leaves out whatever the agent has not said.
type UsageMeter struct {
	app.Compo

	Usage  transcript.Usage
	Locale locales.Locale
}

// Render implements app.Composer.
func (m *UsageMeter) Render() app.UI {
	t, u := messages.In(m.Locale), m.Usage
	return app.Div().Class("il-usage il-root").Body(
		dom.When(u.Size > 0, func() app.UI { return m.meter(t) }),
		dom.When(u.Size <= 0 && u.Used > 0, func() app.UI { return dom.Text(t.Get("usage.tokens", "Used", tokens(u.Used))) }),
		dom.When(u.Currency != "", func() app.UI {
			return app.Elem("span").Attr("title", t.Get("usage.cost")).Body(
				app.Elem("span").Class("il-visually-hidden").Body(dom.Text(t.Get("usage.cost")+" ")),
				app.Elem("bdi").Body(dom.Text(cost(u))),
			)
		}),
	)
}

func (m *UsageMeter) meter(t locales.Messages) app.UI {
	percent := int(min(max(float64(m.Usage.Used)/float64(m.Usage.Size), 0), 1) * 100)
	share := strconv.Itoa(percent)
	detail := t.Get("usage.detail", "Used", tokens(m.Usage.Used), "Size", tokens(m.Usage.Size))
	return app.Elem("span").Class("il-meter").Role("meter").
		Aria("label", t.Get("usage.name")).Aria("valuenow", share).Aria("valuetext", detail).Attr("title", detail).
		DataSet("full", dom.Flag(percent >= nearlyFull)).
		Body(
			app.Raw(`<svg class="il-icon" viewBox="0 0 16 16" aria-hidden="true"><circle cx="8" cy="8" r="6"/>`+
				`<circle cx="8" cy="8" r="6" pathLength="100" stroke-dasharray="`+share+` 100" transform="rotate(-90 8 8)"/></svg>`),
			dom.Text(t.Get(dom.Either(percent >= nearlyFull, "usage.full", "usage.share"), "Percent", share)),
		)
}

func tokens(count int) string {
	switch {
	case count >= 999_500:
		return strconv.FormatFloat(float64((count+50_000)/100_000)/10, 'f', -1, 64) + "M"
	case count >= 1000:
		return strconv.Itoa((count+500)/1000) + "k"
	}
	return strconv.Itoa(count)
}

// cost never rounds something down to nothing.
func cost(u transcript.Usage) string {
	below, amount := "", u.Cost
	if amount > 0 && amount < 0.01 {
		below, amount = "<", 0.01
	}
	figure := strconv.FormatFloat(amount, 'f', 2, 64)
	return below + dom.Either(u.Currency == "USD", "$"+figure, figure+" "+u.Currency)
}
