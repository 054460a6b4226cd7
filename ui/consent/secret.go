package consent

import (
	"context"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/interlock/interlock/locales"
	"github.com/interlock/interlock/ui/dom"
	"github.com/interlock/interlock/ui/primitives"
)

// MCPSecret is a settings row that replaces the MCP secret, behind a gate. It shows
// the new one until it is unmounted.
type MCPSecret struct {
	app.Compo

	Locked bool
	Locale locales.Locale
	// Replace is called on a goroutine of its own.
	Replace func() (secret string, err error)

	gate   primitives.Gate
	secret string
}

// Render implements app.Composer.
func (s *MCPSecret) Render() app.UI {
	t := messages.In(s.Locale)
	return app.Div().Class("il-stack il-root").Body(
		primitives.Field(t.Get("secret.title"), t.Get("secret.hint"),
			&primitives.Button{Label: t.Get("secret.replace"), Disabled: s.Locked, OnClick: dom.Do(s.ask)},
		),
		dom.When(s.secret != "", func() app.UI {
			return app.P().Class("il-consent-note").Role("alert").Body(
				dom.Text(t.Get("secret.new")),
				app.Elem("code").Class("il-secret").Attr("translate", "no").Body(dom.Text(s.secret)),
			)
		}),
		s.gate.Bind(&primitives.RiskConfirmation{
			Title:            t.Get("secret.confirm"),
			Description:      t.Get("secret.warning"),
			AcknowledgeLabel: t.Get("secret.acknowledge"),
			ConfirmLabel:     t.Get("secret.replace"),
			Locale:           s.Locale,
		}),
	)
}

func (s *MCPSecret) ask() {
	var secret string
	replace := s.Replace
	s.gate.OpenContext(func(context.Context) (err error) {
		secret, err = replace()
		return err
	}, func() { s.secret = secret })
}
