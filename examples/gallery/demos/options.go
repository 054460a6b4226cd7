package demos

import (
	"cmp"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/transcript"
	"github.com/interlock/interlock/ui/conversation"
)

// Options is the choice of model, and the meter as a context window fills.
type Options struct {
	app.Compo
	Locale locales.Locale

	model string
}

// Render implements app.Composer.
func (d *Options) Render() app.UI {
	t := messages.In(d.Locale)
	model := transcript.Option{Kind: transcript.Model, Value: cmp.Or(d.model, "small"), Choices: []transcript.Choice{
		{Value: "small", Label: "Small", Description: t.Get("models.small")},
		{Value: "large", Label: "Large", Description: t.Get("models.large")},
	}}
	return column(
		&conversation.OptionSelect{Option: model, Locale: d.Locale, Select: func(value string) error {
			roundTrip()
			d.model = value
			return nil
		}},
		&conversation.UsageMeter{Usage: transcript.Usage{Used: 48_000, Size: 200_000}, Locale: d.Locale},
		&conversation.UsageMeter{Usage: transcript.Usage{Used: 181_000, Size: 200_000, Cost: 1.37, Currency: "USD"}, Locale: d.Locale},
	)
}
